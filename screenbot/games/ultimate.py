"""The rules of Ultimate tic-tac-toe. Cells count from 0, row by row over the whole 9x9; so do the small boards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Literal, Self, TypeAlias

from screenbot.games.classic import LINES, SIDES, Board, Cell, Mark, has_line, is_balanced, winner

SmallBoard: TypeAlias = int

CELLS = range(81)
BOARDS = range(9)
BOARD_OF = tuple(cell // 27 * 3 + cell % 9 // 3 for cell in CELLS)
PLACE_OF = tuple(cell // 9 % 3 * 3 + cell % 3 for cell in CELLS)  # within its small board
CELLS_OF = tuple(tuple(cell for cell in CELLS if BOARD_OF[cell] == board) for board in BOARDS)


class Fate(IntEnum):
    """How a small board stands; the numbers are those of the `boards` array."""

    OPEN = 0
    O = 1
    X = 2
    DRAWN = 3


@dataclass(frozen=True, slots=True)
class Variant:
    """The rules on which apps differ."""

    won_boards: Literal["closed", "playable"] = "closed"
    drawn_boards_count_for: Literal["nobody", "both"] = "nobody"
    without_a_line: Literal["drawn", "most-boards"] = "drawn"


def marks_in(board: Sequence[Mark], small: SmallBoard) -> Board:
    return tuple(board[cell] for cell in CELLS_OF[small])


def fate_of(marks: Sequence[Mark]) -> Fate:
    """Of one small board's nine marks."""
    return Fate(won_by) if (won_by := winner(marks)) else Fate.OPEN if Mark.EMPTY in marks else Fate.DRAWN


@dataclass(frozen=True, slots=True)
class UltimatePosition:
    """`fates` is kept apart from the marks, because a screen may hide those of a decided board."""

    board: Board = (Mark.EMPTY,) * 81
    turn: Mark = Mark.X
    fates: tuple[Fate, ...] = (Fate.OPEN,) * 9
    sent_to: SmallBoard | None = None
    variant: Variant = Variant()

    def live_boards(self) -> list[SmallBoard]:
        """Those that can still take a mark."""
        reopened = self.variant.won_boards == "playable"
        return [
            small
            for small, fate in enumerate(self.fates)
            if fate is Fate.OPEN or (reopened and fate is not Fate.DRAWN and Mark.EMPTY in marks_in(self.board, small))
        ]

    def allowed_boards(self) -> list[SmallBoard]:
        live = self.live_boards()
        return [small for small in live if small == self.sent_to] or live

    def legal_moves(self) -> list[Cell]:
        if self.is_over():
            return []
        return sorted(cell for small in self.allowed_boards() for cell in CELLS_OF[small] if not self.board[cell])

    def play(self, cell: Cell) -> Self:
        """The position after the side to move takes `cell`, which is not checked."""
        board, small, fates = (*self.board[:cell], self.turn, *self.board[cell + 1 :]), BOARD_OF[cell], self.fates
        if fates[small] is Fate.OPEN:
            fates = (*fates[:small], fate_of(marks_in(board, small)), *fates[small + 1 :])
        return type(self)(board, self.turn.other, fates, PLACE_OF[cell], self.variant)

    def is_over(self) -> bool:
        return Fate.OPEN not in self.fates or bool(self._sides_with_line())

    def winner(self) -> Mark | None:
        """A drawn board that completes a line for both sides at once draws the game."""
        if sides := self._sides_with_line():
            return sides[0] if len(sides) == 1 else None
        lead = self.fates.count(Fate.X) - self.fates.count(Fate.O)
        if lead and Fate.OPEN not in self.fates and self.variant.without_a_line == "most-boards":
            return Mark.X if lead > 0 else Mark.O
        return None

    def is_disputed(self) -> bool:
        """Over, but not with this result if a small board went to the side that made its second line."""
        if not self.is_over():
            return False
        other = {Fate.X: Fate.O, Fate.O: Fate.X}
        fates = tuple(other.get(f, f) if self._has_both_lines(small) else f for small, f in enumerate(self.fates))
        return replace(self, fates=fates).winner() is not self.winner()

    def nobody_can_win(self) -> bool:
        """Some apps call the draw as soon as this holds."""
        return self.variant.without_a_line == "drawn" and not self._sides_with_line(Fate.OPEN)

    def fault(self) -> str | None:
        """Why there is no move to make here, if there is none. Every mark has to be on `board`."""
        own, theirs = self.board.count(self.turn), self.board.count(self.turn.other)
        counts = f"{self.turn.name} has {own} and {self.turn.other.name} has {theirs}"
        if not is_balanced(self.board):
            return f"taking turns cannot give these marks: {counts}"
        for small in BOARDS:
            if self._has_both_lines(small):
                return f"both sides have three in a row on small board {small}"
        if self.is_over():
            won_by = self.winner()
            return f"the game is over: {f'{won_by.name} has won' if won_by else 'it is drawn'}"
        return f"it is {self.turn.other.name}'s turn: {counts}" if own > theirs else None

    def after(self, last: Cell) -> Self:
        return replace(self, sent_to=PLACE_OF[last])

    def _has_both_lines(self, small: SmallBoard) -> bool:
        return all(has_line(marks_in(self.board, small), side) for side in SIDES)

    def _sides_with_line(self, *also: Fate) -> list[Mark]:
        shared = (*also, Fate.DRAWN) if self.variant.drawn_boards_count_for == "both" else also
        owned = {side: [fate.value == side or fate in shared for fate in self.fates] for side in SIDES}
        return [side for side, has in owned.items() if any(has[a] and has[b] and has[c] for a, b, c in LINES)]


def position_of(board: Board, turn: Mark) -> UltimatePosition:
    """With a free move, under the default rules."""
    return UltimatePosition(board, turn, tuple(fate_of(marks_in(board, small)) for small in BOARDS))


def board_owed(board: Board, turn: Mark) -> SmallBoard | None:
    """Where `turn` has been sent, if the marks tell. Until a board is decided, every earlier sending was obeyed."""
    owed = [0] * len(BOARDS)
    for cell, mark in enumerate(board):
        owed[PLACE_OF[cell]] += mark is turn.other
        owed[BOARD_OF[cell]] -= mark is turn
    unpaid = [small for small in BOARDS if owed[small] > 0]
    return unpaid[0] if len(unpaid) == 1 else None
