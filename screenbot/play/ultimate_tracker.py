"""Follow a game of Ultimate, where the move that decides a small board may be hidden as soon as it is made."""

from collections.abc import Callable
from dataclasses import replace

from screenbot.games.classic import Cell, Mark
from screenbot.games.ultimate import (
    BOARD_OF,
    BOARDS,
    CELLS,
    CELLS_OF,
    Fate,
    SmallBoard,
    UltimatePosition,
    Variant,
    board_owed,
    marks_in,
)
from screenbot.play.tracker import ODD_REPLY, UNDONE, WIPED, Break, Placed, Tracker, Turn
from screenbot.play.view import RESTLESS, STEADY, UltimateView, View
from screenbot.vision.highlight import Highlight
from screenbot.vision.reader import COVERED
from screenbot.vision.skin import Skin

HIGHLIGHT_LAG = 1.5  # seconds by which a highlight may trail the move; after that it outranks our idea of the rules
FEWEST_DECIDED = 2  # small boards, seen in a game that has ended: the last may never show


class UltimateTracker(Tracker[UltimatePosition]):
    def __init__(self, start: UltimatePosition, side: Mark, keep: Callable[[Variant], None]) -> None:
        """`keep` is told when the app turns out to play by other rules."""
        super().__init__(start, side)
        self._keep, self._highlight = keep, Highlight()
        self._others: list[UltimatePosition] = []  # that fit what has been seen as well as the one being tracked
        self._is_joining = any(start.board) or bool(self.decided)
        self._variant = start.variant

    def legible_cells(self) -> list[Cell]:
        return [cell for cell in CELLS if not self._position.fates[BOARD_OF[cell]]]

    def may_be_over(self) -> bool:
        return len(self.decided) >= FEWEST_DECIDED

    def strangers(self, view: View) -> list[Cell]:
        """Outside the boards in play only marks count: a big mark may spill over, and a dimmed grid may vanish."""
        allowed = self._position.allowed_boards()
        drawn = (cell for cell in self.legible_cells() if not self.board[cell] and not view.is_free(cell))
        return [cell for cell in drawn if view.cells[cell].mark or BOARD_OF[cell] in allowed]

    def follow(self, view: View, skin: Skin) -> Placed | Break | None:
        assert isinstance(view, UltimateView)
        gone = self._gone(view)
        if len(gone) >= 2 and len(view.drawn()) <= 1:
            return Break.WIPED if min(view.held[cell] for cell in gone) >= WIPED else None
        odd = self.strangers(view) + gone
        if self.clicked is not None and self._shows_own(self.clicked, view, odd):
            self._learn_side(self.clicked, view, skin)
            self._note_variant()
            return self.place(self.clicked, ours=True)
        if view.is_covered or self.clicked in odd:
            return None
        if not odd:
            return self._follow_into_won_board(view)
        if len(odd) == 1 and not gone and view.cells[odd[0]] != COVERED:
            return self._follow_other(odd[0], view, skin) if view.is_settled(odd[0]) else None
        if len({BOARD_OF[cell] for cell in odd}) == 1 and (placed := self._follow_hidden(BOARD_OF[odd[0]], view)):
            return placed
        return Break.ALTERED if min(view.held[cell] for cell in odd) >= UNDONE and view.board() else None

    def place(self, cell: Cell, *, ours: bool) -> Placed:
        self._others, self._is_joining = [], False
        return super().place(cell, ours=ours)

    def is_ready(self, view: View, waited: float) -> bool:
        assert isinstance(view, UltimateView)
        looks, open_boards = view.small.looks, [small for small in BOARDS if small not in self.decided]
        lit = self._highlight.lone_lit(looks, open_boards)
        if self._is_joining:
            self._join(lit)
        allowed = self._position.allowed_boards()
        if self._highlight.is_trusted and lit is not None and [lit] != allowed:
            if waited < HIGHLIGHT_LAG:
                return False
            fitting = (other for other in self._others if other.allowed_boards() == [lit])
            self._others, self._position = [self._position], next(fitting, replace(self._position, sent_to=lit))
        elif len(allowed) == 1 and not self._others:
            self._highlight.learn(looks, open_boards, allowed[0])
        return True

    def second_guess(self) -> bool:
        position, sent_to = self._position, self._position.sent_to
        if not self._others and sent_to is not None and self._may_reopen(sent_to) and position.variant == self._variant:
            self._others = [replace(position, variant=replace(position.variant, won_boards="playable"))]
        if not self._others:
            return False
        self._position, self.clicked = self._others.pop(0), None
        return True

    def _join(self, lit: SmallBoard | None) -> None:
        """The last move was not seen, so the forced board comes from the marks or the highlight."""
        self._is_joining = False
        owed = None if self.decided else board_owed(self.board, self.side)
        if (sent_to := lit if owed is None else owed) is None:
            # A free move, or an app that shows nothing: every board is tried before giving up.
            self._position, *self._others = [replace(self._position, sent_to=b) for b in self._position.live_boards()]
        else:
            self._position = replace(self._position, sent_to=sent_to)

    def _shows_own(self, cell: Cell, view: UltimateView, odd: list[Cell]) -> bool:
        small, reading, stirred = BOARD_OF[cell], view.cells[cell], {BOARD_OF[other] for other in odd}
        if small in self.decided:
            return reading.mark is self.side or (bool(odd) and not view.is_covered)
        is_answered = any(view.cells[other].mark is self.side.other for other in odd if other != cell)
        if reading.mark and (view.is_settled(cell) or is_answered):
            return True
        # Our move and the reply can each decide a board; more than that is something lying over them.
        if len(stirred) > 2 or small not in stirred:
            return False
        if self.position(self.side).play(cell).fates[small]:
            return max(view.held[other] for other in odd if BOARD_OF[other] == small) >= STEADY
        return cell in odd and view.is_settled(cell) and (reading != COVERED or bool(view.small.fate(small)))

    def _follow_hidden(self, small: SmallBoard, view: UltimateView) -> Placed | None:
        """The reply has decided a small board, and is under its big mark. Which cell it took says where we go."""
        own, before = CELLS_OF[small], self.position(self.side.other)
        is_steady = min(view.still[cell] for cell in own) >= STEADY or min(view.held[cell] for cell in own) >= RESTLESS
        deciding = {cell: after for cell in own if not self.board[cell] and (after := before.play(cell)).fates[small]}
        is_due = self.turn is Turn.THEIRS or (self.turn is Turn.UNDECIDED and self.clicked is None)
        if not (is_due and is_steady and deciding):
            return None
        open_boards = [other for other in BOARDS if other != small and other not in self.decided]
        lit = self._highlight.lone_lit(view.small.looks, open_boards)

        def likelihood(cell: Cell) -> tuple[bool, bool, bool, bool]:
            allowed, mark = deciding[cell].allowed_boards(), view.cells[cell].mark
            as_lit = self._highlight.is_trusted and (allowed == [lit] if lit is not None else len(allowed) != 1)
            # With nothing to go by, a forced board is the better guess: it is legal on a free move too.
            return as_lit, mark is before.turn, mark is None, len(allowed) == 1

        best, *rest = sorted(deciding, key=likelihood, reverse=True)
        placed = self.place(best, ours=False)
        self._others = [deciding[cell] for cell in rest if not deciding[cell].is_over()]
        return placed

    def _follow_into_won_board(self, view: UltimateView) -> Placed | None:
        """Under the rules in which won boards stay playable, or as the first sign of them."""
        position, is_playable = self._position, self._variant.won_boards == "playable"
        if self.turn is not Turn.THEIRS or position.sent_to is None:
            return None
        boards = position.allowed_boards() if is_playable else [position.sent_to] * self._may_reopen(position.sent_to)
        free = (cell for small in boards for cell in CELLS_OF[small] if not self.board[cell])
        new = [cell for cell in free if view.cells[cell].mark is self.side.other]
        if len(new) != 1 or not (view.is_settled(new[0]) if is_playable else view.held[new[0]] >= ODD_REPLY):
            return None
        self._position = replace(position, variant=replace(position.variant, won_boards="playable"))
        self._note_variant()
        return self.place(new[0], ours=False)

    def _may_reopen(self, small: SmallBoard) -> bool:
        is_won = self._position.fates[small] in (Fate.X, Fate.O)
        return is_won and self._variant.won_boards == "closed" and Mark.EMPTY in marks_in(self.board, small)

    def _note_variant(self) -> None:
        if self._position.variant != self._variant:
            self._variant = self._position.variant
            self._keep(self._variant)
