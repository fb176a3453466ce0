"""What a person's pointer rests on may be a hover preview, and is not taken for their move."""

from screenbot.games.classic import Cell, Mark
from screenbot.tracking.game import Game
from screenbot.tracking.reading import STEADY, BoardReading
from screenbot.vision.reader import Seen


class SharedPointer:
    def __init__(self) -> None:
        self._visited: dict[Cell, float] = {}

    def doubtful_cells(self, reading: BoardReading, game: Game, under: Cell | None, now: float) -> list[Cell]:
        """Those with something new that the pointer is on, or has only just left: a preview takes time to go."""
        self._visited = {cell: time for cell, time in self._visited.items() if now - time < STEADY}
        if under is not None:
            self._visited[under] = now
        if len(reading.cells) != len(game.board):
            return []
        # The last move is forced, and some apps wipe the board sooner than the person lets go of the pointer.
        believed = {Seen.EMPTY, Seen.COVERED, *[Seen.MARK] * (game.board.count(Mark.EMPTY) == 1)}
        free = (cell for cell in self._visited if not game.board[cell] and cell != game.clicked)
        return [cell for cell in free if reading.cells[cell].seen not in believed]
