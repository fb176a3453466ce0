"""Read a single screenshot, where there is no earlier frame to lean on."""

from dataclasses import dataclass

from screenbot.games.classic import CELLS, Board, Mark, is_balanced
from screenbot.games.notation import format_board
from screenbot.games.ultimate import Fate
from screenbot.geometry import Rect
from screenbot.vision.finder import find_board, find_saved_board
from screenbot.vision.images import Image
from screenbot.vision.locate import locate
from screenbot.vision.reader import Reader, Seen
from screenbot.vision.ultimate_candidates import judged


@dataclass(frozen=True)
class Still:
    cells: tuple[Rect, ...]
    marks: tuple[Mark | None, ...]
    doubt: str | None
    fates: tuple[Fate | None, ...] | None = None
    reader: Reader | None = None  # whose templates gave the reading

    @property
    def board(self) -> Board | None:
        return None if self.doubt else tuple(mark or Mark.EMPTY for mark in self.marks)


def read_still(image: Image, reader: Reader | None = None, usual: Rect | None = None) -> Still:
    """`usual` is where the reader's board was last seen."""
    if reader is None:
        candidate = find_saved_board(image)
        if candidate is None:
            return Still((), (), "no board found")
        return Still(candidate.cells, candidate.marks, candidate.doubt, candidate.fates)
    still = _read_with_templates(image, reader, usual)
    if still.doubt and reader.templates.marks_are_letters and not reader.templates.is_ultimate:
        # Templates cannot fit a board whose marks have moved its cells.
        candidate = find_board(image)
        if candidate and candidate.is_uneven:
            return Still(candidate.cells, candidate.marks, candidate.doubt)
    return still


def _read_with_templates(image: Image, reader: Reader, usual: Rect | None) -> Still:
    place = locate(reader, image, usual)
    if place is None:
        return Still((), (), "the profile's board is not in view: absent, covered, dimmed or resized")
    readings = reader.read(image[place.slices])
    cells = tuple(cell.moved(*place.corner) for cell in reader.templates.cells)
    if reader.templates.is_ultimate:
        candidate = judged(image, cells, [cell.mark for cell in readings])
        return Still(cells, candidate.marks, candidate.doubt, candidate.fates, reader)
    marks = [None if cell.seen is Seen.FAINT else cell.mark for cell in readings]
    faint = [cell for cell in CELLS if readings[cell].seen is Seen.FAINT]
    if len(faint) == 1:
        marks[faint[0]] = Mark.EMPTY  # there is only one pointer, so only one preview
    return Still(cells, tuple(marks), _doubt(marks), reader=reader)


def _doubt(marks: list[Mark | None]) -> str | None:
    if None in marks:
        return "matches no template: cell " + ", ".join(str(cell) for cell in CELLS if marks[cell] is None)
    board = [mark or Mark.EMPTY for mark in marks]
    return None if is_balanced(board) else f"no game reaches {format_board(board)}"
