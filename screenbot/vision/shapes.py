"""Tell an X from an O by shape alone, in any colour, font, weight or size."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from screenbot.games.classic import Mark
from screenbot.geometry import Rect
from screenbot.vision.images import Plane, blobs, bounds, box_of, resized

SMALLEST_MARK = 6  # pixels; the smallest real glyphs are 8 by 10
ASPECT = (0.45, 1.7)  # width over height, from a condensed O to a wide serif X
LEVELS = (0.5, 0.25, 0.75, 0.12)  # shares of the peak: plain, shaded, glowing and two-tone marks
FATTEST = 0.78  # of its box that an X fills; a patch of squared paper, its holes closed, fills more
SIZE = 64  # the mark is stretched to this square, in which radius 1 touches the sides
RAYS = 72
RADII = np.linspace(0, 1.4, 36)

_ANGLES = np.linspace(0, 2 * np.pi, RAYS, endpoint=False)
_RAY_X = ((np.outer(np.cos(_ANGLES), RADII) + 1) * (SIZE - 1) / 2).astype(np.float32)
_RAY_Y = ((np.outer(np.sin(_ANGLES), RADII) + 1) * (SIZE - 1) / 2).astype(np.float32)


@dataclass(frozen=True)
class Shape:
    mark: Mark
    box: Rect
    contrast: float  # of the strokes against their background, in colour levels


def find_shape(ink: Plane) -> Shape | None:
    """The X or O in a plane that says how far each pixel is from the background, if it holds one."""
    peak = float(ink.max())
    for level in LEVELS:
        mask = ink > peak * level
        for box in _likely_boxes(mask):
            mark = _classify(ink[box.slices], peak * level)
            if mark is not None:
                return Shape(mark, box, float(np.percentile(ink[box.slices][mask[box.slices]], 75)))
    return None


def _likely_boxes(mask: Plane) -> Iterator[Rect]:
    """All the ink; then the ink clear of the edges, which drops bits of grid and focus rings."""
    frame = bounds(mask)
    _, pieces = blobs(mask)
    inside = [piece for piece in pieces if frame.grown(-1).covers(piece)]
    boxes = [box_of(mask)]
    if inside:
        boxes.append(Rect.around(inside))
        largest = max(inside, key=lambda piece: piece.area)
        # One piece alone counts only if it dwarfs the rest: a word with an O in it is no mark.
        if sum(piece.area for piece in inside) < 1.2 * largest.area:
            boxes.append(largest)
    for box in dict.fromkeys(boxes):
        if min(box.width, box.height) >= SMALLEST_MARK and ASPECT[0] <= box.width / box.height <= ASPECT[1]:
            yield box


def _classify(ink: Plane, threshold: float) -> Mark | None:
    if max(ink.shape) < SIZE:
        square = resized(ink.astype(np.float32), SIZE, SIZE) > threshold
    else:
        square = resized((ink > threshold).astype(np.float32), SIZE, SIZE) > 0.1
    stout = cv2.dilate(square.astype(np.uint8), np.ones((3, 3), np.uint8))
    if _is_ring(_rays(stout)):
        return Mark.O
    solid = _filled(square)
    if _is_cross(_rays(stout)) or (solid.mean() < FATTEST and _is_cross(_rays(solid))):
        return Mark.X
    return None


def _rays(square: Plane) -> Plane:
    """Ink by direction (rows) and distance from the center (columns)."""
    return cv2.remap(square, _RAY_X, _RAY_Y, cv2.INTER_NEAREST) > 0


def _filled(square: Plane) -> Plane:
    """With its holes closed, so that an X drawn in outline is solid."""
    solid = square.astype(np.uint8)
    outlines, _ = cv2.findContours(solid, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return cv2.drawContours(solid, outlines, -1, (1,), cv2.FILLED)


def _is_ring(rays: Plane) -> bool:
    """Closed, round and hollow. The limits pass every corpus O and fail C, D, Q, 6, 8, 9 and faces."""
    hit = rays.any(axis=1)
    if hit.sum() < RAYS - 2:
        return False
    inner = RADII[rays.argmax(axis=1)][hit]
    outer = RADII[::-1][rays[:, ::-1].argmax(axis=1)][hit]
    smooth = np.abs(inner - np.roll(inner, 1)).max() < 0.22
    hollow = inner.min() >= 0.18 and inner.min() >= 0.33 * inner.max()
    return bool(smooth and hollow and outer.min() >= 0.76 and outer.max() <= 1.3)


def _is_cross(rays: Plane) -> bool:
    """Four separate arms, one to each corner. The limits pass every corpus X and fail +, *, K, Y and 4."""
    if not rays[:, RADII < 0.25].any():
        return False
    quarter = RAYS // 4
    arms = rays[:, (RADII > 0.3) & (RADII < 1.0)].reshape(4, quarter, -1)
    if not arms[:, 3:-2].any(axis=1).all():
        return False
    for radius in (0.6, 0.72, 0.84):
        circle = rays[:, np.abs(RADII - radius) < 0.045].any(axis=1)
        arcs = np.count_nonzero(circle & ~np.roll(circle, 1))
        notches = np.roll(~circle, 4).reshape(4, quarter)[:, :9].any(axis=1)
        if arcs == 4 and notches.all():
            return True
    return False
