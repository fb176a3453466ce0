"""Put a run together: the desktop, the profile, the strategy and the loop."""

import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from shutil import which

from screenbot import practice
from screenbot.board.observer import BoardObserver
from screenbot.cli.target import Target, opened, picturing_stuck
from screenbot.desktop.interrupts import stops_held_back
from screenbot.desktop.listener import open_listener
from screenbot.desktop.live import has_display, is_wayland
from screenbot.desktop.virtual import private_display
from screenbot.events import Notice, Report
from screenbot.loop.driver import Driver
from screenbot.loop.states import Orders
from screenbot.navigation.graph_navigator import GraphNavigator
from screenbot.navigation.reading import Reads
from screenbot.profiles.autosave import Autosave
from screenbot.profiles.history import History
from screenbot.profiles.home import Home
from screenbot.profiles.profile import Profile
from screenbot.profiles.recognise import profile_that_fits, unused_name
from screenbot.profiles.timing import Timing
from screenbot.recording.recorder import Recorder, check_unused
from screenbot.strategies.lineup import Lineup
from screenbot.strategies.opponent import OpponentModel
from screenbot.window.game_window import GameWindow

DEMO_OPPONENT = "win,block"  # sensible, and beaten most of the time
DEMO_PAUSE = 0.35  # seconds before each move on a real screen, so that the eye can follow


@dataclass(frozen=True)
class Settings:
    strategy: str | None
    think_ms: int
    orders: Orders
    record: Path | None = None
    is_dry: bool = False
    vouched: tuple[str, ...] = ()

    def lineup(self, report: Report, seed: int | None = None, opponent: OpponentModel | None = None) -> Lineup:
        return Lineup(self.strategy, Random(seed), self.think_ms, lambda text: report(Notice(text)), opponent)


def play(name: str | None, target: Target, run: Settings, report: Report, reader: Reads) -> None:
    home, seed = Home.find(), secrets.randbits(32)
    profile = home.load(name) if name is not None else None
    run.lineup(report).warn_of_risk()
    if run.record:
        check_unused(run.record)
    with opened(target.or_that_of(profile), to_drive=not run.is_dry) as window:
        profile = profile or _profile_for(home, window, target.title, report)
        if target.title is not None or profile.title is None:
            profile.title, profile.region = target.title or window.lasting_title(), window.region
        history = History(home.root, profile.name)
        opponent, _ = history.opponent(), history.results()  # a damaged history is named before the first click
        observer, player = BoardObserver(window, profile), run.lineup(report, seed, opponent)
        if run.record:
            report = reader = recorder = Recorder(run.record, window, reader, report)
            recorder.board_area = lambda: observer.area
            recorder.begin(profile, opponent, run.strategy, seed, run.orders.side, run.vouched)
        navigator = GraphNavigator(window, observer, profile, reader, run.vouched, open_listener)
        named = target if name or target != Target() else Target(profile.title, profile.region)
        orders = replace(run.orders, advice=named.advice("play", *filter(None, [name]), "--when-stuck", "ask"))
        if run.is_dry:
            window.is_dry_run = True
            Driver(window, observer, navigator, player, profile, report).play(orders)
            return
        autosave = Autosave(home, profile, opponent, window.clock.now, report)
        try:
            with picturing_stuck(home, profile.name, window):
                Driver(window, observer, navigator, player, profile, autosave).play(orders)
        finally:
            with stops_held_back():
                player.reflect()
                autosave.save()


def demo(run: Settings, report: Report, reader: Reads, *, ultimate: bool) -> None:
    player = run.lineup(report)
    practice.require_tk()
    title = f"{practice.TITLE} (demo {os.getpid()})"
    with ExitStack() as stack:
        profile = Profile("demo", title)
        is_visible = has_display() and not (is_wayland() and not which("Xephyr"))
        profile.timing = Timing(pause=DEMO_PAUSE * is_visible)
        if not is_visible:
            report(Notice("there is no screen that can be used, so the demo runs on a virtual one"))
        if is_wayland() or not is_visible:
            stack.enter_context(private_display(visible=is_visible))
        options = [
            "--mode",
            "computer",
            "--title",
            title,
            *(["--ultimate"] if ultimate else ["--opponent", DEMO_OPPONENT]),
        ]
        game = stack.enter_context(subprocess.Popen([sys.executable, "-m", "screenbot", "practice", *options]))
        stack.callback(game.terminate)
        report(Notice("calibrating on the practice game by playing it"))
        window = stack.enter_context(opened(Target(title)))
        observer = BoardObserver(window, profile)
        navigator = GraphNavigator(window, observer, profile, reader)
        Driver(window, observer, navigator, player, profile, report).play(run.orders)


def _profile_for(home: Home, window: GameWindow, title: str | None, report: Report) -> Profile:
    profile = profile_that_fits(home, window.main.title, window.scene().image)
    report(Notice(f"using the profile {profile.name}" if profile else "a new game: learning it by playing"))
    return profile or Profile(unused_name(home, title or window.main.title))
