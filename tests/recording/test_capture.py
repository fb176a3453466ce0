"""Collecting screenshots while a user plays, on an imitation desktop."""

import json
from contextlib import nullcontext

import pytest

import screenbot
from screenbot.cli import capturing
from screenbot.cli.target import Target
from screenbot.desktop.base import UserClick
from screenbot.errors import BadInputError
from screenbot.loop.states import Orders
from screenbot.recording.expected import as_text
from screenbot.vision.images import load_image
from screenbot.window.attach import attach
from tests.calibrate.test_watch import User
from tests.loop.test_moves_seen import ShowsASign
from tests.seeded.look import Look
from tests.seeded.painter import BADGE, Painter
from tests.seeded.rig import PRIVATE, Rig


class UserOfASlowApp(User):
    """The app acts a while after the click is heard."""

    def _click(self, box):
        rig = self._rig
        rig.move(rig.game.on_screen(box).center)
        yield
        rig.game.press()
        self._heard.append((rig.now(), UserClick(rig.pointer())))
        yield
        rig.game.release()
        yield
        yield


def capture(look, folder, monkeypatch, user=User, painter=Painter):
    rig = Rig(look)
    rig.painter = painter(rig.game)
    monkeypatch.setattr(capturing, "opened", lambda *_, **__: nullcontext(attach(rig, rig, "Seeded", None)))
    monkeypatch.setattr(capturing, "open_listener", lambda: nullcontext(user(rig, 0.04, 0.7)))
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


def saved_boards(folder):
    return [as_text(step.board) for step in screenbot.replay(folder)]


def test_a_hover_effect_that_outlasts_the_click_is_not_taken_for_the_mark(tmp_path, monkeypatch):
    look = Look(hover="badge", grid="boxed", opponent="table", ending="overlay", reply=0.6)
    capture(look, tmp_path, monkeypatch, user=UserOfASlowApp)
    assert saved_boards(tmp_path)[:2] == [".........", "X........"]
    assert not (load_image(tmp_path / "0002.png")[:, :, ::-1] == BADGE).all(axis=2).any()


def test_a_picture_goes_when_what_it_shows_proves_to_be_no_mark(tmp_path, monkeypatch):
    rig = capture(Look(opponent="table", ending="overlay", reply=1.2), tmp_path, monkeypatch, painter=ShowsASign)
    assert saved_boards(tmp_path) == [entry["board"] for entry in rig.log if entry.get("ours", True)]
    assert [path.stem for path in sorted(tmp_path.glob("*.png"))] == ["0001", "0003", "0004", "0005"]


def test_a_folder_with_files_in_it_is_refused(tmp_path, monkeypatch):
    (tmp_path / "expected.json").write_text("[]")
    with pytest.raises(BadInputError, match="has files in it"):
        capture(Look(), tmp_path, monkeypatch)
