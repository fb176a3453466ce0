"""Save what a run learns, without slowing it down or spoiling what was there."""

import math
from collections.abc import Callable
from dataclasses import replace

from screenbot.errors import BadInputError
from screenbot.events import Event, Finished, Notice, Report
from screenbot.games.score import Score
from screenbot.profiles.history import History
from screenbot.profiles.home import Home
from screenbot.profiles.overview import overview
from screenbot.profiles.profile import Profile
from screenbot.strategies.opponent import OpponentModel

SAVE_EVERY = 30.0  # seconds; all that a kill can cost


class Autosave:
    """Stands between the loop and its report.

    Against a person, `profile` is a copy of `original`, into which only the board, its marks and its titles are saved.
    """

    def __init__(
        self,
        home: Home,
        profile: Profile,
        opponent: OpponentModel,
        now: Callable[[], float],
        report: Report,
        original: Profile | None = None,
    ) -> None:
        self._home, self._profile, self._opponent, self._now, self._report = home, profile, opponent, now, report
        self._original = original
        self._is_new = profile.name not in home.names()
        self._pictured = (original or profile).describe_paths()
        self._saved = -math.inf
        self._unsaved = Score()

    def __call__(self, event: Event) -> None:
        if isinstance(event, Finished):
            self._unsaved.add(event.result)
        self._report(event)
        if isinstance(event, Finished) and (self._profile.timing.on_trial or self._now() - self._saved >= SAVE_EVERY):
            self.save()

    def save(self) -> None:
        """A home that cannot be written is worth a notice, not the end of the run."""
        profile, home, name = self._profile, self._home, self._profile.name
        self._saved = self._now()
        if profile.templates is None:
            return
        if self._original:
            profile = replace(
                self._original,
                templates=profile.templates,
                board_at=profile.board_at,
                other_titles=profile.other_titles,
            )
        try:
            if not home.ships(name):
                path = home.save(profile, afresh=False)
                if self._is_new or self._pictured != profile.describe_paths():
                    self._pictured = profile.describe_paths()
                    home.save_overview(name, overview(profile))
                if self._is_new:
                    self._is_new = False
                    self._report(Notice(f"saved {path}; next time run `screenbot play {home.reference_to(name)}`"))
            history = History(home.root, name)
            history.add_results(self._unsaved)
            self._unsaved = Score()
            if not self._original:
                history.save_opponent(self._opponent)
        except BadInputError as error:
            self._report(Notice(str(error)))
