"""The pointer, which is shared with the user: they come first, and a screen corner stops the bot."""

import math
from collections.abc import Callable

from screenbot.desktop.base import Clock, Desktop
from screenbot.errors import DesktopError, StoppedError
from screenbot.geometry import Point
from screenbot.play.events import Clicked, Notice, Report
from screenbot.profiles.timing import HOLDS

CORNER = 2  # pixels; one exact pixel is hard to hit where monitors meet
NUDGE = 2  # pixels; scaled displays round the pointer's place, and a desk can be bumped
LEFT_ALONE = 2.0  # seconds; longer than a person rests between two moves of the mouse
SETTLE = 0.012  # seconds either side of a click; leaving at once lost 1 click in 40
REFUSALS = 3  # moves in a row that leave the pointer where it was


class Hand:
    def __init__(self, desktop: Desktop, clock: Clock) -> None:
        self._desktop, self._clock = desktop, clock
        self.report: Report = lambda _: None
        self._at = self._felt = desktop.pointer()
        self._touched, self._refusals = -math.inf, 0

    def feel(self) -> None:
        """Notice whether the user has moved the pointer, or asks for a stop."""
        point = self._desktop.pointer()
        # One that has stayed where it was has not followed our move, but the user has not touched it either.
        if min(math.dist(point, self._at), math.dist(point, self._felt)) > NUDGE:
            self._at, self._touched = point, self._clock.now()
        self._felt = point
        for monitor in self._desktop.monitors():
            at_side = min(abs(point.x - monitor.x), abs(point.x - monitor.right + 1)) <= CORNER
            if at_side and min(abs(point.y - monitor.y), abs(point.y - monitor.bottom + 1)) <= CORNER:
                raise StoppedError("stopped: the pointer is in a corner of the screen")

    def is_free(self) -> bool:
        self.feel()
        return self._clock.now() - self._touched >= LEFT_ALONE

    def give_way(self, wait: Callable[[float], None]) -> float:
        """Wait until the user has left the pointer alone, and say for how long."""
        if self.is_free():
            return 0.0
        began = self._clock.now()
        self.report(Notice(f"paused while you use the pointer; playing on {LEFT_ALONE:g} s after you leave it"))
        while not self.is_free():
            wait(0.05)
        return self._clock.now() - began

    def move(self, point: Point) -> None:
        self._desktop.move(point)
        self._at = point

    def click(self, point: Point, hold: float, is_safe: Callable[[], bool]) -> bool:
        """`is_safe` has the last word, once the pointer is in place."""
        start = self._felt
        self.move(point)
        self._clock.sleep(SETTLE * (hold > HOLDS[0]))  # an app that takes the shortest press needs no warning either
        reached = self._felt = self._desktop.pointer()
        if math.dist(reached, point) > NUDGE:
            self._at, self._refusals = start, self._refusals + 1 if reached == start else 0
            if self._refusals >= REFUSALS:
                raise DesktopError(
                    f"expected the pointer at {point.x},{point.y}, but it does not go there. Run `screenbot doctor`."
                )
            return False
        self._refusals = 0
        if not is_safe():
            return False
        self._desktop.click(hold)
        self.report(Clicked(point))
        self._clock.sleep(max(SETTLE, hold))  # a game slow enough to need the hold asks late where the pointer is
        return True
