"""Follow a classic game."""

from screenbot.games.classic import CELLS, SIDES, Cell, Mark, Position
from screenbot.tracking.game import SURE_OF_SIDE, Change, TrackedGame
from screenbot.tracking.reading import RESTLESS, STEADY, BoardReading
from screenbot.vision.reader import COVERED, CellReading, Seen

FEWEST_MARKS = 3  # seen in a game that has ended: the last two may never show
EARLY_DRAW = 3  # free cells at most, when an app calls a draw that is likely but not certain
PREVIEW_LASTS = 4 * STEADY  # seconds for which a busy app may leave its preview standing in the clicked cell


class ClassicGame(TrackedGame[Position]):
    def legible_cells(self) -> list[Cell]:
        return list(CELLS)

    def may_be_over(self) -> bool:
        return self.marks >= FEWEST_MARKS

    def may_be_called_drawn(self) -> bool:
        free = self.position.legal_moves()
        wins = (Position(self.board, side).play(cell).winner() for side in SIDES for cell in free)
        return len(free) <= EARLY_DRAW and not any(wins)

    def new_cells(self, reading: BoardReading) -> list[Cell]:
        drawn = [cell for cell in CELLS if not self.board[cell] and not reading.is_free(cell)]
        preview = CellReading(Seen.FAINT, self.side) if self.is_our_turn else None
        new = [cell for cell in drawn if cell == self.clicked or reading.cells[cell] != preview]
        return [] if self._is_stale_preview(new, reading) else new

    def follow(self, reading: BoardReading, unknown_look: float) -> Change | None:
        if gone := self.gone_cells(reading):
            return self._follow_gone(gone, reading)
        new = [cell for cell in self.new_cells(reading) if reading.cells[cell] != COVERED]
        named = {cell: mark for cell in new if (mark := self._mark_in(cell, reading, new))}
        if self.clicked in new and self.clicked not in named:
            return self._follow_unknown_own(self.clicked, reading, new)
        if not named:
            return self._follow_unknown_reply(new[0], reading, unknown_look) if len(new) == 1 else None
        guess = self.last_guess if self.own_moves > 1 and self.side in named.values() else None
        if guess is not None and self.board[guess] is self.side:
            return self.remove(guess)  # our mark, whose look is known by now, went elsewhere: that was a sign
        if self.clicked in named and self.side_votes < SURE_OF_SIDE:
            return self.place(self.clicked, named[self.clicked])
        cell = min(named, key=lambda cell: named[cell] is not self.position.turn)  # the one that was due came first
        is_all_read = len(named) == len(new) and not reading.is_covered  # or the mark that was due may be hidden
        is_in_order = cell == self.clicked or named[cell] is self.position.turn or is_all_read
        return self.place(cell, named[cell]) if is_in_order and self._is_credible(cell, named[cell], reading) else None

    def _mark_in(self, cell: Cell, reading: BoardReading, new: list[Cell]) -> Mark | None:
        """Where the cell's look alone tells."""
        look = reading.cells[cell]
        if look.seen is not Seen.SHAPE:
            return look.mark if look.seen is Seen.MARK else None
        if cell != self.clicked:
            may_be_sign = look.mark is self.side and not self.is_our_turn
            may_be_text = len(set(new) - {self.clicked}) > 1 and reading.held[cell] < RESTLESS
            return (
                look.mark
                if reading.is_settled(cell) and not (reading.is_covered or may_be_sign or may_be_text)
                else None
            )
        # A winning line is often recoloured, and may never rest.
        wins = self.own_moves and look.mark is self.side is self.position.play(cell).winner()
        return look.mark if wins or reading.is_settled(cell) else None

    def _follow_unknown_reply(self, cell: Cell, reading: BoardReading, unknown_look: float) -> Change | None:
        if reading.is_covered or (self.is_our_turn and self.own_moves) or reading.held[cell] < unknown_look:
            return None
        reply = self.place(cell, self.behind or self.side.other, is_guess=True)
        return None if reply.game.position.is_over() else reply  # a guess is no witness

    def _follow_unknown_own(self, cell: Cell, reading: BoardReading, new: list[Cell]) -> Change | None:
        """Something new in the clicked cell is our mark, unless it is part of a banner or our mark is elsewhere."""
        if reading.is_covered or not reading.is_settled(cell) or len(new) > 2:
            return None
        if reading.cells[cell].seen is Seen.FAINT and reading.still[cell] < PREVIEW_LASTS:
            return None
        mark = reading.cells[cell].mark or self.side
        for other in new:
            if other != cell and reading.cells[other].mark is mark:
                if self.side_votes:
                    return self.place(other, mark) if self._mark_in(other, reading, new) else None
                mark = mark.other
        own = self.place(cell, mark, is_guess=True)
        return None if len(new) > 1 and own.game.position.is_over() else own
