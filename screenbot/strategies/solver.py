"""The whole game as arrays, so that it can be solved against any opponent in about a millisecond.

Positions are seen from the side to move, which makes X and O, and either opener, one case.
Each array has a row for each of the 4,520 unfinished positions and a column for each cell.
"""

from functools import cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from screenbot.games.classic import CELLS, LINES, Cell, Position

Grid: TypeAlias = NDArray[Any]

_PLACE_VALUES = 3 ** np.arange(len(CELLS))
_OWN, _THEIRS = 1, 2


def _completing(marks: Grid) -> Grid:
    """The cells that would give a side three in a row."""
    cells = np.zeros_like(marks)
    for a, b, c in LINES:
        for cell, first, second in ((a, b, c), (b, a, c), (c, a, b)):
            cells[:, cell] |= marks[:, first] & marks[:, second]
    return cells


class Tree:
    def __init__(self) -> None:
        codes = np.arange(3 ** len(CELLS))
        digits = codes[:, None] // _PLACE_VALUES % 3
        own, theirs = digits == _OWN, digits == _THEIRS
        lead, taken = theirs.sum(axis=1) - own.sum(axis=1), (digits > 0).sum(axis=1)
        won = ((_completing(own) & own) | (_completing(theirs) & theirs)).any(axis=1)
        kept = np.flatnonzero((lead >= 0) & (lead <= 1) & (taken < len(CELLS)) & ~won)
        kept = kept[np.argsort(taken[kept], kind="stable")]

        self.own, self.theirs = own[kept], theirs[kept]
        self.free = ~(self.own | self.theirs)
        self.wins = _completing(self.own) & self.free
        self.threats = _completing(self.theirs) & self.free
        self._rows = np.full(len(codes), len(kept))  # one row past the last stands for every finished game
        self._rows[kept] = np.arange(len(kept))
        swapped = (self.own * _THEIRS + self.theirs * _OWN) @ _PLACE_VALUES
        self._next = self._rows[swapped[:, None] + self.free * _THEIRS * _PLACE_VALUES]
        starts = np.searchsorted(taken[kept], range(len(CELLS) + 1))
        self._levels = [slice(starts[marks], starts[marks + 1]) for marks in reversed(CELLS)]
        self.safe = self._value_keeping_moves()

    def row(self, position: Position) -> int:
        """Raises ValueError unless the position is unfinished and turns can lead to it."""
        code = sum(3**cell * (1 + (mark is not position.turn)) for cell, mark in enumerate(position.board) if mark)
        if self._rows[code] == len(self.free):
            raise ValueError("there is no move to make in this position")
        return int(self._rows[code])

    def prospects(self, replies: Grid) -> Grid:
        """The chance of winning less that of losing, for each move, if the opponent picks by `replies`."""
        moves = np.zeros(self.free.shape)
        on_our_turn, on_theirs = np.zeros((2, len(moves) + 1))
        for level in self._levels:
            wins, following = self.wins[level], self._next[level]
            moves[level] = np.where(wins, 1, on_theirs[following])
            on_our_turn[level] = np.where(self.safe[level], moves[level], -1).max(axis=1)
            on_theirs[level] = (replies[level] * np.where(wins, -1, on_our_turn[following])).sum(axis=1)
        return moves

    def _value_keeping_moves(self) -> Grid:
        values, safe = np.zeros(len(self.free) + 1), np.zeros_like(self.free)
        for level in self._levels:
            moves = np.where(self.wins[level], 1, -values[self._next[level]])
            values[level] = np.where(self.free[level], moves, -1).max(axis=1)
            safe[level] = self.free[level] & (moves == values[level, None])
        return np.asarray(safe)


@cache
def tree() -> Tree:
    return Tree()


def safe_moves(position: Position) -> list[Cell]:
    """The moves that keep the position's exact value."""
    return [int(cell) for cell in np.flatnonzero(tree().safe[tree().row(position)])]
