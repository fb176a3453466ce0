"""Every command of the three walk-throughs, in order, on the practice game."""

import base64
import io
import json
import os
import pty
import re
import signal
import subprocess
import time
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest
from PIL import Image

from screenbot.games.classic import Mark, Position
from screenbot.games.notation import as_rows, parse_board
from screenbot.geometry import Rect
from screenbot.strategies.solver import safe_moves
from tests.support.manual import commands_in, run_python_in
from tests.support.paths import ROOT
from tests.support.screen import SCREENBOT, run_screenbot, wait_for

TITLED = "--title 'Tic Tac Toe'"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def page(name):
    return ROOT / f"docs/walkthrough-{name}.md"


def close_result(screen):
    dialog = screen.window("Game over")
    time.sleep(1)
    screen.click(dialog.x + 100, dialog.bottom - 34)


def point_it_out(screen, game, board):
    """The first box is far too low, and is put right by its bottom edge."""

    def picker():
        screen.window("point it out")
        time.sleep(1)
        return screen.window("point it out").corner

    def drag(*places):
        screen.xdotool(*"mousemove {} {} mousedown 1 mousemove {} {} mouseup 1 sleep 0.3".format(*places).split())

    def has_grid_line_at(y):
        return (screen.grab()[y - 3 : y + 4, box.x : box.right] == (0x4A, 0xA3, 0x16)).all(axis=2).sum() > 400

    box = board.relative_to(game.window.corner).moved(*picker())
    drag(box.x, box.y, box.right, box.y + 200)
    wait_for(lambda: has_grid_line_at(box.y + 196), "the grid of the low box")
    drag(box.center.x, box.y + 200, box.center.x, box.bottom)
    wait_for(lambda: has_grid_line_at(box.bottom - 8) and not has_grid_line_at(box.y + 196), "the adjusted grid")
    screen.xdotool(*["key", "Return", "sleep", "0.5"] * 3)
    button = screen.window("Game over").relative_to(game.window.corner).moved(*picker())
    screen.click(button.x + 100, button.bottom - 34)


