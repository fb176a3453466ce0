"""What the loop tells whoever is watching."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from screenbot.games.classic import Board, Cell, Mark, Result


@dataclass(frozen=True)
class Moved:
    """A mark has appeared on the screen."""

    cell: Cell
    mark: Mark
    board: Board
    reason: str | None  # None for the opponent's moves


@dataclass(frozen=True)
class Finished:
    result: Result
    board: Board


@dataclass(frozen=True)
class Stepped:
    """A step towards the next game has been taken."""

    step: str


@dataclass(frozen=True)
class Notice:
    text: str


Event: TypeAlias = Moved | Finished | Stepped | Notice
Report: TypeAlias = Callable[[Event], None]


@dataclass
class Score:
    wins: int = 0
    draws: int = 0
    losses: int = 0
    unknown: int = 0

    def __str__(self) -> str:
        return f"won: {self.wins}, drawn: {self.draws}, lost: {self.losses}, unknown: {self.unknown}"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses + self.unknown

    def add(self, result: Result) -> None:
        self.wins += result == "win"
        self.draws += result == "draw"
        self.losses += result == "loss"
        self.unknown += result == "unknown"
