"""The kinds of computer opponent that people write, each as its chance of every reply in every position."""

from functools import cache

import numpy as np

from screenbot.games.classic import CELLS, CENTER, CORNERS, EDGES, LINES
from screenbot.strategies.solver import Grid, tree

# Habits in order of precedence, and roughly how many games in 100 play so. Ties are broken at random.
KINDS = {
    "": 22,
    "win": 2,
    "block": 2,
    "win block": 14,
    "block win": 2,
    "win block center": 5,
    "win block center corner": 6,
    "win block corner center": 4,
    "win block fork center corner": 2,
    "win block lowest": 1,
    "center win block side": 1,
    "center corner": 1,
    "lowest": 2,
    "highest": 1,
    "safe": 8,
    "win safe": 5,
    "safe lowest": 10,
    "win safe lowest": 8,
    "win safe center corner": 4,
}


@cache
def replies_by_kind() -> Grid:
    """Kind, position, cell. The first kind plays at random."""
    game, cells = tree(), np.array(CELLS)
    habits = {
        "win": game.wins,
        "block": game.threats,
        "fork": _forks(),
        "safe": game.safe,
        "center": cells == CENTER,
        "corner": np.isin(cells, CORNERS),
        "side": np.isin(cells, EDGES),
    }
    kinds = []
    for kind in KINDS:
        choices = game.free
        for habit in kind.split():
            if habit in habits:
                liked = choices & habits[habit]
            else:
                liked = cells == (choices * (9 - cells if habit == "lowest" else 1 + cells)).argmax(axis=1)[:, None]
            choices = np.where(liked.any(axis=1, keepdims=True), liked, choices)
        kinds.append(choices / choices.sum(axis=1, keepdims=True))
    return np.array(kinds, np.float32)


def _forks() -> Grid:
    on_line = np.array([[cell in line for cell in CELLS] for line in LINES], np.int8)
    promising = (tree().own @ on_line.T == 1) & (tree().theirs @ on_line.T == 0)
    return np.asarray(promising @ on_line >= 2)
