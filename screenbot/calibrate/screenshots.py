"""Learn templates from unlabelled screenshots, the first of which shows the empty board."""

from collections.abc import Iterator, Sequence

from screenbot.errors import BadInputError, StuckError
from screenbot.games.classic import SIDES, Cell, Mark
from screenbot.games.ultimate import BOARD_OF
from screenbot.geometry import Rect
from screenbot.vision.board_templates import BoardTemplates, pictured_area, templates_of_empty_board
from screenbot.vision.cell_guess import guess_cell
from screenbot.vision.finder import find_board
from screenbot.vision.images import Image
from screenbot.vision.locate import locate
from screenbot.vision.reader import Reader, Seen
from screenbot.vision.small_boards import SmallBoards
from screenbot.vision.ultimate_reader import reader_for


def templates_from_screenshots(images: Sequence[Image]) -> tuple[BoardTemplates, Rect]:
    """The templates, and where their board lies in the first picture."""
    candidate = find_board(images[0])
    if candidate is None:
        raise StuckError("expected the empty board in the first screenshot, but found no board there")
    if any(candidate.marks) or 0 < candidate.marks.count(None) < len(candidate.cells):
        raise BadInputError("the first screenshot must show the empty board, but its board has marks")
    reader = reader_for(templates_of_empty_board(images[0], candidate.cells))
    boards = [image[place.slices] for image in images[1:] if (place := locate(reader, image))]
    templates = _with_letters(reader, boards)
    if not templates.knows_both_marks:
        templates = _with_pictures(reader, boards)
    if not templates.knows_both_marks:
        raise StuckError(
            f"expected both players' marks in the {len(boards)} later screenshots that show the board, "
            "but found fewer than two kinds. Add one from the middle of a game."
        )
    return templates, pictured_area(images[0], candidate.cells)


def _drawn_cells(reader: Reader, boards: list[Image]) -> Iterator[tuple[int, Cell]]:
    for index, board in enumerate(boards):
        readings = reader.read(board)
        whole = SmallBoards(board, reader.templates.cells, [reading.mark for reading in readings])
        for cell, reading in enumerate(readings):
            if reading.seen is not Seen.EMPTY and not (reader.templates.is_ultimate and whole.fate(BOARD_OF[cell])):
                yield index, cell


def _with_letters(reader: Reader, boards: list[Image]) -> BoardTemplates:
    """Boldest first, so that a hover preview is already known for one when its turn comes."""
    templates = reader.templates
    shapes = [
        (shape.contrast * shape.box.height, index, cell)
        for index, cell in _drawn_cells(reader, boards)
        if (shape := guess_cell(boards[index][templates.cells[cell].slices]).shape)
    ]
    for _, index, cell in sorted(shapes, reverse=True):
        reading = reader_for(templates).read_cell(boards[index], cell)
        if reading.seen is Seen.SHAPE and reading.mark:
            templates = templates.taught(boards[index], cell, reading.mark)
    return templates


def _with_pictures(reader: Reader, boards: list[Image]) -> BoardTemplates:
    """The two commonest looks are the marks. The more numerous opened, and is called X.

    Level counts leave a guess: a computer that replies takes the center if it can, so that one is O.
    """
    templates = reader.templates
    drawn = list(_drawn_cells(reader, boards))
    kinds: list[list[tuple[int, Cell]]] = []
    while drawn:
        index, cell = drawn[0]
        trial = reader_for(templates.taught(boards[index], cell, Mark.X))
        alike = [drawn[0], *(d for d in drawn[1:] if trial.read_cell(boards[d[0]], d[1]).seen is Seen.MARK)]
        kinds.append(alike)
        drawn = [other for other in drawn if other not in alike]
    kinds.sort(key=lambda kind: (-len(kind), any(cell == len(templates.cells) // 2 for _, cell in kind)))
    for side, kind in zip(SIDES, kinds, strict=False):
        templates = templates.taught(boards[kind[0][0]], kind[0][1], side)
    return templates
