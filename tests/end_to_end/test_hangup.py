"""A closed terminal stops a run as Ctrl+C does, unless the run was started with nohup."""

import json
import os
import shlex
import signal
import sys
import threading
from contextlib import ExitStack, suppress
from subprocess import DEVNULL, PIPE

import psutil
import pytest

from screenbot.profiles.history import History
from screenbot.profiles.timing import Timing
from tests.support.screen import PATIENCE, SCREENBOT, read_log, wait_for

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs SIGHUP and a private display")

# Makes standard input the controlling terminal, and undoes a nohup that the tests themselves may run under.
LOGIN = """
import os, signal, sys
signal.signal(signal.SIGHUP, signal.SIG_DFL)
if os.isatty(0):
    os.login_tty(0)
os.execvp(sys.argv[1], sys.argv[1:])
"""
IGNORING_HANG_UPS = ["sh", "-c", 'trap "" HUP; exec "$@"', "sh"]  # nohup, but still writing to the terminal


class Terminal:
    """Reads what is written to it, so that no writer waits, until it is closed."""

    def __init__(self):
        self._master, self.device = os.openpty()
        self._closing, self._reader = threading.Event(), threading.Thread(target=self._read)
        self._reader.start()

    def _read(self):
        os.set_blocking(self._master, False)
        while not self._closing.wait(0.01):
            with suppress(BlockingIOError):
                os.read(self._master, 2**16)
        os.close(self._master)
        os.close(self.device)

    def close(self):
        self._closing.set()
        self._reader.join()


@pytest.fixture
def terminal():
    terminal = Terminal()
    yield terminal
    terminal.close()


@pytest.fixture
def start(screen, tmp_path):
    def start(*command, **streams):
        streams = {"stdin": DEVNULL, "stdout": PIPE, "stderr": PIPE} | streams
        return screen.start([sys.executable, "-c", LOGIN, *command], cwd=tmp_path, text=True, **streams)

    return start


@pytest.fixture
def launch(start, home, tmp_path):
    """Starts a run that learns a launched game, and waits for all its helpers. The text reader ends after the menu."""
    log = tmp_path / "log"

    def launch(*options, under=(), **streams):
        game = shlex.join([*SCREENBOT, "practice", "--title", "mine", "--opponent", "random", "--log", str(log)])
        bot, helpers = start(*under, *SCREENBOT, "play", "--launch", f"exec {game}", *options, **streams), set()
        stack.callback(lambda: [kill(helper) for helper in helpers])

        def have_all_started():
            helpers.update(psutil.Process(bot.pid).children(recursive=True))
            # A child that has only just been forked still shows the bot's own command.
            commands = " ".join(command for command in map(command_of, helpers) if "--launch" not in command)
            return all(part in commands for part in ("Xvfb", "openbox", "screenbot practice", "spawn_main"))

        wait_for(have_all_started, "the display, the game and the text reader")
        return bot, helpers

    with ExitStack() as stack:
        yield launch


def kill(process):
    with suppress(psutil.NoSuchProcess):
        process.kill()


def command_of(process):
    with suppress(psutil.NoSuchProcess):
        return " ".join(process.cmdline())
    return ""


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def results(folder):
    return [entry for entry in read_log(folder / "log") if entry["event"] == "result"]


def await_the_end(helpers):
    wait_for(lambda: not any(map(is_running, helpers)), "the display, the game and the text reader to end", 20)


def saved_results(home):
    [name] = set(home.names()) - {"practice"}
    assert len(home.load(name).templates.cells) == 9
    return History(home.root, name).results()


def games_shown(bot, count):
    """Read its JSON until that many games have ended and the next has begun."""
    events = map(json.loads, bot.stdout)
    assert any(event.get("game") == count for event in events), bot.stderr.read()
    assert any(event["event"] == "move" for event in events), bot.stderr.read()


def games_in_summary(bot):
    return json.loads(bot.stdout.readlines()[-1])["games"]


