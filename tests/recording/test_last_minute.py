"""What a stuck run leaves, and what its report says."""

import html
import json
import re
import shutil
from dataclasses import replace

import pytest

import screenbot
from screenbot.errors import StuckError
from screenbot.events import Aimed, Stepped
from screenbot.recording import last_minute
from screenbot.recording.report import page
from screenbot.vision.images import load_image
from tests.loop.common import SMALL
from tests.seeded.game import SeededGame
from tests.seeded.rig import PRIVATE, Rig, played
from tests.support.paths import FIXTURES


class Hangs(SeededGame):
    """Its computer stops answering in the fortieth game."""

    def tick(self, now):
        self.now = now
        if self.games < 40 or len(self.placed) < 3:
            super().tick(now)


def stuck(look, folder, game_class=Hangs):
    rig = Rig(look, game_class)
    with pytest.raises(StuckError) as caught:
        rig.play(None, stuck=folder)
    return rig, str(caught.value)


def entries(folder):
    return [json.loads(line) for line in (folder / "events.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("ending", ["overlay", "alert", "menu"])
def test_the_last_minute_replays_and_its_report_says_why(ending, tmp_path):
    (folder := tmp_path / "stuck").mkdir()
    (folder / "before-9.png").touch()
    rig, message = stuck(replace(SMALL, ending=ending, reply=0.5), folder)
    assert (str(folder / "report.html") in message, (folder / "before-9.png").exists()) == (True, False)

    clicks = [entry["t"] for entry in entries(folder) if entry["event"] == "click"]
    assert 55 < clicks[-1] - clicks[0] <= 60
    cells = [step.cell for step in screenbot.replay(folder)]
    assert cells == [event.cell for event in rig.events if isinstance(event, Aimed)][-len(cells) :]
    report = html.unescape((folder / "report.html").read_text(encoding="utf-8"))
    assert message.partition(". Its last minute")[0] in report
    assert not any((load_image(path) == PRIVATE).all(axis=2).any() for path in folder.glob("frames/*"))


def test_a_screen_that_never_rests_is_kept_within_the_limit(tmp_path, monkeypatch):
    class HangsSoon(Hangs):
        def _begin(self):
            super()._begin()
            self.games += 7

    monkeypatch.setattr(last_minute, "MOST_BYTES", 300_000)
    stuck(replace(SMALL, background="restless"), tmp_path, HangsSoon)
    assert 0 < sum(path.stat().st_size for path in tmp_path.glob("frames/*")) < 400_000
    assert "end" in [entry["event"] for entry in entries(tmp_path)]
    screenbot.replay(tmp_path)


def test_a_folder_that_cannot_be_written_does_not_hide_the_cause(tmp_path):
    (tmp_path / "file").touch()
    _, message = stuck(replace(SMALL, reply=1000), tmp_path / "file/stuck", SeededGame)
    assert re.match("expected the opponent's move.*could not be recorded: cannot write", message)


def test_the_report_has_every_press_between_games_on_its_picture(tmp_path):
    rig = played(Rig(replace(SMALL, ending="menu")), 2, record=tmp_path / "run", strategy="minimax")
    report = html.unescape(page(tmp_path / "run"))
    figures = re.findall(r'<figure class="press">(?:(?!</figure>).)*?<circle.*?<b>(.*?)</b>', report, re.S)
    assert figures == [event.step for event in rig.events if isinstance(event, Stepped)]
    assert len(figures) == 5
    assert ("the limit of 2 games was reached" in report, "strategy minimax," in report) == (True, True)


@pytest.mark.parametrize(
    ("name", "prefix", "strategy"),
    [("practice", "", "hunter"), ("ultimate", "mcts: ", "mcts"), ("ultimate", "", "heuristic")],
)
def test_the_report_names_the_strategy_that_played_though_none_was_asked_for(name, prefix, strategy, tmp_path):
    """Without numba, heuristic plays for mcts."""
    folder = shutil.copytree(FIXTURES / f"recordings/{name}-format-1", tmp_path / name)
    start, *rest = entries(folder)
    (folder / "events.jsonl").write_text(
        "".join(json.dumps(line) + "\n" for line in [start | {"strategy": None}, *rest])
    )
    path = folder / "events.jsonl"
    path.write_text(path.read_text().replace("mcts: ", prefix))
    assert f"strategy {strategy}," in page(folder)
