"""Finding the board from the user's moves."""

from itertools import pairwise

import cv2
import numpy as np
import pytest

from screenbot.games.notation import parse_board
from screenbot.geometry import Point, Rect
from screenbot.vision.board_from_moves import board_from_moves
from screenbot.vision.finder import find_board
from screenbot.vision.images import load_image
from screenbot.vision.reader import Reader
from tests.seeded.look import Look
from tests.support.corpus import CORPUS, described, in_play, needs_corpus
from tests.vision.demonstrations import Demonstrator, odd_look

POSITIONS = (".........", "XOXOXOOX.", "OXOOXXXO.", ".O.X...OX")  # between them, most cells hold each mark
SWAPPED = str.maketrans("XO", "OX")
FIRST_CELL = Rect(120, 90, 90, 90)


def first_found(user, cells=None):
    return next(filter(None, (board_from_moves(user.clicks, now) for now in user.play(cells))), None)


def read(found, picture):
    templates, area = found
    return "".join("?" if c.mark is None else c.mark.symbol for c in Reader(templates).read(picture[area.slices]))


def assert_cells(found, true_cells):
    templates, area = found
    for cell, true in zip(templates.cells, true_cells, strict=True):
        assert cell.moved(*area.corner).overlap(true) > 0.6


def assert_reads_the_app(found, user):
    look = user.game.look
    assert_cells(found, user.game.cells)
    is_swapped = look.marks in ("pictures", "fills") and look.side == "O"
    for position in POSITIONS:
        assert read(found, user.showing(parse_board(position))) == (
            position.translate(SWAPPED) if is_swapped else position
        )


@pytest.mark.parametrize("seed", [0, 1, 3, 4, 5, 8, 10, 11, 13, 14, 16, 20, 29, 44, 59, 116, 133, 139, 1098, 1116])
def test_one_game_gives_templates_that_read_every_position(seed):
    user = Demonstrator(odd_look(seed))
    assert_reads_the_app(first_found(user), user)


@pytest.mark.parametrize(("marks", "side"), [("strokes", "O"), ("pictures", "O"), ("fills", "X")])
def test_marks_are_named_by_shape_or_else_the_users_is_x(marks, side):
    user = Demonstrator(Look(grid="none", marks=marks, side=side, opener="computer", hover="ghost"))
    assert find_board(user.picture()) is None
    assert_reads_the_app(first_found(user), user)


@pytest.mark.parametrize("ending", ["button", "overlay", "menu"])
def test_clicks_on_menus_and_a_restart_do_no_harm(ending):
    user = Demonstrator(Look(grid="none", ending=ending, strike=True, indicator=True, hover="tint"))
    list(user.play())
    buttons = user.game.card_texts() or user.game.texts()
    user.click(next(text.box for text in buttons if text.action in ("restart", "mode")))
    assert_reads_the_app(board_from_moves(user.clicks, user.picture()), user)


def drawn(moves, first=FIRST_CELL, *, size=3, ruled=False, place=None, reach=25):
    """Pictures and clicks of a game of X's moves and O's replies, the last picture, and the cells."""
    cells = [first.moved(n % size * first.width, n // size * first.height) for n in range(size * size)]
    picture, clicks = np.full((560, 720, 3), 240, np.uint8), []
    for cell in cells if ruled else ():
        cv2.rectangle(picture, cell.corner, (cell.right, cell.bottom), (90, 90, 90))
    for number, move in enumerate(moves):
        x, y = place(cells[move]) if place else cells[move].center
        if number % 2:
            cv2.circle(picture, (x, y), reach, (0, 0, 0), 2)
            continue
        clicks.append((picture.copy(), cells[move].center))
        for way in (reach, -reach):
            cv2.line(picture, (x - way, y - reach), (x + way, y + reach), (0, 0, 0), 2)
    return clicks, picture, cells


@pytest.mark.parametrize("moves", [[], [4], [4, 0], [4, 0, 1, 3], [0, 2, 6, 8], [0, 3, 1, 4, 2]])
def test_with_no_lines_marks_in_two_rows_settle_nothing(moves):
    assert board_from_moves(*drawn(moves)[:2]) is None


@pytest.mark.parametrize("moves", [[4, 0, 1, 3], [0, 2, 6, 8], [5, 4, 8, 7]])
def test_lines_settle_what_the_marks_leave_open(moves):
    clicks, now, cells = drawn(moves, ruled=True)
    assert_cells(board_from_moves(clicks, now), cells)


def test_small_marks_in_the_corners_of_wide_cells():
    style = {"first": Rect(20, 90, 220, 70), "ruled": True, "place": lambda c: (c.x + 14, c.y + 14), "reach": 5}
    clicks, now, cells = drawn([4, 0, 8, 2], **style)
    found = board_from_moves(clicks, now)
    assert_cells(found, cells)
    assert read(found, drawn([1, 3, 5, 6], **style)[1]) == ".X.O.XO.."


def test_a_game_that_was_already_under_way():
    clicks, now, cells = drawn([4, 0, 8, 2, 1, 7, 3])
    found = board_from_moves(clicks[1:], now)
    assert_cells(found, cells)
    assert read(found, clicks[0][0]) == "........."


def test_a_sign_that_looks_like_a_mark_is_not_a_third_row():
    clicks, now, _ = drawn([4, 0, 1, 3, 2])
    for picture in (now, *(picture for picture, _ in clicks)):
        cv2.circle(picture, FIRST_CELL.moved(90, -90).center, 25, (0, 0, 0), 2)  # where a cell could be
    assert board_from_moves(clicks, now) is None


def test_part_of_a_larger_board_is_not_taken_for_one():
    assert board_from_moves(*drawn([5, 0, 10, 2], size=4, ruled=True)[:2]) is None


def test_pictures_from_before_the_window_was_resized_are_left_out():
    clicks, now, cells = drawn([4, 0, 8, 2])
    assert_cells(board_from_moves([(now[:300], Point(5, 5)), *clicks], now), cells)
    assert board_from_moves(clicks, now[:500]) is None


@needs_corpus
@pytest.mark.parametrize("name", ["desk-12", "desk-05", "desk-14", "web-11", "web-13", "web-20"])
def test_real_games_are_read_after_two_moves(name):
    game, clicks = described(name), []
    frames = list({frame["board"]: frame for frame in in_play(game)}.values())[:3]
    for before, after in pairwise(frames):
        move = next(c for c in range(9) if (before["board"][c], after["board"][c]) == (".", "X"))
        clicks.append((load_image(CORPUS / name / before["file"]), Rect(*before["cells"][move]).center))
    found = board_from_moves(clicks, load_image(CORPUS / name / frames[-1]["file"]))
    for frame in in_play(game):
        assert read(found, load_image(CORPUS / name / frame["file"])) == frame["board"]
