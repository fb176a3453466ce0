"""The compiled tree search: UCT with proven results, in a pool of nodes whose children lie side by side."""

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
    free_in,
    inlined,
    play,
    play_out,
)

# `points` (2 a win, 1 a draw) and `proof` are for the player whose `move` led to the node.
NODE = np.dtype(
    [("visits", "i4"), ("points", "i4"), ("children", "i4"), ("width", "i1"), ("move", "i1"), ("proof", "i1")],
    align=True,
)
UNPROVEN, LOST, DRAWN, WON = range(4)  # a proof is one more than its points
EXPLORATION = 0.55
EXPAND_AT = 4  # visits; expanding sooner fills the pool and plays no better
WIDEST = 81
DEEPEST = 83


def cached(function: Function) -> Function:
    return cast("Function", numba.njit(cache=True, nogil=True, error_model="numpy")(function))


@inlined
def _expand(nodes: Array, node: int, used: int, state: Array) -> int:
    nodes[node]["children"] = used
    for index in range(COUNT[state[ALLOWED]]):
        board = MEMBER[state[ALLOWED], index]
        free = free_in(state, board)
        for member in range(COUNT[free]):
            child = nodes[used]
            child["visits"] = child["points"] = child["width"] = child["proof"] = 0
            child["move"] = 9 * board + MEMBER[free, member]
            used += 1
    nodes[node]["width"] = used - nodes[node]["children"]
    return used


@inlined
def _select(nodes: Array, node: int) -> int:
    first = nodes[node]["children"]
    reach = EXPLORATION * math.sqrt(math.log(nodes[node]["visits"] + 1))
    best: int = first
    highest = -1.0
    for index in range(first, first + nodes[node]["width"]):
        child = nodes[index]
        if child["visits"] == 0:
            return index
        if child["proof"] != LOST:
            share = 1 / (child["visits"] + 0.001)
            value = 0.5 if child["proof"] == DRAWN else 0.5 * child["points"] * share + reach * math.sqrt(share)
            if value > highest:
                best, highest = index, value
    return best


@inlined
def _prove(nodes: Array, node: int) -> None:
    """One winning reply refutes a move; otherwise every reply has to be proven."""
    best, is_complete = UNPROVEN, True
    for index in range(nodes[node]["children"], nodes[node]["children"] + nodes[node]["width"]):
        best, is_complete = max(best, nodes[index]["proof"]), is_complete and nodes[index]["proof"] != UNPROVEN
    if best == WON or is_complete:
        nodes[node]["proof"] = WON + LOST - best


@inlined
def _back_up(nodes: Array, path: Array, depth: int, points: int) -> None:
    for level in range(depth, -1, -1):
        node = nodes[path[level]]
        node["visits"] += 1
        node["points"] += points
        if level < depth and nodes[path[level + 1]]["proof"] != UNPROVEN:
            _prove(nodes, path[level])
        points = 2 - points


@cached
def grow(nodes: Array, used: int, root: Array, rng: Array, playouts: int) -> int:
    """Search from node 0 until it is proven, or for `playouts`. Gives the number of nodes now in use."""
    state, path = np.empty(STATE_SIZE, np.int64), np.zeros(DEEPEST, np.int64)
    for _ in range(playouts):
        if nodes[0]["proof"] != UNPROVEN:
            break
        for index in range(STATE_SIZE):
            state[index] = root[index]
        node, depth, outcome = 0, 0, UNFINISHED
        while nodes[node]["proof"] == UNPROVEN and outcome == UNFINISHED:
            if nodes[node]["width"] == 0:
                if (node and nodes[node]["visits"] < EXPAND_AT) or used + WIDEST > len(nodes):
                    break
                used = _expand(nodes, node, used, state)
            node, depth = _select(nodes, node), depth + 1
            path[depth] = node
            outcome = play(state, nodes[node]["move"] // 9, nodes[node]["move"] % 9)
        mover = 1 - state[TURN]
        if outcome != UNFINISHED:
            nodes[node]["proof"] = DRAWN if outcome == DRAW else WON if outcome == mover else LOST
        points = nodes[node]["proof"] - 1
        if points < 0:
            outcome = play_out(state, rng)
            points = 1 if outcome == DRAW else 2 * (outcome == mover)
        _back_up(nodes, path, depth, points)
    return used


@cached
def transplant(nodes: Array, node: int, into: Array) -> int:
    """Copy the subtree under `node` to the start of another pool. Gives its size."""
    into[0] = nodes[node]
    done, used = 0, 1
    while done < used:
        first, into[done]["children"] = into[done]["children"], used
        for index in range(into[done]["width"]):
            into[used] = nodes[first + index]
            used += 1
        done += 1
    return used
