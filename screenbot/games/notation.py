"""Boards and positions of either game, as text and as arrays."""

import math
from collections.abc import Sequence
from typing import TypeAlias, TypeVar

from screenbot.games import classic, ultimate
from screenbot.games.classic import Board, Mark, Position
from screenbot.games.ultimate import UltimatePosition

AnyPosition: TypeAlias = Position | UltimatePosition
Item = TypeVar("Item")


def parse_board(text: str) -> Board:
    """Read 9 or 81 characters of `X`, `O` and `.`; raise ValueError for anything else."""
    if len(text) not in (len(classic.CELLS), len(ultimate.CELLS)) or set(text.upper()) - set(".OX"):
        raise ValueError(f"expected 9 or 81 characters of X, O and '.', got {text[:90]!r}")
    return tuple(Mark(".OX".index(symbol)) for symbol in text.upper())


def format_board(board: Sequence[Mark]) -> str:
    return "".join(mark.symbol for mark in board)


def in_rows(square: Sequence[Item]) -> list[list[Item]]:
    side = math.isqrt(len(square))
    return [list(square[row : row + side]) for row in range(0, len(square), side)]


def as_rows(square: Sequence[int]) -> list[list[int]]:
    """The array that JSON and the Python interface give."""
    return in_rows([int(value) for value in square])


def parse_position(words: Sequence[str]) -> AnyPosition:
    """Read BOARD MARK [LAST]; raise ValueError, with the reason, unless there is a move to make."""
    if len(words) not in (2, 3):
        raise ValueError(f"expected BOARD MARK [LAST], such as X...O.... X, got {' '.join(words)[:80]!r}")
    if words[1].upper() not in ("X", "O"):
        raise ValueError(f"expected X or O as the side to move, got {words[1][:80]!r}")
    board, turn = parse_board(words[0]), Mark[words[1].upper()]
    position = Position(board, turn) if len(board) == len(classic.CELLS) else ultimate.position_of(board, turn)
    if fault := position.fault():
        raise ValueError(f"no move in {words[0]}: {fault}")
    if len(words) == 2:
        return position
    if words[2] not in [str(cell) for cell, mark in enumerate(board) if mark is turn.other]:
        raise ValueError(f"expected the last move to be a cell that holds {turn.other.name}, got {words[2][:80]!r}")
    return position if isinstance(position, Position) else position.after(int(words[2]))
