"""Make templates of pictures that the user has cut from a screenshot, tightly or to the cell."""

import numpy as np

from screenbot.games.classic import Mark
from screenbot.geometry import Rect
from screenbot.vision.board_templates import Sample
from screenbot.vision.cell_guess import RIM
from screenbot.vision.images import STILL, Image, Plane, blobs, bounds, difference, rim_colour
from screenbot.vision.templates import GRAIN

CELL_SIZED = 0.85  # of the cell, both ways; such a cut may have caught the grid
GRID_REACH = 0.1  # of the cell; a cut by hand that strays further over a line is plain to see


def given_sample(mark: Mark, picture: Image, empty: Image) -> Sample:
    """`picture` is BGRA, and `empty` a free cell. Where the picture is transparent, that is not the mark."""
    alpha = picture[:, :, 3]
    has_outline = alpha.min() < alpha.max()  # screen grabbers leave alpha all zero
    pixels, place = _centered(picture, empty)
    share = np.zeros((*empty.shape[:2], 1))
    share[place.slices] = pixels[:, :, 3:] / 255 if has_outline else 1
    drawn = empty.copy()
    drawn[place.slices] = pixels[:, :, :3]
    drawn = (share * drawn + (1 - share) * empty).round().astype(np.uint8)
    mask = share[:, :, 0] > 0 if has_outline else _mark_in(drawn, empty, place)
    mask = mask if mask.any() else np.ones_like(mask)
    return Sample(mark, np.dstack([np.where(mask[:, :, None], drawn, empty), mask * np.uint8(255)]), is_given=True)


def given_cell(picture: Image, like: Image) -> Image:
    """A free cell of the size of `like`, from the user's picture of one, less any grid lines round it."""
    pixels, place = _centered(picture[:, :, :3], like)
    if _is_cell_sized(place, like):
        pixels, place = pixels[bounds(pixels).inset(GRID_REACH).slices], place.inset(GRID_REACH)
    cell = np.full_like(like, rim_colour(pixels))
    cell[bounds(pixels).moved(*place.corner).slices] = pixels
    return cell


def _centered(picture: Image, cell: Image) -> tuple[Image, Rect]:
    """As much of it as fits, and its place in the cell."""
    whole = bounds(picture).moved((cell.shape[1] - picture.shape[1]) // 2, (len(cell) - len(picture)) // 2)
    place = whole.clipped(bounds(cell))
    return picture[place.relative_to(whole.corner).slices], place


def _is_cell_sized(place: Rect, cell: Image) -> bool:
    return place.width >= CELL_SIZED * cell.shape[1] and place.height >= CELL_SIZED * len(cell)


def _mark_in(drawn: Image, empty: Image, place: Rect) -> Plane:
    """It was cut from some other cell, whose texture differs from this one's by about its own grain."""
    apart = difference(drawn, empty)
    grain = float(empty[bounds(empty).inset(RIM).slices].std(axis=(0, 1)).max())
    mask = apart > max(STILL, min(GRAIN * grain, apart.max() / 2))
    labels, _ = blobs(mask)
    inner = labels[bounds(labels).inset(GRID_REACH).slices]
    return np.isin(labels, inner[inner > 0]) if inner.any() and _is_cell_sized(place, empty) else mask
