"""Many games under Xvfb on a game that injects every fault, judged by the game's own log: soak [GAMES [SEED]]"""

import os
import statistics
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil

from tests.seeded.game import FAULTS
from tests.support.paths import ROOT
from tests.support.screen import SCREENBOT, private_screen, read_log

FAULT_RATE = 0.03  # of the bot's moves: about one game in nine
GROWTH = 1.15  # the most by which memory in the last quarter may exceed that in the second


def soak(folder, games, seed):
    os.environ["SCREENBOT_HOME"] = str(folder)
    with private_screen((1500, 1300)) as screen, (folder / "events").open("w") as events:
        screen.start([sys.executable, "-m", "tests.seeded", seed, folder / "truth", FAULT_RATE], cwd=ROOT, stderr=None)
        screen.window("Seeded")
        command = [*SCREENBOT, "play", "--window", "Seeded", "--games", games, "--json"]
        bot, samples = screen.start(command, stdout=events, stderr=None), []
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(bot.pid)
            while bot.poll() is None:
                samples.append((process.memory_info().rss / 1e6, process.num_fds()))
                time.sleep(1)
    return bot.returncode, samples


def main(games=1000, seed=1):
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as name:
        status, samples = soak(Path(name), games, seed)
        truth, summary = read_log(Path(name) / "truth"), read_log(Path(name) / "events")[-1]
    counts, quarter = Counter(entry["event"] for entry in truth), len(samples) // 4
    early, late = samples[quarter : 2 * quarter], samples[-quarter:]
    memory, handles = ([statistics.median(s[kind] for s in part) for part in (early, late)] for kind in (0, 1))
    print(f"exit {status} after {(time.monotonic() - began) / 60:.1f} min; the bot's summary: {summary}")
    print("the game's own count:", {kind: counts[kind] for kind in ("win", "draw", *FAULTS)})
    for index in (index for index, entry in enumerate(truth) if entry["event"] in FAULTS):
        print("leading up to a failure:", *truth[max(0, index - 12) : index + 1], sep="\n  ")
    print("injected:", dict(Counter(entry["kind"] for entry in truth if entry["event"] == "fault")))
    print("second and last quarter: {:.0f} and {:.0f} MB, {:g} and {:g} handles".format(*memory, *handles))
    agrees = (summary["games"], summary["wins"], summary["draws"]) == (games, counts["win"], counts["draw"])
    is_level = memory[1] <= GROWTH * memory[0] and handles[1] <= handles[0] + 8  # the text reader's pipes come and go
    return not (status == 0 and agrees and is_level and not any(counts[fault] for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
