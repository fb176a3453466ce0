"""From the command to the first move on a game never seen, on a 1920x1080 screen, timed by the game."""

import os
import statistics
import sys
import tempfile
import time
from itertools import count, islice
from pathlib import Path

from tests.seeded.look import look_of
from tests.support.paths import ROOT
from tests.support.screen import private_screen, read_log, wait_for

TARGET, RUNS = 5.0, 6


def seconds_to_first_move(seed, where):
    with tempfile.TemporaryDirectory() as folder, private_screen((1920, 1080)) as screen:
        log, os.environ["SCREENBOT_HOME"] = Path(folder) / "truth", folder
        screen.start([sys.executable, "-m", "tests.seeded", seed, log], cwd=ROOT)
        screen.window("Seeded")
        screen.xdotool("search", "--name", "Seeded", "windowsize", *where)
        time.sleep(2)
        began = time.time()
        screen.start_screenbot("play", "--window", "Seeded", "--games", 1)
        return wait_for(lambda: [move for move in read_log(log) if move.get("ours")], "a move")[0]["time"] - began


def main():
    seeds = list(islice((seed for seed in count() if look_of(seed).ending != "menu"), RUNS))
    worst = 0
    for name, size in (("a 900x800 window", (900, 800)), ("a window that fills the screen", (1780, 1000))):
        times = [seconds_to_first_move(seed, size) for seed in seeds]
        print(f"{name}: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s (target {TARGET} s)")
        worst = max(worst, *times)
    return worst > TARGET


if __name__ == "__main__":
    sys.exit(main())
