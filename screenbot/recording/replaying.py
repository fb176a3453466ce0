"""Run the loop over a recording, or read and answer a folder of screenshots."""

from contextlib import suppress
from pathlib import Path
from random import Random

from screenbot.api import Step
from screenbot.errors import BadInputError, ReplayError, StuckError
from screenbot.games.classic import Mark, Position, as_rows, is_over, parse_board
from screenbot.play.eye import Eye
from screenbot.play.label_guide import LabelGuide
from screenbot.play.session import Orders, play_games
from screenbot.play.stage import Stage
from screenbot.play.table import Table
from screenbot.profiles.history import History
from screenbot.profiles.home import Home, checked_name
from screenbot.profiles.profile import Profile
from screenbot.recording.entries import EVENTS, Deed, Entry, Frame, digest, read_entries
from screenbot.recording.projector import EndOfRecordingError, Projector
from screenbot.strategies import catalog
from screenbot.vision.images import load_image
from screenbot.vision.reader import Reader
from screenbot.vision.stills import read_still

PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".webp")


def replay_recording(folder: Path) -> list[Step]:
    start, entries = read_entries(folder)
    name = checked_name(start.profile)
    profile = Home(folder).load(name) if start.is_calibrated else Profile(name)
    strategy = catalog.create(start.strategy, Random(start.seed), History(folder, name).opponent())
    repeated: list[tuple[Deed, str]] = []
    with suppress(EndOfRecordingError):
        projector = Projector(folder, start, entries)
        repeated, stage = projector.repeated, Stage(projector, projector, start.window, start.region)
        stage.list_age, stage.relaunch = 0, (lambda: None) if start.can_relaunch else None
        table = Table(stage, Eye(stage, profile), profile, projector.check)
        try:
            orders = Orders(side=Mark[start.side] if start.side else None)
            play_games(table, LabelGuide(projector, start.vouched), strategy, orders)
        except (StuckError, BadInputError) as error:
            raise projector.difference(f"stopped: {error}") from error
    _check_frames(folder, entries)
    return [
        Step(folder / file, as_rows(parse_board(deed.board)), deed.cell, deed.reason or "")
        for deed, file in repeated
        if deed.event == "aim" and deed.board
    ]


def _check_frames(folder: Path, entries: list[Entry]) -> None:
    """A frame is named after its pixels, so even a change that alters no reading shows."""
    for file in dict.fromkeys(entry.file for entry in entries if isinstance(entry, Frame)):
        if (found := digest(load_image(folder / file))) != Path(file).stem:
            raise ReplayError(f"the replay differs: {file} has been changed, and its pixels now have the name {found}")


def replay_screenshots(folder: Path, profile: Profile | None, strategy_name: str) -> list[Step]:
    paths = sorted(path for path in folder.glob("*") if path.suffix.lower() in PICTURES)
    if not paths:
        raise BadInputError(f"expected a recording, with {EVENTS}, or screenshots in {folder}, but found neither")
    strategy = catalog.create(strategy_name, Random(0))
    reader = Reader(profile.skin) if profile and profile.skin else None
    steps = []
    for path in paths:
        still = read_still(load_image(path), reader)
        if still.board is None or is_over(still.board):
            steps.append(
                Step(path, as_rows(still.board) if still.board else None, None, still.doubt or "the game is over")
            )
            continue
        lead = still.board.count(Mark.X) - still.board.count(Mark.O)
        side = Mark.O if lead > 0 else Mark.X if lead < 0 else (profile and profile.side) or Mark.X
        move = strategy.choose(Position(still.board, side))
        steps.append(Step(path, as_rows(still.board), move.cell, move.reason))
    return steps
