"""Screenshots of boards whose marks have moved or resized their cells, and of uneven grids that are no game."""

import numpy as np
import pytest
from PIL import Image

from screenbot.games.notation import format_board
from screenbot.vision.board_templates import templates_from_candidate
from screenbot.vision.finder import find_board
from screenbot.vision.reader import Reader
from screenbot.vision.stills import read_still
from tests.seeded.layouts import LAYOUTS, draw_cells, dropping, growing, table

BOARDS = ["....X....", "X........", "O...X....", "..X....O.", ".X..O..X.", "XOX......", "X.O.XXO.O", "XOXXOOOXX"]


def drawn(cells, style, texts, size=(620, 560)):
    picture = Image.new("RGB", size, "#f5f5f5")
    draw_cells(picture, [cell.moved(90, 70) for cell in cells], style, [text.strip(".") for text in texts])
    return np.asarray(picture)[:, :, ::-1].copy()


def screenshot(name, board):
    layout, style = LAYOUTS[name]
    cells = layout([mark != "." for mark in board])
    return drawn(cells, style, board), [cell.moved(90, 70) for cell in cells]


def as_text(still):
    return still.board and format_board(still.board).replace("/", "")


@pytest.mark.parametrize("board", BOARDS)
@pytest.mark.parametrize("name", LAYOUTS)
def test_the_marks_and_cells_are_exact(name, board):
    image, cells = screenshot(name, board)
    still = read_still(image)
    assert as_text(still) == board
    assert min(seen.overlap(true) for seen, true in zip(still.cells, cells, strict=True)) > 0.75


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_profile_of_the_empty_board_reads_a_game_in_progress(name):
    empty, _ = screenshot(name, "." * 9)
    reader = Reader(templates_from_candidate(empty, find_board(empty)))
    assert [as_text(read_still(screenshot(name, board)[0], reader)) for board in BOARDS[:6]] == BOARDS[:6]


UNEVEN = table([60, 150, 100], [60] * 3, 0)
NO_GAMES = {
    "an empty table": (UNEVEN, "boxed", "." * 9),
    "an empty form": (table([60, 150, 100], [60] * 3, 8), "buttons", "." * 9),
    "blank buttons out of line": (dropping([1, 0, 0, 0, 1, 0, 0, 0, 0]), "buttons", "." * 9),
    "a table with a cross that does not explain its columns": (UNEVEN, "boxed", "X........"),
    "a table with words": (UNEVEN, "boxed", ["1", "Ann", "X", "2", "Bob", "O", "3", "Cy", "."]),
    "a keypad out of line": (dropping([1, 0, 0, 0, 1, 0, 0, 0, 0]), "buttons", "123456789"),
    "a checklist": (growing([1, 1, 0, 0, 0, 0, 0, 0, 0]), "boxed", "XX.X....."),
}


@pytest.mark.parametrize("name", NO_GAMES)
def test_an_uneven_grid_is_not_read_as_a_game(name):
    assert read_still(drawn(*NO_GAMES[name])).board is None


@pytest.mark.parametrize(("style", "gap"), [("boxed", 0), ("buttons", 4), ("buttons", 12)])
def test_a_fourth_row_makes_it_a_table(style, gap):
    cells = table([70, 130, 70], [70] * 3, gap)
    cells += [cell.moved(0, 70 + gap) for cell in cells[6:]]
    assert read_still(drawn(cells, style, ".X..O.......")).board is None


@pytest.mark.parametrize("style", ["boxed", "open"])
def test_a_column_that_the_window_cuts_off_is_not_taken_for_a_narrow_one(style):
    image = drawn(table([120] * 3, [120] * 3, 0), style, "XO...X...", size=(90 + 240 + 42, 560))
    assert read_still(image).board is None
