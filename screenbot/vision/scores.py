"""How well each cell of a screenshot matches X, O and the empty cell, for someone who wants to know why."""

from dataclasses import dataclass

from screenbot.games.classic import Cell, Mark
from screenbot.vision.board_templates import pictured_area, templates_from_marks
from screenbot.vision.images import Image, Shot, bounds
from screenbot.vision.reader import Reader, Seen
from screenbot.vision.stills import Still
from screenbot.vision.ultimate_reader import reader_for

PASS = 0.5  # the score of a cell that is just as unlike a template as is allowed
NAMES = {Mark.X: "X", Mark.O: "O", Mark.EMPTY: "empty"}
_DOUBTS = {
    Seen.INK: "something is drawn here that matches neither mark",
    Seen.COVERED: "its grid lines are hidden or dimmed",
    Seen.FAINT: "too pale for a mark, as is another cell",
}


@dataclass(frozen=True)
class CellScores:
    scores: dict[str, float]  # from 0 to 1, by the names in NAMES
    note: str | None  # why the cell is unsure, or is not read as its scores suggest

    def in_words(self) -> list[str]:
        return [f"{name} {score:.2f}" for name, score in self.scores.items()]

    def __str__(self) -> str:
        return "  ".join([*self.in_words(), *filter(None, [self.note])])


def scores_of(image: Image, still: Still) -> list[CellScores]:
    """With no profile, the templates are the picture's own: a free cell, and one of each mark."""
    if not still.cells:
        return []
    if reader := still.reader:
        (x, y), (left, top) = still.cells[0].corner, reader.templates.cells[0].corner
        place = bounds(reader.templates.picture).moved(x - left, y - top)
    else:
        taken = [cell for cell, mark in enumerate(still.marks) if mark is not Mark.EMPTY]
        reader = reader_for(templates_from_marks(image, still.cells, [m or Mark.EMPTY for m in still.marks], taken))
        place = pictured_area(image, still.cells)
    board = Shot(image, bounds(image)).padded_to(place)
    return [_scores_of_cell(reader, board, cell, mark) for cell, mark in enumerate(still.marks)]


def _scores_of_cell(reader: Reader, board: Image, cell: Cell, mark: Mark | None) -> CellScores:
    scores = {look: 1 / (1 + distance**2) for look, distance in reader.distances(board, cell).items()}
    note = None
    if mark is None:
        note = _DOUBTS.get(reader.read_cell(board, cell).seen, "neither free nor an X or O")
    elif mark and scores[mark] < PASS:
        scores[mark], note = PASS, f"unlike the templates, but has the shape of an {mark.name}"
    elif scores[mark] < PASS:
        note = "taken as empty: what shows is a hover preview or a speck"
    return CellScores({name: round(scores[look], 2) for look, name in NAMES.items()}, note)
