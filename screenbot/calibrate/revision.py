"""Calibrate over a profile that may exist: only what is learned anew changes, and only once it has all been learned."""

from dataclasses import replace

from screenbot.errors import BadInputError
from screenbot.events import Notice, Report
from screenbot.geometry import Rect
from screenbot.profiles.home import Home
from screenbot.profiles.overview import overview
from screenbot.profiles.profile import Profile
from screenbot.vision.board_templates import BoardTemplates
from screenbot.vision.images import resized
from screenbot.vision.reader import MATCH, SAME_SIZE
from screenbot.vision.templates import MarkTemplate


class Revision:
    """`profile` is the old one without its board and its side, for the calibration to fill in."""

    def __init__(self, home: Home, name: str, title: str | None, region: Rect | None, report: Report) -> None:
        self.home, self._report = home, report
        self.is_new, self.reference, self._fault = name not in home.names(), home.reference_to(name), None
        try:
            old = Profile(name) if self.is_new else home.load(name)
        except BadInputError as error:
            old, self._fault = Profile(name), error
        self.old = old
        # A region that stood in for a title does not outlast being given one.
        region = region or (old.region if old.title or not title else None)
        self.profile = replace(old, title=title or old.title, region=region, templates=None, side=None)

    def forget_restart(self) -> None:
        """The user is pointing out another, which the old one would come before."""
        profile = self.profile
        if profile.restart or any(screen.kind == "result" for screen in profile.graph.screens):
            self._report(Notice("the steps that you give replace the profile's way from a finished game"))
        profile.restart, profile.graph.screens = [], [s for s in profile.graph.screens if s.kind != "result"]

    def save(self) -> None:
        profile, home = self.profile, self.home
        assert profile.templates is not None
        if self.old.templates and profile.templates.given_empty is None:
            self._carry_over(self.old.templates, profile.templates)
        profile.side = profile.side or self.old.side
        if self._fault:
            self._report(Notice(f"the old profile could not be used, and is kept as {home.set_aside(profile.name)}"))
        path = home.save(profile, afresh=True)
        picture = home.save_overview(profile.name, overview(profile))
        self._report(
            Notice(f"saved {path}; {picture} shows what was understood. Run `screenbot play {self.reference}`.")
        )

    def _carry_over(self, old: BoardTemplates, new: BoardTemplates) -> None:
        """Picture marks keep their names, and the user's own files stay in use."""
        profile, given = self.profile, tuple(sample for sample in old.samples if sample.is_given)
        was, now = (each.cells[len(each.cells) // 2] for each in (old, new))
        if not all(SAME_SIZE[0] <= a / b <= SAME_SIZE[1] for a, b in zip(was[2:], now[2:], strict=True)):
            if given:
                self._report(Notice("the cells have changed in size, so your own pictures of the marks are left out"))
            return
        samples = new.samples
        straight, crossed = (_agreement(old, new, crossed=way) for way in (False, True))
        if crossed > straight and (given or not new.marks_are_letters):
            samples = tuple(replace(sample, mark=sample.mark.other) for sample in samples)
            profile.side = profile.side and profile.side.other
        profile.templates = replace(new, samples=(*given, *samples), given_empty=old.given_empty)


def _agreement(old: BoardTemplates, new: BoardTemplates, *, crossed: bool) -> int:
    """How many new samples look like an old one of the same mark or, if `crossed`, of the other."""
    empty = new.empty(len(new.cells) // 2)
    pairs = ((a, b) for a in old.samples for b in new.samples if (a.mark is not b.mark) == crossed)
    return sum(
        MarkTemplate(a).mismatch(resized(b.image[:, :, :3], empty.shape[1], len(empty)), empty) <= MATCH
        for a, b in pairs
    )
