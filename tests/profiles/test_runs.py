"""Each run's line in the history."""

import json
import re
from datetime import UTC, datetime, timedelta

import pytest

from screenbot.errors import StuckError
from screenbot.events import Abandoned, Finished, Started
from screenbot.profiles.history import History
from screenbot.profiles.run_log import RunLog
from screenbot.profiles.runs import MOST_RUNS, UNFINISHED, RunLine
from tests.support.screen import run_screenbot

NEW_YEAR = datetime(2026, 1, 1, 22, 30, tzinfo=UTC)


@pytest.fixture
def history(home):
    return History(home.root, "practice")


def test_a_run_has_a_line_from_its_start_which_is_completed_at_its_end(home, history):
    log = RunLog(home, None, lambda _: None, against_person=False)
    with pytest.raises(StuckError), log.kept():
        log(Started("practice"))
        assert [run.stopped for run in history.runs()] == [UNFINISHED]
        for event in (Finished("win", ()), Finished("draw", ()), Abandoned(counts=True), Abandoned(counts=False)):
            log(event)
        raise StuckError("no way on")
    assert [(run.wins, run.draws, run.abandoned, run.stopped) for run in history.runs()] == [(1, 1, 1, "no way on")]


def test_a_run_that_finds_no_screen_has_its_line_and_a_dry_run_has_none(history):
    run_screenbot("play", "practice")
    run_screenbot("play", "practice", "--dry-run")
    assert ["DISPLAY is not set" in run.stopped for run in history.runs()] == [True]


def test_show_prints_the_last_runs_first(history):
    for day in range(12):
        history.save_run(RunLine(started=NEW_YEAR + timedelta(day), seconds=28805, wins=day, stopped="why\x1b"))
    lines = run_screenbot("profiles", "show", "practice").out.splitlines()
    assert (
        lines[1]
        == "# 2026-01-12 22:30  8:00:05  games: 11, won: 11, drawn: 0, lost: 0, unknown: 0; abandoned: 0; why\\x1b"
    )
    assert re.findall(r"2026-01-(\d\d)", "".join(lines)) == [f"{day:02}" for day in range(12, 2, -1)]


def test_only_the_newest_are_kept(history):
    old = [RunLine(started=NEW_YEAR + timedelta(day)).model_dump(mode="json") for day in range(MOST_RUNS)]
    history.paths[2].parent.mkdir(parents=True)
    history.paths[2].write_text(json.dumps({"format": 1, "runs": old}))
    history.save_run(RunLine(started=NEW_YEAR + timedelta(5000)))
    assert (len(history.runs()), history.runs()[0].started) == (MOST_RUNS, NEW_YEAR + timedelta(1))


def test_a_damaged_file_is_named_and_left_as_it_is(history):
    history.paths[2].parent.mkdir(parents=True)
    history.paths[2].write_text("[")
    shown, played = run_screenbot("profiles", "show", "practice"), run_screenbot("play", "practice")
    assert (shown.status, "format = 1" in shown.out, "runs.json" in shown.err) == (0, True, True)
    assert ("not in the history" in played.err, history.paths[2].read_text()) == (True, "[")
