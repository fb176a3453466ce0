"""Reaction, reading, pace, idling, memory and start-up, each beside its reference: speed [NAME...]"""

import os
import sys
import tempfile
import time
import timeit
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median

import psutil

from screenbot.games.notation import format_board
from screenbot.profiles.home import Home
from screenbot.vision.images import bounds, load_image, resized
from screenbot.vision.reader import Reader
from tests.benchmarks.plain_bot import plain_reading
from tests.support.paths import FIXTURES, ROOT
from tests.support.screen import SCREENBOT, private_screen, read_log, run_screenbot, wait_for

OURS = [*SCREENBOT, "play", "practice"]
PLAIN, PAUSED, FLOOR = ([sys.executable, "-m", "tests.benchmarks.plain_bot", k] for k in ("plain", "paused", "floor"))


@contextmanager
def playing(bot, reply_seconds):
    """Gives the bot's process, when it was started, and a function that waits for entries in the game's log."""
    with tempfile.TemporaryDirectory() as folder, private_screen() as screen:
        log, os.environ["SCREENBOT_HOME"] = Path(folder) / "truth", folder
        screen.start([sys.executable, "-m", "tests.benchmarks.timed_game", log, reply_seconds], cwd=ROOT, stderr=None)
        screen.window("practice")
        time.sleep(1)
        began, process = time.time(), screen.start(bot, cwd=ROOT, stderr=None)

        def logged(event, count=1):
            def entries():
                time.sleep(0.5)  # reading the log must not compete with the bot
                found = [entry for entry in read_log(log) if entry["event"] == event]
                return found if len(found) >= count else None

            return wait_for(entries, f"{count} of {event}", 60 + count)

        yield psutil.Process(process.pid), began, logged


def reaction():
    times = []
    for bot in (OURS, PLAIN, FLOOR):
        with playing(bot, 0.2) as (_, _, logged):
            times.append(1000 * median(press["reaction"] for press in logged("press", 75) if press["reaction"]))
    print("reaction: {:.1f} ms; plain bot {:.1f} ms; floor {:.1f} ms".format(*times))
    return times[0] <= times[1]


def reading():
    profile, times = Home.find().load("practice"), []
    area = bounds(profile.templates.picture).moved(*profile.board_at)
    for factor in (1, 10**0.5):

        def enlarged(image, factor=factor):
            return resized(image, *bounds(image).scaled(factor)[2:])

        templates = replace(
            profile.templates,
            picture=enlarged(profile.templates.picture),
            cells=tuple(cell.scaled(factor) for cell in profile.templates.cells),
            samples=tuple(replace(sample, image=enlarged(sample.image)) for sample in profile.templates.samples),
        )
        board, plain = enlarged(load_image(FIXTURES / "practice/fork.png")[area.slices]), plain_reading(templates)
        readers = [Reader(templates) for _ in range(20)]
        first, later = (median(milliseconds(reader.read, board) for reader in readers) for _ in "ab")
        assert format_board([cell.mark for cell in readers[0].read(board)]) == format_board(plain(board)) == "XO..X...O"
        times.append((later, first, median(milliseconds(plain, board) for _ in range(20))))
        print(
            "reading {} px cells: {:.2f} ms (at first sight {:.1f}); plain bot {:.1f} ms".format(
                templates.cells[0].width, *times[-1]
            )
        )
    return 5 * times[0][0] <= times[0][2] and times[1][0] <= 2 * times[0][0]


def milliseconds(read, board):
    return 1000 * timeit.timeit(lambda: read(board), number=1)


def pace():
    rates = []
    for bot, games in ((OURS, 60), (PAUSED, 30)):
        with playing(bot, 0) as (_, _, logged):
            presses = logged("press", 5 * games + 1)  # every game is a draw, of five presses
            rates.append(60 * games / (presses[5 * games]["time"] - presses[0]["time"]))
    print("games a minute: {:.0f}; plain bot with pyautogui's pause {:.0f} (target 120)".format(*rates))
    return rates[0] >= 120


def idling():
    with playing(OURS, 8) as (process, _, logged):
        logged("press")
        share = process.cpu_percent(30)
    print(f"processor while the opponent takes 8 s a move: {share:.1f}% of a core (target 3)")
    return share < 3


def memory():
    with playing(OURS, 0) as (process, _, logged):
        sizes = []
        for games in (100, 1000):
            logged("result", games)
            sizes.append(sum(each.memory_info().rss for each in (process, *process.children())) / 1e6)
    print("memory after 100 and 1,000 games: {:.0f} and {:.0f} MB (target 150, level)".format(*sizes))
    return sizes[1] < min(150, 1.05 * sizes[0])


def start():
    helping = median(timeit.repeat(lambda: run_screenbot("--help"), number=1, repeat=9))
    clicks = []
    for _ in range(5):
        with playing(OURS, 0) as (_, began, logged):
            clicks.append(logged("press")[0]["time"] - began)
    print(f"--help: {helping:.2f} s (target 0.3); to the first click: {median(clicks):.2f} s (target 1.5)")
    return helping <= 0.3 and median(clicks) <= 1.5


if __name__ == "__main__":
    figures = {figure.__name__: figure for figure in (reaction, reading, pace, idling, start, memory)}
    held = [figures[name]() for name in sys.argv[1:] or figures]
    sys.exit(not all(held))
