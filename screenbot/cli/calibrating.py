"""Put a calibration together, in each of its ways."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random

from screenbot import practice
from screenbot.board.observer import BoardObserver
from screenbot.board.search import find_in
from screenbot.calibrate.pointed import LOOSENESS, PointedStep, PointedSteps, finder_within
from screenbot.calibrate.screenshots import templates_from_screenshots
from screenbot.calibrate.watch import Watcher
from screenbot.cli.target import Target, desktop_for, picturing_stuck, window_for
from screenbot.desktop.base import Clock, Desktop
from screenbot.desktop.listener import open_listener
from screenbot.desktop.virtual import LaunchedProgram
from screenbot.errors import BadInputError, StuckError
from screenbot.events import Notice, Report
from screenbot.games.classic import Mark
from screenbot.geometry import Rect
from screenbot.loop.driver import Driver
from screenbot.loop.states import Orders
from screenbot.navigation.graph_navigator import GraphNavigator
from screenbot.profiles.graph import Step
from screenbot.profiles.home import Home
from screenbot.profiles.keys import checked_key
from screenbot.profiles.overview import overview
from screenbot.profiles.profile import Profile
from screenbot.strategies.lineup import Lineup
from screenbot.vision.images import Shot, load_image
from screenbot.vision.text import TextReader
from screenbot.window.attach import attach
from screenbot.window.game_window import GameWindow

GAMES = 2  # the second proves the restart steps, and shows whether the opener or the side changes
LONGEST_WAIT = 600  # seconds, as in a profile


@dataclass
class Pointed:
    """What the user has pointed out, in screen coordinates."""

    board: Rect | None = None
    steps: list[PointedStep] = field(default_factory=list)
    indicator: Rect | None = None
    side: Mark | None = None


def parse_step(text: str) -> PointedStep:
    action, _, value = text.partition(":")
    with suppress(ValueError):
        if action == "press" and len(numbers := [int(number) for number in value.split(",")]) in (2, 4):
            return PointedStep(Step("press"), Rect(*(*numbers, 1, 1)[:4]))
        if action == "key":
            return PointedStep(Step("key", label=checked_key(value)))
        if action == "wait" and 0 <= float(value) <= LONGEST_WAIT:
            return PointedStep(Step("wait", seconds=float(value)))
        if text == "board":
            return PointedStep(Step("board"))
    raise BadInputError(f"--restart: expected press:X,Y[,W,H], board, key:NAME or wait:SECONDS, got {text!r}")


def from_screenshots(profile: Profile, paths: list[Path], report: Report) -> None:
    profile.templates, area = templates_from_screenshots([load_image(path) for path in paths])
    profile.board_at = area.corner
    _save(Home.find(), profile, report)


def by_playing(
    profile: Profile, target: Target, pointed: Pointed, report: Report, reader: TextReader, *, interactive: bool
) -> None:
    home, ask = Home.find(), None
    with desktop_for(target) as (desktop, game):
        if interactive:
            practice.require_tk()
            from screenbot.calibrate import manual

            pointed.board, pointed.steps, pointed.indicator = manual.ask_about_game(_screenshot(desktop, profile))
            ask = manual.ask_for_step
        if pointed.board and profile.title is None and profile.region is None:
            profile.region = pointed.board.inset(-LOOSENESS)
        window = _window(home, desktop, profile, game)
        observer = BoardObserver(window, profile, finder_within(pointed.board) if pointed.board else find_in)
        steps = PointedSteps(pointed.steps, ask) if pointed.steps or ask else None
        navigator = GraphNavigator(window, observer, profile, reader, listens=open_listener, pointed=steps)
        advice = replace(target, title=profile.title).advice("calibrate", profile.name, "--watch")
        orders = Orders(GAMES, side=pointed.side, restart_after_last=True, may_ask=target.is_attended(), advice=advice)
        player = Lineup(None, Random(), announce=lambda text: report(Notice(text)))
        driver = Driver(window, observer, navigator, player, profile, report, pointed.indicator)
        try:
            with picturing_stuck(home, profile.name, window):
                driver.play(orders)
        except StuckError:
            if profile.templates is not None and profile.name not in home.names():
                _save(home, profile, report)
            raise
    _save(home, profile, report)


def by_watching(profile: Profile, target: Target, report: Report, reader: TextReader) -> None:
    home = Home.find()
    with desktop_for(target, to_drive=False) as (desktop, game), open_listener() as listener:
        window = _window(home, desktop, profile, game)
        observer = BoardObserver(window, profile)
        user = Watcher(window, observer, profile, reader, listener)
        report(Notice("watching: play one game against the computer, then start the next"))
        with picturing_stuck(home, profile.name, window):
            Driver(window, observer, user, Lineup(None, Random()), profile, report).play(Orders(), user.add_user)
        user.teach()
    _save(home, profile, report)


def _screenshot(desktop: Desktop, profile: Profile) -> Shot:
    if profile.title is not None:
        return attach(desktop, Clock(), profile.title, profile.region).scene()
    screen = Rect.around(desktop.monitors())
    return Shot(desktop.grab(screen), screen)


def _window(home: Home, desktop: Desktop, profile: Profile, game: LaunchedProgram | None) -> GameWindow:
    if profile.title is None and profile.region is None and game is None:
        with suppress(BadInputError):  # the old profile may be the very thing that is broken
            old = home.load(profile.name)
            profile.title, profile.region = old.title, old.search_region()
    window = window_for(Target(profile.title, profile.region), desktop, game)
    if profile.title is None and profile.region is None:
        profile.title = window.lasting_title()
    return window


def _save(home: Home, profile: Profile, report: Report) -> None:
    path = home.save(profile, afresh=True)
    picture = home.save_overview(profile.name, overview(profile))
    report(Notice(f"saved {path}; {picture} shows what was understood. Run `screenbot play {profile.name}`."))
