"""Several runs on one profile."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest

from screenbot.errors import BadInputError
from screenbot.games.classic import Mark, Position
from screenbot.games.notation import parse_board
from screenbot.games.score import Score
from screenbot.profiles import history as history_module
from screenbot.profiles.history import History
from screenbot.strategies.opponent import OpponentModel
from tests.support.screen import PATIENCE, run_screenbot

CORNER, CENTRE = "X........", "....X...."

# Each process says that it is ready and waits for the others, so that all work at once.
PROLOGUE = """
import sys
from dataclasses import replace
from screenbot.games.classic import Mark, Position
from screenbot.games.notation import parse_board
from screenbot.games.score import Score
from screenbot.profiles.history import History
from screenbot.profiles.home import Home

home, number = Home.find(), int(sys.argv[1])
history = History(home.root, "mine")
profile, opponent = home.load("mine"), history.opponent()
print(flush=True)
input()
"""
PLAYING = """
for _ in range(15):
    opponent.learn(Position(parse_board("X........"), Mark.O), number + 1)
    history.save_opponent(opponent)
    history.add_results(Score(wins=1, draws=number))
"""
SAVING = """
picture = profile.templates.picture.copy()
picture[0, 0] = number
for _ in range(40):
    home.save(replace(profile, title=str(number), templates=replace(profile.templates, picture=picture)), afresh=False)
    loaded = home.load("mine")
    assert loaded.templates.picture[0, 0, 0] == int(loaded.title)
"""


@pytest.fixture
def history(home):
    home.save(replace(home.load("practice"), name="mine"), afresh=True)
    history = History(home.root, "mine")
    history.save_opponent(taught(OpponentModel(), CORNER, "8"))
    return history


def taught(opponent, board, cells):
    for cell in cells:
        opponent.learn(Position(parse_board(board), Mark.O), int(cell))
    return opponent


def replies(history):
    content = json.loads(history.paths[0].read_text())
    assert (list(content), content["format"]) == (["format", "replies"], 1)
    return content["replies"]


def run_at_once(code, count):
    with ExitStack() as stack:
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        commands = [[sys.executable, "-c", PROLOGUE + code, str(number)] for number in range(count)]
        runs = [stack.enter_context(subprocess.Popen(command, text=True, **pipes)) for command in commands]
        for run in runs:
            assert run.stdout.readline(), run.stderr.read()
        for run in runs:
            print(file=run.stdin, flush=True)
        assert [(run.communicate(timeout=PATIENCE)[1], run.returncode) for run in runs] == [("", 0)] * count


def test_each_save_adds_only_what_is_new(history):
    first, second = history.opponent(), history.opponent()
    history.save_opponent(taught(first, CORNER, "12"))
    history.save_opponent(taught(taught(second, CORNER, "4"), CENTRE, "0"))
    history.save_opponent(first)
    History(history.root, "mine").save_opponent(taught(first, CORNER, "3"))
    assert replies(history) == {CORNER: "81243", CENTRE: "0"}


def test_a_merge_keeps_the_last_48_replies(history):
    first, second = history.opponent(), history.opponent()
    history.save_opponent(taught(first, CORNER, "1" * 60))
    assert replies(history) == {CORNER: "1" * 48}
    history.save_opponent(taught(second, CORNER, "23"))
    history.save_opponent(taught(first, CORNER, "4"))
    assert replies(history) == {CORNER: "1" * 45 + "234"}


def test_a_snapshot_holds_everything_and_does_not_spoil_the_merge(history, tmp_path):
    opponent, snapshot = taught(history.opponent(), CENTRE, "0"), History(tmp_path / "recording", "mine")
    snapshot.save_opponent(opponent)
    history.save_opponent(taught(history.opponent(), CORNER, "1"))
    history.save_opponent(taught(opponent, CENTRE, "2"))
    assert (replies(snapshot), replies(history)) == ({CORNER: "8", CENTRE: "0"}, {CORNER: "81", CENTRE: "02"})


def test_a_lock_that_is_never_released_is_named_and_loses_nothing(history, home, monkeypatch):
    monkeypatch.setattr(history_module, "LOCK_WAIT", 0)
    opponent = taught(history.opponent(), CORNER, "1")
    with history.lock:
        assert home.load("mine").name == "mine"
        with pytest.raises(BadInputError, match=r"mine\.lock"):
            history.save_opponent(opponent)
    history.save_opponent(opponent)
    assert replies(history) == {CORNER: "81"}


def test_processes_that_play_at_once_lose_nothing(history):
    run_at_once(PLAYING, 3)
    assert sorted(replies(history)[CORNER]) == sorted("8" + "123" * 15)
    assert history.results() == Score(wins=45, draws=45)


def test_processes_that_save_and_load_at_once_always_find_a_whole_profile(history, home):
    run_at_once(SAVING, 3)
    assert home.load("mine").title in ("0", "1", "2")
    assert len(list((home.root / "templates/mine").glob("board-*.png"))) == 1


def test_a_read_only_home_loads_and_names_its_own_faults(history, home, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied")

    [board] = (home.root / "templates/mine").glob("board-*.png")
    with monkeypatch.context() as patch:  # file modes would not stop root
        patch.setattr(os, "open", refuse)
        patch.setattr(os, "mkdir", refuse)
        assert (len(home.load("mine").templates.cells), history.results()) == (9, Score())
        assert json.loads(history.opponent().to_json())["replies"] == {CORNER: "8"}
        board.unlink()
        with pytest.raises(BadInputError, match=board.name):
            home.load("mine")


def test_removing_a_profile_leaves_no_file(history, home):
    history.add_results(Score(wins=1))
    assert run_screenbot("profiles", "remove", "mine").status == 0
    assert [path for path in home.root.rglob("*") if path.is_file()] == []
