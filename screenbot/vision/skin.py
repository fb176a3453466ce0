"""How one app draws its board: the empty picture, the cells in it, and samples of both marks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from screenbot.games.classic import CELLS, SIDES, Cell, Mark, is_balanced
from screenbot.geometry import Rect
from screenbot.vision.finder import Sighting, group_alike
from screenbot.vision.glance import Glance, glance
from screenbot.vision.images import STILL, Image, difference, resized, rim_colour

MOST_SAMPLES = 6  # a side: plain, highlighted and a few phases of a pulse; more would only slow reading


@dataclass(frozen=True, eq=False)
class Sample:
    """A cell with a mark in it. Alpha is zero where the mark left the cell as it was."""

    mark: Mark
    image: Image  # BGRA

    @cached_property
    def look(self) -> Glance:
        return glance(np.ascontiguousarray(self.image[:, :, :3]))


@dataclass(frozen=True, eq=False)
class Skin:
    picture: Image  # the empty board; each cell's empty template is its own part of it
    cells: tuple[Rect, ...]  # within the picture
    samples: tuple[Sample, ...] = ()

    def empty(self, cell: Cell) -> Image:
        return self.picture[self.cells[cell].slices]

    def samples_of(self, mark: Mark) -> list[Sample]:
        return [sample for sample in self.samples if sample.mark is mark]

    @property
    def knows_both_marks(self) -> bool:
        return all(self.samples_of(side) for side in SIDES)

    @cached_property
    def marks_are_letters(self) -> bool:
        """Whether each mark known so far has the shape of its name, so that shape can identify it."""
        return all(
            any(sample.look.shape and sample.look.shape.mark is side for sample in samples)
            for side in SIDES
            if (samples := self.samples_of(side))
        )

    def taught(self, board: Image, cell: Cell, mark: Mark) -> "Skin":
        """With one more sample: `cell` of the picture `board`, which is known to hold `mark`."""
        pixels = board[self.cells[cell].slices]
        changed = difference(pixels, self.empty(cell)) > STILL
        if not changed.any() or len(self.samples_of(mark)) >= MOST_SAMPLES:
            return self
        sample = Sample(mark, np.dstack([pixels, changed.astype(np.uint8) * 255]))
        return replace(self, samples=(*self.samples, sample))


def skin_of_empty_board(image: Image, cells: tuple[Rect, ...]) -> Skin:
    area = Rect.around(cells)
    return Skin(image[area.slices].copy(), tuple(cell.relative_to(area.corner) for cell in cells))


def skin_from_sighting(image: Image, sighting: Sighting) -> Skin | None:
    """A first skin from one picture of a board, part-played or not. None if its cells make no game."""
    marks = _named(image, sighting)
    return skin_from_marks(image, sighting.cells, marks, [cell for cell in CELLS if marks[cell]]) if marks else None


def skin_from_marks(image: Image, cells: tuple[Rect, ...], marks: Sequence[Mark], taken: list[Cell]) -> Skin:
    """`marks` names what it can of the `taken` cells."""
    skin = skin_of_empty_board(image, cells)
    board = skin.picture.copy()
    free = [cell for cell in CELLS if cell not in taken]
    for cell in taken:
        # Until the empty board is seen, a taken cell borrows the look of the nearest free one.
        target = skin.empty(cell)
        if free:
            donor = min(free, key=lambda other: abs(other % 3 - cell % 3) + abs(other // 3 - cell // 3))
            target[:] = resized(skin.empty(donor), target.shape[1], target.shape[0])
        else:
            target[:] = rim_colour(target[2:-2, 2:-2])
    for side in SIDES:
        if side in marks:
            skin = skin.taught(board, marks.index(side), side)
    return skin


def _named(image: Image, sighting: Sighting) -> list[Mark] | None:
    """Give names to marks that are pictures or colours: the more numerous kind is X."""
    marks = [mark or Mark.EMPTY for mark in sighting.marks]
    odd = [cell for cell in CELLS if sighting.marks[cell] is None]
    kinds = group_alike([glance(image[sighting.cells[cell].slices]).thumbnail for cell in odd])
    if kinds and len(kinds[0]) == len(CELLS):
        return marks  # nine alike: that is how this app draws a free cell
    unused = [side for side in SIDES if side not in marks]
    if len(kinds) > len(unused):
        return None
    for kind, side in zip(kinds, unused, strict=False):
        for index in kind:
            marks[odd[index]] = side
    return marks if is_balanced(marks) else None
