"""Everything that the bot presses other than a cell: menus, dialogs and restarts."""

from dataclasses import replace

from screenbot.errors import StuckError
from screenbot.games.classic import Board
from screenbot.play.events import Notice
from screenbot.play.guide import Guide, Need, Suggestion
from screenbot.play.journey import ASK_EVERY, HIDDEN_LIMIT, MOST_PRESSES, Ending, Journey, situation_at
from screenbot.play.steps import carry_out, is_bare_answer, place_of, step_from
from screenbot.play.table import Table
from screenbot.play.view import STEADY
from screenbot.play.vocabulary import Role, role_of
from screenbot.profiles.profile import Step
from screenbot.profiles.schema import MOST_STEPS
from screenbot.vision.images import Shot

MODE_REACH = 300  # pixels round the board in which a choice of opponent is looked for before the first move
VEIL_LIMIT = 35.0  # seconds; past the slowest thinking, so a paler board is no overlay but a new theme
COVERED_LIMIT = 45.0  # seconds; an app may cover its board while it thinks, and the slowest thinks for 29


class Navigator:
    def __init__(self, table: Table, guide: Guide) -> None:
        self._table, self._guide, self._stage = table, guide, table.stage
        self._in_play: Shot | None = None
        self._tried: list[Suggestion] = []  # since the last move that was answered
        self._unproven: list[Step] = []
        self._mode_is_open = table.profile.timing.games == 0
        self._asked = 0.0
        self.has_pressed = False  # anything, on the way to any game
        self.was_refused = False  # a first move brought up a message instead of a mark
        self.is_wary = False  # this app has interrupted a game, so a covered board need not mean a finished one

    def reach_game(self, ending: Ending | None) -> Board:
        if self._mode_is_open and ending is None:
            self._read_ahead()
        journey = Journey(self._table, self._guide, ending, self._in_play, is_wary=self.is_wary)
        board = journey.run()
        self.is_wary |= journey.met_advert
        self.has_pressed |= journey.pressed_anything
        self._mode_is_open &= not journey.pressed_anything
        if ending and not self._table.profile.timing.on_trial:
            self._guide.rest()
        return board

    def _read_ahead(self) -> None:
        """Text is read while the opponent is given its time to open."""
        self._table.eye.look()
        scene, board = self._stage.scene(), self._table.eye.area
        self._guide.prepare(scene.part(board.grown(MODE_REACH)) if board else scene)

    def obstacle(self) -> str:
        return self._guide.obstacle()

    def note_play(self) -> None:
        if self._in_play is None or self._in_play.area != self._stage.window.area:
            self._in_play = self._stage.scene()

    def note_reply(self) -> None:
        """A move has been answered, which proves whatever was pressed to make the game ready."""
        profile = self._table.profile
        profile.restart = (profile.restart + self._unproven)[:MOST_STEPS]
        self._tried, self._unproven = [], []

    def choose_computer(self) -> bool:
        """Before a first move: on a new app take the computer if it is on offer, and make a choice that is owed."""
        is_open, self._mode_is_open = self._mode_is_open, False
        was_refused, self.was_refused = self.was_refused, False
        return (is_open and self._try(Need.COMPUTER)) or (was_refused and self._try(Need.WAKE))

    def wake_board(self, *, may_restart: bool) -> bool:
        return self._try(Need.REVIVE if may_restart else Need.WAKE)

    def leave_two_player_mode(self) -> bool:
        return self._try(Need.REPLY)

    def acknowledge_mode(self) -> bool:
        return self._try(Need.ACKNOWLEDGE)

    def apply_mode(self) -> bool:
        return self._try(Need.APPLY)

    def offers_restart(self) -> bool:
        """Whether the first control that is pressed after a game is showing. An OK may belong to any prompt."""
        first = next((step for step in self._table.profile.restart if step.control), None)
        if first is None or first.shown != "afterwards" or is_bare_answer(first):
            return False
        return place_of(first, self._table, self._stage.scene()) is not None

    def decline_advert(self) -> bool:
        return self._try(Need.DECLINE)

    def clear_interruption(self, lasted: float, *, may_be_over: bool) -> bool:
        """Deal with something over a game in progress. True if it says that the game is over."""
        if self._stage.now() - self._asked < ASK_EVERY:
            return False
        table = self._table
        if may_be_over and self._guide.says_game_over(situation_at(table, Need.CLEAR, table.eye.look(), self._in_play)):
            return True
        if not self._try(Need.CLEAR):
            if dialog := self._stage.dialog(table.eye.area):
                self._stage.put_up_with(dialog)
            elif lasted > VEIL_LIMIT:
                table.eye.look_through_veil()
        self._asked = self._stage.now()
        if lasted > COVERED_LIMIT:
            raise StuckError(
                f"expected the board of a game in progress, but for {lasted:.0f} s it has been covered or "
                "unreadable, with no known way to clear it. Clear it and run again."
            )
        return False

    def sit_out_cover(self) -> None:
        """Wait for another program's window to leave the board."""
        area, began = self._table.eye.area, self._stage.now()
        self._table.report(Notice("the board is covered, minimised or blank; waiting"))
        while area is not None and self._stage.is_hidden(area):
            if self._stage.now() - began > HIDDEN_LIMIT:
                raise StuckError(f"expected the board back, but it has been out of sight for {HIDDEN_LIMIT:.0f} s")
            self._stage.wait(0.1)
            self._table.eye.look()
            area = self._table.eye.area

    def _try(self, need: Need) -> bool:
        table = self._table
        view = table.eye.look()
        situation = replace(situation_at(table, need, view, self._in_play), tried=self._tried)
        suggestion = self._guide.suggest(situation) if len(self._tried) < MOST_PRESSES else None
        # Reading takes seconds, in which the game may have come to life by itself.
        if suggestion is None or table.eye.look().cells != view.cells:
            return False
        self._tried.append(suggestion)
        step = step_from(suggestion, table, situation.scene, "on-empty-board", 0)
        if step is None or not carry_out(step, table, suggestion.box):
            return False
        if need in (Need.CLEAR, Need.DECLINE):
            self.is_wary = True
        else:
            self._unproven.append(step)
            self._in_play = None
        self._stage.wait(STEADY)
        if role_of(suggestion.label) is Role.HUMAN:
            self._try(Need.REPLY)  # it may have opened a list
        return True
