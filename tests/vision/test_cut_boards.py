"""Boards whose last column or row runs out of the window."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from screenbot.vision.board_templates import templates_from_candidate
from screenbot.vision.finder import find_board
from screenbot.vision.reader import Reader
from tests.seeded.painter import font
from tests.seeded.stills import as_array
from tests.vision.test_odd_boards import EMPTY, MIDGAME, reading

PITCH, LATER = 140, "X.O.OX.OX"
CUTS = [(0.67, 1.5), (1.5, 0.67), (0.7, 0.7)]


def buttons(board, shown, *, lit=5, letters=36, count=3):
    """Raised buttons in a window that shows these shares of the last column and row."""
    picture = Image.new("RGB", [round((count - 1 + share) * PITCH) for share in shown], "#d9d9d9")
    pen = ImageDraw.Draw(picture)
    for cell, symbol in enumerate(board):
        left, top = (1 + PITCH * n for n in (cell % count, cell // count))
        right, bottom = left + PITCH - 3, top + PITCH - 3
        pen.rectangle((left, top, right, bottom), "#ececec" if cell == lit else None, "white")
        pen.line((left, bottom, right, bottom, right, top), "#828282")
        pen.text((left + PITCH / 2, top + PITCH / 2), symbol.strip("."), "black", font("DejaVuSans", letters), "mm")
    return as_array(picture)


def reader_from(image):
    return Reader(templates_from_candidate(image, find_board(image)))


@pytest.mark.parametrize("shown", CUTS, ids=str)
@pytest.mark.parametrize("board", [EMPTY, LATER])
@pytest.mark.parametrize("desktop", [0, 200])
def test_a_cut_board_is_read(shown, board, desktop):
    assert reading(np.pad(buttons(board, shown), ((desktop,), (desktop,), (0,)))) == board


@pytest.mark.parametrize("shown", CUTS, ids=str)
@pytest.mark.parametrize("first", [EMPTY, MIDGAME, "..X.O...."])
def test_its_templates_find_and_read_it_later(shown, first):
    assert reading(buttons(LATER, shown, lit=3), reader_from(buttons(first, shown))) == LATER


@pytest.mark.parametrize("shown", CUTS[:2], ids=str)
def test_a_mark_that_is_cut_too_matches_a_whole_one(shown):
    reader = reader_from(buttons("X...O....", shown, letters=130))
    assert reading(buttons(LATER, shown, letters=130), reader) == LATER


@pytest.mark.parametrize("share", [0.3, 0.45, 0.5, 0.55, 0.58, 0.62])
@pytest.mark.parametrize("letters", [12, 36, 130])
def test_a_mark_at_the_cut_is_never_taken_for_a_free_cell(share, letters):
    board, shown = "X...OX...", (share, 1.5)
    assert reading(buttons(board, shown, letters=letters)) in (None, board)
    if find_board(first := buttons("X...O....", shown, letters=letters)):
        assert reading(buttons(board, shown, letters=letters), reader_from(first)) in (None, board)


def test_a_cut_grid_of_four_by_four_is_no_board():
    assert find_board(buttons("." * 16, (0.67, 0.67), count=4)) is None
