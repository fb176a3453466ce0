"""The classic strategies by name."""

from functools import cache
from random import Random

from screenbot.errors import BadInputError
from screenbot.games.classic import EMPTY_BOARD, Mark, Position, winner
from screenbot.strategies.base import Strategy
from screenbot.strategies.chain import Chain
from screenbot.strategies.hunter import Hunter
from screenbot.strategies.minimax import Minimax
from screenbot.strategies.opponent import OpponentModel
from screenbot.strategies.rules import RULES

CHAINS = {
    "random": "random",
    "level1": "center,corner",
    "level2": "win,block,center,corner",
    "level3": "win,block,fork,center,corner",
    "rules": "win,block,fork,block fork,center,corner,side",
    "basic": "win,block,center,corner,side",
    "center-first": "center,win,block,side",
    "table": "table",
}
NAMES = (*CHAINS, "minimax", "hunter")
ALIASES = {"level4": "rules", "any": "random"}


def create(name: str, rng: Random, opponent: OpponentModel | None = None) -> Strategy[Position]:
    """A named strategy, or a chain given as a list of rules. `opponent` is what hunter has learned so far."""
    key = name.strip().lower()
    if key == "hunter":
        return Hunter(opponent or OpponentModel(), rng)
    if key == "minimax":
        return Minimax()
    listed = CHAINS.get(ALIASES.get(key, key), key).replace("-", " ").replace("_", " ")
    rules = [ALIASES.get(rule.strip(), rule.strip()) for rule in listed.split(",")]
    if not set(rules) <= set(RULES):
        known = ", ".join(rule.replace(" ", "-") for rule in RULES)
        raise BadInputError(
            f"expected a strategy ({', '.join(NAMES)}, level4; for Ultimate mcts or heuristic) "
            f"or a list of rules such as win,block,corner ({known}), got {name!r}"
        )
    return Chain(key, rules, rng)


def risk(strategy: Strategy[Position]) -> str | None:
    """A warning for a strategy that can lose."""
    if not isinstance(strategy, Chain):
        return None

    @cache
    def can_lose(position: Position) -> bool:
        cells = position.legal_moves()
        if cells and position.turn is Mark.X:
            cells = [move.cell for move in strategy.options(position)]
        return winner(position.board) is Mark.O or any(can_lose(position.play(cell)) for cell in cells)

    from_the_start = any(can_lose(Position(EMPTY_BOARD, opener)) for opener in (Mark.O, Mark.X))
    return f"the strategy {strategy.name} can lose{'' if from_the_start else ' a game that it joins midway'}"
