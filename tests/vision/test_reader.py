"""Reading a board whose templates are known."""

from dataclasses import replace

import pytest

from screenbot.calibrate.screenshots import templates_from_screenshots
from screenbot.games.notation import format_board
from screenbot.vision.reader import COVERED, Reader
from tests.seeded.look import Look
from tests.seeded.stills import still_of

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
