"""Follow a classic game."""

from screenbot.games.classic import CELLS, Cell, Position
from screenbot.play.tracker import UNDONE, WIPED, Break, Placed, Tracker, Turn
from screenbot.play.view import STEADY, View
from screenbot.vision.reader import CellReading, Seen
from screenbot.vision.skin import Skin

FEWEST_MARKS = 3  # seen in a game that has ended: the last two may never show


class ClassicTracker(Tracker[Position]):
    def legible_cells(self) -> list[Cell]:
        return list(CELLS)

    def may_be_over(self) -> bool:
        return sum(map(bool, self.board)) >= FEWEST_MARKS

    def strangers(self, view: View) -> list[Cell]:
        drawn = [cell for cell in CELLS if not self.board[cell] and not view.is_free(cell)]
        preview = CellReading(Seen.FAINT, self.side) if self.turn is Turn.OURS else None
        return [cell for cell in drawn if cell == self.clicked or view.cells[cell] != preview]

    def follow(self, view: View, skin: Skin) -> Placed | Break | None:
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

    def _broken(self, view: View) -> Break | None:
        gone = self._gone(view)
        if not gone:
            return None
        lasted = min(view.held[cell] for cell in gone)
        if len(gone) >= 2 and len(view.drawn()) <= 1:
            return Break.WIPED if lasted >= WIPED else None
        return Break.ALTERED if lasted >= UNDONE else None

    def _follow_own(self, cell: Cell, view: View, skin: Skin) -> Placed | None:
        reading = view.cells[cell]
        wins = self.position(self.side).play(cell).winner() is self.side
        if wins and self.has_moved and reading == CellReading(Seen.SHAPE, self.side):
            return self.place(cell, ours=True)  # a winning line is often recoloured, and may never rest
        if not view.is_settled(cell) or (view.is_covered and reading.mark is None):
            return None
        # Three unknown cells at once are a banner, not our mark and the reply.
        if reading.mark is None and len(self.strangers(view)) > 2:
            return None
        if reading.seen is Seen.FAINT and view.still[cell] < 4 * STEADY:
            return None  # perhaps the preview, left standing by an app that is busy
        self._learn_side(cell, view, skin)
        return self.place(cell, ours=True)
