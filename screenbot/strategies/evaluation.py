"""What an Ultimate position is worth to the side to move, by a network with one hidden layer, compiled.

A position is a list of the features that it has. Each feature has a row of `weights`, and the last row is the
output's. `tools/train_evaluation.py` makes the weights by self-play.
"""

import math
from pathlib import Path

import numpy as np

from screenbot.strategies.bitboards import (
    ALL,
    ALLOWED,
    COMPLETING,
    COUNT,
    DECIDED,
    MEMBER,
    OWNED,
    PLAYABLE,
    THREATS,
    Array,
    free_in,
    inlined,
    marks_of,
)

WEIGHTS = Path(__file__).with_suffix(".npy")
WIDTH = 96  # hidden units

# The first row of each kind of feature. Where there are two or four of a kind, the mover's come first.
MARK, WINNING_CELL = 0, 162  # + 81 * whose + 9 * board + place
OWNER, THREAT, DECIDED_BOARD = 324, 342, 360  # + 9 * whose + board
FORCED_BOARD = 369  # + 9 * (2 if the mover can win it) + 9 * (1 if the other can) + board
SENDS_TO_ON_WINNING = 405  # + board
BIAS, FREE_MOVE, VARIANT = 414, 415, 416  # + which of the three rules
OUTPUT = 419
MOST_FEATURES = 200


def load_weights() -> Array:
    return np.asarray(np.load(WEIGHTS), np.float32)


@inlined
def _list_members(features: Array, count: int, first: int, bits: int) -> int:
    for index in range(COUNT[bits & ALL]):
        features[count] = first + MEMBER[bits & ALL, index]
        count += 1
    return count


@inlined
def list_board(features: Array, count: int, state: Array, mover: int, board: int) -> int:
    """This and the next two add to the first `count` of `features`, and give the new count."""
    is_open = not state[DECIDED] >> board & 1
    for whose in range(2):
        marks = marks_of(state, mover ^ whose, board) * is_open
        winning = COMPLETING[marks] & free_in(state, board)
        count = _list_members(features, count, MARK + 81 * whose + 9 * board, marks)
        count = _list_members(features, count, WINNING_CELL + 81 * whose + 9 * board, winning)
        count = _list_members(features, count, OWNER + 9 * whose, state[OWNED + (mover ^ whose)] & 1 << board)
        count = _list_members(features, count, THREAT + 9 * whose, state[THREATS + (mover ^ whose)] & 1 << board)
    return _list_members(features, count, DECIDED_BOARD, state[DECIDED] & 1 << board)


@inlined
def list_boards(features: Array, count: int, state: Array, mover: int) -> int:
    count = _list_members(features, count, BIAS, 1)
    for rule in range(3):
        count = _list_members(features, count, VARIANT + rule, state[PLAYABLE + rule])
    for board in range(9):
        count = list_board(features, count, state, mover, board)
    return count


@inlined
def list_turn(features: Array, count: int, state: Array, mover: int) -> int:
    if COUNT[state[ALLOWED] & ALL] > 1:
        return _list_members(features, count, FREE_MOVE, 1)
    board = MEMBER[state[ALLOWED] & ALL, 0]
    can_win, can_lose = state[THREATS + mover] >> board & 1, state[THREATS + 1 - mover] >> board & 1
    count = _list_members(features, count, FORCED_BOARD + 9 * (2 * can_win + can_lose), state[ALLOWED])
    winning = COMPLETING[marks_of(state, mover, board)] & free_in(state, board)
    return _list_members(features, count, SENDS_TO_ON_WINNING, winning * can_win)


@inlined
def add_rows(hidden: Array, weights: Array, features: Array, count: int, times: float) -> None:
    for index in range(count):
        row = weights[features[index]]
        for unit in range(len(hidden)):
            hidden[unit] += np.float32(times) * row[unit]


@inlined
def score_of(hidden: Array, weights: Array) -> float:
    """From 0, a sure loss, to 1."""
    total, output = np.float32(0), weights[OUTPUT]
    for unit in range(len(hidden)):
        total += max(hidden[unit], np.float32(0)) * output[unit]
    return 1 / (1 + math.exp(-total))
