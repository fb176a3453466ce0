"""Play one game: wait for our turn, choose, click, and confirm that the mark appeared."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from screenbot.errors import BadInputError, StuckError
from screenbot.games.classic import EMPTY_BOARD, SIDES, Board, Mark, Position, Result
from screenbot.games.notation import AnyPosition, format_board
from screenbot.play.events import Aimed, Moved
from screenbot.play.indicator import IndicatorWatch
from screenbot.play.navigator import Navigator
from screenbot.play.table import Table
from screenbot.play.tracker import Break, Placed, Turn
from screenbot.play.tracking import tracker_for
from screenbot.play.view import RESTLESS, STEADY, View
from screenbot.profiles.timing import MARGIN, UNKNOWN_CONFIRM
from screenbot.strategies.base import Move, Strategy
from screenbot.strategies.solver import safe_moves
from screenbot.vision.reader import Seen

ATTEMPTS = 4  # clicks on one cell, each held longer than the last
SLOWEST_REPLY = 45.0  # seconds; the slowest real reply took 29
FIRST_REPLY = 12.0  # seconds, after which an app that has never replied is checked for a two-player mode
RESULT_SHOWS = 0.3  # seconds for which the board must stay covered before the game is taken as ended
LASTING_COVER = 8.0  # seconds; longer than any animation, so a draw may have been called
INDICATOR_WAIT = 3.0  # seconds for which a dark indicator can hold back a move
INDICATOR_LAG = 0.15  # seconds by which an indicator may trail the board

Outcome: TypeAlias = Result | Literal["broken off"]  # undone, reset, or never really begun


@dataclass
class Click:
    move: Move
    at: float
    attempts: int = 0
    against_indicator: bool = False
    looked_round: int = 0  # the attempt after which the screen was last read for a reason


class Match:
    def __init__(
        self,
        table: Table,
        navigator: Navigator,
        indicator: IndicatorWatch,
        strategy: Strategy[AnyPosition],
        board: Board,
        *,
        side: Mark | None,
        cautious: bool,
    ) -> None:
        """`side` is the user's word on which mark is ours; `cautious` means that habits may not hold."""
        self._table, self._navigator, self._indicator, self._strategy = table, navigator, indicator, strategy
        self._stage, self._eye, self._timing = table.stage, table.eye, table.profile.timing
        self._told_side, self._cautious = side, cautious
        self.tracker = tracker_for(table, board, side)
        self._click: Click | None = None
        self._reopenings, self._drops = self._stage.reopenings, 0
        self._since = self._clear_at = self._stage.now()  # the last move; the last sight of a settled board
        self._since -= self._eye.head_start()
        self._lit_while_waiting = self._noted_their_turn = self._checked_mode = False

    def play(self) -> Outcome:
        outcome = self._play_out()
        self._eye.tracked, self._eye.decided = None, frozenset()
        if self._click is not None and outcome != "broken off":
            self._note_unseen_move(self._click.move)
        return outcome

    def _note_unseen_move(self, move: Move) -> None:
        """The result hid or wiped the board before our last mark could be confirmed."""
        tracker = self.tracker
        tracker.place(move.cell, ours=True)
        self._table.report(Moved(move.cell, tracker.side, tracker.board, move.reason, tracker.fates))

    def _play_out(self) -> Outcome:
        while True:
            self._eye.tracked, self._eye.decided = self.tracker.board, self.tracker.decided
            view = self._eye.look()
            if self._eye.area is None or len(view.cells) != len(self.tracker.board):
                return "broken off"
            if self._stage.reopenings != self._reopenings:
                return self.tracker.unseen_result(called_early=False) or "broken off"
            change = self.tracker.follow(view, self._eye.skin)
            if isinstance(change, Break):
                ended = change is Break.WIPED and (self.tracker.turn is Turn.THEIRS or self._click is not None)
                return (self.tracker.unseen_result() if ended else None) or "broken off"
            result: Outcome | None
            if change is not None:
                self._note(change, view)
                result = self.tracker.result()
            elif self._is_clear(view):
                self._clear_at = self._stage.now()
                result = self._act(view)
            else:
                result = self._endure(view)
            if result is not None:
                return result
            if change is None:
                self._eye.blink()

    def _is_clear(self, view: View) -> bool:
        return not (view.is_covered or self.tracker.strangers(view) or self._stage.dialog(self._eye.area))

    def _act(self, view: View) -> Outcome | None:
        waited = self._stage.now() - self._since
        if self._click is not None:
            return self._mind_click(self._click)
        if self.tracker.turn is Turn.THEIRS:
            return self._await_reply(waited)
        if self.tracker.turn is Turn.UNDECIDED and not self._may_begin(waited):
            return None
        dark = self._eye.indicator_is_lit() is False
        if waited >= self._timing.pause + INDICATOR_WAIT * dark and self.tracker.is_ready(view, waited):
            self._move(view, against_indicator=dark)
        return None

    def _may_begin(self, waited: float) -> bool:
        """On a board just come upon, give the opponent its time to move before taking the turn as ours."""
        profile, behind = self._table.profile, self.tracker.behind
        if behind is not None and self._told_side not in (None, behind):
            self.tracker.turn = Turn.THEIRS
            return False
        needed = self._timing.opening_wait(cautious=self._cautious)
        if behind is not None and (behind is (self._told_side or profile.side)):
            needed = 0
        elif behind is not None:
            needed = max(needed, MARGIN * self._timing.reply)
        elif self._eye.indicator_is_lit() and waited > INDICATOR_LAG:
            self._lit_while_waiting = True
            needed = needed if self._timing.on_trial else 0
        if waited < needed:
            return False
        if not any(self.tracker.board) and self._navigator.choose_computer():
            self._since = self._stage.now()
            return False
        self.tracker.side = behind or self.tracker.side
        return True

    def _move(self, view: View, *, against_indicator: bool) -> None:
        self._learn_looks(view)
        self._indicator.note_turn(ours=True)
        move = self._choose()
        self._press(Click(move, self._stage.now(), against_indicator=against_indicator))

    def _choose(self) -> Move:
        tracker, profile = self.tracker, self._table.profile
        move = self._strategy.choose(tracker.position(tracker.side))
        if self._eye.skin.is_ultimate:
            return move  # the same cells are legal for either side, and the first mark will tell which is ours
        side_is_known = tracker.turn is Turn.OURS or tracker.behind or self._told_side
        names_hold = self._eye.skin.marks_are_letters or not self._eye.is_stand_in
        if side_is_known or tracker.board == EMPTY_BOARD or (profile.side and names_hold and not profile.side_varies):
            return move
        safe = set.intersection(*(set(safe_moves(Position(tracker.board, side))) for side in SIDES))
        if not safe:
            raise BadInputError(
                f"the screen does not tell which side is to move in {format_board(tracker.board)}, "
                "and no cell is right for both. Say which with --side X or --side O."
            )
        return move if move.cell in safe else Move(min(safe), "right for either side")

    def _press(self, click: Click) -> None:
        if not self._is_clear(self._eye.look()):
            return
        self._table.report(Aimed(click.move.cell, self.tracker.side, self.tracker.board, click.move.reason))
        point, hold = self._eye.aim(click.move.cell), self._timing.hold_for(click.attempts)
        clicked = self._stage.click(point, hold, is_there=lambda: self._eye.is_in_place(click.move.cell))
        self._eye.park()
        if clicked:
            click.at, click.attempts = self._stage.now(), click.attempts + 1
            self._click, self.tracker.clicked, self._clear_at = click, click.move.cell, click.at

    def _mind_click(self, click: Click) -> Outcome | None:
        """Nothing has come of the click so far."""
        waited, cell = self._stage.now() - click.at, click.move.cell
        # A cell still lit though the pointer has left belongs to an app too busy to repaint.
        busy = not self._eye.looks_untouched(cell) and waited < SLOWEST_REPLY / ATTEMPTS
        if busy or waited < self._timing.confirm_wait():
            return None
        if click.attempts > 1 and self.tracker.second_guess():
            self._click = None
            return None
        if not self.tracker.has_moved and click.looked_round < click.attempts:
            click.looked_round = click.attempts
            if not self._navigator.wake_board(may_restart=click.attempts > 1):
                return None
            self._eye.reconsider()
            return "broken off"
        if waited < self._timing.repeat_wait(click.attempts, is_first_move=not self.tracker.has_moved):
            return None
        if self.tracker.is_dead_draw() and click.attempts > 1:
            return "draw"
        if click.attempts >= ATTEMPTS:
            raise StuckError(
                f"expected a mark in cell {cell} of the board at {self._eye.area}, but none appeared after "
                f"{ATTEMPTS} clicks.{self._navigator.obstacle()} If that is the game's board, get it ready for a "
                f"move and run again, or teach it with {self._table.watch_command()}."
            )
        self._press(click)
        return None

    def _await_reply(self, waited: float) -> Outcome | None:
        if waited > INDICATOR_LAG and not self._noted_their_turn:
            self._noted_their_turn = True
            self._indicator.note_turn(ours=False)
        if waited > 2 * self._timing.reply + 2 and self.tracker.is_dead_draw():
            return "draw"
        never_replied = not self._timing.reply and self.tracker.side.other not in self.tracker.board
        if never_replied and waited > FIRST_REPLY and not self._checked_mode:
            self._checked_mode = True
            if self._navigator.leave_two_player_mode() and self._mode_took_effect():
                return "broken off"
        if waited < max(SLOWEST_REPLY, 2 * self._timing.reply):
            return None
        if result := self.tracker.unseen_result():
            return result
        raise StuckError(
            f"expected the opponent's move after {format_board(self.tracker.board)}, but none came in "
            f"{waited:.0f} s. The game may be in two-player mode: set it to play the computer, and run again."
        )

    def _mode_took_effect(self) -> bool:
        """Whether choosing the computer has led away from this game, by itself or through a restart."""
        began = self._stage.now()
        while self._stage.now() - began < UNKNOWN_CONFIRM:
            if self._stage.dialog(self._eye.area) and self._navigator.acknowledge_mode():
                began = self._stage.now()
            view = self._eye.look()
            if view.is_covered or self._stage.dialog(self._eye.area) or not view.drawn():
                return True
            if self.tracker.strangers(view):
                return False
            self._eye.blink()
        return self._navigator.apply_mode()

    def _endure(self, view: View) -> Outcome | None:
        """The board is covered, or shows something that is not yet a move."""
        assert self._eye.area is not None
        if self._stage.is_hidden(self._eye.area):
            self._navigator.sit_out_cover()
            self._clear_at = self._since = self._stage.now()
            return None
        unclear = self._stage.now() - max(self._clear_at, self._since)
        covered = view.is_covered or self._stage.dialog(self._eye.area) is not None
        still = min(view.still) >= 2 * STEADY
        if unclear < (RESULT_SHOWS if covered else 2 * STEADY if still else RESTLESS + STEADY):
            return None
        surely_over = self._navigator.offers_restart() or unclear > LASTING_COVER + 2 * self._timing.reply
        has_begun = self.tracker.turn is not Turn.UNDECIDED or self._click is not None
        if has_begun and (result := self.tracker.unseen_result(called_early=surely_over)):
            if not (surely_over or self._navigator.is_wary):
                return result
            if surely_over or (unclear > RESTLESS and not self._navigator.decline_advert()):
                return result if not self._is_clear(self._eye.look()) else None
            return None
        if unclear < RESTLESS + 2 * STEADY:
            return None
        if not self.tracker.has_moved and (self._click is None or (covered and not any(self.tracker.board))):
            self._eye.reconsider()
            self._navigator.was_refused = self._click is not None
            return "broken off"
        if self._navigator.clear_interruption(unclear, may_be_over=self.tracker.may_be_over()):
            return self.tracker.unseen_result() or "unknown"
        if self._click is not None:
            self._click.at = self._stage.now()  # the app may have held the click back
        return None

    def _note(self, placed: Placed, view: View) -> None:
        now, click = self._stage.now(), self._click
        is_plain = self.tracker.result() is None and not view.is_covered and placed.cell in self.tracker.legible_cells()
        if is_plain and view.cells[placed.cell].seen is not Seen.MARK:
            self._eye.teach(placed.cell, placed.mark)
        self._timing.note("animation", max(now - view.still[placed.cell] - max(self._clear_at, self._since), 0))
        began = max(self._clear_at - self._since, 0.001)
        if placed.ours and click is not None:
            self._note_own(click)
        else:
            self._strategy.observe(placed.before, placed.cell)
            if self.tracker.has_moved:
                self._navigator.note_reply()
            self._timing.note("reply" if self.tracker.has_moved else "opening", began)
            if self._lit_while_waiting and not self.tracker.has_moved:
                self._indicator.distrust()
        reason = click.move.reason if placed.ours and click else None
        self._table.report(Moved(placed.cell, placed.mark, self.tracker.board, reason, self.tracker.fates))
        self._click, self._since, self._noted_their_turn = None, now, False

    def _note_own(self, click: Click) -> None:
        self._eye.vouch()
        self._table.profile.note_side(self.tracker.side)
        self._navigator.note_play()
        self._timing.note("confirm", max(self._clear_at - click.at, 0))
        if click.attempts > 1 and self.tracker.board.count(self.tracker.side) + self._timing.games > 1:
            self._drops += 1
            self._timing.note_dropped_click(is_habit=self._drops > 1)
        if click.against_indicator:
            self._indicator.note_dark_on_our_turn()

    def _learn_looks(self, view: View) -> None:
        """The tracked game labels the screen: take in an empty board, and marks whose look has changed."""
        if not any(self.tracker.board) and self._timing.on_trial:
            self._eye.note_empty_board()
        for cell in self.tracker.legible_cells():
            mark, seen = self.tracker.board[cell], view.cells[cell].seen
            if mark and seen not in (Seen.MARK, Seen.EMPTY) and view.still[cell] >= STEADY:
                self._eye.teach(cell, mark)
                return
