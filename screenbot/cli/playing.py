"""Put a run together: the desktop, the profile, the strategy and the loop."""

import os
import subprocess
import sys
from contextlib import ExitStack
from random import Random

from screenbot import practice
from screenbot.cli.target import find_game
from screenbot.desktop.base import Clock
from screenbot.desktop.live import has_display, open_desktop
from screenbot.desktop.virtual import virtual_display
from screenbot.geometry import Rect
from screenbot.play.attach import attach
from screenbot.play.events import Notice, Report
from screenbot.play.eye import Eye
from screenbot.play.keeper import Keeper, picturing_stuck
from screenbot.play.label_guide import LabelGuide
from screenbot.play.recognise import profile_that_fits, unused_name
from screenbot.play.session import Orders, play_games
from screenbot.play.stage import Stage
from screenbot.play.table import Table
from screenbot.profiles.home import Home
from screenbot.profiles.profile import Profile
from screenbot.strategies import catalog
from screenbot.vision.text import TextReader

DEMO_OPPONENT = "win,block"  # sensible, and beaten most of the time
DEMO_PAUSE = 0.35  # seconds before each move on a real screen, so that the eye can follow


def play(
    name: str | None,
    title: str | None,
    region: Rect | None,
    strategy: str,
    orders: Orders,
    report: Report,
    reader: TextReader,
) -> None:
    home = Home.find()
    profile = home.load(name) if name is not None else None
    if warning := catalog.risk(catalog.create(strategy, Random())):
        report(Notice(warning))
    if profile and title is None and region is None:
        title, region = profile.title, profile.search_region()
    with open_desktop() as desktop:
        stage = find_game(desktop, Clock(), title, region)
        profile = profile or _profile_for(home, stage, title, report)
        if title is not None or profile.title is None:
            profile.title, profile.region = title or stage.lasting_title(), region
        opponent = home.load_opponent(profile.name)
        table = Table(stage, Eye(stage, profile), profile, report)
        keeper, player = Keeper(home, table, opponent), catalog.create(strategy, Random(), opponent)
        try:
            with picturing_stuck(home, table):
                play_games(table, LabelGuide(reader), player, orders, keeper.between_games)
        finally:
            player.reflect()
            keeper.save()


def demo(games: int, strategy: str, report: Report, reader: TextReader) -> None:
    player = catalog.create(strategy, Random())
    practice.require_tk()
    title = f"{practice.TITLE} (demo {os.getpid()})"
    with ExitStack() as stack:
        profile = Profile("demo", title)
        if has_display():
            profile.timing.pause = DEMO_PAUSE
        else:
            report(Notice("there is no screen, so the demo runs on a virtual one"))
            stack.enter_context(virtual_display())
        desktop = stack.enter_context(open_desktop())
        options = ["--mode", "computer", "--opponent", DEMO_OPPONENT, "--title", title]
        game = stack.enter_context(subprocess.Popen([sys.executable, "-m", "screenbot", "practice", *options]))
        stack.callback(game.terminate)
        report(Notice("calibrating on the practice game by playing it"))
        stage = attach(desktop, Clock(), title, None)
        play_games(Table(stage, Eye(stage, profile), profile, report), LabelGuide(reader), player, Orders(games))


def _profile_for(home: Home, stage: Stage, title: str | None, report: Report) -> Profile:
    profile = profile_that_fits(home, stage.window.title, stage.scene().image)
    report(Notice(f"using the profile {profile.name}" if profile else "a new game: learning it by playing"))
    return profile or Profile(unused_name(home, title or stage.window.title))
