"""The user's box and the user's templates are taken at their word."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

import screenbot
from screenbot.calibrate.board_picker import dragged
from screenbot.calibrate.box import ULTIMATE, cells_in
from screenbot.calibrate.given_board import GivenBoard
from screenbot.calibrate.own_templates import OwnTemplates
from screenbot.games.classic import Mark
from screenbot.games.notation import as_rows, parse_board
from screenbot.geometry import Point, Rect
from screenbot.vision.finder import find_saved_board
from screenbot.vision.images import Shot, bounds, encode_png, load_image
from screenbot.vision.reader import Reader
from tests.seeded.game import SeededGame
from tests.seeded.look import ODD_LOOKS, Look
from tests.seeded.painter import font
from tests.seeded.rig import Rig, played
from tests.seeded.stills import as_array, still_of
from tests.support.paths import FIXTURES
from tests.support.screen import run_screenbot

MIDGAME, LATER = "X...O..OX", "XO.XO.OX."
NO_LINES = Look(line=Look().paper)
STRETCHED = replace(ODD_LOOKS["wide buttons"], cell=(500, 26), gaps=(2, 2), size=0.6)  # more than any toolkit's
LOOKS = {
    "letters": Look(grid="boxed"),
    "small letters": Look(grid="buttons", marks="DejaVuSans", size=0.2, inks=((0, 0, 0),) * 2),
    "pictures": Look(marks="portraits", grid="tiles"),
    "pictures on wood": ODD_LOOKS["pictures on wood"],
    "colours": Look(marks="fills", grid="boxed"),
}


def saved(path, image):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode_png(image))
    return path


def cut_templates(folder, look, how="tightly"):
    game, shot, empty = SeededGame(look, None), still_of(look, MIDGAME), still_of(look, "." * 9)
    for name, cell in (("x", 0), ("o", 4), ("empty", 2)):
        place = game.cells[cell]
        drawn = Rect(*cv2.boundingRect((shot != empty)[place.slices].any(axis=2).astype(np.uint8))).moved(*place.corner)
        cut = {
            "tightly": drawn if drawn.area else place.inset(0.35),
            "to the cell": place,
            "roughly": place.moved(3, -2),
        }
        saved(folder / f"{name}.png", shot[cut[how].slices])
    return folder


def reads(look, board):
    return screenbot.read(still_of(look, board), profile="mine").board == as_rows(parse_board(board))


@pytest.mark.parametrize("look", [NO_LINES, STRETCHED], ids=["no lines", "stretched buttons"])
def test_a_box_is_the_board_though_none_would_be_found(look, tmp_path):
    assert find_saved_board(still_of(look, "." * 9)) is None
    rig = Rig(look)
    played(rig, finder=GivenBoard(rig.game.on_screen(rig.game.area)).find)

    shots = [saved(tmp_path / f"{n}.png", still_of(look, board)) for n, board in enumerate(("." * 9, MIDGAME))]
    run = run_screenbot("calibrate", "mine", "--board", rig.game.area, "--from", *shots)
    assert (run.status, reads(look, LATER)) == (0, True), run.err


@pytest.mark.parametrize("name", ["wide buttons", "low buttons far apart"])
@pytest.mark.parametrize("margin", [0, 12, -8])
def test_a_box_round_wide_buttons_gives_those_buttons(name, margin):
    look = ODD_LOOKS[name]
    image = still_of(look, "." * 9)
    board = find_saved_board(image)
    found = cells_in(Shot(image, bounds(image)), board.area.grown(margin))
    assert min(cell.overlap(true) for cell, true in zip(found, board.cells, strict=True)) > 0.9


def test_whatever_is_in_the_cells_of_a_box_they_are_free():
    look = Look(grid="boxed")
    image, game = still_of(look, "." * 9), SeededGame(look, None)
    for number, cell in enumerate(game.cells, 1):
        cv2.putText(image, str(number), cell.center, cv2.FONT_HERSHEY_SIMPLEX, 1, (0, 0, 0), 2)
    found = GivenBoard(game.area).found_in(Shot(image, bounds(image)))
    assert [look.mark for look in found.reader.read(image[found.area.slices])] == [Mark.EMPTY] * 9


@pytest.mark.parametrize("cell", [0, 2, 3, 5, 8])
def test_a_pale_o_in_place_of_a_bold_number_is_not_the_x_that_replaced_another(cell):
    def picture(labels):
        image = Image.new("RGB", (700, 160), (217,) * 3)
        pen = ImageDraw.Draw(image)
        for index, label in enumerate(labels):
            x, y = 30 + index % 3 * 210, 30 + index // 3 * 31
            pen.rectangle((x, y, x + 209, y + 30), outline=(130,) * 3)
            pen.text((x + 105, y + 15), label, (163 * label.isalpha(),) * 3, font("DejaVuSans", 13), "mm")
        return Shot(as_array(image), Rect(0, 0, 700, 160))

    found, labels = GivenBoard(Rect(30, 30, 630, 93)).found_in(picture("123456789")), list("1234X6789")
    reader = Reader(found.reader.templates.taught(picture(labels).padded_to(found.area), 4, Mark.X))
    labels[cell] = "O"
    assert reader.read_cell(picture(labels).padded_to(found.area), cell).mark is Mark.O


def test_a_grid_that_does_not_fill_the_box_does_not_replace_it():
    image = load_image(FIXTURES / "practice/empty.png")
    box = Rect(117, 151, 436, 250)
    assert Rect.around(cells_in(Shot(image, bounds(image)), box)).overlap(box) > 0.9


def test_a_box_round_ultimate_has_81_cells_unless_the_user_says_otherwise():
    image = load_image(FIXTURES / "ultimate/empty.png")
    shot, board = Shot(image, bounds(image)), find_saved_board(image)
    assert cells_in(shot, board.area.grown(4)) == cells_in(shot, board.area, ULTIMATE) == board.cells
    assert len(cells_in(shot, board.area, 3)) == 9


@pytest.mark.parametrize(
    ("start", "box"),
    [
        ((198, 150), (100, 100, 120, 100)),
        ((103, 97), (120, 130, 80, 70)),
        ((150, 150), (120, 130, 100, 100)),
        ((5, 5), (5, 5, 21, 31)),
    ],
    ids=["an edge", "a corner", "inside", "outside"],
)
def test_a_drag_in_the_picker(start, box):
    assert dragged(Rect(100, 100, 100, 100), Point(*start), Point(start[0] + 20, start[1] + 30), 10) == box


@pytest.mark.parametrize("how", ["tightly", "to the cell", "roughly"])
@pytest.mark.parametrize("name", LOOKS)
def test_own_templates_and_one_screenshot_read_any_position(name, how, tmp_path, home):
    look = LOOKS[name]
    folder, shot = cut_templates(tmp_path / "cuts", look, how), saved(tmp_path / "shot.png", still_of(look, MIDGAME))
    run = run_screenbot("calibrate", "mine", "--templates", folder, "--from", shot)
    assert (run.status, len(run.err.splitlines())) == (0, 1), run.err
    assert [board for board in ("." * 9, LATER, "OXOOXXXOX") if not reads(look, board)] == []


def test_a_tight_cut_matches_in_a_cell_that_is_tinted_once_taken(tmp_path):
    def still(board):
        image = still_of(look, board)
        for cell in (game.cells[index].inset(0.04) for index, symbol in enumerate(board) if symbol != "."):
            image[cell.slices][(image[cell.slices] == look.paper).all(axis=2)] = (190, 220, 190)
        return image

    look = Look(marks="portraits", grid="boxed")
    game = SeededGame(look, None)
    for name, cell in (("x", 0), ("o", 4), ("empty", 2)):
        saved(tmp_path / f"{name}.png", still(MIDGAME)[game.cells[cell].inset(0.18).slices])
    run_screenbot("calibrate", "mine", "--templates", tmp_path, "--from", saved(tmp_path / "shot.png", still("." * 9)))
    assert screenbot.read(still(LATER), profile="mine").board == as_rows(parse_board(LATER))


def test_the_users_files_stay_in_use_under_their_names(tmp_path, home):
    look = LOOKS["pictures"]
    folder, shot = cut_templates(tmp_path / "cuts", look), saved(tmp_path / "shot.png", still_of(look, "." * 9))
    run_screenbot("calibrate", "mine", "--templates", folder, "--from", shot, "--window", "Seeded")
    home.save(played(Rig(look), profile=home.load("mine")).profile, afresh=False)
    later = saved(tmp_path / "later.png", still_of(look, "O...X...O"))  # by itself, this would call the other mark X
    assert run_screenbot("calibrate", "mine", "--from", shot, later).status == 0
    kept, text = home.root / "templates/mine", home.path_of("mine").read_text(encoding="utf-8")
    for name in ("x.png", "o.png", "empty.png"):
        assert (f'"{name}"' in text, (kept / name).read_bytes()) == (True, (folder / name).read_bytes())
    assert reads(look, LATER)


def test_replacing_a_users_file_takes_effect(tmp_path, home):
    look, other = LOOKS["colours"], replace(LOOKS["colours"], inks=((20, 150, 20), (30, 60, 200)))
    shot = saved(tmp_path / "shot.png", still_of(look, MIDGAME))
    run_screenbot("calibrate", "mine", "--templates", cut_templates(tmp_path / "cuts", look), "--from", shot)
    assert not reads(other, LATER)
    cut_templates(home.root / "templates/mine", other)
    assert reads(other, LATER)


def test_own_templates_name_the_marks_of_a_live_game(tmp_path):
    look = replace(LOOKS["pictures"], side="O")
    rig = played(Rig(look), finder=GivenBoard(templates=OwnTemplates.load(cut_templates(tmp_path, look))).find)
    assert rig.profile.side is Mark.O


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.unlink(), "x.png is not there"),
        (lambda path: path.write_bytes(path.with_name("o.png").read_bytes()), "two are the same"),
        (lambda path: saved(path, cv2.resize(load_image(path), None, fx=4, fy=4)), "to fit a cell of"),
        (lambda path: saved(path, 255 - load_image(path)), "cell 0 matches none"),
    ],
    ids=["missing", "same", "large", "other"],
)
def test_templates_that_cannot_be_right_are_refused_with_the_cause(spoil, words, tmp_path, home):
    look = LOOKS["pictures"]
    spoil(cut_templates(tmp_path, look) / "x.png")
    run = run_screenbot(
        "calibrate", "mine", "--templates", tmp_path, "--from", saved(tmp_path / "s.png", still_of(look, MIDGAME))
    )
    assert (run.status, words in run.err, home.names()) == (2, True, ["practice"]), run.err
