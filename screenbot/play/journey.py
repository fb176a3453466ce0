"""One trip from whatever is on the screen to a board that can be played."""

from dataclasses import dataclass, replace

from screenbot.errors import StuckError
from screenbot.games.classic import Board, Mark
from screenbot.geometry import Rect
from screenbot.play.events import Relaunched, Stepped
from screenbot.play.guide import Guide, Need, Situation, Suggestion
from screenbot.play.steps import carry_out, is_bare_answer, place_of, step_from
from screenbot.play.table import Table
from screenbot.play.view import RESTLESS, STEADY, View
from screenbot.play.vocabulary import Role, role_of
from screenbot.profiles.profile import Step
from screenbot.profiles.schema import MOST_STEPS
from screenbot.profiles.timing import MARGIN
from screenbot.vision.controls import find_control
from screenbot.vision.images import Shot, looks_same
from screenbot.vision.reader import Seen

SELF_RESTART = 5.5  # seconds; apps that restart themselves do so within 1 to 5
NEXT_SCREEN = 1.5  # seconds for a press to show its effect, page reloads included
FIRST_SCREEN = 0.7  # seconds at the start, for a window that is still drawing itself
GIVE_UP = 6.0  # seconds more, with nothing left to try
LOOKS = 3  # at least, however long each takes: the first may have caught a page changing
ASK_EVERY = 1.5  # seconds between readings of a screen that keeps changing
MOST_PRESSES = 12  # the longest real restart has four steps
REPEATS = 3  # presses of one control that seems not to answer
HIDDEN_LIMIT = 600.0  # seconds for which another program's window is waited out

_RESTARTS = (Role.AGAIN, Role.NEW, Role.RESET)  # one of these may both wake the first board and clear the later ones


@dataclass(frozen=True)
class Ending:
    """The game that has just finished."""

    marks: int
    is_novel: bool  # this app has not been seen to end with this result before


def situation_at(table: Table, need: Need, view: View, in_play: Shot | None) -> Situation:
    dialog = table.stage.dialog(table.eye.area)
    board = table.eye.area if table.eye.has_seen_board else None
    shows = not view.is_covered
    title = table.stage.window.title
    return Situation(need, table.stage.scene(), title, board, shows, dialog.area if dialog else None, in_play)


