"""Use what the user has pointed out: a box round the board, and the steps to the next game."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from screenbot.board.search import Finder
from screenbot.games.classic import CELLS, Mark
from screenbot.geometry import Rect
from screenbot.navigation.steps import StepTaker
from screenbot.profiles.graph import Step
from screenbot.vision.candidates import BoardCandidate, inspect
from screenbot.vision.controls import control_around
from screenbot.vision.finder import find_board
from screenbot.vision.images import Shot
from screenbot.vision.lattice import Lattice

LOOSENESS = 0.12  # by this share of its size, a box may miss the board
LINE_ROOM = 0.06  # of a cell, left for the grid when a box is cut in nine


def finder_within(box: Rect) -> Finder:
    """Snap to the board's lines; where there are none to be found, cut the box in nine."""

    def find(scene: Shot) -> BoardCandidate | None:
        if not scene.area.covers(box.inset(LOOSENESS)):
            return None
        part = scene.part(box.inset(-LOOSENESS))
        found = find_board(part.image)
        if found and part.on_screen(found.area).overlap(box) > 0.5:
            cells = tuple(part.on_screen(cell).relative_to(scene.area.corner) for cell in found.cells)
            return replace(found, cells=cells)
        x, y, width, height = box.clipped(scene.area).relative_to(scene.area.corner)
        ninth = Rect(x, y, width // 3, height // 3)
        cells = tuple(ninth.moved(c % 3 * width // 3, c // 3 * height // 3).inset(LINE_ROOM) for c in CELLS)
        return inspect(scene.image, Lattice(cells, 0, 0)) or BoardCandidate(cells, (Mark.EMPTY,) * 9, None)

    return find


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
