"""The game's own windows: the only pixels the bot sees, and the only place it clicks."""

import math
import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from screenbot.desktop.base import Clock, Desktop, Window
from screenbot.errors import StuckError
from screenbot.geometry import Point, Rect
from screenbot.play.events import Keyed
from screenbot.play.hand import CORNER, Hand
from screenbot.vision.images import Shot, edge_strength, is_flat, looks_same

WINDOW_LIST_AGE = 0.1  # seconds; windows are also listed with each grab and before any click
WINDOW_GONE = 10.0  # seconds; apps that rebuild their window between games take well under this
RELAUNCH = 40.0  # seconds for a game that is being started again; a browser on a busy machine takes 10
RECENT = 4  # different pictures of the game, kept to show how it got stuck
SMALLEST_DIALOG = (110, 60)  # tooltips and status bubbles are smaller
PARKING_GAP = 14  # pixels from the board
NO_WINDOW = 0


class TimeUpError(Exception):
    """The run's time limit has passed."""


class DryRunError(Exception):
    """A dry run has come to the point of acting; says what it would do."""


class Stage:
    def __init__(self, desktop: Desktop, clock: Clock, window: Window, region: Rect | None = None) -> None:
        self.desktop, self.clock, self.window, self.region = desktop, clock, window, region
        self.hand = Hand(desktop, clock)
        self.deadline = math.inf  # by the clock, which a pause does not stop
        self.is_dry_run = False
        self.relaunch: Callable[[], None] | None = None  # for a game that the bot started
        self.film: Callable[[Shot], Shot] | None = None  # for a run that is recorded
        self.waits, self.reopenings, self.is_closed = 0, 0, False
        self.list_age = WINDOW_LIST_AGE
        self.recent: deque[Shot] = deque(maxlen=RECENT)
        self._paused = 0.0
        self._screen = Rect.around(desktop.monitors())
        self._stack = desktop.windows()
        # A browser's other windows share its process, but are not the game.
        self._unrelated = {other.id for other in self._stack if not other.is_popup} - {window.id}
        self._harmless: set[int] = set()
        self._listed = self._last_seen = clock.now()

    def now(self) -> float:
        """Stands still while the user has the pointer, so that no wait runs out meanwhile."""
        return self.clock.now() - self._paused

    def lasting_title(self) -> str | None:
        """The window's title, less the program's name or a status that may follow it."""
        return re.split(r" [-|–—] ", self.window.title)[0].strip() or None

    def wait(self, seconds: float) -> None:
        """Every pause goes through here, so this is where a stop is noticed."""
        self.hand.feel()
        if self.clock.now() > self.deadline:
            raise TimeUpError
        self.waits += 1
        self.clock.sleep(seconds)

    def bounds(self) -> Rect:
        self._refresh()
        return Rect.around(window.area for window in self._own() or [self.window])

    def nearby_windows(self) -> list[Window]:
        """The game's windows, and those of others that touch them, without their titles."""
        own, bounds = self._own(), self.bounds()
        near = (window for window in self._stack if window.frame.clipped(bounds).area)
        return [window if window in own else replace(window, title="", owner=-1) for window in near]

    def scene(self) -> Shot:
        """All the game's windows, with everything else blacked out."""
        scene = self.grab(self.bounds())
        if not (
            self.recent and self.recent[-1].area == scene.area and looks_same(self.recent[-1].image, scene.image, 0)
        ):
            self.recent.append(scene)
        return self.recent[-1]  # the same object for as long as nothing changes, so searches of it can be remembered

    def grab(self, area: Rect) -> Shot:
        """Black wherever the game's windows do not show."""
        return self.film(self.capture(area)) if self.film else self.capture(area)

    def capture(self, area: Rect) -> Shot:
        """The same, but not by way of a recording."""
        self._refresh()
        visible, before = area.clipped(self._screen), self._stack
        image = self.desktop.grab(visible) if visible.area else np.zeros((0, 0, 3), np.uint8)
        image, was_ours = Shot(image, visible).padded_to(area), self._ours_in(area)
        self._refresh(force=True)  # a window may have come or gone just then, so both lists have to agree
        ours = was_ours if self._stack == before else was_ours & self._ours_in(area)
        return Shot(image if ours.all() else image * ours[:, :, None], area)

    def is_hidden(self, area: Rect) -> bool:
        """Whether another program's window lies over `area`, or the game's is not showing, or is blank."""
        self._refresh()
        own = self._own()
        above = self._stack[self._stack.index(own[0]) :] if own else []
        if not own or any(window not in own and window.frame.clipped(area).area for window in above):
            return True
        return is_flat(self.grab(area).image) and is_flat(self.scene().image)

    def dialog(self, board: Rect | None) -> Window | None:
        """A window of the game's own that has opened above the one with the board."""
        self._refresh()
        for window in reversed(self._own()[1:]):
            if board is not None and window.area.covers(board) and not window.is_popup:
                break
            roomy = window.area.width >= SMALLEST_DIALOG[0] and window.area.height >= SMALLEST_DIALOG[1]
            if roomy and window.id not in self._harmless and not (board and window.area.covers(board.grown(2))):
                return window
        return None

    def put_up_with(self, dialog: Window) -> None:
        self._harmless.add(dialog.id)

    def click(
        self, point: Point, hold: float, what: str = "click", is_there: Callable[[], bool] = lambda: True
    ) -> bool:
        """Click, unless the user had the pointer, the target has gone or the window under it is not the game's."""
        bounds = self.bounds()

        def is_ours() -> bool:
            if not is_there():
                return False
            self._refresh(force=True)
            return bounds == self.bounds() and bool(self._ours_in(Rect(*point, 1, 1)).all())

        if not self._ours_in(Rect(*point, 1, 1)).all():
            return False
        return self._may_act(f"{what} at {point.x},{point.y}") and self.hand.click(point, hold, is_ours)

    def press_key(self, key: str) -> bool:
        """Press a key, unless another program has the keyboard."""
        if not self._may_act(f"press the key {key}"):
            return False
        if self.desktop.focused() != self.window.owner:
            self.raise_game()
        if self.window.id == NO_WINDOW or self.desktop.focused() != self.window.owner:
            return False
        self.desktop.press_key(key)
        self.hand.report(Keyed(key))
        return True

    def park(self, point: Point) -> bool:
        if may_move := not self.is_dry_run and self.hand.is_free():
            self.hand.move(point)
        return may_move

    def _may_act(self, action: str) -> bool:
        """After a pause the screen has to be looked at again."""
        if self.is_dry_run:
            raise DryRunError(action)
        paused = self.hand.give_way(self.wait)
        self._paused += paused
        return not paused

    def raise_game(self) -> None:
        """Also spares the first click, which in some apps only gives the window focus."""
        if self.window.id != NO_WINDOW:
            self.desktop.activate((self._own() or [self.window])[-1])
            self.wait(0.15)
            self._refresh(force=True)

    def parking_by(self, board: Rect) -> Point:
        """A plain spot beside the board, inside the window if it can be: there the app sees the pointer go."""
        ring = board.grown(PARKING_GAP)
        xs, ys = (ring.x, ring.center.x, ring.right), (ring.y, ring.center.y, ring.bottom)
        spots = [Point(x, y) for x in xs for y in ys if not board.holds(Point(x, y))]
        spots = [spot for spot in spots if self._screen.grown(-4 * CORNER).holds(spot)] or [ring.center]

        def unfitness(spot: Point) -> tuple[bool, bool]:
            around = Rect(*spot, 1, 1).grown(6)
            busy = edge_strength(self.grab(around).image).max() > 24
            return not self._ours_in(around).all(), bool(busy)

        return min(spots, key=unfitness)

    def _own(self) -> list[Window]:
        if self.window.id == NO_WINDOW:
            return [self.window]
        return [w for w in self._stack if w.owner == self.window.owner and w.id not in self._unrelated]

    def _ours_in(self, area: Rect) -> np.ndarray:
        """A mask, which is a single pixel where one of the game's windows fills the whole of `area`."""
        own, top = self._own(), next((w for w in reversed(self._stack) if w.frame.clipped(area).area), None)
        if top in own and top and top.area.clipped(self._screen).covers(area):
            return np.ones((1, 1), np.uint8)
        ours = np.zeros((area.height, area.width), np.uint8)
        for window in self._stack:
            ours[window.frame.relative_to(area.corner).slices] = 0
            if window in own:
                ours[window.area.clipped(self._screen).relative_to(area.corner).slices] = 1
        return ours

    def _refresh(self, *, force: bool = False) -> None:
        if self.window.id == NO_WINDOW:
            self._stack = [self.window]
            return
        if not force and self.now() - self._listed < self.list_age:
            return
        self._stack, self._listed = self.desktop.windows(), self.now()
        if not self._own():
            reopened = [w for w in self._stack if w.title == self.window.title and w.id not in self._unrelated]
            self.window = reopened[-1] if reopened and self.window.title else self.window
        if own := self._own():
            shown = next((window for window in own if window.id == self.window.id), own[0])
            self.reopenings += self.is_closed
            self.window, self._last_seen, self.is_closed = shown, self.now(), False
        elif self.desktop.exists(self.window):
            self._last_seen = self.now()
        else:
            self.is_closed = True
            if self.now() - self._last_seen > (RELAUNCH if self.relaunch else WINDOW_GONE):
                raise StuckError(f"expected to play on, but the game's window {self.window.title!r} has been closed")
