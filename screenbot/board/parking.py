"""Where the pointer rests between moves: off the board, and where it brings up no tooltip."""

from screenbot.desktop.base import Window
from screenbot.geometry import Point, Rect
from screenbot.window.game_window import PARKING_GAP, SETTLE, SMALLEST_DIALOG, GameWindow

TOOLTIP_REACH = 48  # pixels from the pointer; Chromium leaves 15, and a large cursor pushes a tooltip farther
TOOLTIP_GOES = 0.5  # seconds after the pointer has left; Chromium took 0.04, and Qt documents a delay of 0.3
POLL = 0.02  # seconds


class Parking:
    """A tooltip may hide the board or pass for a dialog. It is known by going when the pointer does."""

    def __init__(self, window: GameWindow) -> None:
        self._window = window
        self._board: Rect | None = None
        self._beside = self._spot = Point(0, 0)
        self._tooltips = 0  # seen so far, each of which ruled out one spot
        self._lasting: set[int] = set()  # popups that stayed when the pointer left

    def park(self, board: Rect) -> None:
        window = self._window
        if board != self._board:
            self._board, self._beside = board, window.parking_by(board)
        self._spot = self._spot_after(self._tooltips)
        is_leaving = self._tooltips > 0 and window.desktop.pointer() != self._spot
        if is_leaving and window.park(self._beside):  # some apps keep a hover effect if the pointer jumps outside
            window.clock.sleep(SETTLE)
        window.park(self._spot)

    def dismiss_tooltip(self) -> bool:
        """Move away from a popup that the parked pointer may have brought up. Whether the pointer was moved."""
        window = self._window
        popups = self._suspects() if self._board else set()
        if not popups or window.desktop.pointer() != self._spot:
            return False
        if not window.park(spot := self._spot_after(self._tooltips + 1)):
            return False
        deadline = window.clock.now() + TOOLTIP_GOES
        while (stays := popups <= {popup.id for popup in self._popups()}) and window.clock.now() < deadline:
            window.clock.sleep(POLL)
            window.scene()  # for a fresh list of windows
        if stays:
            self._lasting |= popups
            window.park(self._spot)
        else:
            self._tooltips, self._spot = self._tooltips + 1, spot
        return True

    def _popups(self) -> list[Window]:
        main = self._window.main
        return [w for w in self._window.nearby_windows() if w.is_popup and w.owner == main.owner and w.id != main.id]

    def _suspects(self) -> set[int]:
        """Those with no title bar that are beside the pointer, or are as low as a line of text."""
        return {
            popup.id
            for popup in self._popups()
            if popup.area == popup.frame and not popup.area.holds(self._spot)
            if popup.area.grown(TOOLTIP_REACH).holds(self._spot) or popup.area.height < SMALLEST_DIALOG[1]
        } - self._lasting

    def _spot_after(self, tooltips: int) -> Point:
        """Beside the board at first. Then the title bar, outside the window, and last its inner edge."""
        if not tooltips:
            return self._beside
        main, monitors = self._window.main, self._window.desktop.monitors()
        spots = [Point(main.area.center.x, (main.frame.y + main.area.y) // 2)] * (main.frame.y < main.area.y)
        for ring in (main.frame.grown(PARKING_GAP), main.area.grown(-PARKING_GAP)):
            middle = ring.center
            spots += [Point(ring.right, middle.y), Point(ring.x, middle.y), Point(middle.x, ring.bottom)]
        spots = [spot for spot in spots if any(monitor.holds(spot) for monitor in monitors)]
        spots = [spot for spot in spots if not (self._board and self._board.holds(spot))] or [self._beside]
        return spots[(tooltips - 1) % len(spots)]
