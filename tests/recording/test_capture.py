"""Collecting screenshots while a user plays, on an imitation desktop."""

import json
from contextlib import nullcontext

import pytest

import screenbot
from screenbot.cli import capturing
from screenbot.cli.target import Target
from screenbot.errors import BadInputError
from screenbot.loop.states import Orders
from screenbot.recording.expected import as_text
from screenbot.vision.images import load_image
from screenbot.window.attach import attach
from tests.calibrate.test_watch import User
from tests.seeded.look import Look
from tests.seeded.rig import PRIVATE, Rig


def capture(look, folder, monkeypatch):
    rig = Rig(look)
    monkeypatch.setattr(capturing, "opened", lambda *_, **__: nullcontext(attach(rig, rig, "Seeded", None)))
    monkeypatch.setattr(capturing, "open_listener", lambda: nullcontext(User(rig, 0.04, 0.7)))
    capturing.capture(folder, None, Target("Seeded"), Orders(1), rig)
    return rig


@pytest.mark.parametrize("marks", ["strokes", "portraits", "fills"])
@pytest.mark.parametrize("hover", ["none", "ghost"])
def test_each_position_is_saved_once_with_its_true_board_and_side(marks, hover, tmp_path, monkeypatch):
    look = Look(marks=marks, hover=hover, grid="boxed", opponent="table", ending="overlay", reply=0.6)
    rig = capture(look, tmp_path, monkeypatch)
    before_each_move = [(entry["board"], "OX"[entry["ours"]]) for entry in rig.log if entry["event"] == "move"]
    saved = json.loads((tmp_path / "expected.json").read_text())
    assert sorted((as_text(entry["board"]), entry["mark"]) for entry in saved[1:] if "mark" in entry) == sorted(
        before_each_move[1:]
    )
    assert (as_text(saved[0]["board"]), rig.clicks) == ("." * 9, [])
    assert len(screenbot.replay(tmp_path)) == len(saved)
    assert not any((load_image(path) == PRIVATE).all(axis=2).any() for path in tmp_path.glob("*.png"))


def test_a_folder_with_files_in_it_is_refused(tmp_path, monkeypatch):
    (tmp_path / "expected.json").write_text("[]")
    with pytest.raises(BadInputError, match="has files in it"):
        capture(Look(), tmp_path, monkeypatch)
