"""The rules of classic tic-tac-toe. Cells count from 0, row by row."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Self, TypeAlias

Cell: TypeAlias = int


class Mark(IntEnum):
    """What a cell holds; the numbers are those of the board array."""

    EMPTY = 0
    O = 1
    X = 2

    @property
    def other(self) -> "Mark":
        return Mark.O if self is Mark.X else Mark.X

    @property
    def symbol(self) -> str:
        return ".OX"[self]


Board: TypeAlias = tuple[Mark, ...]

SIDES = (Mark.X, Mark.O)
CELLS = range(9)
CENTER = 4
EMPTY_BOARD: Board = (Mark.EMPTY,) * 9
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


def parse_board(text: str) -> Board:
    """Read nine characters of `X`, `O` and `.`; raise ValueError for anything else."""
    if len(text) != len(CELLS) or set(text.upper()) - set(".OX"):
        raise ValueError(f"expected 9 characters of X, O and '.', got {text!r}")
    return tuple(Mark(".OX".index(symbol)) for symbol in text.upper())


def format_board(board: Sequence[Mark]) -> str:
    return "".join(mark.symbol for mark in board)


def has_line(board: Sequence[Mark], mark: Mark) -> bool:
    return any(board[a] == board[b] == board[c] == mark for a, b, c in LINES)


def winner(board: Sequence[Mark]) -> Mark | None:
    return next((mark for mark in SIDES if has_line(board, mark)), None)


def is_over(board: Sequence[Mark]) -> bool:
    return Mark.EMPTY not in board or winner(board) is not None


def is_balanced(board: Sequence[Mark]) -> bool:
    """Whether taking turns can give these counts of marks, whoever opened."""
    return abs(board.count(Mark.X) - board.count(Mark.O)) <= 1


@dataclass(frozen=True, slots=True)
class Position:
    """A board and the side to move. Either side may have opened."""

    board: Board
    turn: Mark

    def legal_moves(self) -> list[Cell]:
        if winner(self.board) is not None:
            return []
        return [cell for cell in CELLS if self.board[cell] is Mark.EMPTY]

    def play(self, cell: Cell) -> Self:
        """The position after the side to move takes `cell`, which is not checked."""
        return type(self)((*self.board[:cell], self.turn, *self.board[cell + 1 :]), self.turn.other)
