"""What the loop, the commands and the practice game ask of a strategy."""

from abc import ABC, abstractmethod
from dataclasses import dataclass

from screenbot.games.classic import Cell, Position


@dataclass(frozen=True, slots=True)
class Move:
    cell: Cell
    reason: str


class Strategy(ABC):
    name: str

    @abstractmethod
    def choose(self, position: Position) -> Move:
        """Pick a move for the side to move in an unfinished position."""

    def observe(self, position: Position, reply: Cell) -> None:  # noqa: B027
        """Note that the opponent took `reply` in `position`. Cheap: it runs just before a click."""

    def reflect(self) -> None:  # noqa: B027
        """Do any slow learning. Called between games, when no click is waiting."""
