"""Calibrate on four apps that we did not write, then play them. The corpus says how each installs and starts."""

import os
import subprocess
import time
from contextlib import nullcontext

import pytest
from filelock import FileLock

from tests.support.corpus import described, needs_corpus
from tests.support.screen import wait_for

pytestmark = [pytest.mark.real_apps, needs_corpus]

GAMES = int(os.environ.get("SCREENBOT_REAL_GAMES", "3"))
# Restart controls with no readable label are pointed out, from the corner of the window.
POINTED = {"desk-01": (615, 728), "desk-02": (438, 550), "desk-05": None, "desk-14": None}


@pytest.mark.parametrize("app", POINTED)
def test_calibrates_and_plays_without_losing(app, screen, tmp_path):
    live = described(app, "live.json")
    install = f"apt-get update -qq; {live['install']}" if "apt-get" in live["install"] else live["install"]
    if os.geteuid():
        install = install.replace("apt-get", "sudo apt-get")
    with FileLock(tmp_path.parents[1] / "apt.lock") if "apt-get" in install else nullcontext():
        subprocess.run(["bash", "-c", install], cwd=tmp_path, check=True)
    screen.start(["bash", "-c", live["launch"]], cwd=tmp_path)
    screen.window(live["window_title"])
    wait_for(lambda: screen.grab().std() > 20, "the game to draw itself")
    time.sleep(2)
    window, point = screen.window(live["window_title"]), POINTED[app]
    restart = ["--restart", f"press:{window.x + point[0]},{window.y + point[1]}"] if point else []

    calibration = screen.screenbot("calibrate", app, "--window", live["window_title"], *restart, "--json")
    assert calibration.status == 0, calibration.err
    run = screen.screenbot("play", app, "--games", GAMES, "--json", timeout=60 + 40 * GAMES)

    assert run.status == 0, run.err
    for summary, games in ((calibration.events[-1], 2), (run.events[-1], GAMES)):
        assert (summary["games"], summary["losses"], summary["unknown"]) == (games, 0, 0)
    print(app, run.events[-1])
