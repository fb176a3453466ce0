"""Use what the user has pointed out: a box round the board, and the steps to the next game."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from screenbot.board.search import Finder
from screenbot.games.classic import CELLS, Mark
from screenbot.geometry import Rect
from screenbot.navigation.guide import Guide, Need, Situation, Suggestion
from screenbot.navigation.interface import Screen
from screenbot.vision.candidates import BoardCandidate, inspect
from screenbot.vision.controls import control_around
from screenbot.vision.finder import find_board
from screenbot.vision.images import Image, Shot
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


class PointedGuide(Guide):
    """Gives the user's steps once, after the first game, and leaves the rest to another guide."""

    def __init__(
        self,
        steps: Sequence[Suggestion],
        fallback: Guide,
        ask: Callable[[Shot], Suggestion | None] | None = None,
    ) -> None:
        self._steps, self._fallback, self._ask = list(steps), fallback, ask

    def suggest(self, situation: Situation) -> Suggestion | None:
        is_restart = situation.need is Need.GAME and situation.after_game
        if is_restart and not self._steps and self._ask:
            answer = self._ask(situation.scene)
            self._steps, self._ask = ([answer], self._ask) if answer else ([], None)
        if not (is_restart and self._steps):
            return self._fallback.suggest(situation)
        step, scene = self._steps[0], situation.scene
        if step.box is None or step.box.area > 1:
            return step
        if not scene.area.covers(step.box):
            return None
        point = step.box.relative_to(scene.area.corner).corner
        return replace(step, box=scene.on_screen(control_around(scene.image, point)))

    def note_taken(self) -> None:
        del self._steps[:1]

    def prepare(self, scene: Shot) -> None:
        self._fallback.prepare(scene)

    def describe(self, situation: Situation) -> Screen:
        return self._fallback.describe(situation)

    def is_the_games(self, picture: Image, title: str, *, is_new: bool) -> bool:
        return self._fallback.is_the_games(picture, title, is_new=is_new)

    def obstacle(self) -> str:
        return self._fallback.obstacle()

    def rest(self) -> None:
        self._fallback.rest()
