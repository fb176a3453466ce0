"""Check a recording line by line: what was seen and decided, not when."""

from itertools import islice
from pathlib import Path

from screenbot.errors import ReplayError
from screenbot.games.notation import as_rows
from screenbot.profiles.history import History
from screenbot.profiles.home import Home, checked_name
from screenbot.profiles.profile import Profile
from screenbot.recording.choice_check import ChoiceCheck
from screenbot.recording.click_check import ClickCheck
from screenbot.recording.entries import Frame, RecordedAction, Text, read_entries
from screenbot.recording.frames import Frames
from screenbot.recording.reading_check import ReadingCheck
from screenbot.step import Step


def replay_recording(folder: Path) -> list[Step]:
    """Each check answers None, or what it would have done in place of the recorded action."""
    start, entries = read_entries(folder)
    name, frames, steps = checked_name(start.profile), Frames(folder, entries), []
    profile = Home(folder).load(name) if start.is_calibrated else Profile(name)
    reading = ReadingCheck(frames, profile, start.region)
    choices = ChoiceCheck(start, profile.variant, History(folder, name).opponent())
    clicks = ClickCheck(frames, reading, profile, start.vouched)
    for index, entry in enumerate(entries):
        later = (each for each in islice(entries, index, None) if isinstance(each, RecordedAction) and each.board)
        if isinstance(entry, Frame):
            frames.recent.appendleft(entry)
        elif isinstance(entry, Text):
            clicks.note_text(entry, next((each.board_area for each in later if each.board_area), None))
        elif isinstance(entry, RecordedAction):
            file, following = frames.recent[0].file, next(later, None)
            if instead := reading.check(entry) or choices.check(entry, reading.fates) or clicks.check(entry, following):
                raise ReplayError(
                    f"the replay differs at {entry.t:.2f} s, on {file}. The recording {entry}; the replay {instead}."
                )
            if entry.event == "aim":
                steps.append(Step(folder / file, as_rows(entry.marks), entry.cell, entry.reason or ""))
    frames.check_unchanged()  # last, so that a changed reading is shown as one
    return steps
