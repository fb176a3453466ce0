"""The practice game's state: moves, history and the computer's answers. No window."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from itertools import cycle
from typing import Literal, TypeAlias

from screenbot.games.classic import EMPTY_BOARD, Cell, Mark, Position
from screenbot.games.notation import AnyPosition, format_board
from screenbot.games.ultimate import UltimatePosition
from screenbot.strategies.base import Strategy

Opener: TypeAlias = Literal["player", "computer", "alternate"]


@dataclass(frozen=True)
class Entry:
    position: AnyPosition
    cell: Cell | None = None  # the move that led here


class PracticeGame:
    """The player is X; the computer, if there is one, is O."""

    def __init__(
        self,
        computer: Strategy[AnyPosition] | None,
        opener: Opener,
        log: Callable[[str], object],
        *,
        ultimate: bool = False,
    ) -> None:
        self.computer, self._log, self._is_ultimate = computer, log, ultimate
        self._openers = cycle({"player": [Mark.X], "computer": [Mark.O], "alternate": [Mark.X, Mark.O]}[opener])
        self.history: list[Entry] = []
        self.step = 0
        self.reset()

    @property
    def position(self) -> AnyPosition:
        return self.history[self.step].position

    @property
    def is_over(self) -> bool:
        return self.position.is_over()

    @property
    def status(self) -> str:
        won_by = self.position.winner()
        if won_by is None:
            turn = f"{self.position.turn.name} to move" if self.computer is None else "Your move (X)"
            return "It's a draw" if self.is_over else turn
        if self.computer is None:
            return f"{won_by.name} wins!"
        return "You win!" if won_by is Mark.X else "The computer wins"

    def reset(self) -> None:
        if self.history and self.step and not self.is_over:
            self._record("abandoned")
        opener = next(self._openers)
        start = UltimatePosition(turn=opener) if self._is_ultimate else Position(EMPTY_BOARD, opener)
        self.history, self.step = [Entry(start)], 0
        self._let_computer_move()

    def click(self, cell: Cell) -> None:
        if cell not in self.position.legal_moves():
            self._record("illegal", cell=cell)
            return
        if self.computer is not None:
            self.computer.observe(self.position, cell)
        self._place(cell)
        self._let_computer_move()

    def jump_to(self, step: int) -> None:
        """Show an earlier position; the later moves stay until another is made from there."""
        self.step = step
        if self._is_computers_turn():
            self.step += 1

    def _is_computers_turn(self) -> bool:
        return self.computer is not None and self.position.turn is Mark.O and not self.is_over

    def _let_computer_move(self) -> None:
        if self.computer is not None and self._is_computers_turn():
            self._place(self.computer.choose(self.position).cell)

    def _place(self, cell: Cell) -> None:
        mark = self.position.turn
        self.history[self.step + 1 :] = [Entry(self.position.play(cell), cell)]
        self.step += 1
        self._record("move", mark=mark.name, cell=cell)
        if self.is_over:
            won_by = self.position.winner()
            self._record("result", winner=won_by.name if won_by else None)
            if self.computer is not None:
                self.computer.reflect()

    def _record(self, event: str, **facts: object) -> None:
        self._log(json.dumps({"event": event, **facts, "board": format_board(self.position.board)}) + "\n")