def test_a_hang_up_releases_the_button_and_saves_the_games(screen, practice, start, home):
    from Xlib import X
    from Xlib.display import Display

    practice("--mode computer --opponent random")
    profile = home.load("practice")
    profile.name, profile.timing = "mine", Timing(games=10, hold=0.5, drops_clicks=True)
    home.save(profile, afresh=True)
    bot = start(*SCREENBOT, "play", "mine", "--json")
    games_shown(bot, 2)
    with screen.windows():  # which lets Xlib do without an authority file
        display = Display(screen.env["DISPLAY"])
    wait_for(lambda: display.screen().root.query_pointer().mask & X.Button1Mask, "a press")
    bot.send_signal(signal.SIGHUP)

    status = bot.wait(60)
    assert (display.screen().root.query_pointer().mask & X.Button1Mask, status) == (0, 130)
    display.close()
    games = games_in_summary(bot)
    assert (saved_results(home).games, home.load("mine").timing.games) == (games, 10 + games)
    assert "Traceback" not in bot.stderr.read()


@pytest.mark.parametrize("send", ["kill", "killpg"])
def test_hang_up_after_hang_up_ends_all_that_was_launched(launch, home, send):
    bot, helpers = launch("--json")
    games_shown(bot, 2)
    wait_for(lambda: getattr(os, send)(bot.pid, signal.SIGHUP) or bot.poll() is not None, "the bot to stop")

    assert bot.returncode == 130
    await_the_end(helpers)
    games = games_in_summary(bot)
    assert max(2, games - 1) <= saved_results(home).games <= games  # the stop may land just as a game is counted
    assert [line for line in bot.stderr if not line.startswith("screenbot: ")] == []


def test_a_hang_up_while_the_text_reader_runs_ends_it_quietly(launch):
    bot, helpers = launch()
    os.killpg(bot.pid, signal.SIGHUP)

    assert bot.wait(60) == 130
    await_the_end(helpers)
    assert [line for line in bot.stderr if not line.startswith("screenbot: ")] == []


def test_closing_the_terminal_ends_all_that_was_launched(launch, terminal, home, tmp_path):
    bot, helpers = launch(stdin=terminal.device)
    wait_for(lambda: len(results(tmp_path)) >= 3, "three games", PATIENCE)
    terminal.close()

    assert bot.wait(60) == 130
    await_the_end(helpers)
    assert len(results(tmp_path)) - saved_results(home).games in (0, 1)  # it may not have seen the last one end


def test_a_pipe_that_closes_with_the_terminal_does_not_spoil_the_stop(practice, start):
    practice("--mode computer")
    bot = start(*SCREENBOT, "play", "practice", "--json")
    games_shown(bot, 1)
    bot.send_signal(signal.SIGSTOP)  # so that both have happened by its next write
    wait_for(lambda: psutil.Process(bot.pid).status() == psutil.STATUS_STOPPED, "the bot to pause")
    bot.stdout.close()
    bot.send_signal(signal.SIGHUP)
    bot.send_signal(signal.SIGCONT)
    assert (bot.wait(60), "Error" in bot.stderr.read()) == (130, False)


@pytest.mark.parametrize("under", [["nohup"], IGNORING_HANG_UPS], ids=["nohup", "trap"])
def test_a_run_that_ignores_hang_ups_plays_all_its_games(launch, terminal, home, tmp_path, under):
    bot, helpers = launch("--games", 3, under=under, stdin=terminal.device)
    terminal.close()
    wait_for(lambda: os.killpg(bot.pid, signal.SIGHUP) or bot.poll() is not None, "the last game", PATIENCE)

    assert bot.returncode == 0
    await_the_end(helpers)
    assert (saved_results(home).games, len(results(tmp_path))) == (3, 3)


def test_an_idle_practice_game_ends_with_its_terminal(screen, start, terminal):
    game = start(*SCREENBOT, "practice", stdin=terminal.device)
    screen.window("practice")
    wait_for(lambda: (screen.grab() == (0xEE, 0xE3, 0xDD)).all(axis=2).any(), "the game's buttons")
    terminal.close()
    assert game.wait(60) == -signal.SIGHUP
