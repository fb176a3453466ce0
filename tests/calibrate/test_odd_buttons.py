"""Stock buttons that overlap, stand apart, show a dash while they are free, and stay lit after the pointer has gone."""

import pytest
from PIL import Image, ImageDraw

import screenbot
from screenbot.calibrate.given_board import GivenBoard
from screenbot.games.notation import as_rows, format_board, parse_board
from screenbot.geometry import Rect
from screenbot.vision.finder import find_saved_board
from screenbot.vision.images import Shot, bounds, encode_png
from screenbot.vision.stills import read_still
from tests.seeded.painter import font
from tests.seeded.stills import as_array
from tests.support.screen import run_screenbot

BOX = Rect(99, 99, 164, 135)


def picture(board, lit=(), nudged=()):
    image = Image.new("RGB", (400, 330), (217,) * 3)
    pen = ImageDraw.Draw(image)
    for cell, symbol in enumerate(board):
        x, y = 100 + cell % 3 * 50, 100 + cell // 3 * 50
        pen.rectangle((x, y, x + 60, y + 31), (238 if cell in lit else 217,) * 3, (130,) * 3)
        pen.line((x, y + 31, x, y, x + 60, y), "white")
        pen.text(
            (x + 30 + 2 * (cell in nudged), y + 16), symbol.replace(".", "-"), "black", font("DejaVuSans", 16), "mm"
        )
    return as_array(image)


def reading(first, later):
    found = GivenBoard(BOX).found_in(Shot(first, bounds(first)))
    board = read_still(later, found.reader, found.area).board
    return board and format_board(board)


def test_the_cells_are_cut_where_the_buttons_repeat():
    image = picture("." * 9)
    assert find_saved_board(image) is None
    cells = GivenBoard(BOX).candidate(Shot(image, bounds(image))).cells
    assert {(cell.x - cells[0].x, cell.y - cells[0].y) for cell in cells} == {
        (x, y) for x in (0, 50, 100) for y in (0, 50, 100)
    }


def test_a_lit_cell_with_its_dash_is_free():
    assert reading(picture("......O..", lit=[4]), picture("......O..", lit=[0, 8])) == "......O.."


@pytest.mark.parametrize("nudged", [(), (6,)])
def test_a_cell_that_was_taken_when_first_seen_is_free_in_the_next_game(nudged):
    assert reading(picture("......O.."), picture("." * 9, nudged=nudged)) == "." * 9


def test_new_templates_need_no_second_box_and_keep_the_empty_board(tmp_path, home):
    empty, shot = picture("." * 9, nudged=[0]), picture("X...O....")
    cuts = {"x": shot[104:128, 118:142], "o": shot[154:178, 168:192], "empty": shot[204:228, 218:242]}
    for name, image in (cuts | {"first": empty, "shot": shot}).items():
        (tmp_path / f"{name}.png").write_bytes(encode_png(image))
    run_screenbot("calibrate", "mine", "--board", BOX, "--from", tmp_path / "first.png", tmp_path / "shot.png")
    before = home.load("mine").templates
    assert run_screenbot("calibrate", "mine", "--templates", tmp_path, "--from", tmp_path / "shot.png").status == 0
    after = home.load("mine").templates
    assert (after.cells, after.picture.tolist()) == (before.cells, before.picture.tolist())
    assert screenbot.read(picture("O.X.X...."), profile="mine").board == as_rows(parse_board("O.X.X...."))
