"""Replay a folder: a recording line by line, or screenshots against what is expected of them."""

from dataclasses import dataclass, field
from itertools import islice
from os import PathLike
from pathlib import Path

from screenbot.errors import BadInputError, ReplayError
from screenbot.games.classic import Mark
from screenbot.games.notation import as_rows
from screenbot.profiles.history import History
from screenbot.profiles.home import Home, checked_name, load_profile
from screenbot.profiles.profile import Profile
from screenbot.recording.choice_check import ChoiceCheck
from screenbot.recording.click_check import ClickCheck
from screenbot.recording.entries import EVENTS, Frame, RecordedAction, Text, read_entries
from screenbot.recording.expected import EXPECTED, Expectation, load_expectations
from screenbot.recording.frames import Frames
from screenbot.recording.reading_check import ReadingCheck
from screenbot.recording.screenshots import ScreenshotPlayer
from screenbot.step import Step
from screenbot.vision.images import load_image

PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".webp")
CAPTURED = "captured"  # the name of the profile that `capture` leaves with its screenshots


@dataclass
class Replayed:
    steps: list[Step] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)
    checked: int | None = None  # screenshots, if there is an expected.json

    @property
    def verdict(self) -> str:
        if self.checked is None:
            return f"replayed {len(self.steps)} steps"
        return f"{self.checked - len(self.differences)} of {self.checked} screenshots are as {EXPECTED} says"


def replay_folder(folder: Path, profile: str | PathLike[str] | None, strategy: str | None) -> Replayed:
    if not (folder / EVENTS).exists():
        return _replay_screenshots(folder, profile, strategy)
    unused = [name for name, value in (("profile", profile), ("strategy", strategy)) if value is not None]
    return Replayed(replay_recording(folder), [f"--{name} is not used: a recording brings its own" for name in unused])


def _replay_screenshots(folder: Path, profile: str | PathLike[str] | None, strategy: str | None) -> Replayed:
    # macOS leaves a hidden ._NAME.png beside each file that it copies to another system.
    paths = {path for path in folder.glob("[!.]*") if path.suffix.lower() in PICTURES}
    is_checked, replayed = (folder / EXPECTED).exists(), Replayed()
    expectations = load_expectations(folder) if is_checked else []
    cases: list[tuple[Path, Expectation | None]] = [(folder / each.image, each) for each in expectations]
    unlisted = sorted(paths - {path for path, _ in cases})
    if not (cases or unlisted):
        raise BadInputError(f"expected a recording, with {EVENTS}, or screenshots in {folder}, but found neither")
    if is_checked:
        replayed.checked = len(cases)
        replayed.notices += [f"{path.name} is not in {EXPECTED}, so it is not checked" for path in unlisted]
    if profile is None and (captured := Home(folder).path_of(CAPTURED)).exists():
        profile = captured
    player = ScreenshotPlayer(None if profile is None else load_profile(profile), strategy)
    for path, expected in sorted([*cases, *((path, None) for path in unlisted)], key=lambda case: case[0]):
        step = player.answer(load_image(path), path, Mark[expected.mark] if expected and expected.mark else None)
        replayed.steps.append(step)
        if expected and (difference := expected.difference(step)):
            replayed.differences.append(f"{expected.image}: {difference}")
    return replayed


def replay_recording(folder: Path) -> list[Step]:
    """What was seen and decided, not when.

    Each check answers None, or what it would have done in place of the recorded action.
    """
    start, entries = read_entries(folder)
    name, frames, steps = checked_name(start.profile), Frames(folder, entries), []
    profile = Home(folder).load(name) if start.is_calibrated else Profile(name)
    reading = ReadingCheck(frames, profile, start.region)
    choices = ChoiceCheck(start, profile.variant, History(folder, name).opponent())
    clicks = ClickCheck(frames, reading, profile, start.vouched)
    aims = (index for index, each in enumerate(entries) if each.event == "aim")
    first = next(aims, 0) if start.is_excerpt else 0  # what led to the actions before it may have been cut off
    for index, entry in enumerate(entries):
        later = (each for each in islice(entries, index, None) if isinstance(each, RecordedAction) and each.board)
        if isinstance(entry, Frame):
            frames.recent.appendleft(entry)
        elif isinstance(entry, Text):
            clicks.note_text(entry, next((each.board_area for each in later if each.board_area), None))
        elif isinstance(entry, RecordedAction) and index >= first:
            file, following = frames.recent[0].file, next(later, None)
            if instead := reading.check(entry) or choices.check(entry, reading.fates) or clicks.check(entry, following):
                raise ReplayError(
                    f"the replay differs at {entry.t:.2f} s, on {file}. The recording {entry}; the replay {instead}."
                )
            if entry.event == "aim":
                steps.append(Step(folder / file, as_rows(entry.marks), entry.cell, entry.reason or "", entry.mark))
    frames.check_unchanged()  # last, so that a changed reading is shown as one
    return steps
