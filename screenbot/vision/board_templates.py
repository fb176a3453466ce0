"""How one app draws its board: the empty picture, the cells in it, and samples of both marks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from screenbot.games.classic import CELLS, SIDES, Cell, Mark, is_balanced
from screenbot.geometry import Rect
from screenbot.vision.candidates import SOLID, BoardCandidate, group_alike
from screenbot.vision.cell_guess import RIM, CellGuess, guess_cell
from screenbot.vision.images import STILL, Image, boldness, bounds, difference, resized, rim_colour
from screenbot.vision.nine_by_nine import gap_between_boards

WHOLE = 0.85  # of the center cell's area; a cell with less is cut off by the window, and its mark may be too
MOST_SAMPLES = 6  # a side: plain, highlighted and a few phases of a pulse; more would only slow reading


@dataclass(frozen=True, eq=False)
class Sample:
    """A cell with a mark in it. Alpha is zero where the mark left the cell as it was."""

    mark: Mark
    image: Image  # BGRA
    is_given: bool = False  # cut out by the user, so it may show only part of the cell, and is never dropped

    @cached_property
    def look(self) -> CellGuess:
        return guess_cell(np.ascontiguousarray(self.image[:, :, :3]))

    @cached_property
    def contrast(self) -> float:
        return _contrast(self.image[:, :, :3])


def _contrast(cell: Image) -> float:
    return boldness(cell[bounds(cell).inset(RIM).slices])  # a grid line can lie along the edge


@dataclass(frozen=True, eq=False)
class BoardTemplates:
    picture: Image  # the empty board; each cell's empty template is its own part of it
    cells: tuple[Rect, ...]  # within the picture
    samples: tuple[Sample, ...] = ()
    given_empty: Image | None = None  # one more look of a free cell, cut out by the user; BGRA

    @property
    def is_ultimate(self) -> bool:
        return len(self.cells) > len(CELLS)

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

    @property
    def has_labels_bolder_than_marks(self) -> bool:
        """Whether a free cell shows something, such as its number, that stands out more than a mark does."""
        palest = min((sample.contrast for sample in self.samples), default=math.inf)
        return any(_contrast(self.empty(cell)) > palest for cell in range(len(self.cells)))

    def taught(self, board: Image, cell: Cell, mark: Mark) -> "BoardTemplates":
        """With one more sample: `cell` of the picture `board`, which is known to hold `mark`."""
        pixels = board[self.cells[cell].slices]
        changed = difference(pixels, self.empty(cell)) > STILL
        if not changed.any() or len(self.samples_of(mark)) >= MOST_SAMPLES:
            return self
        sample = Sample(mark, np.dstack([pixels, changed.astype(np.uint8) * 255]))
        return replace(self, samples=(*self.samples, sample))

    def without_previews(self, board: Image, cells: Sequence[Cell], mark: Mark) -> "BoardTemplates":
        """Without the samples of `mark` as pale or hollow as a preview, beside another and all of it in `cells`."""
        if outlines := self._outlines_beside_solid(board, cells, mark):
            return replace(self, samples=tuple(sample for sample in self.samples if sample not in outlines))
        boldest = max((sample.contrast for sample in self.samples_of(mark)), default=0.0)
        pale = [sample for sample in self.samples_of(mark) if sample.contrast < SOLID * boldest and not sample.is_given]
        if not (pale and cells):
            return self
        palest = min(_contrast(board[self.cells[cell].slices]) for cell in cells)
        kept = tuple(sample for sample in self.samples if sample not in pale or sample.contrast >= SOLID * palest)
        return self if kept == self.samples else replace(self, samples=kept)

    def _outlines_beside_solid(self, board: Image, cells: Sequence[Cell], mark: Mark) -> list[Sample]:
        own = self.samples_of(mark)
        outlines = [
            sample for sample in own if sample.look.shape and sample.look.shape.is_outline and not sample.is_given
        ]
        shapes = (guess_cell(board[self.cells[cell].slices]).shape for cell in cells)
        are_previews = 0 < len(outlines) < len(own) and cells and all(s and not s.is_outline for s in shapes)
        return outlines if are_previews else []


def pictured_area(image: Image, cells: tuple[Rect, ...]) -> Rect:
    """The part of `image` that the templates keep. Ultimate's has room for a highlight round the outer boards."""
    margin = gap_between_boards(cells) / 2 + 2 if len(cells) > len(CELLS) else 0
    return Rect.around(cells).grown(margin).clipped(bounds(image))


def templates_of_empty_board(image: Image, cells: tuple[Rect, ...]) -> BoardTemplates:
    area = pictured_area(image, cells)
    return BoardTemplates(image[area.slices].copy(), tuple(cell.relative_to(area.corner) for cell in cells))


def templates_from_candidate(image: Image, candidate: BoardCandidate) -> BoardTemplates | None:
    """First templates from one picture of a board, part-played or not. None if its cells make no game."""
    marks = _named(image, candidate)
    if marks is None:
        return None
    taken = [cell for cell, mark in enumerate(marks) if mark or candidate.is_in_decided_board(cell)]
    return templates_from_marks(image, candidate.cells, marks, taken)


def templates_from_marks(
    image: Image, cells: tuple[Rect, ...], marks: Sequence[Mark], taken: list[Cell]
) -> BoardTemplates:
    """`marks` names what it can of the `taken` cells."""
    templates = templates_of_empty_board(image, cells)
    board = templates.picture.copy()
    free = [cell for cell in range(len(cells)) if cell not in taken]
    for cell in taken:
        # Until the empty board is seen, a taken cell borrows the look of the nearest free one.
        target = templates.empty(cell)
        if free:
            alike = [other for other in free if _is_whole(cells, other) == _is_whole(cells, cell)]
            alike = [other for other in alike if cells[other][2:] == cells[cell][2:]] or alike  # needs no stretching
            donor = min(alike or free, key=lambda other: math.dist(cells[other].center, cells[cell].center))
            target[:] = resized(templates.empty(donor), target.shape[1], target.shape[0])
        else:
            target[:] = rim_colour(target[2:-2, 2:-2])
    for side in SIDES:
        if own := [cell for cell, mark in enumerate(marks) if mark is side]:
            templates = templates.taught(board, max(own, key=lambda cell: _is_whole(cells, cell)), side)
    return templates


def _is_whole(cells: Sequence[Rect], cell: Cell) -> bool:
    return cells[cell].area >= WHOLE * cells[len(cells) // 2].area


def _named(image: Image, candidate: BoardCandidate) -> list[Mark] | None:
    """Give names to marks that are pictures or colours: the more numerous kind is X."""
    legible = candidate.legible_marks()
    marks = [mark or Mark.EMPTY for mark in legible]
    odd = [cell for cell, mark in enumerate(legible) if mark is None]
    kinds = group_alike([guess_cell(image[candidate.cells[cell].slices]).thumbnail for cell in odd])
    if kinds and len(kinds[0]) == len(marks):
        return marks  # all alike: that is how this app draws a free cell
    unused = [side for side in SIDES if side not in marks]
    if len(kinds) > len(unused):
        return None
    for kind, side in zip(kinds, unused, strict=False):
        for index in kind:
            marks[odd[index]] = side
    return marks if is_balanced(marks) or any(candidate.fates or ()) else None
