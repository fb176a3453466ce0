"""Find a board of nine separate buttons, which a toolkit may stretch to any shape and set any distance apart."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from screenbot.geometry import Rect
from screenbot.vision.cell_guess import RIM, Content, guess_cell
from screenbot.vision.images import Image, Plane, bounds, looks_same
from screenbot.vision.lattice import MOST_CENTERS, WIDEST_GAP, Edges, Lattice, Patches, weakest_side

SAME_SIZE = 3  # pixels; a layout shares out its odd pixels, and a disabled button may lose its shadow
FARTHEST = 1.5  # gap, in lengths of a tile; the centers of Ultimate's small boards are 2 or more apart
UNEVEN = 0.25  # of the pitch, by which the two gaps of a row or column may differ


def find_tiles(image: Image, patches: Patches) -> Iterator[Lattice]:
    rects = sorted(patches, key=lambda rect: (-rect.area, rect))[:MOST_CENTERS]
    table = np.array(rects).reshape(-1, 4)
    for center in rects:
        is_alike = np.maximum(np.abs(table[:, 2] - center.width), np.abs(table[:, 3] - center.height)) <= SAME_SIZE
        if np.count_nonzero(is_alike) < 9:
            continue
        alike = table[is_alike]
        cells = _nine_round(center, alike, patches[center])
        if cells and not _goes_on(image, cells, table) and (strength := weakest_side(cells, patches[center])):
            yield Lattice(tuple(cells), strength, 1.0)


def with_hidden_centers(patches: Patches) -> Patches:
    """Add the cell midway between two like patches, in case its mark has run into its lines."""
    rects = sorted(patches, key=lambda rect: (-rect.area, rect))[:MOST_CENTERS]
    centers: Patches = {}
    for first, second in combinations(rects, 2):
        dx, dy = (second.x - first.x) // 2, (second.y - first.y) // 2
        if first[2:] == second[2:] and _is_a_step(dx, first.width) and _is_a_step(dy, first.height):
            centers[first.moved(dx, dy)] = patches[first]
    return centers | patches


def _is_a_step(offset: int, size: int) -> bool:
    """To the next row or column, or within the same one."""
    return offset == 0 or size <= abs(offset) <= (1 + WIDEST_GAP) * size


def _nine_round(center: Rect, alike: Plane, both: tuple[Edges, Edges]) -> list[Rect] | None:
    reach = FARTHEST * max(center[2:])
    xs, ys = (alike[:, :2] - center.corner).T
    across = _steps(xs[np.abs(ys) <= SAME_SIZE].tolist(), center.width, reach)
    down = _steps(ys[np.abs(xs) <= SAME_SIZE].tolist(), center.height, reach)
    if not (across and down) or all(edges.run_far_past(center) for edges in both):
        return None
    cells = [cell for dy in down for dx in across if (cell := _tile_at(center.moved(dx, dy), alike))]
    return cells if len(cells) == 9 else None


def _steps(offsets: list[int], size: int, reach: float) -> tuple[int, ...]:
    """To the nearest tile on each side, if they are about equally far."""
    before, after = (
        min((way * offset for offset in offsets if size <= way * offset <= size + reach), default=0) for way in (-1, 1)
    )
    return (-before, 0, after) if before and abs(before - after) <= UNEVEN * before else ()


def _tile_at(place: Rect, alike: Plane) -> Rect | None:
    near = alike[(np.abs(alike[:, 0] - place.x) <= SAME_SIZE) & (np.abs(alike[:, 1] - place.y) <= SAME_SIZE)]
    return max(map(Rect._make, near.tolist()), key=place.overlap, default=None)


def _shown_at(place: Rect, table: Plane, frame: Rect) -> Rect | None:
    """The tile at `place`, whole or cut off by the window."""
    size = np.minimum(table[:, 2:], frame[2:] - table[:, :2])
    wanted = np.minimum(place[2:], np.subtract(frame[2:], place.corner))
    return _tile_at(place, table[np.abs(size - wanted).max(axis=1) <= SAME_SIZE])


def _goes_on(image: Image, cells: list[Rect], table: Plane) -> bool:
    """Whether a fourth row or column follows. One whose tiles all have labels is the game's controls."""
    further: list[Rect] = []
    for first, last in ((cells[:3], cells[6:]), (cells[::3], cells[2::3])):
        dx, dy = (last[0].x - first[0].x) // 2, (last[0].y - first[0].y) // 2
        for side, way in ((first, -1), (last, 1)):
            places = (cell.moved(way * dx, way * dy) for cell in side)
            more = [tile for place in places if (tile := _shown_at(place, table, bounds(image)))]
            further += more if len(more) == len(side) else []
    pictures = [image[tile.slices] for tile in further]
    if any(looks_same(inner[1:, 1:], inner[:-1, :-1]) for inner in (p[bounds(p).inset(RIM).slices] for p in pictures)):
        return True  # plainly blank, which is far quicker to tell
    return any(guess_cell(picture).content in (Content.BLANK, Content.SHAPE) for picture in pictures)
