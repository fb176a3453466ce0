"""Put a run together: the desktop, the profile, the strategy and the loop."""

import os
import secrets
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from random import Random
from shutil import which

from screenbot import practice
from screenbot.cli.target import Target, opened
from screenbot.desktop.live import has_display, is_wayland
from screenbot.desktop.virtual import private_display
from screenbot.play.events import Notice, Report
from screenbot.play.eye import Eye
from screenbot.play.keeper import Keeper, picturing_stuck
from screenbot.play.label_guide import LabelGuide, Reads
from screenbot.play.recognise import profile_that_fits, unused_name
from screenbot.play.session import Orders, play_games, rehearse
from screenbot.play.stage import Stage
from screenbot.play.table import Table
from screenbot.profiles.history import History
from screenbot.profiles.home import Home
from screenbot.profiles.profile import Profile
from screenbot.recording.recorder import Recorder, check_unused
from screenbot.strategies.lineup import Lineup
from screenbot.strategies.opponent import OpponentModel

DEMO_OPPONENT = "win,block"  # sensible, and beaten most of the time
DEMO_PAUSE = 0.35  # seconds before each move on a real screen, so that the eye can follow


@dataclass(frozen=True)
class Run:
    strategy: str | None
    think_ms: int
    orders: Orders
    record: Path | None = None
    is_dry: bool = False
    vouched: tuple[str, ...] = ()

    def lineup(self, report: Report, seed: int | None = None, opponent: OpponentModel | None = None) -> Lineup:
        return Lineup(self.strategy, Random(seed), self.think_ms, lambda text: report(Notice(text)), opponent)


def play(name: str | None, target: Target, run: Run, report: Report, reader: Reads) -> None:
    home, seed = Home.find(), secrets.randbits(32)
    profile = home.load(name) if name is not None else None
    run.lineup(report).warn_of_risk()
    if run.record:
        check_unused(run.record)
    with opened(target.or_that_of(profile), to_drive=not run.is_dry) as stage:
        profile = profile or _profile_for(home, stage, target.title, report)
        if target.title is not None or profile.title is None:
            profile.title, profile.region = target.title or stage.lasting_title(), stage.region
        history = History(home.root, profile.name)
        opponent, _ = history.opponent(), history.results()  # a damaged history is named before the first click
        eye, player = Eye(stage, profile), run.lineup(report, seed, opponent)
        if run.record:
            report = reader = recorder = Recorder(run.record, stage, reader, report)
            recorder.board_area = lambda: eye.area
            recorder.begin(profile, opponent, run.strategy, seed, run.orders.side, run.vouched)
        table = Table(stage, eye, profile, report)
        if run.is_dry:
            rehearse(table, LabelGuide(reader, run.vouched), player, run.orders)
            return
        keeper = Keeper(home, table, opponent)
        try:
            with picturing_stuck(home, table):
                play_games(table, LabelGuide(reader, run.vouched), player, run.orders, keeper.between_games)
        finally:
            player.reflect()
            keeper.save()


def demo(run: Run, report: Report, reader: Reads, *, ultimate: bool) -> None:
    player = run.lineup(report)
    practice.require_tk()
    title = f"{practice.TITLE} (demo {os.getpid()})"
    with ExitStack() as stack:
        profile = Profile("demo", title)
        is_visible = has_display() and not (is_wayland() and not which("Xephyr"))
        profile.timing.pause = DEMO_PAUSE * is_visible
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
        stage = stack.enter_context(opened(Target(title)))
        play_games(Table(stage, Eye(stage, profile), profile, report), LabelGuide(reader), player, run.orders)


def _profile_for(home: Home, stage: Stage, title: str | None, report: Report) -> Profile:
    profile = profile_that_fits(home, stage.window.title, stage.scene().image)
    report(Notice(f"using the profile {profile.name}" if profile else "a new game: learning it by playing"))
    return profile or Profile(unused_name(home, title or stage.window.title))
