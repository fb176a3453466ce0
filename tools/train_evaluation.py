"""Make the weights of Ultimate's evaluation from nothing, by self-play: python -m tools.train_evaluation

Each position is taught the score that a short search gives it, mixed with that of the positions which followed.
"""

import numba
import numpy as np

from screenbot.games.ultimate import UltimatePosition
from screenbot.strategies import bitboards, evaluation, search
from screenbot.strategies.bitboards import TURN, UNFINISHED, Array
from screenbot.strategies.evaluation import MOST_FEATURES, OUTPUT, WIDTH

ROUNDS, POSITIONS, KEPT_ROUNDS = 60, 50_000, 12  # positions are made in each round, and kept for several
PLAYOUTS = (15, 70)  # a move, in the first round and the last
LESSONS, RATES = 1_500_000, (0.012, 0.0008)  # in each round; the learning rate in the first and the last
RANDOM_OPENING, RANDOM_MOVES = 6, 0.06  # moves, and the share of later ones: so that bad positions are seen too
HINDSIGHT = 0.6  # the share of a target that comes from what followed
OTHER_RULES = 0.08  # the share of games with each of the three rules changed
LONGEST_GAME = 81


def symmetries() -> Array:
    """For each turn and reflection of the board, what each feature becomes."""
    square = np.arange(9).reshape(3, 3)
    tables = []
    for turned in (np.rot90(side, turns).ravel() for side in (square, square.T) for turns in range(4)):
        cells = (9 * turned[:, None] + turned).ravel()
        by_cell = [first + cells for first in range(0, evaluation.OWNER, 81)]
        by_board = [first + turned for first in range(evaluation.OWNER, evaluation.BIAS, 9)]
        tables.append(np.concatenate([*by_cell, *by_board, np.arange(evaluation.BIAS, OUTPUT)]))
    return np.array(tables, np.uint16)


@numba.njit()
def play_game(start: Array, weights: Array, playouts: int, nodes: Array, positions: Array, targets: Array) -> int:
    """Fills the first rows of `positions`, each ending in its count of features, and `targets`. Gives how many."""
    state, count, outcome = start.copy(), 0, UNFINISHED
    state[bitboards.PLAYABLE :] = np.random.random(3) < OTHER_RULES
    is_random = np.random.random(LONGEST_GAME) < RANDOM_MOVES
    is_random[: np.random.randint(1, RANDOM_OPENING)] = True
    while outcome == UNFINISHED:
        nodes[0]["width"] = nodes[0]["proof"] = nodes[0]["visits"] = 0
        search.grow(nodes, 1, state, weights, playouts)
        children = nodes[1 : 1 + nodes[0]["width"]]
        scores = (children["mean"] + children["best"]) / 2
        row = positions[count]
        row[-1] = evaluation.list_turn(row, evaluation.list_boards(row, 0, state, state[TURN]), state, state[TURN])
        targets[count] = scores.max()
        move = children[np.random.randint(len(children)) if is_random[count] else scores.argmax()]["move"]
        outcome, count = bitboards.play(state, move // 9, move % 9), count + 1
    for index in range(count - 2, -1, -1):
        if not is_random[index]:
            targets[index] += HINDSIGHT * (1 - targets[index + 1] - targets[index])
    return count


@numba.njit(fastmath=True)
def learn(weights: Array, positions: Array, targets: Array, turned: Array, rate: float) -> float:
    """Plain gradient descent on the cross-entropy. Gives the root mean square of the error."""
    hidden, features, squares = np.empty(WIDTH, np.float32), np.empty(MOST_FEATURES, np.uint16), 0.0
    output = weights[OUTPUT]
    for _ in range(LESSONS):
        lesson, table = np.random.randint(len(targets)), turned[np.random.randint(len(turned))]
        count = positions[lesson, -1]
        for index in range(count):
            features[index] = table[positions[lesson, index]]
        hidden[:] = 0
        evaluation.add_rows(hidden, weights, features, count, 1)
        error = targets[lesson] - evaluation.score_of(hidden, weights)
        step, squares = np.float32(rate * error), squares + error**2
        for unit in range(WIDTH):
            active = hidden[unit] > 0
            output[unit], hidden[unit] = output[unit] + step * hidden[unit] * active, step * output[unit] * active
        for index in range(count):
            row = weights[features[index]]
            for unit in range(WIDTH):
                row[unit] += hidden[unit]
    return float(np.sqrt(squares / LESSONS))


@numba.njit()
def seed_compiled_code() -> None:
    np.random.seed(0)


def main() -> None:
    seed_compiled_code()
    weights = np.random.default_rng(0).normal(0, 0.05, (OUTPUT + 1, WIDTH)).astype(np.float32)
    weights[OUTPUT] *= 6
    start, nodes = bitboards.state_of(UltimatePosition()), np.zeros(PLAYOUTS[1] * search.WIDEST + 1, search.NODE)
    size = KEPT_ROUNDS * POSITIONS
    positions = np.zeros((size + LONGEST_GAME, MOST_FEATURES), np.uint16)
    targets = np.zeros(size + LONGEST_GAME, np.float32)
    schedule = zip(np.linspace(*PLAYOUTS, ROUNDS), np.geomspace(*RATES, ROUNDS), strict=True)
    for number, (playouts, rate) in enumerate(schedule):
        row = first = number % KEPT_ROUNDS * POSITIONS
        while row < first + POSITIONS:
            row += play_game(start, weights, int(playouts), nodes, positions[row:], targets[row:])
        filled = min((number + 1) * POSITIONS, size)
        error = learn(weights, positions[:filled], targets[:filled], symmetries(), rate)
        np.save(evaluation.WEIGHTS, weights.astype(np.float16))
        print(f"round {number + 1} of {ROUNDS}: error {error:.4f}", flush=True)


if __name__ == "__main__":
    main()
