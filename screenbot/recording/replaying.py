"""Run the loop over a recording."""

from contextlib import suppress
from pathlib import Path
from random import Random

from screenbot.errors import BadInputError, ReplayError, StuckError
from screenbot.games.classic import Cell, Mark, Position
from screenbot.games.notation import AnyPosition, as_rows, format_board, parse_board
from screenbot.play.eye import Eye
from screenbot.play.label_guide import LabelGuide
from screenbot.play.session import Orders, play_games
from screenbot.play.stage import Stage
from screenbot.play.table import Table
from screenbot.profiles.history import History
from screenbot.profiles.home import Home, checked_name
from screenbot.profiles.profile import Profile
from screenbot.recording.entries import Frame, RecordedAction, digest, read_entries
from screenbot.recording.projector import EndOfRecordingError, Projector
from screenbot.step import Step
from screenbot.strategies.base import Move, Strategy
from screenbot.strategies.lineup import Lineup
from screenbot.vision.images import load_image


class RecordedSearch(Strategy[AnyPosition]):
    """How far a search gets in its time depends on the machine, so its moves are taken from the recording."""

    def __init__(self, projector: Projector, lineup: Lineup) -> None:
        self._projector, self._lineup = projector, lineup

    def choose(self, position: AnyPosition) -> Move:
        aim = self._projector.next_aim()
        if aim is None:
            raise EndOfRecordingError
        if isinstance(position, Position) or self._lineup.asked not in (None, "mcts"):
            return self._lineup.choose(position)
        if aim.cell is None or aim.cell not in position.legal_moves():
            raise self._projector.difference(f"read {format_board(position.board)}, where that is not legal", aim)
        return Move(aim.cell, aim.reason or "")

    def observe(self, position: AnyPosition, reply: Cell) -> None:
        self._lineup.observe(position, reply)

    def reflect(self) -> None:
        self._lineup.reflect()


def replay_recording(folder: Path) -> list[Step]:
    start, entries = read_entries(folder)
    name = checked_name(start.profile)
    profile = Home(folder).load(name) if start.is_calibrated else Profile(name)
    lineup = Lineup(start.strategy, Random(start.seed), opponent=History(folder, name).opponent())
    files = list(dict.fromkeys(entry.file for entry in entries if isinstance(entry, Frame)))
    if lost := next((file for file in files if not (folder / file).is_file()), None):
        raise BadInputError(f"cannot use the recording {folder}: {lost} is missing. Copy the whole folder.")
    repeated: list[tuple[RecordedAction, str]] = []
    with suppress(EndOfRecordingError):
        projector = Projector(folder, start, entries)
        repeated, stage = projector.repeated, Stage(projector, projector, start.window, start.region)
        stage.list_age, stage.relaunch = 0, (lambda: None) if start.can_relaunch else None
        strategy = RecordedSearch(projector, lineup)
        table = Table(stage, Eye(stage, profile), profile, projector.check)
        try:
            orders = Orders(side=Mark[start.side] if start.side else None)
            play_games(table, LabelGuide(projector, start.vouched), strategy, orders)
        except (StuckError, BadInputError) as error:
            raise projector.difference(f"stopped: {error}") from error
    _check_frames(folder, files)
    return [
        Step(folder / file, as_rows(parse_board(deed.board)), deed.cell, deed.reason or "")
        for deed, file in repeated
        if deed.event == "aim" and deed.board
    ]


def _check_frames(folder: Path, files: list[str]) -> None:
    """A frame is named after its pixels, so even a change that alters no reading shows."""
    for file in files:
        if (found := digest(load_image(folder / file))) != Path(file).stem:
            raise ReplayError(f"the replay differs: {file} has been changed, and its pixels now have the name {found}")
