"""Read a board whose skin is known."""

from dataclasses import dataclass
from enum import Enum, auto
from statistics import median_low

import cv2
import numpy as np

from screenbot.games.classic import CELLS, Cell, Mark
from screenbot.geometry import Rect
from screenbot.vision.finder import FILL, GHOST
from screenbot.vision.glance import FAINTEST_INK, RIM, Content, ink_on_plain, shape_in
from screenbot.vision.images import (
    Image,
    Plane,
    bounds,
    difference,
    edge_strength,
    looks_same,
    rim_colour,
    strongest_channel,
)
from screenbot.vision.lattice import DASH_GAP
from screenbot.vision.shapes import Shape, find_shape
from screenbot.vision.skin import Skin
from screenbot.vision.templates import MarkTemplate

MATCH = 0.36  # the largest mismatch accepted; half-strength ghosts score 0.5, the other mark 0.7 or more
SOLID = 0.7  # a recoloured mark keeps this share of its contrast; previews are drawn at up to 0.6
GRID_SHOWS = 0.55  # of a line's usual strength; the lightest dimming overlay seen leaves 0.5
GRID_FADES = 0.35  # the same, where the cell keeps its colour; a grid has been seen to fade to 0.5 once in play
UNDIMMED = 2  # colour levels
SAME_SIZE = (0.8, 1.25)  # a shape outside this range of its sample's size is still growing, or is text
SLACK = 3  # pixels by which a grid line may be out of place


class Seen(Enum):
    EMPTY = auto()
    FAINT = auto()  # paler than any mark: a preview, a mark fading in, a speck of the background
    MARK = auto()  # matches a sample
    SHAPE = auto()  # matches none, but is an X or O of the right size
    INK = auto()  # something unknown, inside intact grid lines
    COVERED = auto()  # the grid is hidden or dimmed here


@dataclass(frozen=True, slots=True)
class CellReading:
    seen: Seen
    mark: Mark | None = None


EMPTY = CellReading(Seen.EMPTY, Mark.EMPTY)
COVERED = CellReading(Seen.COVERED)


class Reader:
    def __init__(self, skin: Skin) -> None:
        self.skin = skin
        self._templates = [MarkTemplate(sample) for sample in skin.samples]
        self._borders = [_borders_of(cell, skin.cells) for cell in CELLS]
        lines = [[_line_strength(skin.picture, *border) for border in own] for own in self._borders]
        # A line stronger than the rest had a focus ring or a mark beside it, which will not stay.
        usual = median_low(line for own in lines for line in own)
        self._lines = [[min(line, usual) for line in own] for own in lines]
        # Each cell with the grid round it: all that its reading depends on.
        self.zones = [Rect.around([skin.cells[cell], *(band for band, _ in self._borders[cell])]) for cell in CELLS]
        self._fills = all(sample.look.content is Content.BLANK for sample in skin.samples)
        self._palest = min((_boldness(sample.image) for sample in skin.samples), default=0.0)

    def read(self, board: Image) -> list[CellReading]:
        """Read a picture of the board that has the size and alignment of the skin's."""
        return [self.read_cell(board, cell) for cell in CELLS]

    def read_cell(self, board: Image, cell: Cell) -> CellReading:
        zone = self.zones[cell].slices
        if looks_same(board[zone], self.skin.picture[zone]):
            return EMPTY
        pixels, empty = board[self.skin.cells[cell].slices], self.skin.empty(cell)
        if (mark := self._matching_mark(pixels, empty)) is not None:
            return CellReading(Seen.MARK, mark)
        if not self._grid_shows(board, cell):
            return COVERED
        ink = _new_ink(pixels, empty)
        if self.skin.marks_are_letters and ink.max() >= FAINTEST_INK:
            # Ink that has gone, such as a preview caught in the empty picture, differs from it in the same shape.
            is_plain = edge_strength(pixels[bounds(pixels).inset(RIM).slices]).max() < FAINTEST_INK
            shape = shape_in(pixels) or (None if is_plain else find_shape(ink))
            if shape is not None:
                return self._judge_shape(shape)
        return self._judge_ink(pixels, empty, ink)

    def _matching_mark(self, pixels: Image, empty: Image) -> Mark | None:
        scores = sorted((template.mismatch(pixels, empty), template.mark) for template in self._templates)
        if not scores or scores[0][0] > MATCH:
            return None
        best, mark = scores[0]
        return mark if all(score > 1.5 * best for score, other in scores if other is not mark) else None

    def _grid_shows(self, board: Image, cell: Cell) -> bool:
        inner = self.skin.cells[cell].inset(RIM).slices
        undimmed = np.abs(rim_colour(board[inner]) - rim_colour(self.skin.picture[inner])).max() <= UNDIMMED
        return all(
            _line_strength(board, *border) >= (GRID_FADES if undimmed else GRID_SHOWS) * usual
            for border, usual in zip(self._borders[cell], self._lines[cell], strict=True)
        )

    def _judge_shape(self, shape: Shape) -> CellReading:
        known = [sample.look.shape for sample in self.skin.samples_of(shape.mark) if sample.look.shape]
        if not known:
            return CellReading(Seen.SHAPE, shape.mark)
        if not any(SAME_SIZE[0] <= shape.box.height / other.box.height <= SAME_SIZE[1] for other in known):
            return CellReading(Seen.INK)
        solid = shape.contrast >= SOLID * min(other.contrast for other in known)
        return CellReading(Seen.SHAPE if solid else Seen.FAINT, shape.mark)

    def _judge_ink(self, pixels: Image, empty: Image, ink: Plane) -> CellReading:
        inner = bounds(pixels).inset(RIM).slices
        peak = float(ink[inner].max())
        if peak < FAINTEST_INK or edge_strength(pixels[inner]).max() < FAINTEST_INK:
            # Plain but recoloured: a highlight, unless this app's marks may be plain colours.
            filled = self._fills and np.median(difference(pixels[inner], empty[inner])) >= FILL
            return CellReading(Seen.INK) if filled else EMPTY
        faint = self.skin.knows_both_marks and peak < GHOST * self._palest
        return CellReading(Seen.FAINT if faint else Seen.INK)


