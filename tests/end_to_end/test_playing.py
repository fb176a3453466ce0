"""Real capture and real clicks under Xvfb, checked against the practice game's own log."""

import json
import os
import pty
import signal
import time

import pytest
from Xlib import X, display

from tests.support.screen import SCREENBOT, read_log, run_screenbot, wait_for


def test_the_shipped_profile_goes_through_the_menu_and_draws_the_unbeatable_computer(screen, practice):
    game = practice()
    run = screen.screenbot("play", "practice", "--games", 5, "--json")
    game.check(run, 5)
    assert game.results == ["draw"] * 5
    assert [move["cell"] for move in run.of_kind("move")] == [
        m["cell"] for m in game.events("move") if m["mark"] == "X"
    ]


def test_rules_plays_first_and_second(screen, practice):
    game = practice("--mode computer --opponent random --first alternate")
    run = screen.screenbot("play", "practice", "--games", 8, "--strategy", "rules", "--json")
    game.check(run, 8)
    assert game.results.count("win") >= 4


def test_a_game_in_progress_is_joined(screen, practice):
    game = practice("--mode computer --opponent table")
    game.click_cell(1)
    game.check(screen.screenbot("play", "practice", "--games", 1, "--json"), 1)
    assert len(game.results) == 1


def test_a_dialog_up_at_the_start_is_closed_and_its_game_not_counted(screen, practice):
    game = practice("--mode computer --opponent table")
    for cell in (0, 3, 6):
        game.click_cell(cell)
    screen.window("Game over")
    game.check(screen.screenbot("play", "practice", "--games", 2, "--json"), 2)
    assert len(game.results) == 3


def test_hunter_learns_to_beat_basic_and_remembers_it(screen, practice):
    game = practice("--mode computer --opponent basic")
    game.check(screen.screenbot("play", "practice", "--games", 14, "--json"), 14)
    game.check(screen.screenbot("play", "practice", "--games", 3, "--json"), 3)
    assert game.results[9:] == ["win"] * 8


def test_the_demo_makes_its_own_screen(screen):
    run = run_screenbot("demo", "--games", 2, "--json")
    assert (run.status, run.events[-1]["games"], run.events[-1]["losses"]) == (0, 2, 0)


@pytest.mark.parametrize("stop", ["interrupt", "corner"])
def test_a_stop_prints_the_summary_and_releases_the_button(screen, practice, stop):
    game = practice("--mode computer --opponent random")
    bot = screen.start_screenbot("play", "practice", "--json")
    wait_for(lambda: len(game.results) >= 2, "two games")
    if stop == "interrupt":
        bot.send_signal(signal.SIGINT)
    else:
        wait_for(lambda: screen.xdotool("mousemove", 0, 0) or bot.poll() is not None, "the bot to stop")
    out, err = bot.communicate(timeout=60)
    summary = json.loads(out.splitlines()[-1])
    assert (bot.returncode, summary["event"], "Traceback" in err) == (130, "summary", False)
    assert len(game.results) - summary["games"] in (0, 1)
    assert not display.Display(screen.env["DISPLAY"]).screen().root.query_pointer().mask & X.Button1Mask


def test_on_a_terminal_it_asks_first_and_shows_a_live_view(screen, practice):
    game = practice("--mode computer")
    ours, theirs = pty.openpty()
    env = screen.env | {"TERM": "xterm"}
    bot = screen.start([*SCREENBOT, "play", "--games", 1], stdin=theirs, stdout=theirs, stderr=theirs, env=env)
    shown = bytearray()

    def shows(words):
        shown.extend(os.read(ours, 9999))
        return words in shown

    wait_for(lambda: shows(b"Use this game?"), "the question")
    assert game.events("move") == []
    os.write(ours, b"y\n")
    wait_for(lambda: shows(b"games: 1, won: 0, drawn: 1"), "the summary")
    assert (bot.wait(60), game.results) == (0, ["draw"])
    assert all(words in shown.decode() for words in ("using the profile practice", "1 of 1 games", "X took", "╭"))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("--region 5000,5000,300,300", 2, "is off it"),
        ("--window nowhere", 1, "there is none"),
        ("", 2, "no terminal to ask on"),
    ],
)
def test_with_no_game_to_play_nothing_is_clicked(screen, arguments, status, words):
    before = screen.xdotool("getmouselocation")
    run = screen.screenbot("play", *arguments.split())
    assert (run.status, len(run.err.splitlines()), words in run.err) == (status, 1, True)
    assert screen.xdotool("getmouselocation") == before


def test_given_o_it_waits_for_x(screen, practice):
    game = practice("--mode two-players")
    bot = screen.start_screenbot("play", "--window", "practice", "--side", "O", "--strategy", "rules")
    time.sleep(12)  # it would have opened after 2 s
    assert game.events("move") == []
    game.click_cell(0)
    wait_for(lambda: len(game.events("move")) == 2, "its answer")
    bot.send_signal(signal.SIGINT)
    assert (bot.wait(60), [(move["mark"], move["cell"]) for move in game.events("move")]) == (130, [("X", 0), ("O", 4)])


@pytest.mark.parametrize("is_behind", [False, True], ids=["in front", "behind the game"])
def test_a_plain_window_with_the_result_is_the_games_even_if_open_before_the_run(screen, tmp_path, is_behind):
    log = tmp_path / "log"
    plain = "import tkinter as tk; tk.Toplevel.transient = lambda *_: None; from screenbot.cli.app import main; main()"
    screen.start([SCREENBOT[0], "-c", plain, "practice", "--mode", "computer", "--opponent", "random", "--log", log])
    for run in range(2):
        assert screen.screenbot("play", "practice", "--games", 2, "--json").events[-1]["games"] == 2
        screen.window("Game over")
        if is_behind:
            screen.xdotool("search", "--name", "screenbot practice", "windowactivate", "--sync")
        assert [entry["event"] for entry in read_log(log) if entry["event"] != "move"] == ["result"] * 2 * (run + 1)
