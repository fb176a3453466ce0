"""Ultimate's rules, compiled. A set of cells or of small boards is nine bits of a number.

numba's cache notices only changes to the file of a cached function: after editing this one, touch `search.py`.
"""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from screenbot.games.classic import LINES
from screenbot.games.ultimate import BOARDS, Fate, UltimatePosition, marks_in

Array: TypeAlias = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

# A state is one array. Players are 0 and 1, and a move is 9 * board + place.
MARKS = 0  # + 9 * player + board
OWNED, THREATS = 18, 20  # + player: the boards that count for them, and those that they can win in one move
DECIDED, CLOSED, ALLOWED, TURN, PLAYABLE, SHARED_DRAWS, MOST_BOARDS = range(22, 29)
STATE_SIZE = 29
ALL = 0b111_111_111
DRAW, UNFINISHED = 2, 3  # outcomes, beside the two players' numbers

_LINES = [sum(1 << place for place in line) for line in LINES]
_SETS = range(ALL + 1)
HAS_LINE = np.array([any(bits & line == line for line in _LINES) for bits in _SETS])
COMPLETING = np.array([sum(1 << i for i in range(9) if HAS_LINE[bits | 1 << i]) & ~bits for bits in _SETS], np.int16)
COUNT = np.array([bits.bit_count() for bits in _SETS], np.int8)
MEMBER = np.array([sorted(range(9), key=lambda i: not bits >> i & 1) for bits in _SETS], np.int8)


def inlined(function: Function) -> Function:
    # Nothing here allocates, and counting references to the state would cost more than the moves do.
    options: dict[str, Any] = {"forceinline": True, "fastmath": True, "error_model": "numpy", "_nrt": False}
    return register_jitable(**options)(function)


def state_of(position: UltimatePosition) -> Array:
    """The side to move becomes player 0."""
    state, variant = np.zeros(STATE_SIZE, np.int64), position.variant
    shares_draws = variant.drawn_boards_count_for == "both"
    for small in BOARDS:
        marks, fate = marks_in(position.board, small), position.fates[small]
        free = sum(1 << place for place, mark in enumerate(marks) if not mark)
        for player, side in enumerate((position.turn, position.turn.other)):
            bits = sum(1 << place for place, mark in enumerate(marks) if mark is side)
            state[MARKS + 9 * player + small] = bits
            state[OWNED + player] |= (fate.value == side or (shares_draws and fate is Fate.DRAWN)) << small
            state[THREATS + player] |= bool(fate is Fate.OPEN and COMPLETING[bits] & free) << small
        state[DECIDED] |= (fate is not Fate.OPEN) << small
    state[CLOSED] = ALL & ~sum(1 << small for small in position.live_boards())
    state[ALLOWED] = sum(1 << small for small in position.allowed_boards())
    state[PLAYABLE], state[SHARED_DRAWS] = variant.won_boards == "playable", shares_draws
    state[MOST_BOARDS] = variant.without_a_line == "most-boards"
    return state


@inlined
def marks_of(state: Array, player: int, board: int) -> int:
    # Here and below, a mask shows the compiler that an index is not negative, which spares a test.
    marks: int = state[MARKS + 9 * player + (board & 15)] & ALL
    return marks


@inlined
def free_in(state: Array, board: int) -> int:
    return ALL & ~(marks_of(state, 0, board) | marks_of(state, 1, board))


@inlined
def play(state: Array, board: int, place: int) -> int:
    """Make a move, and give the game's outcome."""
    player, bit, outcome = state[TURN] & 1, 1 << board, UNFINISHED
    own, theirs = marks_of(state, player, board) | 1 << place, marks_of(state, 1 - player, board)
    state[MARKS + 9 * player + (board & 15)], free = own, ALL & ~(own | theirs)
    if not state[DECIDED] & bit:
        if HAS_LINE[own & ALL] or not free:
            outcome = _decide(state, bit, HAS_LINE[own & ALL])
        else:
            for side, marks in ((player, own & ALL), (1 - player, theirs)):
                state[THREATS + side] = state[THREATS + side] & ~bit | (COMPLETING[marks] & free != 0) << board
    if not free:
        state[CLOSED] |= bit
    state[ALLOWED] = ALL & ~state[CLOSED] if state[CLOSED] >> place & 1 else 1 << place
    state[TURN] = 1 - player
    return outcome


@inlined
def _decide(state: Array, bit: int, is_won: bool) -> int:
    state[DECIDED] |= bit
    if not state[PLAYABLE]:
        state[CLOSED] |= bit
    for side in range(2):
        state[THREATS + side] &= ~bit
        if side == state[TURN] if is_won else state[SHARED_DRAWS] != 0:
            state[OWNED + side] |= bit
    first, second = HAS_LINE[state[OWNED]], HAS_LINE[state[OWNED + 1]]
    if first or second:
        return DRAW if first and second else 0 if first else 1
    if state[DECIDED] != ALL:
        return UNFINISHED
    lead = COUNT[state[OWNED]] - COUNT[state[OWNED + 1]]
    return DRAW if lead == 0 or not state[MOST_BOARDS] else 0 if lead > 0 else 1


@inlined
def game_points(state: Array, player: int) -> int:
    """The boards on which one move would win the game for `player`."""
    boards: int = COMPLETING[state[OWNED + player] & ALL] & state[THREATS + player]
    return boards


@inlined
def copy(source: Array, target: Array) -> None:
    for index in range(len(source)):
        target[index] = source[index]
