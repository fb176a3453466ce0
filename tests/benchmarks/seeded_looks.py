"""Three games with no profile on each of 30 seeded looks, in real windows and with the real text reader."""

import os
import sys
import tempfile
from pathlib import Path

from tests.seeded.game import FAULTS
from tests.support.paths import ROOT
from tests.support.screen import private_screen, read_log

GAMES = 3


def plays_cleanly(seed):
    with tempfile.TemporaryDirectory() as folder, private_screen((1280, 900)) as screen:
        log, os.environ["SCREENBOT_HOME"] = Path(folder) / "truth", folder
        screen.start([sys.executable, "-m", "tests.seeded", seed, log], cwd=ROOT)
        screen.window("Seeded")
        run = screen.screenbot("play", "--window", "Seeded", "--games", GAMES, "--json")
        truth = [entry["event"] for entry in read_log(log) if entry["event"] != "move"]
    told = [game["result"] for game in run.of_kind("game")]
    clean = run.status == 0 and told == truth and not set(truth) & set(FAULTS)
    print(f"seed {seed}: {', '.join(truth)}", "" if clean else f"FAILED; the bot said {told}\n{run.err}", flush=True)
    return clean


def main(seeds):
    clean = sum(map(plays_cleanly, seeds))
    print(f"{clean} of {len(seeds)} looks played cleanly (target: all)")
    return clean < len(seeds)


if __name__ == "__main__":
    sys.exit(main([int(seed) for seed in sys.argv[1:]] or range(30)))
