"""trial [--demo] [--shots] OUT GAME...: plays packed games, and prints a line for each run."""

import argparse
import json
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

from tests.benchmarks.public.judge import ending_of, results_of, verdict_on
from tests.benchmarks.public.rig import Rig

SCREENBOT = sys.executable, "-m", "screenbot"
GAMES = 3
CLASSIC_SECONDS, ULTIMATE_SECONDS = 120, 600
MOST_SHOTS = 4
STILL_SECONDS = 1.5  # for an opponent's reply and its animation, while the bot is held


def start_bot(rig, *flags):
    limit = ULTIMATE_SECONDS if "Ultimate" in rig.spec["kind"] else CLASSIC_SECONDS
    command = *SCREENBOT, "play", "--window", rig.spec["window"], "--games", str(GAMES), "--json", *flags
    bot = rig.start(*command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    timer = threading.Timer(limit, bot.send_signal, [signal.SIGTERM])
    timer.start()
    rig.callback(timer.cancel)
    return bot


def run(rig, name, *, shows_the_way=False):
    """Prints how it went, and returns whether the bot ended well."""
    began, told, lines = time.time(), [], []
    bot = start_bot(rig, "--when-stuck", "ask" if shows_the_way else "exit")
    for line in bot.stdout:
        lines.append((time.time(), line.strip()))
        told += [{**json.loads(line), "time": time.time()}] if line.startswith("{") else []
        if line.startswith('{"event": "help"') and len(named(told, "help")) == 1:
            for action in ["wait 1", *rig.spec["again" if named(told, "game") else "demo"]]:
                rig.act(action)
    status = bot.wait()
    rig.photograph(rig.out / f"{name}.png")
    lines += [(event["time"], f"    game: {event.get('click') or event.get('board')!r}") for event in rig.events(began)]
    (rig.out / f"{name}.log").write_text("".join(f"{when - began:6.2f} {line}\n" for when, line in sorted(lines)))
    true, claimed = results_of(rig.events(), named(told, "move")), [game["result"] for game in named(told, "game")]
    times = [f"{event['time'] - began:.1f}" for event in named(told, "move")[:1] + named(told, "game")[GAMES - 1 :]]
    verdict = "LOSS" if "loss" in true else "STUCK" if status else "ok" if claimed == true else "DIFFERS"
    steps = "; ".join(event.get("step", "ASKED") for event in told if event["event"] in ("step", "help"))
    print(f"{rig.folder.name} {name}: {verdict} {'/'.join(times)} s, true {true}, told {claimed}: {steps}", flush=True)
    return not status


def named(told, name):
    return [event for event in told if event["event"] == name]


def collect_shots(rig):
    """Holds the bot after each of its moves, so that the screen comes to rest."""
    shots, bot = {}, start_bot(rig)
    for line in bot.stdout:
        if line.startswith('{"event": "move"') and len(shots) < MOST_SHOTS:
            bot.send_signal(signal.SIGSTOP)
            time.sleep(STILL_SECONDS)
            board, path, since = rig.board(), rig.out / f"shot{len(shots)}.png", time.time() - STILL_SECONDS / 3
            rig.photograph(path)
            if board and board.strip(".") and not ending_of(board) and not rig.events(since):
                shots[path] = board
            bot.send_signal(signal.SIGCONT if len(shots) < MOST_SHOTS else signal.SIGKILL)
    (rig.out / "shots.json").write_text(json.dumps({path.name: board for path, board in shots.items()}))
    return shots


def read_shots(rig, shots):
    profiles = sorted((rig.out / "home" / "calibration").glob("*.toml"))
    for name, flags in [("no profile", []), *(("profile", ["--profile", path.stem]) for path in profiles[:1])]:
        done = subprocess.run([*SCREENBOT, "read", "--json", *flags, *shots], env=rig.env, capture_output=True)
        pairs = zip(map(json.loads, done.stdout.splitlines()), shots.values(), strict=True)
        words = [verdict_on(reading, true) for reading, true in pairs]
        print(f"{rig.folder.name} shots, {name}:", *words, flush=True)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("out", type=Path)
    parser.add_argument("games", type=Path, nargs="+")
    parser.add_argument("--demo", action="store_true")
    parser.add_argument("--shots", action="store_true")
    given = parser.parse_args()
    for folder in given.games:
        shutil.rmtree(given.out / folder.name, ignore_errors=True)
        with Rig(folder, given.out / folder.name) as rig:
            rig.open()
            if run(rig, "first", shows_the_way=given.demo):
                run(rig, "second")
                if given.shots and (shots := collect_shots(rig)):
                    read_shots(rig, shots)


if __name__ == "__main__":
    main()