def _new_ink(pixels: Image, empty: Image) -> Plane:
    """What has been drawn in a cell, not counting a change of tint or a veil over its picture."""
    seen, usual = pixels.astype(np.float32), empty.astype(np.float32)
    inner = bounds(pixels).inset(RIM).slices
    texture = usual[inner] - usual[inner].mean(axis=(0, 1))
    spread = float((texture**2).mean())
    veil = float(np.clip((texture * seen[inner]).mean() / spread, 0.5, 1.2)) if spread > 36 else 1.0
    plain = ink_on_plain((seen - usual)[1:-1, 1:-1])
    veiled = plain if veil == 1.0 else ink_on_plain((seen - veil * usual)[1:-1, 1:-1])
    return np.pad(min(plain, veiled, key=np.median), 1)


def _boldness(sample: Image) -> float:
    colours = sample[:, :, :3]
    return float(strongest_channel(np.abs(colours - rim_colour(colours))).max())


def _borders_of(cell: Cell, cells: tuple[Rect, ...]) -> list[tuple[Rect, bool]]:
    """The strips between a cell and its neighbours, each with whether it is upright."""
    own, (row, column) = cells[cell], divmod(cell, 3)
    middle = own.inset(0.15)
    borders = []
    for step, upright, place in ((1, True, column), (3, False, row)):
        for first in (cell - step,) * (place > 0) + (cell,) * (place < 2):
            a, b = cells[first], cells[first + step]
            if upright:
                band = Rect.between(min(a.right, b.x) - SLACK, middle.y, b.x + SLACK, middle.bottom)
            else:
                band = Rect.between(middle.x, min(a.bottom, b.y) - SLACK, middle.right, b.y + SLACK)
            borders.append((band, upright))
    return borders


def _line_strength(board: Image, band: Rect, upright: bool) -> float:
    """The contrast across a strip, along most of its length; a strike line crosses only a little."""
    strip = board[band.slices]
    across = 1 if upright else 0
    spread = cv2.reduce(strip, across, cv2.REDUCE_MAX) - cv2.reduce(strip, across, cv2.REDUCE_MIN)
    along = np.sort(cv2.dilate(spread.max(axis=2), np.ones((DASH_GAP, DASH_GAP), np.uint8)), axis=None)
    return float(along[len(along) * 3 // 10])
