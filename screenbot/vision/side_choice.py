"""Find an X and an O on offer side by side. Text reading misses lone letters, and they may be drawings."""

from collections.abc import Iterator

import cv2
import numpy as np

from screenbot.games.classic import Mark
from screenbot.geometry import Rect
from screenbot.vision.cell_guess import ink_on_plain
from screenbot.vision.images import Image, blobs, bounds, edge_strength
from screenbot.vision.shapes import ASPECT, SMALLEST_MARK, find_shape

EDGE_LEVELS = (30, 90)  # colour levels: a pale glyph, and a bold one on a patterned page
LARGEST = 320  # pixels
MOST_PIECES = 400  # bounds the work on a page full of text; the largest are tried
LIKE_SIZE = 1.5  # the most by which one of a pair is taller than the other
REACH = (12, 480)  # between the two: this many times their height, or this many pixels if that is more


def crosses_beside_noughts(image: Image) -> list[Rect]:
    """Each X that stands in a row or column with an O of its own size, the largest first."""
    glyphs = dict(_glyphs(image))
    noughts = [box for box, mark in glyphs.items() if mark is Mark.O]
    crosses = [box for box, mark in glyphs.items() if mark is Mark.X and any(_paired(box, o) for o in noughts)]
    return sorted(crosses, key=lambda box: -box.area)


def _glyphs(image: Image) -> Iterator[tuple[Rect, Mark]]:
    edges = edge_strength(image)
    pieces = {
        piece
        for level in EDGE_LEVELS
        for piece in blobs(cv2.threshold(edges, level, 1, cv2.THRESH_BINARY)[1].astype(np.uint8))[1]
        if SMALLEST_MARK + 2 <= piece.height <= LARGEST and ASPECT[0] <= piece.width / piece.height <= ASPECT[1]
    }
    for piece in sorted(pieces, key=lambda piece: (-piece.area, piece))[:MOST_PIECES]:
        around = piece.grown(1).clipped(bounds(image))
        shape = find_shape(ink_on_plain(image[around.slices]))
        if shape and shape.box.height > 0.6 * piece.height:
            yield shape.box.moved(*around.corner), shape.mark


def _paired(cross: Rect, nought: Rect) -> bool:
    across, down = abs(cross.center.x - nought.center.x), abs(cross.center.y - nought.center.y)
    in_line = min(across, down) <= 0.4 * cross.height < max(across, down)
    alike = 1 / LIKE_SIZE <= cross.height / nought.height <= LIKE_SIZE
    return in_line and alike and max(across, down) <= max(REACH[0] * cross.height, REACH[1])
