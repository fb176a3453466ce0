"""Kinds of board that real games have shown."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from screenbot.calibrate.screenshots import templates_from_screenshots
from screenbot.games.classic import Mark
from screenbot.games.notation import format_board
from screenbot.geometry import Point
from screenbot.vision.board_templates import templates_from_candidate
from screenbot.vision.cell_guess import Content, guess_cell
from screenbot.vision.finder import find_board
from screenbot.vision.ocr import _overlooked_words, read_labels
from screenbot.vision.reader import Reader, Seen
from screenbot.vision.stills import read_still
from tests.seeded.look import Look
from tests.seeded.painter import font
from tests.seeded.stills import as_array, still_of
from tests.vision.decoys import DECOYS

EMPTY, MIDGAME = ".........", "X...O..OX"
STEP, LEFT = 120, 60


def cross(pen, x, y):
    pen.line((x - 35, y - 35, x + 35, y + 35), "black", 8)
    pen.line((x - 35, y + 35, x + 35, y - 35), "black", 8)


def ring(pen, x, y):
    pen.ellipse((x - 35, y - 35, x + 35, y + 35), None, "red", 8)


def lines(pen, width=6, colour="black", dash=3 * STEP):
    for at in (LEFT + STEP, LEFT + 2 * STEP):
        for start in range(LEFT, LEFT + 3 * STEP, dash + 5):
            pen.rectangle((at - width // 2, start, at + width // 2 - 1, start + dash - 1), colour)
            pen.rectangle((start, at - width // 2, start + dash - 1, at + width // 2 - 1), colour)


def drawn(board, grid=lines, nought=ring, free=lambda *_: None):
    picture = Image.new("RGB", (480, 480), "white")
    pen = ImageDraw.Draw(picture)
    grid(pen)
    for cell, symbol in enumerate(board):
        {"X": cross, "O": nought, ".": free}[symbol](pen, *(LEFT + STEP * n + 60 for n in (cell % 3, cell // 3)))
    return as_array(picture)


def reading(image, reader=None):
    board = read_still(image, reader).board
    return board and format_board(board)


def graph_paper(pen):
    for at in range(0, 480, 22):
        pen.line((at, 0, at, 480), "#aaddff", 2)
        pen.line((0, at, 480, at), "#aaddff", 2)
    lines(pen)


@pytest.mark.parametrize("board", [EMPTY, MIDGAME])
@pytest.mark.parametrize("grid", [graph_paper, lambda pen: lines(pen, 2, "skyblue", dash=6)], ids=["paper", "dashes"])
def test_a_grid_on_graph_paper_or_in_dashes(grid, board):
    assert reading(drawn(board, grid)) == board


@pytest.mark.parametrize("board", [EMPTY, MIDGAME])
def test_a_faint_grid_on_rough_stone(board):
    def stone(pen):
        pen.rectangle((0, 0, 480, 480), "#909090")
        lines(pen, 2, "#505050")

    image = drawn(board, stone)
    image[...] = np.clip(image + np.random.default_rng(0).integers(-20, 20, (480, 480, 1)), 0, 255)
    assert reading(image) == board


def test_a_disc_that_plays_against_an_x_is_an_o():
    def disc(pen, x, y):
        pen.ellipse((x - 56, y - 56, x + 56, y + 56), "blue")

    assert reading(drawn("X.O......", nought=disc)) == "X.O......"


def test_a_picture_in_every_other_cell_means_free():
    def box(pen, x, y):
        pen.polygon((x - 25, y + 20, x + 25, y + 20, x, y - 25), None, "gray", 4)

    assert reading(drawn(MIDGAME, free=box)) == MIDGAME


def test_a_grid_that_thickens_after_the_first_move_is_still_found():
    def bold(pen):
        lines(pen, 4, "#777777")

    shots = [drawn(EMPTY, lambda pen: lines(pen, 2, "#c4c4c4")), drawn("X...O....", bold)]
    assert reading(drawn(MIDGAME, bold), Reader(templates_from_screenshots(shots)[0])) == MIDGAME


def test_a_grid_that_fades_after_the_first_move_is_still_found():
    def pale(pen):
        lines(pen, colour="#808080")

    reader = Reader(templates_from_screenshots([drawn(EMPTY), drawn("X...O....", pale)])[0])
    assert reading(drawn(MIDGAME, pale), reader) == MIDGAME


def test_a_focus_ring_that_moves_on_does_not_cover_the_board():
    def pale(pen):
        lines(pen, 2, "#cccccc")

    focused, later = drawn("X........", pale), drawn("X...O....", pale)
    cv2.rectangle(focused, (LEFT, LEFT), (LEFT + STEP - 1, LEFT + STEP - 1), (200, 60, 0), 1)
    candidate = find_board(focused)
    cells = Reader(templates_from_candidate(focused, candidate)).read(later[candidate.area.slices])
    assert [cell.seen for cell in cells].count(Seen.COVERED) == 0
    assert cells[4].mark is Mark.O


def test_picture_marks_are_grouped_though_each_sits_differently_in_its_cell():
    image = still_of(Look(grid="hand-drawn", marks="pictures", seed=4, size=0.4), "XO..X...O")
    assert templates_from_candidate(image, find_board(image)).knows_both_marks


@pytest.mark.parametrize("name", DECOYS)
def test_a_decoy_is_never_a_candidate_for_a_probe_click(name):
    image = as_array(DECOYS[name]())
    candidate = find_board(image)
    assert candidate is None or templates_from_candidate(image, candidate) is None


def test_ok_is_read_inside_a_focus_ring():
    picture = Image.new("RGB", (900, 700), "white")
    pen = ImageDraw.Draw(picture)
    pen.text((260, 60), "It is a draw!", "black", font("DejaVuSans", 14))
    pen.rounded_rectangle((596, 106, 661, 149), 22, "white", "#0b57d0", 2)
    pen.rounded_rectangle((600, 110, 657, 145), 18, "#0b57d0")
    pen.text((629, 128), "OK", "white", font("DejaVuSans", 13), "mm")
    image = as_array(picture)
    assert [label.text for label in read_labels(image)] == ["It is a draw!", "OK"]
    assert [box.holds(Point(629, 128)) for box in _overlooked_words(image, []) if box.y > 100] == [True]


@pytest.mark.parametrize("radius", [28, 36, 45])
def test_the_rim_of_a_round_tile_does_not_make_its_sign_clutter(radius):
    picture, middle = Image.new("RGB", (2 * radius, 2 * radius), "#200"), (radius, radius)
    pen = ImageDraw.Draw(picture)
    pen.ellipse((0, 0, 2 * radius - 1, 2 * radius - 1), "black", "gray", 2)
    pen.text(middle, "?", "orange", font("DejaVuSans", radius), "mm")
    assert guess_cell(as_array(picture)).content is Content.FIGURE
