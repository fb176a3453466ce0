"""The game's own windows: the only pixels the bot sees, and the only place it clicks."""

import math
import re

import numpy as np

from screenbot.desktop.base import Clock, Desktop, Window
from screenbot.errors import DesktopError, StoppedError, StuckError
from screenbot.geometry import Point, Rect
from screenbot.vision.images import Shot, edge_strength

WINDOW_LIST_AGE = 0.1  # seconds; listing windows costs more than a grab, and is repeated before any click
WINDOW_GONE = 10.0  # seconds; apps that rebuild their window between games take well under this
CORNER = 2  # pixels; one exact pixel is hard to hit where monitors meet
SETTLE = 0.012  # seconds either side of a click; leaving at once lost 1 click in 40
SMALLEST_DIALOG = (110, 60)  # tooltips and status bubbles are smaller
PARKING_GAP = 14  # pixels from the board
NO_WINDOW = 0


class TimeUpError(Exception):
    """The run's time limit has passed."""


class Stage:
    def __init__(self, desktop: Desktop, clock: Clock, window: Window, region: Rect | None = None) -> None:
        self.desktop, self.clock, self.window, self.region = desktop, clock, window, region
        self.deadline = math.inf
        self._screen = Rect.around(desktop.monitors())
        self._stack = desktop.windows()
        # A browser's other windows share its process, but are not the game.
        self._unrelated = {other.id for other in self._stack if not other.is_popup} - {window.id}
        self._harmless: set[int] = set()
        self._listed = self._last_seen = clock.now()

    def now(self) -> float:
        return self.clock.now()

    def lasting_title(self) -> str | None:
        """The window's title, less the program's name or a status that may follow it."""
        return re.split(r" [-|–—] ", self.window.title)[0].strip() or None

    def wait(self, seconds: float) -> None:
        """Every pause goes through here, so this is where a stop is noticed."""
        self._heed_stop()
        self.clock.sleep(seconds)

    def scene(self) -> Shot:
        """All the game's windows, with everything else blacked out."""
        self._refresh()
        return self.concealed(self.grab(Rect.around(w.area for w in self._own() or [self.window])))

    def grab(self, area: Rect) -> Shot:
        """Raw pixels, black off the screen. They must pass through `concealed` before being used or kept."""
        visible = area.clipped(self._screen)
        if visible == area:
            return Shot(self.desktop.grab(area), area)
        image = np.zeros((area.height, area.width, 3), np.uint8)
        if visible.area:
            image[visible.relative_to(area.corner).slices] = self.desktop.grab(visible)
        return Shot(image, area)

    def concealed(self, shot: Shot) -> Shot:
        self._refresh()
        ours = self._ours_in(shot.area)
        return shot if ours.all() else Shot(shot.image * ours[:, :, None], shot.area)

    def is_hidden(self, area: Rect) -> bool:
        """Whether another program's window lies over `area`, or the game's is not showing."""
        self._refresh()
        own = self._own()
        above = self._stack[self._stack.index(own[0]) :] if own else []
        return not own or any(window not in own and window.frame.clipped(area).area for window in above)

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

    def click(self, point: Point, hold: float) -> bool:
        """Click, unless the window under the point is not the game's."""
        self._heed_stop()
        self._refresh(force=True)
        if not self._ours_in(Rect(*point, 1, 1)).all():
            return False
        self.desktop.move(point)
        self.clock.sleep(SETTLE)
        if math.dist(self.desktop.pointer(), point) > 1:
            self._heed_stop()
            self.desktop.move(point)
            if math.dist(self.desktop.pointer(), point) > 1:
                raise DesktopError(
                    f"expected the pointer at {point.x},{point.y}, but it does not go there. "
                    "On macOS grant Accessibility; on Linux use an X11 session, not Wayland."
                )
        self.desktop.click(hold)
        self.clock.sleep(max(SETTLE, hold))  # a game slow enough to need the hold asks late where the pointer is
        return True

    def press_key(self, key: str) -> bool:
        """Press a key, unless another program has the keyboard."""
        self._heed_stop()
        if self.desktop.focused() != self.window.owner:
            self.raise_game()
        if self.window.id == NO_WINDOW or self.desktop.focused() != self.window.owner:
            return False
        self.desktop.press_key(key)
        return True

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
            busy = edge_strength(self.concealed(self.grab(around)).image).max() > 24
            return not self._ours_in(around).all(), bool(busy)

        return min(spots, key=unfitness)

    def _heed_stop(self) -> None:
        x, y = self.desktop.pointer()
        for monitor in self.desktop.monitors():
            at_side = min(abs(x - monitor.x), abs(x - monitor.right + 1)) <= CORNER
            if at_side and min(abs(y - monitor.y), abs(y - monitor.bottom + 1)) <= CORNER:
                raise StoppedError("stopped: the pointer is in a corner of the screen")
        if self.now() > self.deadline:
            raise TimeUpError

    def _own(self) -> list[Window]:
        if self.window.id == NO_WINDOW:
            return [self.window]
        return [w for w in self._stack if w.owner == self.window.owner and w.id not in self._unrelated]

    def _ours_in(self, area: Rect) -> np.ndarray:
        ours, own = np.zeros((area.height, area.width), np.uint8), self._own()
        for window in self._stack:
            ours[window.frame.relative_to(area.corner).slices] = 0
            if window in own:
                ours[window.area.clipped(self._screen).relative_to(area.corner).slices] = 1
        return ours

    def _refresh(self, *, force: bool = False) -> None:
        if self.window.id == NO_WINDOW:
            self._stack = [self.window]
            return
        if not force and self.now() - self._listed < WINDOW_LIST_AGE:
            return
        self._stack, self._listed = self.desktop.windows(), self.now()
        if not self._own():
            reopened = [w for w in self._stack if w.title == self.window.title and w.id not in self._unrelated]
            self.window = reopened[-1] if reopened and self.window.title else self.window
        if own := self._own():
            self.window = next((window for window in own if window.id == self.window.id), own[0])
            self._last_seen = self.now()
        elif self.now() - self._last_seen > WINDOW_GONE:
            raise StuckError(f"the game's window {self.window.title!r} has been closed or minimised")
