"""What the loop, the commands and the practice game ask of a strategy."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, TypeVar

from screenbot.games.classic import Cell

THINK_MS = 200  # for a search; quick to the eye, and far stronger than the apps tried

Played = TypeVar("Played", contravariant=True)  # the kind of position


@dataclass(frozen=True, slots=True)
class Move:
    cell: Cell
    reason: str


class Strategy(ABC, Generic[Played]):
    name: str

    @abstractmethod
    def choose(self, position: Played) -> Move:
        """Pick a move for the side to move in an unfinished position."""

    def observe(self, position: Played, reply: Cell) -> None:
        """Note that the opponent took `reply` in `position`. Cheap: it runs just before a click."""

    def reflect(self) -> None:
        """Do any slow learning. Called between games, when no click is waiting."""
