"""Follow one game from its readings: whose mark is new, and whose turn it is. No pixels, no clicks."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from screenbot.games.classic import CELLS, Board, Cell, Mark, Position, Result, is_over, winner
from screenbot.play.eye import STEADY, View
from screenbot.vision.reader import CellReading, Seen
from screenbot.vision.skin import Skin

WIPED = 0.05  # seconds; long enough to rule out a frame caught halfway through repainting
ODD_REPLY = 1.5  # seconds after which the one new thing on the board is the reply, whatever it looks like
UNDONE = 0.8  # seconds; some apps blink the last mark, and a blink is shorter than this


class Turn(Enum):
    UNDECIDED = auto()
    OURS = auto()
    THEIRS = auto()


@dataclass(frozen=True)
class Placed:
    cell: Cell
    mark: Mark
    ours: bool
    before: Board


class Break(Enum):
    """The screen no longer follows from the game being tracked."""

    WIPED = auto()
    ALTERED = auto()


class Tracker:
    def __init__(self, board: Board, side: Mark) -> None:
        self.board = board
        self.side = side  # a guess until `has_moved`
        self.turn = Turn.UNDECIDED
        self.clicked: Cell | None = None  # a cell clicked whose mark has not yet shown
        self.has_moved = False

    @property
    def behind(self) -> Mark | None:
        """The side with fewer marks, which must be the one to move."""
        lead = self.board.count(Mark.X) - self.board.count(Mark.O)
        return None if lead == 0 else Mark.O if lead > 0 else Mark.X

    def strangers(self, view: View) -> list[Cell]:
        """Cells that are free in the game but not on the screen."""
        drawn = [cell for cell in CELLS if not self.board[cell] and not view.is_free(cell)]
        preview = CellReading(Seen.FAINT, self.side) if self.turn is Turn.OURS else None
        return [cell for cell in drawn if cell == self.clicked or view.cells[cell] != preview]

    def follow(self, view: View, skin: Skin) -> Placed | Break | None:
        """Take in at most one change."""
        if not view.is_covered and (broken := self._broken(view)):
            return broken
        new = [cell for cell in self.strangers(view) if view.cells[cell].seen is not Seen.COVERED]
        if self.clicked in new:
            return self._follow_own(self.clicked, view, skin)
        if len(new) == 1 and view.is_settled(new[0]):
            return self._follow_other(new[0], view, skin)
        if len(new) > 1 and view.board() and min(view.held) >= UNDONE:
            return Break.ALTERED
        return None

    def result(self) -> Result | None:
        return _result(self.board, self.side) if is_over(self.board) else None

    def unseen_result(self, *, called_early: bool = True) -> Result | None:
        """How the game ended if it ended just now, out of sight; None unless just one way is possible.

        `called_early` allows for a draw called with cells still free, which takes clear signs of an ending.
        """
        board, turn = self.board, self.turn
        if self.clicked is not None:
            board, turn = Position(board, self.side).play(self.clicked).board, Turn.THEIRS
        position = Position(board, self.side.other if turn is Turn.THEIRS else self.side)
        endings = [position]
        if turn is Turn.THEIRS:
            endings += [position.play(cell) for cell in position.legal_moves()]
        ended = [e.board for e in endings if is_over(e.board) or (called_early and _nobody_can_win(e))]
        results = {_result(board, self.side) for board in ended}
        return results.pop() if len(results) == 1 else None

    def is_dead_draw(self) -> bool:
        return _nobody_can_win(Position(self.board, self.side if self.turn is Turn.OURS else self.side.other))

    def _broken(self, view: View) -> Break | None:
        taken = [cell for cell in CELLS if self.board[cell]]
        gone = [
            cell
            for cell in taken
            if view.cells[cell].seen in (Seen.EMPTY, Seen.MARK) and view.cells[cell].mark is not self.board[cell]
        ]
        if not gone:
            return None
        lasted = min(view.held[cell] for cell in gone)
        if len(gone) >= 2 and sum(not view.is_free(cell) for cell in CELLS) <= 1:
            return Break.WIPED if lasted >= WIPED else None
        return Break.ALTERED if lasted >= UNDONE else None

    def _follow_own(self, cell: Cell, view: View, skin: Skin) -> Placed | None:
        reading = view.cells[cell]
        wins = winner(Position(self.board, self.side).play(cell).board) is self.side
        if wins and self.has_moved and reading == CellReading(Seen.SHAPE, self.side):
            return self._place(cell, ours=True)  # a winning line is often recoloured, and may never rest
        if not view.is_settled(cell) or (view.is_covered and reading.mark is None):
            return None
        # Three unknown cells at once are a banner, not our mark and the reply.
        if reading.mark is None and len(self.strangers(view)) > 2:
            return None
        if reading.seen is Seen.FAINT and view.still[cell] < 4 * STEADY:
            return None  # perhaps the preview, left standing by an app that is busy
        fresh_name = reading.seen is Seen.MARK or not skin.samples_of(self.side.other) or skin.knows_both_marks
        if not self.has_moved and self.behind is None and reading.mark and fresh_name:
            self.side = reading.mark
        return self._place(cell, ours=True)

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
            return self._place(cell, ours=False)
        if not self.has_moved and self.behind in (None, mark):
            if self.clicked is not None and view.held[cell] < STEADY:
                return None  # our own mark may be about to show as well
            self.side = mark.other
            return self._place(cell, ours=False)
        return Break.ALTERED if view.held[cell] >= UNDONE and self.clicked is None else None

    def _place(self, cell: Cell, *, ours: bool) -> Placed:
        placed = Placed(cell, self.side if ours else self.side.other, ours, self.board)
        self.board = Position(self.board, placed.mark).play(cell).board
        self.turn = Turn.THEIRS if ours else Turn.OURS
        self.clicked = None
        self.has_moved |= ours
        return placed


def _result(board: Board, side: Mark) -> Result:
    won_by = winner(board)
    return "draw" if won_by is None else "win" if won_by is side else "loss"


@cache
def _nobody_can_win(position: Position) -> bool:
    """Some apps call the draw as soon as this holds."""
    if winner(position.board) is not None:
        return False
    return all(_nobody_can_win(position.play(cell)) for cell in position.legal_moves())
