"""The rules of classic tic-tac-toe. Cells count from 0, row by row."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Literal, Self, TypeAlias

Cell: TypeAlias = int
Result: TypeAlias = Literal["win", "draw", "loss", "unknown"]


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
CORNERS = (0, 2, 6, 8)
EDGES = (1, 3, 5, 7)
EMPTY_BOARD: Board = (Mark.EMPTY,) * 9
LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))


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

    def is_over(self) -> bool:
        return is_over(self.board)

    def winner(self) -> Mark | None:
        return winner(self.board)

    def nobody_can_win(self) -> bool:
        """Some apps call the draw as soon as this holds."""
        return _nobody_can_win(self)

    def fault(self) -> str | None:
        """Why there is no move to make here, if there is none."""
        own, theirs = self.board.count(self.turn), self.board.count(self.turn.other)
        counts = f"{self.turn.name} has {own} and {self.turn.other.name} has {theirs}"
        if not is_balanced(self.board):
            return f"taking turns cannot give these marks: {counts}"
        if all(has_line(self.board, side) for side in SIDES):
            return "both sides have three in a row"
        if won_by := winner(self.board):
            return f"the game is over: {won_by.name} has won"
        if Mark.EMPTY not in self.board:
            return "the game is over: the board is full"
        return f"it is {self.turn.other.name}'s turn: {counts}" if own > theirs else None


@cache
def _nobody_can_win(position: Position) -> bool:
    return position.winner() is None and all(_nobody_can_win(position.play(cell)) for cell in position.legal_moves())
