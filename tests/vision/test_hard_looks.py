"""Stock buttons, small or written marks, outline previews, faint inner lines and textures."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

from screenbot.calibrate.screenshots import templates_from_screenshots
from screenbot.errors import BadInputError
from screenbot.games.classic import Mark
from screenbot.games.notation import format_board
from screenbot.vision.finder import find_board
from screenbot.vision.stills import read_still
from screenbot.vision.ultimate_reader import reader_for
from tests.seeded.look import ODD_LOOKS, Look
from tests.seeded.painter import font
from tests.seeded.stills import as_array, still_of
from tests.vision.decoys import grid
from tests.vision.test_odd_boards import cross, drawn

EMPTY, MIDGAME, LATER = ".........", "X...O..OX", "XO.XO.OX."
OUTLINED = ODD_LOOKS["outline preview"]


def reading(image, reader=None):
    board = read_still(image, reader).board
    return board and format_board(board)


def calibrated(*shots):
    return reader_for(templates_from_screenshots(shots)[0])


@pytest.mark.parametrize("name", ODD_LOOKS)
def test_an_odd_look_is_read_with_a_profile_and_its_letters_without(name):
    look = ODD_LOOKS[name]
    reader = calibrated(*(still_of(look, board) for board in (EMPTY, "X........", MIDGAME)))
    assert reading(still_of(look, LATER), reader) == LATER
    assert reading(still_of(look, LATER)) == (None if look.marks == "portraits" else LATER)


@pytest.mark.parametrize(
    ("rows", "fourth", "expected"),
    [(3, "", MIDGAME), (4, "Menu", MIDGAME), (4, "", None), (6, "", None)],
    ids=["nine", "with a row of controls", "twelve", "a form"],
)
def test_wide_buttons_are_a_board_if_there_are_nine(rows, fourth, expected):
    picture = grid(3, rows, (190, 32), lambda i: MIDGAME[i].strip(".") if i < 9 else fourth, gap=30)
    assert reading(as_array(picture)) == expected


@pytest.mark.parametrize("board", [EMPTY, MIDGAME])
def test_numbers_in_the_corners_are_no_marks(board):
    def numbered(pen):
        for cell in range(9):
            x, y = 60 + 120 * (cell % 3), 60 + 120 * (cell // 3)
            pen.rectangle((x, y, x + 120, y + 120), None, "black")
            pen.text((x + 4, y + 2), str(cell), "black", font("DejaVuSans", 12))

    assert reading(drawn(board, numbered)) == board


def curled(pen, x, y):
    pen.arc((x - 28, y - 38, x + 28, y + 38), -80, 272, "black", 8)
    pen.arc((x - 2, y - 38, x + 44, y - 4), 60, 230, "black", 5)


def test_an_o_with_a_curl_is_read_beside_an_x():
    assert reading(drawn(MIDGAME, nought=curled)) == MIDGAME


def test_an_o_with_a_curl_keeps_its_name_when_it_opens():
    reader = calibrated(*(drawn(board, nought=curled) for board in (EMPTY, "O........", "O...X..XO")))
    assert reading(drawn(LATER, nought=curled), reader) == LATER


def test_a_face_beside_an_x_is_no_o():
    def face(pen, x, y):
        pen.ellipse((x - 35, y - 35, x + 35, y + 35), None, "black", 4)
        for dx in (-18, 8):
            pen.ellipse((x + dx, y - 14, x + dx + 10, y - 4), "black")

    assert reading(drawn(MIDGAME, nought=face)) is None


@pytest.mark.parametrize("marks", ["strokes", "DejaVuSerif-Bold"])
def test_an_outline_preview_is_no_mark(marks):
    look = replace(OUTLINED, marks=marks)
    hovered, alone = still_of(look, MIDGAME, hover=2), still_of(look, EMPTY, hover=2)
    reader = calibrated(still_of(look, EMPTY), alone, hovered)
    assert (reading(hovered), reading(hovered, reader)) == (MIDGAME, MIDGAME)
    assert (reading(alone), reading(alone, reader)) == (None, EMPTY)


def test_an_o_in_outline_is_a_preview_unless_all_are_so():
    def outline(pen, x, y):
        for radius in (35, 26):
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), None, "red", 2)

    all_outlined, one_outlined = drawn(MIDGAME, nought=outline), drawn("X...O...X")
    one_outlined[310:410, 190:290] = all_outlined[310:410, 190:290]
    assert (reading(all_outlined), reading(one_outlined)) == (MIDGAME, "X...O...X")


def test_an_outline_that_was_learned_is_dropped_beside_solid_marks():
    templates, area = templates_from_screenshots([still_of(OUTLINED, board) for board in (EMPTY, MIDGAME)])
    board = still_of(OUTLINED, MIDGAME, hover=2)[area.slices]
    misled = templates.taught(board, 2, Mark.X)
    assert (len(misled.samples), misled.without_previews(board, [0, 8], Mark.X).samples) == (3, templates.samples)


def faint_ultimate(board, faintness, alley):
    picture, big = Image.new("RGB", (1000, 1000), "white"), 270 + alley
    pen, starts = ImageDraw.Draw(picture), [40 + n // 3 * big + alley // 2 + n % 3 * 90 for n in range(9)]
    for at, colour, width in [(starts[n], (255 - faintness,) * 3, 1) for n in range(9) if n % 3] + [
        (40 + n * big, "black", 4) for n in (1, 2)
    ]:
        pen.line((at, 40, at, 40 + 3 * big), colour, width)
        pen.line((40, at, 40 + 3 * big, at), colour, width)
    for cell, symbol in enumerate(board):
        x, y = starts[cell % 9] + 45, starts[cell // 9] + 45
        if symbol == "X":
            cross(pen, x, y)
        elif symbol == "O":
            pen.ellipse((x - 30, y - 30, x + 30, y + 30), None, "red", 6)
    return as_array(picture)


@pytest.mark.parametrize(("faintness", "alley"), [(3, 0), (4, 30)])
def test_ultimate_with_faint_inner_lines_is_calibrated_as_ultimate(faintness, alley):
    boards = ["", "." * 30 + "O" + "." * 9 + "X", "X" + "." * 29 + "OO" + "." * 8 + "X"]
    empty, early, later = (faint_ultimate(board, faintness, alley) for board in boards)
    assert reading(later, calibrated(empty, early)) == boards[2].ljust(81, ".")


@pytest.mark.parametrize(
    ("background", "kind", "marks"),
    [("wood", "open", "pictures"), ("wood", "hand-drawn", "portraits"), ("stone", "open", "portraits")],
)
def test_picture_marks_on_a_texture_are_calibrated(background, kind, marks):
    look = Look(marks=marks, background=background, grid=kind, paper=(170, 130, 90), seed=3)
    reader = calibrated(*(still_of(look, board) for board in (EMPTY, "X........", MIDGAME)))
    assert reading(np.pad(still_of(look, LATER), ((9, 0), (31, 0), (0, 0))), reader) == LATER


def test_a_picture_mark_in_the_first_screenshot_of_a_textured_board_is_refused():
    look = ODD_LOOKS["pictures on wood"]
    assert len(find_board(still_of(look, "X........")).cells) == 9
    with pytest.raises(BadInputError, match="must show the empty board"):
        calibrated(still_of(look, "X........"), still_of(look, MIDGAME))
