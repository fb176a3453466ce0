"""Screenshots in tests: the Python interface, expected.json, scores, and files as people have them."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

import screenbot
from tests.support.paths import FIXTURES, ROOT
from tests.support.screen import SCREENBOT, run_screenbot

WIN, WIN_BOARD = FIXTURES / "practice/win.png", [[2, 2, 0], [1, 1, 0], [0, 0, 0]]
TILES, TILES_BOARD = FIXTURES / "looks/tiles.png", [[2, 0, 1], [0, 1, 0], [0, 2, 0]]
only_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and ulimit -v")


@pytest.fixture
def shots(tmp_path):
    (folder := tmp_path / "снимки").mkdir()
    for name in ("win", "corner", "menu"):
        shutil.copy(FIXTURES / f"practice/{name}.png", folder)
    return folder


def expect(folder, *entries, encoding="utf-8"):
    (folder / "expected.json").write_text(json.dumps(entries), encoding=encoding)


@pytest.mark.parametrize(
    "profile", [None, "practice", ROOT / "calibration/practice.toml"], ids=["none", "name", "path"]
)
@pytest.mark.parametrize(
    "load",
    [str, Path, Image.open, lambda p: cv2.imread(str(p)), lambda p: np.asarray(Image.open(p).convert("RGBA"))],
    ids=["str", "Path", "Pillow", "BGR", "RGBA"],
)
def test_read_takes_a_path_a_pillow_image_or_an_array(load, profile):
    step = screenbot.read(load(WIN), profile=profile)
    assert (step.board, step.mark, step.cell, step.reason) == (WIN_BOARD, "X", 2, "win: completes a line")


@pytest.mark.parametrize(
    "image", [None, b"PNG", np.zeros((9, 9, 3)), np.zeros((9, 9, 2), np.uint8), np.zeros(9, np.uint8)]
)
def test_read_says_what_it_takes(image):
    with pytest.raises(screenbot.ScreenbotError, match="expected"):
        screenbot.read(image)


def test_a_step_has_the_side_to_move_and_still_equals_one_of_four_values():
    steps = {step.image.stem: step for step in screenbot.replay(FIXTURES / "practice")}
    assert [steps[name].mark for name in ("empty", "corner", "over", "menu")] == ["X", "O", None, None]
    assert steps["win"] == screenbot.Step(WIN, WIN_BOARD, 2, "win: completes a line")
    assert {step.mark for step in screenbot.replay(FIXTURES / "recordings/practice-format-1")} == {"X"}


def test_a_screenshots_reason_claims_nothing_of_an_opponent():
    assert screenbot.read(FIXTURES / "practice/empty.png").reason == "trap: the best chance against common mistakes"


@pytest.mark.parametrize("name", ["game", "practice"])
def test_a_profile_outside_any_home_is_made_and_used_by_its_path(name, tmp_path, home):
    path = tmp_path / f"my tests/{name}.toml"
    made = run_screenbot("calibrate", path, "--from", FIXTURES / "practice/empty.png", WIN)
    assert (made.status, home.root.exists()) == (0, False)
    assert run_screenbot("read", WIN, "--profile", path, "--json").events[0]["board"] == WIN_BOARD
    assert str(path) in run_screenbot("profiles", "show", path).out
    assert run_screenbot("read", WIN, "--profile", tmp_path / "practice.toml").status == 2


def test_the_projects_own_screenshots_are_as_expected():
    run = run_screenbot("replay", FIXTURES, "--strategy", "rules")
    assert (run.status, run.out.splitlines()[-1]) == (0, "11 of 11 screenshots are as expected.json says")


def test_replay_shows_each_difference(shots):
    corner = [[0, 0, 0], [0, 2, 0], [0, 0, 0]]
    expect(
        shots,
        {"image": "corner.png", "board": corner, "mark": "X"},
        {"image": "menu.png", "board": corner},
        {"image": "menu.png", "board": None},
        {"image": "win.png", "board": [[2, 2, 0], [1, 0, 1], [0, 0, 0]]},
        {"image": "win.png", "board": WIN_BOARD, "cell": 5},
        {"image": "win.png", "board": WIN_BOARD, "mark": "O", "cell": 5},
        encoding="utf-8-sig",
    )
    differences = [
        "corner.png: expected X to move, but it is O to move",
        "menu.png: expected ....X...., but it is unsure: no board found",
        "win.png: expected XX.O.O..., but read XX.OO.... (cell 4, 5)",
        "win.png: expected cell 5, but chose 2 (win: completes a line)",
    ]
    run = run_screenbot("replay", shots)
    assert (run.status, run.err.splitlines()[:-1]) == (1, [f"screenbot: {text}" for text in differences])
    with pytest.raises(screenbot.ReplayError) as caught:
        screenbot.replay(shots)
    assert str(caught.value).splitlines() == ["2 of 6 screenshots are as expected.json says", *differences]


def test_a_screenshot_that_is_not_listed_gets_a_notice(shots):
    expect(shots, {"image": "win.png", "board": WIN_BOARD}, {"image": "menu.png", "board": None})
    run = run_screenbot("replay", shots)
    assert (run.status, run.err) == (0, "screenbot: corner.png is not in expected.json, so it is not checked\n")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[", "line 1"),
        ("{}", "as a whole"),
        ('[{"image": "win.png"}]', "entry 1, board"),
        ('[{"image": "win.png", "board": [[0]]}]', "3 rows of 3"),
        ('[{"image": "gone.png", "board": null}]', "gone.png"),
    ],
)
def test_a_bad_expected_json_is_named(shots, text, words):
    (shots / "expected.json").write_text(text)
    run = run_screenbot("replay", shots)
    assert (run.status, words in run.err) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "option"),
    [
        (["replay", FIXTURES / "recordings/practice-format-1", "--strategy", "rules"], "--strategy"),
        (["replay", FIXTURES / "recordings/practice-format-1", "--profile", "practice"], "--profile"),
        (["move", "X........", "O", "--strategy", "rules", "--think-ms", "9"], "--think-ms"),
        (["calibrate", "mine", "--side", "O", "--from", FIXTURES / "practice/empty.png", WIN], "--side"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_option_that_does_not_apply_gets_a_notice(arguments, option):
    run = run_screenbot(*arguments)
    assert (run.status, f"{option} is not used: " in run.err) == (0, True)


def test_from_python_that_notice_is_a_warning():
    with pytest.warns(UserWarning, match="strategy is not used"):
        screenbot.replay(FIXTURES / "recordings/practice-format-1", strategy="rules")


@pytest.mark.parametrize("profile", [[], ["--profile", "practice"]])
@pytest.mark.parametrize("name", ["win", "over"])
def test_each_cells_best_score_is_what_it_is_read_as(name, profile):
    (reading,) = run_screenbot("read", FIXTURES / f"practice/{name}.png", "--explain", "--json", *profile).events
    matches = [[look for look, score in scores.items() if score >= 0.5] for scores in reading["scores"]]
    assert matches == [[("empty", "O", "X")[mark]] for row in reading["board"] for mark in row]


def test_an_unsure_cell_is_explained_and_its_scores_are_drawn(tmp_path):
    picture = Image.open(WIN).convert("RGB")
    picture.paste((0, 160, 0), (450, 480, 520, 550))
    picture.save(path := tmp_path / "blot.png")
    run = run_screenbot("read", path, "--profile", "practice", "--explain", "--json", "--annotate", tmp_path / "out")
    (reading,) = run.events
    assert (run.status, max(reading["scores"][8].values()) < 0.5) == (1, True)
    assert reading["notes"] == [None] * 8 + ["something is drawn here that matches neither mark"]
    drawn = np.asarray(Image.open(tmp_path / "out/blot.png"))
    assert (drawn[570:585, 415:480] == (230, 30, 30)).all(axis=2).mean() > 0.5  # the label of a score
    assert len(drawn) > picture.height  # with the note below


def test_ultimate_has_81_scores():
    (reading,) = run_screenbot("read", FIXTURES / "ultimate/forced.png", "--explain", "--json").events
    assert [max(scores, key=scores.get) for scores in reading["scores"]] == [
        ("empty", "O", "X")[mark] for row in reading["board"] for mark in row
    ]


@pytest.mark.parametrize("quality", [30, 50, 60, 80])
@pytest.mark.parametrize("suffix", ["jpg", "webp"])
def test_small_tiles_are_read_however_they_were_compressed(suffix, quality, tmp_path):
    Image.open(TILES).convert("RGB").save(path := tmp_path / f"tiles.{suffix}", quality=quality)
    assert screenbot.read(path).board == TILES_BOARD


def test_a_16_bit_grey_png_is_read(tmp_path):
    Image.fromarray(np.asarray(Image.open(WIN).convert("L")).astype(np.uint16) * 257).save(
        path := tmp_path / "grey.png"
    )
    assert screenbot.read(path).board == screenbot.read(Image.open(path)).board == WIN_BOARD


def test_the_hidden_files_of_macos_are_passed_over(shots):
    (shots / "._win.png").write_bytes(b"\0\5\26\7 Mac OS X")
    assert [step.image.name for step in screenbot.replay(shots)] == ["corner.png", "menu.png", "win.png"]


@only_linux
@pytest.mark.parametrize(
    ("size", "cap", "status", "words"),
    [
        ((11000, 9000), 1_500_000, 2, "40 megapixels"),
        ((8000, 5000), 1_500_000, 0, ""),
        ((8000, 5000), 700_000, 2, "memory"),
    ],
)
def test_a_large_picture_under_a_memory_cap(size, cap, status, words, tmp_path):
    picture = Image.new("L", size, 255)
    picture.paste(Image.open(WIN), (100, 100))
    picture.save(path := tmp_path / "large.png", compress_level=1)
    command = ["sh", "-c", f'ulimit -v {cap}; exec "$@"', "sh", *SCREENBOT, "read", path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, words in done.stderr, len(done.stderr.splitlines())) == (status, True, bool(status))


@only_linux
@pytest.mark.parametrize(
    "arguments", [["read", WIN], ["move", "X........", "O"], ["profiles"], ["play", "practice", "--json"]], ids=str
)
def test_standard_output_on_a_full_disk_is_one_message(arguments, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*SCREENBOT, *arguments], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (2, "screenbot: cannot write standard output: No space left on device\n")
