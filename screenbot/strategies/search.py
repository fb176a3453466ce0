"""The compiled tree search: UCT with proven results, in a pool of nodes whose children lie side by side.

A playout goes down the tree to a leaf and tries each move there. Those are judged by `evaluation`, which
plays far better for its time than finishing the game at random.
"""

import math
from typing import cast

import numba
import numpy as np

from screenbot.strategies.bitboards import (
    ALLOWED,
    COUNT,
    DRAW,
    MEMBER,
    STATE_SIZE,
    TURN,
    UNFINISHED,
    Array,
    Function,
    copy,
    free_in,
    game_points,
    inlined,
    play,
)
from screenbot.strategies.evaluation import (
    MOST_FEATURES,
    WIDTH,
    add_rows,
    list_board,
    list_boards,
    list_turn,
    score_of,
)

# For the player whose `move` led to the node: the `mean` score of its playouts, and its score with `best` play.
_COUNTS = [("visits", "i4"), ("children", "i4"), ("width", "i1"), ("move", "i1"), ("proof", "i1")]
NODE = np.dtype([("mean", "f4"), ("best", "f4"), *_COUNTS], align=True)
UNPROVEN, LOST, DRAWN, WON = range(4)
EXPLORATION = 0.15  # a tenth of plain UCT's, since the network's score is a far better first guess than a random game
WIDEST = 81
DEEPEST = 83


def cached(function: Function) -> Function:
    return cast("Function", numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")(function))


@inlined
def _proof_after(state: Array, outcome: int) -> int:
    """For the player who has just moved."""
    if outcome == UNFINISHED:
        return LOST if game_points(state, state[TURN]) & state[ALLOWED] else UNPROVEN
    return DRAWN if outcome == DRAW else LOST if outcome == state[TURN] else WON


@inlined
def _expand(nodes: Array, node: int, used: int, states: Array, weights: Array, sums: Array, features: Array) -> int:
    """A move changes one small board, so the rest of the network's sum is shared between the children."""
    state, after, whole, others, hidden = states[0], states[1], sums[0], sums[1], sums[2]
    nodes[node]["children"], replier = used, 1 - state[TURN]
    for unit in range(WIDTH):
        whole[unit] = 0
    add_rows(whole, weights, features, list_boards(features, 0, state, replier), 1)
    for index in range(COUNT[state[ALLOWED]]):
        board = MEMBER[state[ALLOWED], index]
        copy(whole, others)
        add_rows(others, weights, features, list_board(features, 0, state, replier, board), -1)
        for member in range(COUNT[free_in(state, board)]):
            child, place = nodes[used], MEMBER[free_in(state, board), member]
            copy(state, after)
            child["proof"] = _proof_after(after, play(after, board, place))
            score = (child["proof"] - LOST) / 2
            if child["proof"] == UNPROVEN:
                copy(others, hidden)
                count = list_turn(features, list_board(features, 0, after, replier, board), after, replier)
                add_rows(hidden, weights, features, count, 1)
                score = 1 - score_of(hidden, weights)
            child["mean"] = child["best"] = score
            child["visits"], child["width"], child["move"] = 1, 0, 9 * board + place
            used += 1
    nodes[node]["width"] = used - nodes[node]["children"]
    return used


@inlined
def _select(nodes: Array, node: int) -> int:
    first = nodes[node]["children"]
    reach = np.float32(EXPLORATION * math.sqrt(math.log(nodes[node]["visits"] + 1)))
    chosen: int = first
    highest = -1.0
    for index in range(first, first + nodes[node]["width"]):
        child = nodes[index]
        if child["proof"] == UNPROVEN:
            value = 0.5 * (child["mean"] + child["best"]) + reach / np.sqrt(np.float32(child["visits"]))
            if value > highest:
                chosen, highest = index, value
    return chosen


@inlined
def _sum_up(nodes: Array, node: int) -> int:
    """One winning reply refutes a move; any other proof takes every reply. Gives the best proof of a reply."""
    parent, best, proof, is_complete = nodes[node], 0.0, UNPROVEN, True
    for index in range(parent["children"], parent["children"] + parent["width"]):
        child = nodes[index]
        best, proof = max(best, child["best"]), max(proof, child["proof"])
        is_complete &= child["proof"] != UNPROVEN
    parent["best"] = 1 - best
    if proof == WON or is_complete:
        parent["proof"], parent["mean"] = WON + LOST - proof, 1 - best
    return proof


@inlined
def _back_up(nodes: Array, path: Array, depth: int) -> None:
    score = 0.0
    for level in range(depth, -1, -1):
        node = nodes[path[level]]
        can_be_drawn = _sum_up(nodes, path[level]) == DRAWN  # such a reply is not visited again, but still counts
        score = node["best"] if level == depth else min(1 - score, 0.5 if can_be_drawn else 1)
        node["visits"] += 1
        if node["proof"] == UNPROVEN:
            node["mean"] += (score - node["mean"]) / node["visits"]


@cached
def grow(nodes: Array, used: int, root: Array, weights: Array, playouts: int) -> int:
    """Search from node 0 until it is proven, or for `playouts`, which need room. Gives the number of nodes in use."""
    states, path = np.empty((2, STATE_SIZE), np.int64), np.zeros(DEEPEST, np.int64)
    sums, features = np.empty((3, WIDTH), np.float32), np.empty(MOST_FEATURES, np.uint16)
    state = states[0]
    for _ in range(playouts):
        if nodes[0]["proof"] != UNPROVEN:
            break
        copy(root, state)
        node = depth = 0
        while nodes[node]["width"]:
            node, depth = _select(nodes, node), depth + 1
            path[depth] = node
            play(state, nodes[node]["move"] // 9, nodes[node]["move"] % 9)
        used = _expand(nodes, node, used, states, weights, sums, features)
        _back_up(nodes, path, depth)
    return used


@cached
def transplant(nodes: Array, node: int, into: Array, fewest_visits: int) -> int:
    """Copy the subtree under `node` to the start of another pool, less its little-visited twigs. Gives its size."""
    into[0] = nodes[node]
    done, used = 0, 1
    while done < used:
        first, into[done]["children"] = into[done]["children"], used
        into[done]["width"] *= into[done]["visits"] >= fewest_visits
        for index in range(into[done]["width"]):
            into[used] = nodes[first + index]
            used += 1
        done += 1
    return used
