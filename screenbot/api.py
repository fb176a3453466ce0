"""The public Python interface, for replaying screenshots in tests. It needs no screen."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path


@dataclass(frozen=True)
class Step:
    """One board that was read, and the answer to it."""

    image: Path
    board: list[list[int]] | None  # rows of 0 (empty), 1 (O) and 2 (X); None if unsure
    cell: int | None  # the one chosen, from 0, row by row; None if there is no move to make
    reason: str  # for the move, or for there being none


def replay(folder: str | PathLike[str], *, profile: str | None = None, strategy: str | None = None) -> list[Step]:
    """Replay a recording, or a folder of screenshots in the order of their names.

    A recording brings its own profile and strategy. Raises ReplayError at its first reading or click
    that differs, and ScreenbotError for a file that cannot be used.
    """
    from screenbot.profiles.home import Home
    from screenbot.recording.entries import EVENTS
    from screenbot.recording.replaying import replay_recording
    from screenbot.recording.screenshots import replay_screenshots

    path = Path(folder)
    if (path / EVENTS).exists():
        return replay_recording(path)
    return replay_screenshots(path, Home.find().load(profile) if profile is not None else None, strategy)
