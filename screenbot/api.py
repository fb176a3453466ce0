"""The public Python interface, for replaying screenshots in tests. It needs no screen."""

from os import PathLike
from pathlib import Path

from screenbot.step import Step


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