def test_calibrating(screen, practice, home):
    by_playing, by_hand, with_templates, explain, play = commands_in(page("calibrate"))
    game = practice(f"--opponent table {TITLED}")
    game.check(screen.screenbot(*by_playing, "--json"), 2)
    board, path = game.board, home.path_of("mygame")
    path.write_text(f"# my note\n{path.read_text(encoding='utf-8')}", encoding="utf-8")

    bot = screen.start_screenbot(*by_hand)
    point_it_out(screen, game, board)
    assert (bot.wait(120), len(game.results)) == (0, 4), bot.stderr.read()
    assert "press a control" in map(str, home.load("mygame").steps())
    paths = home.load("mygame").describe_paths()

    game.click_cell(0)
    screen.xdotool("mousemove", 20, 400, "sleep", 0.5)
    (shot := Image.fromarray(screen.grab()[:, :, ::-1])).save("shot.png")
    Path("cuts").mkdir()
    for name, cell, margin in (("x", 0, 24), ("o", 4, 0), ("empty", 8, 0)):
        cut = Rect(board.x + 8 + cell % 3 * 148, board.y + 8 + cell // 3 * 148, 140, 140).grown(-margin)
        shot.crop((cut.x, cut.y, cut.right, cut.bottom)).save(f"cuts/{name}.png")
    assert run_screenbot(*with_templates).status == 0
    lines = run_screenbot(*explain).out.splitlines()
    assert (lines[0], len(lines), Path("scores/shot.png").exists()) == ("shot.png X...O....", 10, True)

    game.check(screen.screenbot(*play, "--json"), 3)
    text = path.read_text(encoding="utf-8")
    assert (text.startswith("# my note"), '"x.png"' in text, '"o.png"' in text) == (True, True, True)
    assert set(paths) <= set(home.load("mygame").describe_paths())


def on_a_terminal(screen, command):
    ours, theirs = pty.openpty()
    bot = screen.start([*SCREENBOT, *command], stdout=theirs, env=screen.env | {"TERM": "xterm", "COLUMNS": "120"})
    os.close(theirs)
    shown = subprocess.run(["cat"], stdin=ours, capture_output=True).stdout.decode()
    os.close(ours)
    assert bot.wait(60) == 0
    return re.sub(r"\x1b\[[\d;?]*\w", "", shown)


def test_leaving_it_overnight(screen, practice, home):
    watch, overnight, show, _ = commands_in(page("unattended"))
    home.save(replace(home.load("practice"), name="mygame"), afresh=True)
    game = practice("--opponent random")
    view = on_a_terminal(screen, watch)
    assert re.search(r"mygame  0:00:0\d", view)
    assert ("waiting for a game to start" in view, "the limit of 3 games was reached" in view) == (True, True)

    with Path("night.jsonl").open("w") as log:
        bot = screen.start([*SCREENBOT, *overnight], stdout=log, stderr=subprocess.PIPE, text=True)
    wait_for(lambda: len(game.results) >= 6, "three more games")
    game.process.terminate()
    assert bot.wait(90) == 1
    events = [json.loads(line) for line in Path("night.jsonl").read_text(encoding="utf-8").splitlines()]
    times = [datetime.fromisoformat(event["time"]) for event in events]
    assert times == sorted(times)
    assert abs(datetime.now().astimezone() - times[-1]).total_seconds() < 120

    _, stuck, first, *_ = run_screenbot(*show).out.splitlines()
    summary, folder = events[-1], home.stuck_folder("mygame")
    assert re.match(
        rf"# \d{{4}}-\d\d-\d\d \d\d:\d\d  0:0\d:\d\d  games: {summary['games']}, won: {summary['wins']},", stuck
    )
    assert stuck.endswith(f"abandoned: {summary['abandoned']}; {summary['stopped']}")
    assert ("games: 3," in first, first.endswith("the limit of 3 games was reached")) == (True, True)
    assert str(folder / "report.html") in bot.stderr.read()
    report = (folder / "report.html").read_text(encoding="utf-8")
    assert [words for words in ("has been closed", "Play again", "strategy hunter,") if words not in report] == []
    assert run_screenbot("replay", folder).status == 0
    last = re.search(r'Why it stopped.*?href="#(frame-\d+)"', report, re.S)[1]
    jpeg = base64.b64decode(re.search(rf'id="{last}".*?base64,(.*?)"', report)[1])
    assert Image.open(io.BytesIO(jpeg)).convert("L").getextrema()[1] > 200  # not the black left by the closed window


def test_playing_a_person(screen, practice, home):
    home.save(replace(home.load("practice"), name="mygame"), afresh=True)
    game = practice("--mode two-players")
    bot, own = screen.start_screenbot(*commands_in(page("unattended"))[-1], "--json"), []
    board, before = game.board, home.load("mygame")
    time.sleep(6)
    assert game.events("move") == []
    for number in range(2):
        for cell in (0, 1, 3):  # the bot has to take 4 and 2, and wins with 6
            own.append(cell)
            screen.click(board.x + 78 + cell % 3 * 148, board.y + 78 + cell // 3 * 148)
            wait_for(lambda: len(game.events("move")) == 2 * len(own), "the bot's answer")
            time.sleep(0.5)
        if not number:
            wait_for(lambda: not (screen.grab()[board.slices] == (0x26, 0x26, 0xDC)).all(axis=2).any(), "the next game")
            time.sleep(1)
    out, err = bot.communicate(timeout=60)
    assert (bot.returncode, json.loads(out.splitlines()[-1])["wins"]) == (0, 2), err
    assert [move["cell"] for move in game.events("move")] == [0, 4, 1, 2, 3, 6] * 2
    after = home.load("mygame")
    assert (after.side, after.timing, after.describe_paths()) == (Mark.X, before.timing, before.describe_paths())


def play_a_game(screen, game):
    played, board = len(game.results), "." * 9
    while len(game.results) == played:
        time.sleep(1.5)
        moves = len(game.events("move"))
        game.click_cell(max(safe_moves(Position(parse_board(board), Mark.X))))
        board = wait_for(lambda moves=moves: game.events("move")[moves:], "the move")[-1]["board"]
        time.sleep(0.2)
        board = game.events("move")[-1]["board"]


def test_testing_with_screenshots(screen, practice, home):
    capture, replay, explain = commands_in(page("tests"))
    game = practice(f"--mode computer --opponent random {TITLED}")
    bot = screen.start_screenbot(*capture)
    assert "watching" in bot.stderr.readline()
    play_a_game(screen, game)
    close_result(screen)
    play_a_game(screen, game)
    assert bot.wait(60) == 0, bot.stderr.read()

    ends = {result["board"] for result in game.events("result")}
    shown = {"." * 9, *(move["board"] for move in game.events("move") if move["mark"] == "O")} - ends
    captured = [entry["board"] for entry in json.loads(Path("shots/expected.json").read_text())]
    assert [board for board in shown if captured.count(as_rows(parse_board(board))) != 1] == []
    assert [board for board in captured if board not in [as_rows(parse_board(b)) for b in shown | ends]] == []
    assert (game.events("illegal", "abandoned"), home.names()) == ([], ["practice"])

    assert not Path("shots/history").exists()
    run = run_screenbot(*replay)
    assert (run.status, run.err) == (0, "")
    assert run_screenbot(*explain).status == 0
    assert run_python_in(page("tests")) == 2


def test_a_capture_that_is_stopped_keeps_what_it_has(screen, practice):
    practice("--mode computer")
    bot = screen.start_screenbot("capture", "shots", "--profile", "practice")
    assert bot.stdout.readline().split() == [str(Path("shots/0001.png")), "." * 9]
    bot.send_signal(signal.SIGINT)
    assert (bot.wait(60), run_screenbot("replay", "shots").status) == (130, 0)
