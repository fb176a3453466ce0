"""Learn the way to the next game from the user. This takes the navigator's place in the loop, and presses nothing."""

import math
from collections import deque
from dataclasses import replace

from screenbot.desktop.base import Listener, UserClick, UserKey
from screenbot.events import Began, Event, Finished, Notice, Stepped
from screenbot.games.classic import Cell
from screenbot.geometry import Point, Rect
from screenbot.loop.messages import Observation
from screenbot.navigation.controls import Controls
from screenbot.navigation.guide import Suggestion
from screenbot.navigation.interface import Navigate, Navigated, Screen
from screenbot.navigation.journey import NEXT_SCREEN, waiting_step
from screenbot.profiles.keys import checked_key
from screenbot.profiles.profile import Shown, Step
from screenbot.profiles.schema import MOST_STEPS
from screenbot.tracking.reading import BoardReading
from screenbot.vision.controls import control_around, find_control, resembles
from screenbot.vision.images import Shot, looks_same
from screenbot.vision.reader import EMPTY, Seen

HEARING = 0.05  # seconds by which a press may be heard later than its effect is seen
FRAMES_KEPT = 40  # pictures that differ; enough to reach back to before the pointer lit a control


class Demonstration:
    def __init__(self, controls: Controls, listener: Listener) -> None:
        self._controls, self._listener = controls, listener
        self._window, self._observer = controls.window, controls.observer
        self._frames: deque[tuple[Shot, Point]] = deque(maxlen=FRAMES_KEPT)
        self._before: Observation | None = None
        self._in_play: Shot | None = None
        self._lead_in: list[Step] = []  # before the first game
        self._route: list[Step] = []  # since the user's last move
        self._has_ended = False
        self._since = self._heard = self._window.clock.now()

    def steps(self) -> list[Step]:
        extra = [step for step in self._lead_in if not any(_same(step, known) for known in self._route)]
        return (self._route + extra)[:MOST_STEPS]

    def navigate(self, request: Navigate, reading: BoardReading) -> Navigated:
        return Navigated(request.goal, pressed=False)

    def read_screen(self, reading: BoardReading) -> Screen:
        return Screen()

    def hear(self, event: Event) -> None:
        now = self._window.clock.now()
        if isinstance(event, Finished):
            self._window.report(Notice("now start the next game, and leave it to the bot"))
            self._has_ended, self._since = True, now
        elif isinstance(event, Began) and self._has_ended and not self._route:
            self._route.append(waiting_step(now - self._since))

    def add_user(self, seen: Observation) -> Observation:
        """A press is set against what showed before it, since the newest look may already show its effect."""
        window, before, cell = self._window, self._before, None
        for other, is_new in window.unproven_windows():  # the user shows that a new window is the game's by going to it
            if is_new and other.area.holds(window.desktop.pointer()):
                window.adopt(other)
        frame = window.scene(), window.desktop.pointer()
        window.clock.sleep(HEARING)
        for press in self._listener.poll() if before else []:
            assert before is not None
            self._heard, cell = seen.now, self._note(press, before)
        if self._frames and looks_same(frame[0].image, self._frames[-1][0].image, 0):
            self._frames.pop()  # or a pause over a control would push out its unlit look
        self._frames.append(frame)
        reading = seen.reading if cell is not None else self._without_preview(seen.reading, frame[1])
        self._before = replace(seen, reading=reading, user_cell=cell, user_idle=max(seen.now - self._heard, 0))
        return self._before

    def _without_preview(self, reading: BoardReading, pointer: Point) -> BoardReading:
        """What the pointer rests on is not believed until it is clicked or left."""
        game, cell = self._observer.game, self._observer.cell_at(pointer)
        if cell is None or reading.is_covered or (game and (game.clicked == cell or any(game.board[cell : cell + 1]))):
            return reading
        if reading.cells[cell].seen is Seen.MARK and not (game and reading.cells[cell].mark is game.side):
            return reading
        return replace(reading, cells=(*reading.cells[:cell], EMPTY, *reading.cells[cell + 1 :]))

    def _note(self, press: UserClick | UserKey, before: Observation) -> Cell | None:
        """Keep a press as a step, unless it is a move, whose cell is returned."""
        game, reading = self._observer.game, before.reading
        cell = self._observer.cell_at(press.point) if isinstance(press, UserClick) and not before.is_covered else None
        if game and cell is not None and cell < len(reading.cells) and reading.is_free(cell):
            self._observer.commit()
            if not self._has_ended:
                self._lead_in, self._route = self._lead_in + self._route * (not game.own_moves), []
                self._in_play = self._frames[-1][0] if game.own_moves <= 1 else self._in_play
            return cell
        seconds = min(before.now - self._since, NEXT_SCREEN) if before.now > self._since else 0
        is_on_board = cell is not None and cell < len(reading.cells) and reading.cells[cell].seen is not Seen.INK
        if step := self._step_for(press, before, seconds, is_on_board=is_on_board):
            self._route.append(step)
            self._window.report(Stepped(f"seen: {step}"))
            self._since = before.now
        return None

    def _step_for(
        self, press: UserClick | UserKey, before: Observation, seconds: float, *, is_on_board: bool
    ) -> Step | None:
        if isinstance(press, UserKey):
            is_ours = self._window.desktop.focused() == self._window.main.owner and press.key != "+"
            return Step("key", label=checked_key(press.key), seconds=seconds) if is_ours else None
        scene, game = self._frames[-1][0], self._observer.game
        if not scene.area.holds(press.point):
            return None
        box = scene.on_screen(
            control_around(scene.image, Rect(*press.point, 1, 1).relative_to(scene.area.corner).corner)
        )
        step = self._controls.step_from(Suggestion("press", box), self._unlit(box), "afterwards", seconds)
        if step is None or step.control is None or is_on_board:
            is_after_game = self._has_ended if game is None else game.may_be_over()
            return Step("board", seconds=seconds) if is_after_game else None
        shown: Shown = (
            "always" if self._in_play and find_control(step.control.picture, self._in_play.image) else "afterwards"
        )
        return replace(step, shown="on-empty-board" if game and not (game.marks or before.is_covered) else shown)

    def _unlit(self, box: Rect) -> Shot:
        """The last frame that shows the control with the pointer still away from it."""
        lit = self._frames[-1][0]
        for scene, pointer in reversed(self._frames):
            if math.dist(pointer, box.center) > box.width and scene.area.covers(box):
                return scene if resembles(lit.part(box).image, scene.part(box).image) else lit
        return lit


def _same(first: Step, second: Step) -> bool:
    if first.control is None or second.control is None:
        return (first.action, first.label) == (second.action, second.label)
    return first.control.place(Point(0, 0)).overlap(second.control.place(Point(0, 0))) > 0.5
