"""A strategy made of rules, of which the first with an answer decides."""

from collections.abc import Sequence
from random import Random

from screenbot.games.classic import Cell, Position
from screenbot.strategies.base import Move, Strategy
from screenbot.strategies.rules import RULES, Rule, summarise


def first_answer(names: Sequence[str], position: Position, among: Sequence[Cell]) -> tuple[Rule, list[Cell]] | None:
    """The first of the named rules that would take any of `among`, and which of them."""
    lines = summarise(position)
    for name in names:
        if cells := [cell for cell in RULES[name].cells(lines) if cell in among]:
            return RULES[name], cells
    return None


class Chain(Strategy[Position]):
    def __init__(self, name: str, rules: Sequence[str], rng: Random) -> None:
        self.name, self._rules, self._rng = name, (*rules, "random"), rng

    def options(self, position: Position) -> list[Move]:
        """The moves that it may make, all equally likely."""
        answer = first_answer(self._rules, position, position.legal_moves())
        assert answer is not None
        rule, cells = answer
        return [Move(cell, rule.reason) for cell in (cells if rule.at_random else cells[:1])]

    def choose(self, position: Position) -> Move:
        return self._rng.choice(self.options(position))
