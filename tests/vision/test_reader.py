"""Reading a board whose templates are known."""

from dataclasses import replace

import pytest
from PIL import Image as Pillow
from PIL import ImageDraw

from screenbot.calibrate.screenshots import templates_from_screenshots
from screenbot.games.classic import Mark
from screenbot.games.notation import format_board
from screenbot.geometry import Rect
from screenbot.vision.board_templates import BoardTemplates
from screenbot.vision.reader import COVERED, Reader
from tests.seeded.look import Look
from tests.seeded.painter import font
from tests.seeded.stills import as_array, still_of

BOARDS = [".........", "X...O....", "O...X....", "XO..XO..."]
HAIRLINES = Look(cell=(200, 200), size=0.1, weight=0.01)


def calibrated(look):
    templates, area = templates_from_screenshots([still_of(look, board) for board in BOARDS])
    return Reader(templates), area.slices


@pytest.mark.parametrize("look", [Look(), HAIRLINES], ids=["bold", "too fine for the probes"])
def test_what_is_remembered_of_one_frame_does_not_colour_the_next(look):
    reader, area = calibrated(look)
    read = [format_board([cell.mark for cell in reader.read(still_of(look, board)[area])]) for board in BOARDS * 2]
    assert read == BOARDS * 2


def test_cells_remembered_as_empty_are_not_empty_once_the_grid_has_gone():
    look = Look()
    reader, area = calibrated(look)
    reader.read(still_of(look, BOARDS[0])[area])
    assert reader.read(still_of(replace(look, line=look.paper), BOARDS[0])[area]) == [COVERED] * 9


def test_small_letters_on_recoloured_cells_are_told_apart_though_the_columns_shift():
    def board(marks, shift=0):
        picture = Pillow.new("RGB", (360, 360), "gray")
        pen = ImageDraw.Draw(picture)
        for cell, mark in enumerate(marks):
            x, y = 120 * (cell % 3), 120 * (cell // 3)
            pen.rectangle((x + 2, y + 2, x + 117, y + 117), "#d9d9d9" if mark == "." else "white")
            pen.text((x + 60 + shift, y + 60), mark.strip("."), "#a3a3a3", font("DejaVuSans", 14), "mm")
        return as_array(picture)

    cells = tuple(Rect(120 * (cell % 3) + 2, 120 * (cell // 3) + 2, 116, 116) for cell in range(9))
    templates = BoardTemplates(board("." * 9), cells).taught(board("X........"), 0, Mark.X)
    for known in (templates, templates.taught(board("X...O...."), 4, Mark.O)):
        read = Reader(known).read(board("XXOOO.X..", shift=4))
        assert "".join(cell.mark.symbol for cell in read) == "XXOOO.X.."
