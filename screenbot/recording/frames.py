"""A recording's frames, as a replay goes through them."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from screenbot.errors import BadInputError, ReplayError
from screenbot.recording.entries import Entry, Frame, Note, Text
from screenbot.vision.images import Shot, bounds, digest, load_image

RECENT = 400  # frames looked back through: the longest wait for an opening move, on a screen that never rests
CACHED = 8  # frames; a still app repeats a few, and one can take 25 MB


class Frames:
    def __init__(self, folder: Path, entries: list[Entry]) -> None:
        if not isinstance(next((entry for entry in entries if not isinstance(entry, Text | Note)), None), Frame):
            raise ReplayError(f"the replay differs: expected a `frame` line before any action in {folder}, found none")
        self._files = list(dict.fromkeys(entry.file for entry in entries if isinstance(entry, Frame)))
        if lost := next((file for file in self._files if not (folder / file).is_file()), None):
            raise BadInputError(f"cannot use the recording {folder}: {lost} is missing. Copy the whole folder.")
        self._load = lru_cache(CACHED)(lambda file: load_image(folder / file))
        self.recent: deque[Frame] = deque(maxlen=RECENT)  # the newest first

    def shots(self) -> Iterator[Shot]:
        """The frame now showing, then the earlier ones."""
        for file, at in dict.fromkeys((frame.file, frame.at) for frame in self.recent):
            yield Shot(image := self._load(file), bounds(image).moved(*at))

    def check_unchanged(self) -> None:
        """A frame is named after its pixels, so even a change that alters no reading shows."""
        for file in self._files:
            if (found := digest(self._load(file))) != Path(file).stem:
                raise ReplayError(f"the replay differs: {file} has been changed; its pixels now have the name {found}")
