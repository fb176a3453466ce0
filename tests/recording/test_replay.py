import json
import re
import shutil
from dataclasses import replace
from functools import partial
from itertools import chain

import cv2
import numpy as np
import pytest

import screenbot
from screenbot.events import Aimed, Notice
from screenbot.recording.report import page
from tests.seeded.faulty import FaultyGame
from tests.seeded.look import ENDINGS, Look, look_of
from tests.seeded.rig import PRIVATE, Rig
from tests.support.paths import FIXTURES
from tests.support.screen import run_screenbot

RECORDINGS = sorted((FIXTURES / "recordings").iterdir())


@pytest.fixture
def recording(tmp_path):
    return shutil.copytree(FIXTURES / "recordings/practice-format-1", tmp_path / "запись")


def entries(folder):
    return [json.loads(line) for line in (folder / "events.jsonl").read_text(encoding="utf-8").splitlines()]


def rewrite(folder, kind, change):
    """Change the first entry of a kind."""
    lines = entries(folder)
    change(next(entry for entry in lines if entry["event"] == kind))
    (folder / "events.jsonl").write_text("".join(json.dumps(line) + "\n" for line in lines))


def replays_as_played(rig, folder):
    aims = [(list(event.board), event.cell) for event in rig.events if isinstance(event, Aimed)]
    assert [(list(chain(*step.board)), step.cell) for step in screenbot.replay(folder)] == aims


@pytest.mark.parametrize("folder", RECORDINGS, ids=lambda folder: folder.name)
def test_the_saved_recordings_replay(folder):
    chosen = [entry["cell"] for entry in entries(folder) if entry["event"] == "aim"]
    assert [step.cell for step in screenbot.replay(folder)] == chosen
    assert len(chosen) >= 6


@pytest.mark.parametrize("seed", range(len(ENDINGS)))
def test_a_run_that_learns_a_game_replays(seed, tmp_path):
    rig = Rig(replace(look_of(seed), cell=(60, 60), drawing_time=0.2))  # every frame is saved, so keep them cheap
    rig.play(2, record=tmp_path)
    replays_as_played(rig, tmp_path)


def test_a_run_full_of_faults_replays_and_keeps_nothing_of_other_windows(tmp_path):
    rig = Rig(Look(seed=3, ending="alert"), partial(FaultyGame, rate=0.5))
    rig.play(8, record=tmp_path)
    replays_as_played(rig, tmp_path)
    assert {"cover", "lock"} & {entry.get("kind") for entry in rig.log}
    assert not any((cv2.imread(path) == PRIVATE).all(axis=2).any() for path in tmp_path.glob("frames/*"))
    assert "private" not in (tmp_path / "events.jsonl").read_text()


def test_at_its_limit_the_recording_ends_and_play_goes_on(tmp_path):
    rig = Rig(Look())
    rig.play(6, record=tmp_path, limit=90_000)
    assert (len(rig.true_results), sum(isinstance(event, Notice) for event in rig.events)) == (6, 1)
    assert sum(path.stat().st_size for path in [tmp_path / "events.jsonl", *tmp_path.glob("frames/*")]) <= 90_000
    assert 0 < len(screenbot.replay(tmp_path)) < sum(isinstance(event, Aimed) for event in rig.events)


def test_a_recording_cut_off_mid_line_replays_as_far_as_it_goes(recording):
    whole, text = screenbot.replay(recording), (recording / "events.jsonl").read_bytes()
    (recording / "events.jsonl").write_bytes(text[: text.rindex(b'"aim"')])
    assert screenbot.replay(recording) == whole[:-1]


def test_a_recording_checked_out_on_windows_replays(recording):
    whole, path = screenbot.replay(recording), recording / "events.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert screenbot.replay(recording) == whole


def test_a_changed_click_fails_and_shows_both(recording):
    click = next(entry for entry in entries(recording) if entry["event"] == "click")
    rewrite(recording, "click", lambda entry: entry.update(x=1, y=2))
    run = run_screenbot("replay", recording)
    assert run.status == 1
    assert f"The recording clicked at 1,2; the replay clicked at {click['x']},{click['y']}." in run.err


def test_a_changed_reading_fails_and_shows_both(recording):
    lines = entries(recording)
    reply = next(index for index, entry in enumerate(lines) if entry["event"] == "reply")
    frame = recording / next(entry["file"] for entry in reversed(lines[:reply]) if entry["event"] == "frame")
    shutil.copy(recording / [entry["file"] for entry in lines if entry["event"] == "frame"][-1], frame)
    with pytest.raises(screenbot.ReplayError, match=r"The recording read [XO.]{9}.*; the replay \w+"):
        screenbot.replay(recording)


def test_one_changed_pixel_fails(recording):
    frame = next(recording.glob("frames/*"))
    image = cv2.imdecode(np.fromfile(frame, np.uint8), cv2.IMREAD_COLOR)
    image[0, 0] ^= 1
    frame.write_bytes(cv2.imencode(".png", image)[1])
    with pytest.raises(screenbot.ReplayError, match=f"{frame.name} has been changed"):
        screenbot.replay(recording)


@pytest.mark.parametrize(
    ("kind", "change", "words"),
    [
        ("start", {"format": 2}, "a newer screenbot"),
        ("start", {"profile": "../../x"}, "expected a profile name"),
        ("frame", {"file": "../../secret.png"}, "frame.file"),
        ("frame", {"file": "frames/00.png"}, "00.png"),
        ("click", {"t": "soon"}, "click.t"),
    ],
)
def test_a_broken_recording_is_refused_with_the_cause(recording, kind, change, words):
    rewrite(recording, kind, lambda entry: entry.update(change))
    run = run_screenbot("replay", recording)
    assert (run.status, len(run.err.splitlines()), words in run.err) == (2, 1, True)


def test_a_folder_of_screenshots_replays():
    steps = {step.image.stem: step for step in screenbot.replay(FIXTURES / "practice", strategy="rules")}
    assert (steps["block"].board, steps["block"].cell) == ([[2, 1, 0], [0, 1, 0], [0, 0, 2]], 7)
    assert [(steps[name].cell, steps[name].reason) for name in ("menu", "over")] == [
        (None, "no board found"),
        (None, "the game is over"),
    ]


def test_the_report_shows_every_move_and_needs_nothing_else(recording):
    assert run_screenbot("report", recording).status == 0
    html = (recording / "report.html").read_text(encoding="utf-8")
    aims = [entry for entry in entries(recording) if entry["event"] == "aim"]
    assert re.findall(r"<b>X takes (\d)</b>", html) == [str(aim["cell"]) for aim in aims]
    assert {link[:5] for link in re.findall(r'(?:href|src)="([^"]*)', html)} == {"data:", "#fram"}


def test_a_title_is_plain_text_in_the_report(recording):
    rewrite(recording, "start", lambda entry: entry["window"].update(title="<script>alert(1)</script>"))
    html = page(recording)
    assert ("<script" in html, "&lt;script&gt;alert(1)" in html) == (False, True)
