"""Many games under Xvfb on a game that injects every fault, judged by the game's own log: soak [GAMES [SEED [BUSY]]]

BUSY processes spin meanwhile. On failure the logs are kept, and their folder is named.
"""

import os
import shutil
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


def soak(folder, games, seed, busy):
    os.environ["SCREENBOT_HOME"] = str(folder)
    with private_screen((1500, 1300)) as screen, (folder / "events").open("w") as events:
        for _ in range(busy):
            screen.start([sys.executable, "-c", "while True: pass"])
        screen.start([sys.executable, "-m", "tests.seeded", seed, folder / "truth", FAULT_RATE], cwd=ROOT, stderr=None)
        screen.window("Seeded")
        command = [*SCREENBOT, "play", "--window", "Seeded", "--games", games, "--json"]
        with (folder / "notices").open("w") as notices:
            bot, samples = screen.start(command, stdout=events, stderr=notices), []
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(bot.pid)
            while bot.poll() is None:
                samples.append((process.memory_info().rss / 1e6, process.num_fds()))
                time.sleep(1)
    return bot.returncode, samples


def main(games=1000, seed=1, busy=0):
    began = time.monotonic()
    folder = Path(tempfile.mkdtemp(prefix="screenbot-soak-"))
    print(f"the game's log, the bot's events and its notices are in {folder}, and stay there unless all is well")
    status, samples = soak(folder, games, seed, busy)
    truth, events = read_log(folder / "truth"), read_log(folder / "events")
    summary, told = events[-1], [event["result"] for event in events if event["event"] == "game"]
    counts, quarter = Counter(entry["event"] for entry in truth), len(samples) // 4
    early, late = samples[quarter : 2 * quarter], samples[-quarter:]
    memory, handles = ([statistics.median(s[kind] for s in part) for part in (early, late)] for kind in (0, 1))
    print(f"exit {status} after {(time.monotonic() - began) / 60:.1f} min; the bot's summary: {summary}")
    print("the game's own count:", {kind: counts[kind] for kind in ("win", "draw", *FAULTS)})
    for index in (index for index, entry in enumerate(truth) if entry["event"] in FAULTS):
        print("leading up to a failure:", *truth[max(0, index - 12) : index + 1], sep="\n  ")
    print("injected:", dict(Counter(entry["kind"] for entry in truth if entry["event"] == "fault")))
    print("second and last quarter: {:.0f} and {:.0f} MB, {:g} and {:g} handles".format(*memory, *handles))
    results = [entry["event"] for entry in truth if entry["event"] in ("win", "draw", "loss")]
    agrees = told == results and (summary["games"], summary["wins"]) == (games, counts["win"])
    is_level = memory[1] <= GROWTH * memory[0] and handles[1] <= handles[0] + 8  # the text reader's pipes come and go
    if is_clean := status == 0 and agrees and is_level and not any(counts[fault] for fault in FAULTS):
        shutil.rmtree(folder)
    print("clean" if is_clean else f"FAILED; see {folder}")
    return not is_clean


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
