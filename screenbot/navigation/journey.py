"""One trip from whatever is on the screen to a board that can be played."""

from dataclasses import replace

from screenbot.events import Relaunched, Stepped
from screenbot.geometry import Rect
from screenbot.navigation.controls import Controls, cell_to_click, is_bare_answer
from screenbot.navigation.guide import Guide, Need, Situation, Suggestion
from screenbot.navigation.interface import Navigate
from screenbot.navigation.vocabulary import Role, role_of
from screenbot.profiles.profile import Step
from screenbot.profiles.schema import MOST_STEPS
from screenbot.profiles.timing import MARGIN, SILENCE
from screenbot.tracking.reading import RESTLESS, STEADY, BoardReading
from screenbot.vision.controls import find_control
from screenbot.vision.images import Shot, looks_same

SELF_RESTART = 5.5  # seconds; apps that restart themselves do so within 1 to 5
NEXT_SCREEN = 1.5  # seconds for a press to show its effect, page reloads included
FIRST_SCREEN = 0.7  # seconds at the start, for a window that is still drawing itself
GIVE_UP = 8.0  # seconds more, with nothing left to try; time for one press to be repeated after its silence
LOOKS = 3  # at least, however long each takes: the first may have caught a page changing
ASK_EVERY = 1.5  # seconds between readings of a screen that keeps changing
MOST_PRESSES = 12  # the longest real restart has four steps
REPEATS = 3  # presses of one control that seems not to answer

_RESTARTS = (Role.AGAIN, Role.NEW, Role.RESET)  # one of these may both start the first game and clear the later ones


def waiting_step(seconds: float) -> Step:
    """For an app that has restarted itself after this long."""
    return Step("wait", seconds=round(MARGIN * seconds + 0.5, 1))


