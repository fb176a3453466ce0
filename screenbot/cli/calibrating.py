"""Put a calibration together, in each of its ways."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from screenbot import practice
from screenbot.calibrate.pointed import LOOSENESS, PointedGuide, finder_within
from screenbot.calibrate.screenshots import skin_from_screenshots
from screenbot.calibrate.watch import Watcher
from screenbot.cli.target import Target, desktop_for, stage_for
from screenbot.desktop.base import Clock, Desktop
from screenbot.desktop.listener import open_listener
from screenbot.desktop.virtual import LaunchedProgram
from screenbot.errors import BadInputError, StuckError
from screenbot.games.classic import Mark
from screenbot.geometry import Rect
from screenbot.play.attach import attach
from screenbot.play.events import Notice, Report
from screenbot.play.eye import Eye, find_in
from screenbot.play.guide import Suggestion
from screenbot.play.keeper import picturing_stuck
from screenbot.play.label_guide import LabelGuide
from screenbot.play.session import Orders, play_games
from screenbot.play.table import Table
from screenbot.profiles.home import Home
from screenbot.profiles.keys import checked_key
from screenbot.profiles.overview import overview
from screenbot.profiles.profile import Profile
from screenbot.strategies.lineup import Lineup
from screenbot.vision.images import Shot, load_image
from screenbot.vision.text import TextReader

GAMES = 2  # the second proves the restart steps, and shows whether the opener or the side changes
LONGEST_WAIT = 600  # seconds, as in a profile


@dataclass
class Pointed:
    """What the user has pointed out, in screen coordinates."""

    board: Rect | None = None
    steps: list[Suggestion] = field(default_factory=list)
    indicator: Rect | None = None
    side: Mark | None = None


def parse_step(text: str) -> Suggestion:
    action, _, value = text.partition(":")
    with suppress(ValueError):
        if action == "press" and len(numbers := [int(number) for number in value.split(",")]) in (2, 4):
            return Suggestion("press", Rect(*(*numbers, 1, 1)[:4]))
        if action == "key":
            return Suggestion("key", label=checked_key(value))
        if action == "wait" and 0 <= float(value) <= LONGEST_WAIT:
            return Suggestion("wait", seconds=float(value))
        if text == "board":
            return Suggestion("board")
    raise BadInputError(f"--restart: expected press:X,Y[,W,H], board, key:NAME or wait:SECONDS, got {text!r}")


def from_screenshots(profile: Profile, paths: list[Path], report: Report) -> None:
    profile.skin, area = skin_from_screenshots([load_image(path) for path in paths])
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
        table = _table(home, desktop, profile, pointed.board, report, game)
        guide = PointedGuide(pointed.steps, LabelGuide(reader), ask)
        orders = Orders(GAMES, side=pointed.side, indicator=pointed.indicator, restart_after_last=True)
        try:
            with picturing_stuck(home, table):
                play_games(table, guide, Lineup(None, Random(), announce=lambda text: report(Notice(text))), orders)
        except StuckError:
            if profile.skin is not None and profile.name not in home.names():
                _save(home, profile, report)
            raise
    _save(home, profile, report)


def by_watching(profile: Profile, target: Target, report: Report) -> None:
    home = Home.find()
    with desktop_for(target, to_drive=False) as (desktop, game), open_listener() as listener:
        table = _table(home, desktop, profile, None, report, game)
        with picturing_stuck(home, table):
            Watcher(table, listener).run()
    _save(home, profile, report)


def _screenshot(desktop: Desktop, profile: Profile) -> Shot:
    if profile.title is not None:
        return attach(desktop, Clock(), profile.title, profile.region).scene()
    screen = Rect.around(desktop.monitors())
    return Shot(desktop.grab(screen), screen)


def _table(
    home: Home, desktop: Desktop, profile: Profile, board: Rect | None, report: Report, game: LaunchedProgram | None
) -> Table:
    if profile.title is None and profile.region is None and game is None:
        with suppress(BadInputError):  # the old profile may be the very thing that is broken
            old = home.load(profile.name)
            profile.title, profile.region = old.title, old.search_region()
    stage = stage_for(Target(profile.title, profile.region), desktop, game)
    if profile.title is None and profile.region is None:
        profile.title = stage.lasting_title()
    return Table(stage, Eye(stage, profile, finder_within(board) if board else find_in), profile, report)


def _save(home: Home, profile: Profile, report: Report) -> None:
    path = home.save(profile, afresh=True)
    picture = home.save_picture("calibration", profile.name, overview(profile))
    report(Notice(f"saved {path}; {picture} shows what was understood. Run `screenbot play {profile.name}`."))
