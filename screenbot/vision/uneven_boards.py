"""Whether uneven cells hold a game. Tables and forms are uneven too, so more is asked than of a regular lattice."""

from collections.abc import Sequence
from dataclasses import replace

from screenbot.games.classic import CELLS, Mark
from screenbot.geometry import Rect
from screenbot.vision.candidates import BoardCandidate, inspect
from screenbot.vision.cell_guess import Content, guess_cell
from screenbot.vision.images import Image
from screenbot.vision.lattice import Lattice, Patches
from screenbot.vision.uneven_lattices import are_equal, find_uneven

SAME_CELL = 0.85  # overlap; a regular lattice that is out by less still has each mark well inside its cell


def find_uneven_board(image: Image, patches: Patches, regular: BoardCandidate | None) -> BoardCandidate | None:
    """One that is likelier than the `regular` board, which may be the same board with its cells misjudged."""
    is_sure = regular is not None and regular.doubt is None
    lattices = find_uneven(patches, regular.cells[4] if regular and is_sure else None)
    for lattice in sorted(lattices, key=lambda lattice: (-lattice.fit, -lattice.area.area)):
        if (
            regular
            and is_sure
            and all(a.overlap(b) >= SAME_CELL for a, b in zip(regular.cells, lattice.cells, strict=True))
        ):
            return None
        is_smaller = regular and not regular.area.holds(lattice.area.center) and lattice.area.area < regular.area.area
        if not is_smaller and (candidate := _inspect(image, lattice)):
            return candidate
    return None


def _inspect(image: Image, lattice: Lattice) -> BoardCandidate | None:
    """Every cell has to be plainly free, X or O, and the marks have to account for the unevenness."""
    if any(guess_cell(image[cell.slices]).content not in (Content.BLANK, Content.SHAPE) for cell in lattice.cells):
        return None
    candidate = inspect(image, lattice)
    if candidate is None or candidate.doubt or not _is_even_where_free(lattice.cells, candidate.marks):
        return None
    return replace(candidate, is_uneven=True)


def _is_even_where_free(cells: Sequence[Rect], marks: Sequence[Mark | None]) -> bool:
    widths = [cells[cell].width for cell in CELLS if not any(marks[cell % 3 :: 3])]
    heights = [cells[cell].height for cell in CELLS if not any(marks[cell - cell % 3 :][:3])]
    return any(marks) and are_equal(widths) and are_equal(heights)
