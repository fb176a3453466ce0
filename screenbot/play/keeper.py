"""Save what a run learns, without slowing it down or spoiling what was there."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from screenbot.errors import BadInputError, ScreenbotError, StuckError
from screenbot.games.classic import Result
from screenbot.games.score import Score
from screenbot.play.events import Notice
from screenbot.play.table import Table
from screenbot.profiles.history import History
from screenbot.profiles.home import Home
from screenbot.profiles.overview import overview
from screenbot.strategies.opponent import OpponentModel

SAVE_EVERY = 30.0  # seconds; all that a kill can cost


class Keeper:
    def __init__(self, home: Home, table: Table, opponent: OpponentModel) -> None:
        self._home, self._table, self._opponent = home, table, opponent
        self._name = table.profile.name
        self._is_new = self._name not in home.names()
        self._saved = -math.inf
        self._unsaved = Score()

    def between_games(self, result: Result) -> None:
        self._unsaved.add(result)
        if self._table.profile.timing.on_trial or self._table.stage.now() - self._saved >= SAVE_EVERY:
            self.save()

    def save(self) -> None:
        """A home that cannot be written is worth a notice, not the end of the run."""
        profile, home = self._table.profile, self._home
        self._saved = self._table.stage.now()
        if profile.skin is None:
            return
        try:
            if not home.ships(self._name):
                path = home.save(profile, afresh=False)
                if self._is_new:
                    self._is_new = False
                    home.save_picture("calibration", self._name, overview(profile))
                    self._table.report(Notice(f"saved {path}; next time run `screenbot play {self._name}`"))
            history = History(home.root, self._name)
            history.save_opponent(self._opponent)
            history.add_results(self._unsaved)
            self._unsaved = Score()
        except BadInputError as error:
            self._table.report(Notice(str(error)))


@contextmanager
def picturing_stuck(home: Home, table: Table) -> Iterator[None]:
    """Save the game's windows as they are when the bot gives up, and say where."""
    try:
        yield
    except StuckError as error:
        where = ""
        with suppress(ScreenbotError):
            with suppress(ScreenbotError):  # the window may be the very thing that has gone
                table.stage.scene()
            pictures = [scene.image for scene in reversed(table.stage.recent) if scene.image.any()]
            where = f" What it saw last is in {home.save_stuck(table.profile.name, pictures)}." * bool(pictures)
        raise StuckError(f"{str(error).rstrip('.')}.{where}") from error
