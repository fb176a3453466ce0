"""One look at the board: what each cell reads as, and for how long it has."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from screenbot.games.classic import Board, Cell, Mark, is_balanced, is_over
from screenbot.games.ultimate import BOARD_OF, BOARDS, CELLS_OF, Fate, SmallBoard, UltimatePosition
from screenbot.vision.reader import COVERED, EMPTY, INK, CellReading, Seen
from screenbot.vision.small_boards import SmallBoards

STEADY = 0.4  # seconds without change, after which an unknown look is taken as finished
RESTLESS = 2.5  # seconds; the slowest mark takes 1.5 to draw, so what moves for longer never rests


@dataclass(frozen=True)
class BoardReading:
    cells: tuple[CellReading, ...]
    still: tuple[float, ...]  # seconds since each cell's pixels last changed
    held: tuple[float, ...]  # seconds since each cell's reading last changed
    has_usual_names: bool = field(default=True, kw_only=True)  # not if picture marks were named anew in this run

    @cached_property
    def faded(self) -> list[Cell]:
        """Cells with a mark that is paler than it is known to be."""
        return [cell for cell, reading in enumerate(self.cells) if reading.seen is Seen.FAINT and reading.mark]

    @cached_property
    def is_covered(self) -> bool:
        # One faded mark is a preview or a blink; several are behind a veil of the board's own colour.
        return COVERED in self.cells or len(self.faded) > 3

    @property
    def is_astray(self) -> bool:
        """Whether the board may have moved, or changed its look."""
        return COVERED in self.cells or self.cells.count(INK) >= 2

    def is_settled(self, cell: Cell) -> bool:
        known = self.cells[cell].seen in (Seen.MARK, Seen.EMPTY)
        return known or self.still[cell] >= STEADY or self.held[cell] >= RESTLESS

    def is_free(self, cell: Cell) -> bool:
        """Empty, or with a lasting speck that is no mark."""
        reading = self.cells[cell]
        return reading.seen is Seen.EMPTY or (reading == CellReading(Seen.FAINT) and self.is_settled(cell))

    def taking_as_free(self, cells: Collection[Cell]) -> Self:
        return replace(self, cells=tuple(EMPTY if cell in cells else look for cell, look in enumerate(self.cells)))

    def drawn(self) -> list[Cell]:
        return [cell for cell in range(len(self.cells)) if not self.is_free(cell)]

    def board(self) -> Board | None:
        """The position, if every cell is sure and turns can lead to it."""
        marks = [Mark.EMPTY if self.is_free(cell) else reading.mark for cell, reading in enumerate(self.cells)]
        if len(self.faded) == 1:
            marks[self.faded[0]] = Mark.EMPTY  # a preview: there is only one pointer
        if None in marks or not all(map(self.is_settled, range(len(marks)))):
            return None
        board = tuple(mark or Mark.EMPTY for mark in marks)
        return board if is_balanced(board) else None

    def shows_an_end(self, board: Board) -> bool:
        return is_over(board)


@dataclass(frozen=True)
class UltimateReading(BoardReading):
    small: SmallBoards
    decided: frozenset[SmallBoard]  # in the game being tracked; anything may be drawn over these

    @cached_property
    def is_covered(self) -> bool:
        """One small board that cannot be read may just have been won."""
        obscured = [small for small in BOARDS if small not in self.decided and self._is_obscured(small)]
        return len(obscured) > 1 and sum(not self.small.fate(small) for small in obscured) > 1

    @property
    def is_astray(self) -> bool:
        return self.is_covered

    def fates(self) -> tuple[Fate, ...]:
        return tuple(self.small.fate(small) or Fate.OPEN for small in BOARDS)

    def board(self) -> Board | None:
        if self.is_covered or None in map(self.small.fate, BOARDS):
            return None
        fates = self.fates()
        if not all(fates[small] or self.is_settled(cell) for cell, small in enumerate(BOARD_OF)):
            return None
        board = tuple(reading.mark or Mark.EMPTY for reading in self.cells)
        return board if any(fates) or is_balanced(board) else None

    def shows_an_end(self, board: Board) -> bool:
        return UltimatePosition(board, fates=self.fates()).is_over()

    def is_drawn_over(self, small: SmallBoard) -> bool:
        """Whether it has been decided, and its cells hidden."""
        return self._is_obscured(small) and bool(self.small.fate(small))

    def _is_obscured(self, small: SmallBoard) -> bool:
        readings = [self.cells[cell] for cell in CELLS_OF[small]]
        return COVERED in readings or readings.count(INK) >= 2
