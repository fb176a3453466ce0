"""The steps to the next game, as the user has pointed them out."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from screenbot.geometry import Rect
from screenbot.navigation.steps import StepTaker
from screenbot.profiles.graph import Step
from screenbot.vision.controls import control_around
from screenbot.vision.images import Shot


class PointedStep(NamedTuple):
    step: Step
    box: Rect | None = None  # round the control to press, or one pixel of it


class PointedSteps:
    """Gives the user's steps once, after the first game."""

    def __init__(self, steps: Sequence[PointedStep], ask: Callable[[Shot], PointedStep | None] | None = None) -> None:
        self._steps, self._ask = list(steps), ask

    def has_more(self, *, at_board: bool) -> bool:
        return bool(self._steps) or (self._ask is not None and not at_board)

    def next_step(self, scene: Shot, taker: StepTaker) -> tuple[Step, Rect | None] | None:
        if not self._steps and self._ask:
            answer = self._ask(scene)
            self._steps, self._ask = ([answer], self._ask) if answer else ([], None)
        if not self._steps:
            return None
        step, box = self._steps[0]
        if box is None:
            return step, None
        if not scene.area.covers(box):
            return None
        if box.area == 1:
            box = scene.on_screen(control_around(scene.image, box.relative_to(scene.area.corner).corner))
        pictured = taker.pictured(step, scene, box)
        return (pictured, box) if pictured else None

    def note_taken(self) -> None:
        del self._steps[:1]