class Journey:
    """Known steps are taken in order, skipping those that do not show; the guide fills the gaps."""

    def __init__(
        self, table: Table, guide: Guide, ending: Ending | None, in_play: Shot | None, *, is_wary: bool
    ) -> None:
        self._table, self._guide, self._ending, self._in_play = table, guide, ending, in_play
        self._stage, self._is_wary = table.stage, is_wary
        self._route = list(table.profile.restart)
        self._next = 0  # index into the route
        self._taken: list[Step] = []
        self._tried: list[Suggestion] = []
        self._newest: tuple[Step, Shot] | None = None  # a step on trial, and the scene before it
        self._places: dict[Step, Rect | None] = {}
        self._since = self._asked = self._stage.now()
        self._resorts = 0
        self._in_vain = 0  # looks since the last step that found nothing to do

    @property
    def pressed_anything(self) -> bool:
        return bool(self._taken)

    @property
    def met_advert(self) -> bool:
        return any(role_of(step.label) is Role.DECLINE for step in self._taken)

    def run(self) -> Board:
        hidden, reopenings = 0.0, self._stage.reopenings
        while True:
            view, before = self._table.eye.look(), self._stage.now()
            if reopenings != self._stage.reopenings:
                reopenings, self._next, self._tried = self._stage.reopenings, 0, []
            board = self._playable(view)
            if board is not None and not self._finish_setting_up(board):
                self._keep_route()
                return board
            if (
                board is None
                and self._stage.is_hidden(self._table.eye.area or self._stage.window.area)
                and (self._table.eye.has_seen_board and hidden < HIDDEN_LIMIT)
            ):
                self._stage.wait(0.1)
                hidden, self._since = hidden + self._stage.now() - before, self._stage.now()
            elif board is None:
                self._advance(view)
            self._table.eye.blink()

    def _playable(self, view: View) -> Board | None:
        if view.is_covered or self._stage.dialog(self._table.eye.area):
            return None
        board = view.board()
        drawn = view.drawn()
        if board is None and len(drawn) == 1 and view.cells[drawn[0]].seen is Seen.INK and min(view.held) > STEADY:
            board = (Mark.EMPTY,) * len(view.cells)  # with an opening move whose look is yet to be learned
        if board is None or view.shows_an_end(board):
            return None
        return board if self._ending is None or len(drawn) < min(3, self._ending.marks) else None

    def _finish_setting_up(self, board: Board) -> bool:
        """Take a step that is due on the empty board, such as a choice of opponent."""
        for index in range(self._next, len(self._route)):
            step = self._route[index]
            if step.shown == "on-empty-board" and not any(board) and not self._has_restarted_by(step):
                place = place_of(step, self._table, self._stage.scene())
                if place and self._take(index, place):
                    self._stage.wait(STEADY)
                    return True
        return False

    def _has_restarted_by(self, step: Step) -> bool:
        return any(step.label == taken.label for taken in self._taken) and role_of(step.label) in _RESTARTS

    def _advance(self, view: View) -> None:
        waited = self._stage.now() - self._since
        scene = self._stage.scene()
        patience = self._patience(view)
        for index in range(self._next, len(self._route)):
            step = self._route[index]
            if self._is_due(step, scene, waited, patience) and (
                (self._is_wary and is_bare_answer(step) and self._explore(view, waited, Need.DECLINE))
                or self._take(index, self._places.get(step))
            ):
                return
            if step.action == "wait":
                patience = max(patience, step.seconds)
            elif step.action == "press" and step.shown == "afterwards":
                patience = max(patience, MARGIN * step.seconds + 0.3)
        is_due = waited >= max(patience, NEXT_SCREEN if self._taken or self._ending else FIRST_SCREEN)
        if not is_due or self._table.eye.is_adapting():
            return
        if self._stage.now() - self._asked >= ASK_EVERY or self._asked <= self._since:
            if self._retry(scene) or self._explore(view, waited):
                return
            self._asked, self._in_vain = self._stage.now(), self._in_vain + 1
        if self._ending and self._route and not self._taken:
            patience = max(patience, SELF_RESTART)  # a celebration hides the known control for as long as it first did
        if waited > patience + GIVE_UP and self._in_vain >= LOOKS and not self._last_resort():
            self._give_up()

    def _last_resort(self) -> bool:
        """Take a paler board for a new theme; failing that, start again a game that the bot started."""
        if self._resorts == 0 and self._table.profile.skin and self._table.eye.look_through_veil():
            self._resorts, self._in_vain = 1, 0
        elif self._resorts < 2 and self._ending and self._stage.relaunch:
            self._stage.relaunch()
            self._table.report(Relaunched())
            self._table.report(Stepped("start the game again"))
            self._resorts, self._in_vain, self._since, self._next, self._tried = 2, 0, self._stage.now(), 0, []
        return self._in_vain == 0

    def _patience(self, view: View) -> float:
        """How long to leave the app alone before doing what is possible at any time."""
        if self._taken:
            return 0.0 if self._taken[-1].action == "press" else 0.3
        if self._ending is None:
            is_stirring = not view.is_covered and min(view.still) < 2 * STEADY  # an opening move may be half drawn
            return RESTLESS if is_stirring else FIRST_SCREEN
        if self._ending.is_novel and not self._stage.dialog(self._table.eye.area):
            return SELF_RESTART
        # A computer that has yet to notice the end would play its move on the new board.
        return min(self._table.profile.timing.reply, NEXT_SCREEN)

    def _is_due(self, step: Step, scene: Shot, waited: float, patience: float) -> bool:
        if step.action == "wait":
            return False
        if step.control is None:
            board_was_up = self._ending or self._table.eye.has_seen_board or self._taken
            return bool(board_was_up) and waited >= max(patience, step.seconds)
        if step.shown != "afterwards" and waited < patience:
            return False
        # Seen twice in one place: not a card still sliding in.
        last, self._places[step] = self._places.get(step), place_of(step, self._table, scene)
        return last is not None and last == self._places[step]

    def _retry(self, scene: Shot) -> bool:
        """Look for known controls all over the window, those already pressed included."""
        for index, step in enumerate(self._route):
            on_trial = step not in self._table.profile.restart
            if on_trial or step.shown == "on-empty-board" or self._taken.count(step) >= REPEATS - 1:
                continue
            place = place_of(step, self._table, scene, anywhere=len(step.label) != 1)
            if (place or (step.action == "key" and step in self._taken)) and self._take(index, place):
                return True
        return False

    def _explore(self, view: View, waited: float, need: Need = Need.GAME) -> bool:
        situation = replace(
            situation_at(self._table, need, view, self._in_play),
            after_game=self._ending is not None,
            tried=self._tried,
        )
        self._drop_useless_step(situation.scene)
        suggestion = self._guide.suggest(situation)
        if self._playable(self._table.eye.look()) is not None:
            return True  # it restarted while the text was being read
        if suggestion is None:
            return need is Need.GAME and self._press_again(situation)
        step = step_from(suggestion, self._table, situation.scene, "afterwards", min(waited, NEXT_SCREEN))
        if step is None:
            self._tried.append(suggestion)
            return False
        if step.control and self._shows_in_play(step, situation):
            step = replace(step, shown="always", seconds=0)
        self._route.insert(self._next, step)
        if step.action != "wait":
            if not self._take(self._next, suggestion.box):
                self._route.remove(step)
                return False
            self._newest = step, situation.scene
        self._tried.append(suggestion)
        if self._ending:
            self._guide.note_taken()
        return True

    def _press_again(self, situation: Situation) -> bool:
        """With nothing new to try: a longer press on a control that is still there, or past a stray window."""
        for step in self._taken[-1:]:
            place = place_of(step, self._table, situation.scene)
            if place and self._taken.count(step) < REPEATS:
                if step not in self._route:
                    self._route.insert(self._next, step)
                return self._take(self._route.index(step), place)
        if dialog := self._stage.dialog(self._table.eye.area):
            self._stage.put_up_with(dialog)
            return True
        return False

    def _shows_in_play(self, step: Step, situation: Situation) -> bool:
        assert step.control is not None
        if self._in_play is None:
            return situation.board_shows and situation.dialog is None
        return find_control(step.control.picture, self._in_play.image) is not None

    def _drop_useless_step(self, scene: Shot) -> None:
        if self._newest and self._newest[0] in self._route and looks_same(self._newest[1].image, scene.image):
            self._next = self._route.index(self._newest[0])
            self._route.remove(self._newest[0])
        self._newest = None

    def _take(self, index: int, place: Rect | None) -> bool:
        step = self._route[index]
        if len(self._taken) >= MOST_PRESSES:
            self._give_up()
        if not carry_out(step, self._table, place, self._taken.count(step)):
            return False
        self._taken.append(step)
        self._next, self._since, self._places, self._in_vain = index + 1, self._stage.now(), {}, 0
        return True

    def _keep_route(self) -> None:
        if self._ending and not (self._taken or self._resorts or self._stage.reopenings):
            seconds = round(MARGIN * (self._stage.now() - self._since) + 0.5, 1)
            if all(step.action != "wait" or step.seconds < seconds / MARGIN for step in self._route):
                self._route = [Step("wait", seconds=seconds), *(s for s in self._route if s.action != "wait")]
        self._table.profile.restart = self._route[:MOST_STEPS]

    def _give_up(self) -> None:
        tried = f" Tried: {', '.join(dict.fromkeys(map(str, self._taken)))}." if self._taken else ""
        tried += self._guide.obstacle()
        table, title = self._table, self._stage.window.title
        if self._ending or table.eye.has_seen_board:
            raise StuckError(
                f"expected a new game, but found no known way to start one.{tried} "
                f"Show the way once with {table.watch_command()}, or name a key, such as a browser's reload, with "
                f"`screenbot calibrate {table.profile.name} --restart key:f5`."
            )
        wanted = "a board" if table.profile.skin is None else f"the board of the profile {table.profile.name!r}"
        raise StuckError(
            f"expected {wanted} in {repr(title) if title else 'that part of the screen'}, but found none.{tried} "
            f"Bring the whole board into view and run again, or teach it with {table.watch_command()}."
        )
