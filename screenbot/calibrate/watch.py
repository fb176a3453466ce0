"""Learn a game from a user who plays it. This takes the navigator's place in the loop, and presses nothing."""

from dataclasses import replace

from screenbot.board.observer import BoardObserver
from screenbot.desktop.base import Listener
from screenbot.events import Event, Finished
from screenbot.games.classic import Cell
from screenbot.loop.messages import Observation
from screenbot.loop.states import Orders
from screenbot.navigation.demonstration import Demonstration
from screenbot.navigation.interface import Navigate, Navigated, Screen
from screenbot.navigation.reading import Reads, ScreenReader
from screenbot.navigation.steps import StepTaker
from screenbot.profiles.profile import Profile
from screenbot.tracking.reading import BoardReading
from screenbot.vision.reader import Seen
from screenbot.window.game_window import GameWindow

LESSON = Orders(games=1, restart_after_last=True)  # one game, and the way to the next
BEFORE_THE_CLICK = 0.2  # seconds; a click is heard within 0.05, so an older look is not its effect


class Watcher:
    def __init__(
        self, window: GameWindow, observer: BoardObserver, profile: Profile, reader: Reads, listener: Listener
    ) -> None:
        self._window, self._observer = window, observer
        self._user = Demonstration(
            StepTaker(window, observer, profile), ScreenReader(window, observer, reader), listener
        )
        self._ended_at: float | None = None
        self._click: tuple[Cell, float] | None = None  # the user's last move, and when it was heard

    def teach(self) -> None:
        self._user.teach(None, self._ended_at)

    def navigate(self, request: Navigate, reading: BoardReading) -> Navigated:
        return Navigated(request.goal, pressed=False)

    def read_screen(self, reading: BoardReading) -> Screen:
        return Screen()

    def hear(self, event: Event) -> None:
        if isinstance(event, Finished):
            self._ended_at = self._window.clock.now()

    def finish(self) -> None:
        pass

    def add_user(self, seen: Observation) -> Observation:
        under = self._observer.cell_at(self._window.desktop.pointer())
        reading = self._without_preview(seen.reading, under)
        if (cell := self._user.watch(reading)) is not None:
            reading, self._click = seen.reading, (cell, seen.now)
        if under is not None and self._still_shows_hover(under, seen):
            reading = reading.taking_as_free([under])
        return replace(seen, reading=reading, user_cell=cell, user_idle=max(seen.now - self._user.heard_at, 0))

    def _still_shows_hover(self, cell: Cell, seen: Observation) -> bool:
        """Whether a click has changed nothing yet. What showed before it must not be learned as the user's mark."""
        game, reading = self._observer.game, seen.reading
        if not (game and self._click and self._click[0] == cell) or len(reading.cells) != len(game.board):
            return False
        is_unchanged = reading.still[cell] > seen.now - self._click[1] + BEFORE_THE_CLICK
        return is_unchanged and reading.cells[cell].seen is not Seen.MARK and game.new_cells(reading) == [cell]

    def _without_preview(self, reading: BoardReading, cell: Cell | None) -> BoardReading:
        """What the pointer rests on is not believed until it is clicked or left."""
        game = self._observer.game
        if cell is None or reading.is_covered or (game and (game.clicked == cell or any(game.board[cell : cell + 1]))):
            return reading
        if reading.cells[cell].seen is Seen.MARK and not (game and reading.cells[cell].mark is game.side):
            return reading
        return reading.taking_as_free([cell])
