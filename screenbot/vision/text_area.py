"""Read only the part of a picture that has something on it and has changed. Reading costs by the pixel and the line."""

from collections.abc import Callable
from typing import NamedTuple

from screenbot.geometry import Rect
from screenbot.vision.images import STILL, Image, bounds, box_of, difference, edge_strength
from screenbot.vision.text import Label

FAINTEST_TEXT = 20  # colour levels
RIM = 20  # pixels at the edge of a page, where its scroll bars and border are
LARGE = 700  # pixels; a smaller picture has controls right up to its edge, and is quick to read anyway
MARGIN = 32  # pixels, so that a label keeps its button
SMALLEST = 320  # pixels; the detector enlarges anything narrower, which costs more


class Reading(NamedTuple):
    image: Image
    labels: list[Label]


def read_changes(read: Callable[[Image], list[Label]], image: Image, earlier: Reading | None) -> list[Label]:
    kept, wanted = [], _drawn_area(image)
    if earlier and earlier.image.shape == image.shape:
        changed = box_of(difference(earlier.image, image) > STILL)
        if not changed.area:
            return earlier.labels
        touched = [label.box for label in earlier.labels if label.box.grown(MARGIN, 0).clipped(changed).area]
        changed = Rect.around([changed, *touched])
        kept, wanted = (
            [label for label in earlier.labels if not changed.holds(label.box.center)],
            changed.clipped(wanted),
        )
    if not wanted.area:
        return kept
    part = wanted.grown(*(max(MARGIN, (SMALLEST - side) / 2) for side in wanted[2:])).clipped(bounds(image))
    found = (Label(label.text, label.box.moved(*part.corner)) for label in read(image[part.slices]))
    labels = kept + [label for label in found if wanted.holds(label.box.center)]
    return sorted(labels, key=lambda label: (label.box.y // RIM, label.box.x))


def _drawn_area(image: Image) -> Rect:
    if min(image.shape[:2]) < LARGE:
        return bounds(image)
    inner = Rect(RIM // 4, 0, image.shape[1] - RIM - RIM // 4, image.shape[0] - RIM)
    drawn = box_of(edge_strength(image[inner.slices]) > FAINTEST_TEXT).moved(*inner.corner)
    return drawn.grown(RIM).clipped(bounds(image)) if drawn.area else drawn
