"""The cells in a box that the user has drawn round the board. The box is the board, whatever it looks like."""

from collections.abc import Iterator

import numpy as np

from screenbot.games.classic import CELLS, CENTER, Mark, is_balanced
from screenbot.games.ultimate import CELLS_OF
from screenbot.geometry import Rect
from screenbot.vision.board_templates import BoardTemplates, templates_from_candidate, templates_from_marks
from screenbot.vision.candidates import BoardCandidate, name_cells
from screenbot.vision.finder import find_saved_board
from screenbot.vision.images import Image, Plane, Shot, bounds, edge_strength
from screenbot.vision.inner_grids import divided
from screenbot.vision.lattice import Lattice, enclosed_patches, find_lattices
from screenbot.vision.tiles import find_tiles
from screenbot.vision.ultimate_candidates import inspect_ultimate

LOOSENESS = 0.12  # by this share of its size, a box may miss the board
SURROUNDINGS = 0.35  # of its size, searched with it: a grid is known partly by having no fourth row
LINE_ROOM = 0.06  # of a cell, left for the grid when a box is cut evenly
SMALLEST_CELL = 14  # pixels; less that room, it is the least that a profile takes
STEPS = (0.85, 1.4)  # of a third of the box: from buttons that overlap, to gaps twice as large as they are
REPEATS = 0.7  # of an even cut's misfit; the true step has 0 for like buttons, and 0.5 where the last is wider
CLASSIC, ULTIMATE = 3, 9  # cells across


def cells_in(scene: Shot, box: Rect, across: int | None = None) -> tuple[Rect, ...]:
    """On the screen. They follow the lines of a grid that fills the box; with none, the box is cut in nine."""
    part, ninths = scene.part(box.inset(-SURROUNDINGS)), cut_evenly(box.clipped(scene.area), CLASSIC)
    for grid in _grids_in(part.image, [cell.relative_to(part.area.corner) for cell in ninths]):
        cells = tuple(map(part.on_screen, grid))
        middles = cells if len(cells) == len(CELLS) else [cells[own[CENTER]] for own in CELLS_OF]
        is_the_box = all(
            ninth.inset(-2 * LOOSENESS).holds(cell.center) for ninth, cell in zip(ninths, middles, strict=True)
        )
        if is_the_box and across in (None, CLASSIC if middles is cells else ULTIMATE):
            return cells
    shown = scene.part(box)
    return cut_evenly(shown.area, ULTIMATE) if across == ULTIMATE else _cut_as_it_repeats(shown)


def _cut_as_it_repeats(box: Shot) -> tuple[Rect, ...]:
    """Buttons that stand apart or overlap are not a third of their box each, but the picture repeats with them."""
    edges = edge_strength(box.image)
    (step_x, width), (step_y, height) = _step_and_size(edges.T), _step_and_size(edges)
    first = Rect(*box.area.corner, width, height)
    return tuple(first.moved(round(cell % 3 * step_x), round(cell // 3 * step_y)).inset(LINE_ROOM) for cell in CELLS)


def _step_and_size(edges: Plane) -> tuple[float, int]:
    """Of the rows. Marks are left out by going by most of a row of pixels."""
    profile, third = np.median(edges, axis=1), len(edges) / CLASSIC
    steps = range(round(STEPS[0] * third), min(round(STEPS[1] * third), (len(edges) - SMALLEST_CELL) // 2) + 1)
    misfit = {step: float(np.abs(profile[step:] - profile[:-step]).mean()) for step in (round(third), *steps)}
    best = min(misfit, key=misfit.__getitem__)
    if misfit[best] >= REPEATS * misfit[round(third)] or best < SMALLEST_CELL:
        return third, int(third)
    return best, min(best, len(edges) - 2 * best)


def cut_evenly(box: Rect, across: int) -> tuple[Rect, ...]:
    first = Rect(box.x, box.y, box.width // across, box.height // across)
    steps = (
        (column * box.width // across, row * box.height // across) for row in range(across) for column in range(across)
    )
    return tuple(first.moved(*step).inset(LINE_ROOM) for step in steps)


def is_large_enough(box: Rect, across: int = CLASSIC) -> bool:
    return min(box.width, box.height) >= SMALLEST_CELL * across


def read_cells(image: Image, cells: tuple[Rect, ...]) -> BoardCandidate:
    """With no doubt that they are a board."""
    if len(cells) == len(CELLS):
        return BoardCandidate(cells, tuple(name_cells(image, Lattice(cells, 0, 0))[0]), None)
    return inspect_ultimate(image, Lattice(cells, 0, 0)) or BoardCandidate(cells, (None,) * len(cells), None)


def templates_of(image: Image, candidate: BoardCandidate) -> BoardTemplates:
    """Where its cells make no game, what is not an X or an O is how this app draws a free cell."""
    letters = [mark or Mark.EMPTY for mark in candidate.legible_marks()]
    letters = letters if is_balanced(letters) else [Mark.EMPTY] * len(letters)
    taken = [cell for cell, mark in enumerate(letters) if mark]
    return templates_from_candidate(image, candidate) or templates_from_marks(image, candidate.cells, letters, taken)


def _grids_in(image: Image, ninths: list[Rect]) -> Iterator[tuple[Rect, ...]]:
    """A board that reads as a game first; then any grid, whatever is in its cells."""
    if board := find_saved_board(image):
        yield board.cells
    patches = enclosed_patches(image)
    lattices = [*find_lattices(patches, bounds(image)), *find_tiles(image, patches)]
    yield from (lattice.cells for lattice in sorted(lattices, key=lambda each: -each.fit))
    if finer := divided(image, ninths):
        yield finer.cells
