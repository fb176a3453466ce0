"""Follow one game from its readings: whose mark is new, and whose turn it is. No pixels, no clicks."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Generic, TypeVar

from screenbot.games.classic import Board, Cell, Mark, Position, Result
from screenbot.games.notation import AnyPosition
from screenbot.games.ultimate import Fate, SmallBoard, UltimatePosition
from screenbot.play.view import STEADY, View
from screenbot.vision.reader import Seen
from screenbot.vision.skin import Skin

WIPED = 0.05  # seconds; long enough to rule out a frame caught halfway through repainting
ODD_REPLY = 1.5  # seconds after which the one new thing on the board is the reply, whatever it looks like
UNDONE = 0.8  # seconds; some apps blink the last mark, and a blink is shorter than this
OUT_OF_TURN = 10.0  # seconds; with no sign of our own mark by then, the opponent has moved twice

Tracked = TypeVar("Tracked", Position, UltimatePosition)


class Turn(Enum):
    UNDECIDED = auto()
    OURS = auto()
    THEIRS = auto()


@dataclass(frozen=True)
class Placed:
    cell: Cell
    mark: Mark
    ours: bool
    before: AnyPosition


class Break(Enum):
    """The screen no longer follows from the game being tracked."""

    WIPED = auto()
    ALTERED = auto()


class Tracker(ABC, Generic[Tracked]):
    def __init__(self, start: Tracked, side: Mark) -> None:
        self._position: Tracked = start
        self.side = side  # a guess until `has_moved`
        self.turn = Turn.UNDECIDED
        self.clicked: Cell | None = None  # a cell clicked whose mark has not yet shown
        self.has_moved = False

    @property
    def board(self) -> Board:
        return self._position.board

    @property
    def fates(self) -> tuple[Fate, ...] | None:
        return self._position.fates if isinstance(self._position, UltimatePosition) else None

    @property
    def decided(self) -> frozenset[SmallBoard]:
        return frozenset(small for small, fate in enumerate(self.fates or ()) if fate)

    @property
    def behind(self) -> Mark | None:
        """The side with fewer marks, which must be the one to move. A decided small board may hide some."""
        lead = self.board.count(Mark.X) - self.board.count(Mark.O)
        return None if lead == 0 or self.decided else Mark.O if lead > 0 else Mark.X

    def position(self, turn: Mark) -> Tracked:
        return replace(self._position, turn=turn)

    @abstractmethod
    def legible_cells(self) -> list[Cell]:
        """Those whose look on the screen should agree with the game."""

    @abstractmethod
    def strangers(self, view: View) -> list[Cell]:
        """Cells that are free in the game but not on the screen."""

    @abstractmethod
    def follow(self, view: View, skin: Skin) -> Placed | Break | None:
        """Take in at most one change."""

    @abstractmethod
    def may_be_over(self) -> bool:
        """Whether the game is far enough on to have ended within two moves that were never shown."""

    def is_ready(self, view: View, waited: float) -> bool:
        """Whether it is known where we may play."""
        return True

    def second_guess(self) -> bool:
        """A click has been refused. If the rules may have been misjudged, judge them otherwise, and say so."""
        return False

    def result(self) -> Result | None:
        return self._result(self._position) if self._position.is_over() else None

    def unseen_result(self, *, called_early: bool = True) -> Result | None:
        """How the game ended if it ended just now, out of sight; None unless just one way is possible.

        `called_early` allows for a draw called with cells still free, which takes clear signs of an ending.
        """
        position = self.position(self.side.other if self.turn is Turn.THEIRS else self.side)
        if self.clicked is not None:
            position = self.position(self.side).play(self.clicked)
        endings = [position]
        if position.turn is not self.side:
            endings += [position.play(cell) for cell in position.legal_moves()]
        results = {self._result(end) for end in endings if end.is_over() or (called_early and end.nobody_can_win())}
        return results.pop() if len(results) == 1 else None

    def is_dead_draw(self) -> bool:
        return self.position(self.side if self.turn is Turn.OURS else self.side.other).nobody_can_win()

    def place(self, cell: Cell, *, ours: bool) -> Placed:
        before = self.position(self.side if ours else self.side.other)
        self._position = before.play(cell)
        self.turn = Turn.THEIRS if ours else Turn.OURS
        self.clicked = None
        self.has_moved |= ours
        return Placed(cell, before.turn, ours, before)

    def _result(self, end: Tracked) -> Result:
        won_by = end.winner()
        return "draw" if won_by is None else "win" if won_by is self.side else "loss"

    def _gone(self, view: View) -> list[Cell]:
        """Marks of the game whose cells now plainly show something else."""
        plain = (cell for cell in self.legible_cells() if view.cells[cell].seen in (Seen.EMPTY, Seen.MARK))
        return [cell for cell in plain if self.board[cell] and view.cells[cell].mark is not self.board[cell]]

    def _learn_side(self, cell: Cell, view: View, skin: Skin) -> None:
        """From the look of our first mark."""
        reading = view.cells[cell]
        fresh_name = reading.seen is Seen.MARK or not skin.samples_of(self.side.other) or skin.knows_both_marks
        if not self.has_moved and self.behind is None and reading.mark and fresh_name:
            self.side = reading.mark

    def _follow_other(self, cell: Cell, view: View, skin: Skin) -> Placed | Break | None:
        mark = view.cells[cell].mark
        if view.cells[cell].seen is not Seen.MARK:
            if view.is_covered:
                return None
            expected = self.side.other if self.turn is Turn.THEIRS else self.behind
            if expected and not skin.samples_of(expected):
                mark = expected  # the first sight of this mark, which may be anything
            elif mark is None and not (skin.samples and skin.marks_are_letters):
                mark = expected or (self.side.other if skin.samples else Mark.X)
            elif mark is None and self.turn is Turn.THEIRS and view.still[cell] >= ODD_REPLY:
                mark = expected
        if mark is None:
            return None
        if self.turn is Turn.THEIRS and mark is self.side.other:
            return self.place(cell, ours=False)
        if not self.has_moved and self.behind in (None, mark):
            if self.clicked is not None and view.held[cell] < STEADY:
                return None  # our own mark may be about to show as well
            self.side = mark.other
            return self.place(cell, ours=False)
        return Break.ALTERED if view.held[cell] >= (UNDONE if self.clicked is None else OUT_OF_TURN) else None
