"""Learn a skin from unlabelled screenshots, the first of which shows the empty board."""

from collections.abc import Iterator, Sequence

from screenbot.errors import BadInputError, StuckError
from screenbot.games.classic import SIDES, Cell, Mark
from screenbot.games.ultimate import BOARD_OF
from screenbot.geometry import Rect
from screenbot.vision.finder import find_board
from screenbot.vision.glance import glance
from screenbot.vision.images import Image
from screenbot.vision.locate import locate
from screenbot.vision.reader import Reader, Seen
from screenbot.vision.skin import Skin, pictured_area, skin_of_empty_board
from screenbot.vision.small_boards import SmallBoards
from screenbot.vision.ultimate_reader import reader_for


def skin_from_screenshots(images: Sequence[Image]) -> tuple[Skin, Rect]:
    """The skin, and where its board lies in the first picture."""
    sighting = find_board(images[0])
    if sighting is None:
        raise StuckError("expected the empty board in the first screenshot, but found no board there")
    if any(sighting.marks) or 0 < sighting.marks.count(None) < len(sighting.cells):
        raise BadInputError("the first screenshot must show the empty board, but its board has marks")
    reader = reader_for(skin_of_empty_board(images[0], sighting.cells))
    boards = [image[place.slices] for image in images[1:] if (place := locate(reader, image))]
    skin = _with_letters(reader, boards)
    if not skin.knows_both_marks:
        skin = _with_pictures(reader, boards)
    if not skin.knows_both_marks:
        raise StuckError(
            f"expected both players' marks in the {len(boards)} later screenshots that show the board, "
            "but found fewer than two kinds. Add one from the middle of a game."
        )
    return skin, pictured_area(images[0], sighting.cells)


def _drawn_cells(reader: Reader, boards: list[Image]) -> Iterator[tuple[int, Cell]]:
    for index, board in enumerate(boards):
        readings = reader.read(board)
        whole = SmallBoards(board, reader.skin.cells, [reading.mark for reading in readings])
        for cell, reading in enumerate(readings):
            if reading.seen is not Seen.EMPTY and not (reader.skin.is_ultimate and whole.fate(BOARD_OF[cell])):
                yield index, cell


def _with_letters(reader: Reader, boards: list[Image]) -> Skin:
    """Boldest first, so that a hover preview is already known for one when its turn comes."""
    skin = reader.skin
    shapes = [
        (shape.contrast * shape.box.height, index, cell)
        for index, cell in _drawn_cells(reader, boards)
        if (shape := glance(boards[index][skin.cells[cell].slices]).shape)
    ]
    for _, index, cell in sorted(shapes, reverse=True):
        reading = reader_for(skin).read_cell(boards[index], cell)
        if reading.seen is Seen.SHAPE and reading.mark:
            skin = skin.taught(boards[index], cell, reading.mark)
    return skin


def _with_pictures(reader: Reader, boards: list[Image]) -> Skin:
    """The two commonest looks are the marks. The more numerous opened, and is called X.

    Level counts leave a guess: a computer that replies takes the center if it can, so that one is O.
    """
    skin = reader.skin
    drawn = list(_drawn_cells(reader, boards))
    kinds: list[list[tuple[int, Cell]]] = []
    while drawn:
        index, cell = drawn[0]
        trial = reader_for(skin.taught(boards[index], cell, Mark.X))
        alike = [drawn[0], *(d for d in drawn[1:] if trial.read_cell(boards[d[0]], d[1]).seen is Seen.MARK)]
        kinds.append(alike)
        drawn = [other for other in drawn if other not in alike]
    kinds.sort(key=lambda kind: (-len(kind), any(cell == len(skin.cells) // 2 for _, cell in kind)))
    for side, kind in zip(SIDES, kinds, strict=False):
        skin = skin.taught(boards[kind[0][0]], kind[0][1], side)
    return skin
