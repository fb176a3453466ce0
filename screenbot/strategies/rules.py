"""The small rules. Each names the cells that it would take, and all query one summary of the 8 lines."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from screenbot.games.classic import CENTER, CORNERS, EDGES, LINES, Cell, Mark, Position


class Line(NamedTuple):
    own: int
    theirs: int
    empty: list[Cell]


def summarise(position: Position) -> list[Line]:
    board, own, theirs = position.board, position.turn, position.turn.other
    return [
        Line(marks.count(own), marks.count(theirs), [cell for cell in line if board[cell] is Mark.EMPTY])
        for line in LINES
        for marks in [[board[cell] for cell in line]]
    ]


Finder: TypeAlias = Callable[[list[Line]], list[Cell]]


@dataclass(frozen=True)
class Rule:
    name: str
    why: str
    cells: Finder
    at_random: bool  # otherwise the first of its cells is taken

    @property
    def reason(self) -> str:
        return f"{self.name}: {self.why}"


RULES: dict[str, Rule] = {}


def rule(name: str, why: str, *, at_random: bool = False) -> Callable[[Finder], Finder]:
    """Make a function usable in any chain."""

    def register(cells: Finder) -> Finder:
        RULES[name] = Rule(name, why, cells, at_random)
        return cells

    return register


def _empty_cells(lines: Iterable[Line]) -> list[Cell]:
    return sorted({cell for line in lines for cell in line.empty})


def _for_opponent(lines: list[Line]) -> list[Line]:
    return [Line(line.theirs, line.own, line.empty) for line in lines]


def _one_short_of_threat(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.own == 1 and len(line.empty) == 2]


@rule("win", "completes a line")
def win(lines: list[Line]) -> list[Cell]:
    return _empty_cells(line for line in lines if line.own == 2)


@rule("block", "the opponent has two in this line")
def block(lines: list[Line]) -> list[Cell]:
    return win(_for_opponent(lines))


@rule("fork", "makes two threats at once")
def fork(lines: list[Line]) -> list[Cell]:
    crossings = Counter(cell for line in _one_short_of_threat(lines) for cell in line.empty)
    return sorted(cell for cell, count in crossings.items() if count >= 2)


@rule("block fork", "leaves the opponent no double threat")
def block_fork(lines: list[Line]) -> list[Cell]:
    forks = fork(_for_opponent(lines))
    if len(forks) <= 1:
        return forks
    pairs = [pair for line in _one_short_of_threat(lines) for pair in (line.empty, line.empty[::-1])]
    return sorted({threat for threat, answer in pairs if answer not in forks})


@rule("center", "lies on four lines")
def center(lines: list[Line]) -> list[Cell]:
    return [cell for cell in _empty_cells(lines) if cell == CENTER]


@rule("corner", "lies on three lines")
def corner(lines: list[Line]) -> list[Cell]:
    return [cell for cell in _empty_cells(lines) if cell in CORNERS]


@rule("side", "lies on two lines")
def side(lines: list[Line]) -> list[Cell]:
    return [cell for cell in _empty_cells(lines) if cell in EDGES]


@rule("table", "the first free cell of center, corners, sides")
def table(lines: list[Line]) -> list[Cell]:
    return center(lines) + corner(lines) + side(lines)


@rule("random", "any free cell", at_random=True)
def any_cell(lines: list[Line]) -> list[Cell]:
    return _empty_cells(lines)
