"""Follow a game of Ultimate, where the move that decides a small board may be hidden as soon as it is made."""

from dataclasses import dataclass, field, replace
from typing import Self

from screenbot.games.classic import Cell, Mark
from screenbot.games.ultimate import BOARD_OF, BOARDS, CELLS, CELLS_OF, Fate, UltimatePosition, board_owed, marks_in
from screenbot.tracking.game import UNDONE, Change, Placed, Replaced, TrackedGame
from screenbot.tracking.reading import RESTLESS, STEADY, BoardReading, UltimateReading
from screenbot.vision.highlight import Highlight
from screenbot.vision.reader import COVERED, EMPTY, CellReading, Seen

HIGHLIGHT_LAG = 1.5  # seconds by which a highlight may trail the move; after that it outranks our idea of the rules
IN_WON_BOARD = 1.5  # seconds for which the first mark ever seen in a won board has to last
FEWEST_DECIDED = 2  # small boards, seen in a game that has ended: the last may never show


@dataclass(frozen=True)
class UltimateGame(TrackedGame[UltimatePosition]):
    highlight: Highlight = field(default_factory=Highlight)
    others: tuple[UltimatePosition, ...] = ()  # that fit what has been seen as well as the one being tracked
    is_joining: bool = False  # the last move was not seen

    def legible_cells(self) -> list[Cell]:
        return [cell for cell in CELLS if not self.position.fates[BOARD_OF[cell]]]

    def may_be_over(self) -> bool:
        return len(self.decided) >= FEWEST_DECIDED

    def new_cells(self, reading: BoardReading) -> list[Cell]:
        """Outside the boards in play only marks count: a big mark may spill over, and a dimmed grid may vanish."""
        assert isinstance(reading, UltimateReading)
        allowed = self.position.allowed_boards()
        drawn = (cell for cell in self.legible_cells() if not self.board[cell] and not reading.is_free(cell))
        new = [cell for cell in drawn if reading.cells[cell].mark or BOARD_OF[cell] in allowed]
        for small in set(allowed) - self.decided - {BOARD_OF[cell] for cell in new}:
            if reading.is_drawn_over(small):  # inside a big O, the center looks as free as it was
                new += [cell for cell in CELLS_OF[small] if not self.board[cell]]
        # Only another of our marks, at full strength, shows that the small board has not been dimmed.
        beside = [reading.cells[cell] for cell in CELLS_OF[BOARD_OF[new[0]]]] if new else []
        return [] if self._is_stale_preview(new, reading) and CellReading(Seen.MARK, self.side) in beside else new

    def follow(self, reading: BoardReading, unknown_look: float) -> Change | None:
        assert isinstance(reading, UltimateReading)
        gone, new = self.gone_cells(reading), self.new_cells(reading)
        odd = new + gone
        if len(gone) >= 2 and len(reading.drawn()) <= 1:
            return self._follow_gone(gone, reading)
        if self.clicked is not None and self._shows_own(self.clicked, reading, odd):
            is_named = self.clicked in new and not self.position.play(self.clicked).fates[BOARD_OF[self.clicked]]
            return self.place(self.clicked, (is_named and reading.cells[self.clicked].mark) or self.side)
        if reading.is_covered or self.clicked in odd:
            return None
        if not odd:
            return self._follow_into_won_board(reading)
        if len(odd) == 1 and new and reading.cells[new[0]] not in (COVERED, EMPTY):
            return self._follow_one(new[0], reading, unknown_look)
        if len({BOARD_OF[cell] for cell in odd}) == 1 and (placed := self._follow_hidden(BOARD_OF[odd[0]], reading)):
            return placed
        if min(reading.held[cell] for cell in odd) < UNDONE:
            return None
        if not gone and all(reading.cells[cell].seen is Seen.MARK for cell in new):
            due = min(new, key=lambda cell: reading.cells[cell].mark is not self.position.turn)
            return self._follow_one(due, reading, unknown_look)
        return Replaced() if reading.board() else None

    def place(self, cell: Cell, mark: Mark, *, is_guess: bool = False) -> Placed:
        return TrackedGame.place(replace(self, others=(), is_joining=False), cell, mark, is_guess=is_guess)

    def ready(self, reading: BoardReading, waited: float) -> Self | None:
        assert isinstance(reading, UltimateReading)
        looks, open_boards = reading.small.looks, [small for small in BOARDS if small not in self.decided]
        lit = self.highlight.lone_lit(looks, open_boards)
        game = self._joined(lit) if self.is_joining else self
        allowed = game.position.allowed_boards()
        if self.highlight.is_trusted and lit is not None and [lit] != allowed:
            fitting = (other for other in game.others if other.allowed_boards() == [lit])
            position = next(fitting, replace(game.position, sent_to=lit))
            return replace(game, position=position, others=(game.position,)) if waited >= HIGHLIGHT_LAG else None
        if len(allowed) == 1 and not game.others:
            return replace(game, highlight=self.highlight.taught(looks, open_boards, allowed[0]))
        return game

    def second_guess(self) -> Self | None:
        others = self.others or (self._reopened(),) * self._may_reopen()
        return replace(self, position=others[0], others=others[1:], clicked=None) if others else None

    def _joined(self, lit: int | None) -> Self:
        """The forced board comes from the marks or the highlight. With neither, every board is tried in turn."""
        owed = None if self.decided else board_owed(self.board, self.side)
        boards = [owed] if owed is not None else [lit] if lit is not None else self.position.live_boards()
        first, *others = (replace(self.position, sent_to=small) for small in boards)
        return replace(self, position=first, others=tuple(others), is_joining=False)

    def _follow_one(self, cell: Cell, reading: BoardReading, unknown_look: float) -> Placed | None:
        mark = reading.cells[cell].mark
        if mark and reading.is_settled(cell) and self._is_credible(cell, mark, reading):
            return self.place(cell, mark)
        is_reply = not (self.is_our_turn and self.own_moves) and reading.held[cell] >= unknown_look
        return self.place(cell, self.side.other, is_guess=True) if is_reply else None

    def _shows_own(self, cell: Cell, reading: UltimateReading, odd: list[Cell]) -> bool:
        small, look, changed = BOARD_OF[cell], reading.cells[cell], {BOARD_OF[other] for other in odd}
        if small in self.decided:
            return look.mark is self.side or (bool(odd) and not reading.is_covered)
        is_answered = any(reading.cells[other].mark is self.side.other for other in odd if other != cell)
        if look.mark and cell in odd and (reading.is_settled(cell) or is_answered):
            return True
        # Our move and the reply can each decide a board; more than that is something lying over them.
        if len(changed) > 2 or small not in changed:
            return False
        if self.position.play(cell).fates[small] and (cell in odd or reading.small.fate(small)):
            return max(reading.held[other] for other in odd if BOARD_OF[other] == small) >= STEADY
        return cell in odd and reading.is_settled(cell) and (look != COVERED or bool(reading.small.fate(small)))

    def _follow_hidden(self, small: int, reading: UltimateReading) -> Placed | None:
        """The reply has decided a small board, and is under its big mark. Which cell it took says where we go."""
        own, before = CELLS_OF[small], replace(self.position, turn=self.side.other)
        is_steady = min(reading.still[c] for c in own) >= STEADY or min(reading.held[c] for c in own) >= RESTLESS
        deciding = {cell: after for cell in own if not self.board[cell] and (after := before.play(cell)).fates[small]}
        is_due = not self.is_our_turn or not self.has_clicked
        if not (is_due and is_steady and deciding):
            return None
        open_boards = [other for other in BOARDS if other != small and other not in self.decided]
        lit = self.highlight.lone_lit(reading.small.looks, open_boards)

        def likelihood(cell: Cell) -> tuple[bool, bool, bool, bool]:
            allowed, mark = deciding[cell].allowed_boards(), reading.cells[cell].mark
            as_lit = self.highlight.is_trusted and (allowed == [lit] if lit is not None else len(allowed) != 1)
            # With nothing to go by, a forced board is the better guess: it is legal on a free move too.
            return as_lit, mark is before.turn, mark is None, len(allowed) == 1

        best, *rest = sorted(deciding, key=likelihood, reverse=True)
        others = tuple(deciding[cell] for cell in rest if not deciding[cell].is_over())
        return Placed(replace(self, position=deciding[best], others=others, is_joining=False), best)

    def _follow_into_won_board(self, reading: UltimateReading) -> Placed | None:
        """Under the rules in which won boards stay playable, or as the first sign of them."""
        position, is_playable = self.position, self.position.variant.won_boards == "playable"
        if self.is_our_turn or position.sent_to is None:
            return None
        boards = position.allowed_boards() if is_playable else [position.sent_to] * self._may_reopen()
        free = (cell for small in boards for cell in CELLS_OF[small] if not self.board[cell])
        new = [cell for cell in free if reading.cells[cell].mark is self.side.other]
        if len(new) != 1 or not (reading.is_settled(new[0]) if is_playable else reading.held[new[0]] >= IN_WON_BOARD):
            return None
        return replace(self, position=self._reopened()).place(new[0], self.side.other)

    def _may_reopen(self) -> bool:
        """Whether the side to move has been sent to a won board that has room, and is taken to be closed."""
        small = self.position.sent_to
        if small is None or self.position.variant.won_boards != "closed":
            return False
        return self.position.fates[small] in (Fate.X, Fate.O) and Mark.EMPTY in marks_in(self.board, small)

    def _reopened(self) -> UltimatePosition:
        return replace(self.position, variant=replace(self.position.variant, won_boards="playable"))