class Journey:
    """Known steps are taken in order, skipping those that do not show; the guide fills the gaps."""

    def __init__(self, controls: Controls, guide: Guide, request: Navigate, *, is_wary: bool) -> None:
        self._controls, self._guide, self._ending, self._is_wary = controls, guide, request.ending, is_wary
        self._window, self._observer, self._profile = controls.window, controls.observer, controls.profile
        self.failure: str | None = None
        self._route = list(self._profile.restart)
        self._next = 0  # index into the route
        self._taken: list[Step] = []
        self._tried: list[Suggestion] = []
        self._before: Shot | None = None  # the scene before the last step
        self._clicked: Rect | None = None  # by the last step
        self._newest: Step | None = None  # on trial
        self._places: dict[Step, Rect | None] = {}
        self._since = self._asked = request.since
        self._first_window = self._window_id = self._window.main.id
        self._resorts = 0
        self._in_vain = 0  # looks since the last step that found nothing to do

    @property
    def pressed_anything(self) -> bool:
        return bool(self._taken)

    @property
    def met_advert(self) -> bool:
        return any(role_of(step.label) is Role.DECLINE for step in self._taken)

    def advance(self, request: Navigate, reading: BoardReading) -> bool:
        """Says whether anything was pressed."""
        if self._window.main.id != self._window_id:
            self._window_id, self._next, self._tried = self._window.main.id, 0, []
        taken, self._since = len(self._taken), max(self._since, request.since)
        self._advance(reading)
        return len(self._taken) > taken

    def set_up(self, reading: BoardReading) -> bool:
        """Take a step that is due on the empty board, such as a choice of opponent."""
        for index in range(self._next, len(self._route)):
            step = self._route[index]
            if step.shown == "on-empty-board" and not reading.drawn() and not self._has_restarted_by(step):
                place = self._controls.place_of(step, self._window.scene())
                if place and self._take(index, place):
                    self._window.clock.sleep(STEADY)
                    return True
        return False

    def _has_restarted_by(self, step: Step) -> bool:
        return any(step.label == taken.label for taken in self._taken) and role_of(step.label) in _RESTARTS

    def _advance(self, reading: BoardReading) -> None:
        waited = self._window.clock.now() - self._since
        scene = self._window.scene()
        patience = self._patience(reading)
        for index in range(self._next, len(self._route)):
            step = self._route[index]
            if self._is_due(step, scene, waited, patience) and (
                (self._may_answer_advert(step, reading) and self._explore(reading, waited, Need.DECLINE))
                or self._take(index, self._places.get(step))
            ):
                return
            if step.action == "wait":
                patience = max(patience, step.seconds)
            elif step.action == "press" and step.shown == "afterwards":
                patience = max(patience, MARGIN * step.seconds + 0.3)
        effect = SILENCE if self._is_silent(scene) else NEXT_SCREEN if self._taken or self._ending else FIRST_SCREEN
        is_due = waited >= max(patience, effect)
        if not is_due or self._observer.is_adapting():
            return
        if self._window.clock.now() - self._asked >= ASK_EVERY or self._asked <= self._since:
            if self._retry(scene, waited) or self._explore(reading, waited):
                return
            self._asked, self._in_vain = self._window.clock.now(), self._in_vain + 1
        if self._ending and self._route and not self._taken:
            patience = max(patience, SELF_RESTART)  # a celebration hides the known control for as long as it first did
        if waited > patience + GIVE_UP and self._in_vain >= LOOKS and not self._last_resort():
            self._give_up()

    def _is_silent(self, scene: Shot) -> bool:
        """The last step has shown no effect, so the app may be frozen."""
        return self._before is not None and looks_same(self._before.image, scene.image)

    def _may_be_queued(self, place: Rect) -> bool:
        """Whether a click there could be played after the last step has taken effect, as a move or on a new screen."""
        waited, board = self._window.clock.now() - self._since, self._observer.area
        if not self._taken or waited >= SILENCE:
            return False
        scene = self._window.scene()
        # One control can match several steps, learned in other sizes or themes.
        is_repeat = bool(self._clicked and self._clicked.holds(place.center))
        if self._is_silent(scene):
            return is_repeat or bool(board and board.holds(place.center))
        return is_repeat and waited < NEXT_SCREEN and self._controls.place_of(self._taken[-1], scene) is not None

    def _may_answer_advert(self, step: Step, reading: BoardReading) -> bool:
        if step.control is not None:
            return self._is_wary and is_bare_answer(step)
        return reading.is_covered and (self._is_wary or not (self._ending and self._ending.is_certain))

    def _last_resort(self) -> bool:
        """Take a paler board for a new theme; failing that, start again a game that the bot started."""
        if (
            self._resorts == 0
            and self._profile.templates
            and self._observer.adapt(self._window.scene(), through_veil=True)
        ):
            self._resorts, self._in_vain = 1, 0
        elif self._resorts < 2 and self._ending and self._window.relaunch:
            self._window.relaunch()
            self._window.report(Relaunched())
            self._window.report(Stepped("start the game again"))
            self._resorts, self._in_vain, self._since, self._next, self._tried = 2, 0, self._window.clock.now(), 0, []
        return self._in_vain == 0

    def _patience(self, reading: BoardReading) -> float:
        """How long to leave the app alone before doing what is possible at any time."""
        if self._taken:
            return 0.0 if self._taken[-1].action == "press" else 0.3
        if self._ending is None:
            is_stirring = (
                not reading.is_covered and min(reading.still) < 2 * STEADY
            )  # an opening move may be half drawn
            return RESTLESS if is_stirring else FIRST_SCREEN
        if self._ending.is_novel and not self._window.dialog(self._observer.area):
            return SELF_RESTART
        # A computer that has yet to notice the end would play its move on the new board.
        return min(self._profile.timing.reply, NEXT_SCREEN)

    def _is_due(self, step: Step, scene: Shot, waited: float, patience: float) -> bool:
        if step.action == "wait":
            return False
        if step.control is None:
            board_was_up = self._ending or self._observer.has_seen_board or self._taken
            return bool(board_was_up) and waited >= max(patience, step.seconds)
        if step.shown != "afterwards" and waited < patience:
            return False
        # Seen twice in one place: not a card still sliding in.
        last, self._places[step] = self._places.get(step), self._controls.place_of(step, scene)
        return last is not None and last == self._places[step]

    def _retry(self, scene: Shot, waited: float) -> bool:
        """Look for known controls all over the window, those already pressed included."""
        for index, step in enumerate(self._route):
            on_trial = step not in self._profile.restart
            may_repeat = self._taken.count(step) < REPEATS - 1 and (waited >= SILENCE or step not in self._taken)
            if on_trial or step.shown == "on-empty-board" or not may_repeat:
                continue
            place = self._controls.place_of(step, scene, anywhere=len(step.label) != 1)
            if (place or (step.action == "key" and step in self._taken)) and self._take(index, place):
                return True
        return False

    def _explore(self, reading: BoardReading, waited: float, need: Need = Need.GAME) -> bool:
        situation = replace(self._controls.situation(need, reading, self._tried), after_game=self._ending is not None)
        self._drop_useless_step(situation.scene)
        suggestion = self._guide.suggest(situation)
        if self._controls.has_come_to_life(reading):
            return True
        if suggestion is None:
            return need is Need.GAME and self._press_again(situation, waited)
        step = self._controls.step_from(suggestion, situation.scene, "afterwards", min(waited, NEXT_SCREEN))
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
            self._newest = step
        self._tried.append(suggestion)
        if self._ending:
            self._guide.note_taken()
        return True

    def _press_again(self, situation: Situation, waited: float) -> bool:
        """With nothing new to try: a longer press on a control that is still there, or past a stray window."""
        for step in self._taken[-1:]:
            place = self._controls.place_of(step, situation.scene)
            if place and waited >= SILENCE and self._taken.count(step) < REPEATS:
                if step not in self._route:
                    self._route.insert(self._next, step)
                return self._take(self._route.index(step), place)
        if dialog := self._window.dialog(self._observer.area):
            self._window.put_up_with(dialog)
            return True
        return False

    def _shows_in_play(self, step: Step, situation: Situation) -> bool:
        assert step.control is not None
        if situation.in_play is None:
            return situation.board_shows and situation.dialog is None
        return find_control(step.control.picture, situation.in_play.image) is not None

    def _drop_useless_step(self, scene: Shot) -> None:
        if (
            self._newest
            and self._newest in self._route
            and self._before
            and looks_same(self._before.image, scene.image)
        ):
            self._next = self._route.index(self._newest)
            self._route.remove(self._newest)
        self._newest = None

    def _take(self, index: int, place: Rect | None) -> bool:
        step, before = self._route[index], self._window.recent[-1]
        if len(self._taken) >= MOST_PRESSES:
            self._give_up()
        if step.action == "board" and place is None:
            cell = cell_to_click(self._observer.look(), self._ending)
            place = self._observer.cell_area(cell) if self._observer.area else None
        if self.failure or (place and self._may_be_queued(place)):
            return False
        if not self._controls.carry_out(step, place, self._taken.count(step)):
            return False
        self._taken.append(step)
        self._before, self._clicked = before, place
        self._next, self._since, self._places, self._in_vain = index + 1, self._window.clock.now(), {}, 0
        return True

    def keep_route(self) -> None:
        """It has led to a game."""
        if self._ending and not (self._taken or self._resorts or self._window.main.id != self._first_window):
            wait = waiting_step(self._window.clock.now() - self._since)
            if all(step.action != "wait" or step.seconds < wait.seconds / MARGIN for step in self._route):
                self._route = [wait, *(step for step in self._route if step.action != "wait")]
        self._profile.restart = self._route[:MOST_STEPS]

    def _give_up(self) -> None:
        tried = f" Tried: {', '.join(dict.fromkeys(map(str, self._taken)))}." if self._taken else ""
        tried += self._guide.obstacle()
        name, title = self._profile.name, self._window.main.title
        wanted = "a board" if self._profile.templates is None else f"the board of the profile {name!r}"
        self.failure = (
            f"expected a new game, but found no known way to start one.{tried} Show the way once with "
            f"`screenbot calibrate {name} --watch`, or name a key, such as a browser's reload, with "
            f"`screenbot calibrate {name} --restart key:f5`."
            if self._ending or self._observer.has_seen_board
            else f"expected {wanted} in {repr(title) if title else 'that part of the screen'}, but found none.{tried} "
            f"Bring the whole board into view and run again, or teach it with `screenbot calibrate {name} --watch`."
        )
