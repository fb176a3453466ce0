"""Learn templates from unlabelled screenshots, the first of which shows the empty board."""

from collections.abc import Iterator, Sequence

from screenbot.calibrate.given_board import GivenBoard
from screenbot.errors import BadInputError, StuckError
from screenbot.games.classic import SIDES, Cell, Mark
from screenbot.games.ultimate import BOARD_OF
from screenbot.geometry import Rect
from screenbot.vision.board_templates import BoardTemplates, pictured_area, templates_of_empty_board
from screenbot.vision.candidates import GRAIN, BoardCandidate
from screenbot.vision.cell_guess import Content, guess_cell, loop_in
from screenbot.vision.images import Image, Shot, bounds
from screenbot.vision.locate import locate
from screenbot.vision.reader import Reader, Seen
from screenbot.vision.small_boards import SmallBoards
from screenbot.vision.ultimate_reader import reader_for


def templates_from_screenshots(images: Sequence[Image], given: GivenBoard | None = None) -> tuple[BoardTemplates, Rect]:
    """The templates, and where their board lies in the first picture."""
    given = given or GivenBoard()
    candidate = given.candidate(Shot(images[0], bounds(images[0])))
    if candidate is None:
        raise StuckError(
            "expected the board in the first screenshot, but found no board there. Add --manual to draw a box round it."
        )
    area = pictured_area(images[0], candidate.cells)
    if given.templates:
        return given.templates_of(images[0], candidate), area
    if any(candidate.marks) if given.box else _has_marks(images[0], candidate):
        raise BadInputError("the first screenshot must show the empty board, but its board has marks")
    reader = reader_for(templates_of_empty_board(images[0], candidate.cells))
    places = ((image, locate(reader, image, area)) for image in images[1:])
    boards = [image[place.slices] for image, place in places if place]
    templates = _with_letters(reader, boards)
    if not templates.knows_both_marks:
        templates = _with_pictures(reader, boards)
    if not templates.knows_both_marks:
        raise StuckError(
            f"expected both players' marks in the {len(boards)} later screenshots that show the board, "
            "but found fewer than two kinds. Add one from the middle of a game."
        )
    return templates, area


def _has_marks(image: Image, candidate: BoardCandidate) -> bool:
    """A cell that cannot be read has none if all look alike, or if it may be a rough part of the board's texture."""
    looks = [guess_cell(image[cell.slices]) for cell in candidate.cells]
    unread = [look for look, mark in zip(looks, candidate.marks, strict=True) if mark is None]
    usual = sorted(looks, key=lambda look: look.detail)[len(looks) // 4]
    is_texture = usual.content is Content.CLUTTER and all(look.detail < GRAIN * usual.detail for look in unread)
    return any(candidate.marks) or (0 < len(unread) < len(looks) and not is_texture)


def _drawn_cells(reader: Reader, boards: list[Image]) -> Iterator[tuple[int, Cell]]:
    for index, board in enumerate(boards):
        readings = reader.read(board)
        whole = SmallBoards(board, reader.templates.cells, [reading.mark for reading in readings])
        for cell, reading in enumerate(readings):
            if reading.seen is not Seen.EMPTY and not (reader.templates.is_ultimate and whole.fate(BOARD_OF[cell])):
                yield index, cell


def _with_letters(reader: Reader, boards: list[Image]) -> BoardTemplates:
    """Solid and boldest first, so that a hover preview is already known for one when its turn comes."""
    templates = reader.templates
    shapes = [
        ((not shape.is_outline, shape.contrast * shape.box.height), index, cell)
        for index, cell in _drawn_cells(reader, boards)
        if (shape := guess_cell(boards[index][templates.cells[cell].slices]).shape)
    ]
    for _, index, cell in sorted(shapes, reverse=True):
        reading = reader_for(templates).read_cell(boards[index], cell)
        if reading.seen is Seen.SHAPE and reading.mark:
            templates = templates.taught(boards[index], cell, reading.mark)
    return templates


def _with_pictures(reader: Reader, boards: list[Image]) -> BoardTemplates:
    """The two commonest looks are the marks. Unless one is a letter, the more numerous opened, and is called X.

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
    firsts = [(boards[kind[0][0]], kind[0][1]) for kind in kinds[:2]]
    letters = [_letter_in(board[templates.cells[cell].slices]) for board, cell in firsts]
    is_swapped = letters in ([Mark.O, None], [None, Mark.X], [Mark.O, Mark.X])
    for side, (board, cell) in zip(SIDES, firsts[::-1] if is_swapped else firsts, strict=False):
        templates = templates.taught(board, cell, side)
    return templates


def _letter_in(cell: Image) -> Mark | None:
    shape = guess_cell(cell).shape or loop_in(cell)
    return shape.mark if shape else None
