"""The navigator that presses: known steps first, then what a guide suggests."""

from dataclasses import replace

from screenbot.events import Abandoned, Aimed, Began, Clicked, Event, Moved
from screenbot.games.classic import Mark
from screenbot.navigation.controls import Controls, is_bare_answer
from screenbot.navigation.guide import Guide, Need, Suggestion
from screenbot.navigation.interface import Goal, Navigate, Navigated, Screen
from screenbot.navigation.journey import MOST_PRESSES, Journey
from screenbot.navigation.other_windows import OtherWindows
from screenbot.navigation.vocabulary import Role, role_of
from screenbot.profiles.profile import Step
from screenbot.profiles.schema import MOST_STEPS
from screenbot.tracking.reading import STEADY, BoardReading
from screenbot.vision.images import Shot

MODE_REACH = 300  # pixels round the board in which a choice of opponent is looked for before the first move
EARLY_MARKS = 3  # up to here a game cannot be over, so the window shows only what it shows during play


class StepNavigator:
    def __init__(self, controls: Controls, guide: Guide) -> None:
        self._controls, self._guide, self._profile = controls, guide, controls.profile
        self._others = OtherWindows(controls, guide)
        self._journey: Journey | None = None
        self._tried: list[Suggestion] = []  # since the last move that was answered
        self._dismissed: list[Suggestion] = []  # since the board was last in view
        self._unproven: list[Step] = []
        self._due = [Need.COMPUTER] * (self._profile.timing.games == 0)  # before the next first move
        self._aimed_at: Shot | None = None  # the window, while the pointer is on its way to a cell
        self._has_clicked = self._has_moved = False  # in this game
        self._is_wary = False  # this app has interrupted a game, so an OK may belong to an advert

    def navigate(self, request: Navigate, reading: BoardReading) -> Navigated:
        goal, failure = request.goal, None
        if goal in (Goal.GAME, Goal.WINDOWS) and self._others.adopt_one(may_raise=request.ending is None):
            return Navigated(goal, pressed=False)
        if goal in (Goal.GAME, Goal.SET_UP):
            journey = self._journey = self._journey or self._set_out(request)
            pressed = journey.advance(request, reading) if goal is Goal.GAME else journey.set_up(reading)
            failure = journey.failure
        elif goal is Goal.CLEAR:
            pressed = self._clear(reading)
        else:
            pressed = any(self._press_for(need, reading, self._tried) for need in self._needs(goal))
        return Navigated(goal, pressed, self._guide.obstacle(), failure)

    def read_screen(self, reading: BoardReading) -> Screen:
        controls = self._controls
        self._others.adopt_one(may_raise=False)
        situation = controls.situation(Need.CLEAR, reading, [])
        first = next((step for step in self._profile.restart if step.control), None)
        is_telling = first is not None and first.shown == "afterwards" and not is_bare_answer(first)
        screen = self._guide.describe(situation)
        if controls.observer.area and not controls.observer.templates.marks_are_letters:  # the app's X may be our O
            screen = replace(screen, turn=None, verdict=None if isinstance(screen.verdict, Mark) else screen.verdict)
        return replace(screen, shows_restart=bool(first and is_telling and controls.place_of(first, situation.scene)))

    def hear(self, event: Event) -> None:
        window = self._controls.window
        match event:
            case Began():
                self._arrive()
            case Aimed(board=board):
                self._journey, self._dismissed, self._has_clicked = None, [], True
                is_early = sum(map(bool, board)) <= EARLY_MARKS or self._controls.in_play is None
                self._aimed_at = window.grab(window.main.area) if is_early else None
            case Clicked() if self._aimed_at and (
                self._controls.observer.reading().drawn() or self._profile.timing.games
            ):
                self._controls.in_play, self._aimed_at = self._aimed_at, None
            case Moved(reason=str()):
                self._journey, self._has_moved = None, True
                self._controls.in_play = self._controls.in_play or self._aimed_at
            case Moved() if self._has_moved:  # an answer proves whatever was pressed to make the game ready
                self._profile.restart = (self._profile.restart + self._unproven)[:MOST_STEPS]
                self._journey, self._tried, self._unproven = None, [], []
            case Abandoned(counts=False) if self._has_clicked and self._controls.observer.reading().is_covered:
                self._due.append(Need.WAKE)  # a first move has brought up a message instead of a mark

    def _set_out(self, request: Navigate) -> Journey:
        self._aimed_at = None
        return Journey(self._controls, self._guide, request, is_wary=self._is_wary)

    def _arrive(self) -> None:
        journey, self._journey, self._has_clicked, self._has_moved = self._journey, None, False, False
        if journey is None:
            return
        journey.keep_route()
        self._is_wary |= journey.met_advert
        self._due = [need for need in self._due if need is not Need.COMPUTER or not journey.pressed_anything]
        if Need.COMPUTER in self._due and (board := self._controls.observer.area):
            # Text is read while the opponent is given its time to open.
            self._guide.prepare(self._controls.window.scene().part(board.grown(MODE_REACH)))
        elif not self._profile.timing.on_trial:
            self._guide.rest()

    def _needs(self, goal: Goal) -> list[Need]:
        due, self._due = self._due, []
        if goal is Goal.REPLY and self._unproven and Need.ACKNOWLEDGE in due:
            has_dialog = self._controls.window.dialog(self._controls.observer.area) is not None
            return [Need.ACKNOWLEDGE] if has_dialog else [*due[1:], Need.APPLY]
        return {Goal.COMPUTER: due, Goal.START: [Need.WAKE], Goal.RESTART: [Need.REVIVE], Goal.REPLY: [Need.REPLY]}.get(
            goal, []
        )

    def _clear(self, reading: BoardReading) -> bool:
        window = self._controls.window
        if pressed := self._press_for(Need.CLEAR, reading, self._dismissed):
            self._is_wary = True
        elif self._dismissed:
            self._dismissed = []  # the same prompt may have come again
        elif dialog := window.dialog(self._controls.observer.area):
            window.put_up_with(dialog)
        return pressed

    def _press_for(self, need: Need, reading: BoardReading, tried: list[Suggestion]) -> bool:
        controls = self._controls
        situation = controls.situation(need, reading, tried)
        suggestion = self._guide.suggest(situation) if len(tried) < MOST_PRESSES else None
        if suggestion is None or controls.has_come_to_life(reading):
            return False
        tried.append(suggestion)
        step = controls.step_from(suggestion, situation.scene, "on-empty-board", 0)
        if step is None or not controls.carry_out(step, suggestion.box):
            return False
        if need is not Need.CLEAR:
            self._unproven.append(step)
            controls.in_play = None
            # A "Human" that is pressed may open a list, and a change of mode may bring a message.
            self._due = [Need.ACKNOWLEDGE] * (need in (Need.REPLY, Need.ACKNOWLEDGE) and self._has_moved)
            self._due += [Need.REPLY] * (role_of(suggestion.label) is Role.HUMAN)
        controls.window.clock.sleep(STEADY)
        return True
