"""A desktop, a clock and a text reader that show a recording's frames, and a check on what the loop makes of them.

Time follows the recording. A frame stays until the loop has repeated what was done while it showed,
so the speed of the machine does not matter.
"""

from collections import deque
from concurrent.futures import Future
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

from screenbot.desktop.base import Clock, Window
from screenbot.errors import ReplayError
from screenbot.geometry import Point, Rect
from screenbot.play.events import Event
from screenbot.recording.entries import Entry, Frame, RecordedAction, Start, Text, action_of, digest
from screenbot.vision import ocr
from screenbot.vision.images import Image, Shot, bounds, load_image
from screenbot.vision.text import Label

OVERDUE = 120.0  # seconds after its recorded time at which a deed is taken as not coming
CACHED_FRAMES = 8


class EndOfRecordingError(Exception):
    """Everything recorded has been repeated."""


class Projector(Clock):
    def __init__(self, folder: Path, start: Start, entries: list[Entry]) -> None:
        self._start, self._now = start, 0.0
        self._texts = {entry.picture: entry.labels for entry in entries if isinstance(entry, Text)}
        deeds = accumulate(int(isinstance(entry, RecordedAction)) for entry in entries)
        self._read_before = {n: e.labels for n, e in zip(deeds, entries, strict=True) if isinstance(e, Text)}
        self._coming = deque(entry for entry in entries if isinstance(entry, Frame | RecordedAction))
        self._load = lru_cache(CACHED_FRAMES)(lambda file: load_image(folder / file))
        self._pointer = start.monitors[0].center
        self._looks = 0  # at the present frame
        self.repeated: list[tuple[RecordedAction, str]] = []
        first = self._coming.popleft() if self._coming else None
        if not isinstance(first, Frame):
            raise EndOfRecordingError
        self._frame, self._now = first, first.t

    def check(self, event: Event) -> None:
        if (deed := action_of(event)) is None:
            return
        while self._coming and isinstance(self._coming[0], Frame):
            self._advance()
        if not self._coming:
            raise EndOfRecordingError
        expected = self._coming.popleft()
        assert isinstance(expected, RecordedAction)
        if str(deed) != str(expected):
            raise self.difference(str(deed), expected)
        self._now = max(self._now, expected.t)
        self.repeated.append((deed, self._frame.file))

    def next_aim(self) -> RecordedAction | None:
        return next(
            (entry for entry in self._coming if isinstance(entry, RecordedAction) and entry.event == "aim"), None
        )

    def difference(self, instead: str, expected: RecordedAction | None = None) -> Exception:
        expected = expected or next((entry for entry in self._coming if isinstance(entry, RecordedAction)), None)
        if expected is None:
            return EndOfRecordingError()
        return ReplayError(
            f"the replay differs at {expected.t:.2f} s, on {self._frame.file}. "
            f"The recording {expected}; the replay {instead}."
        )

    def _advance(self) -> None:
        frame = self._coming.popleft()
        assert isinstance(frame, Frame)
        self._frame, self._now, self._looks = frame, max(self._now, frame.t), 0

    def _catch_up(self) -> None:
        coming = self._coming[0] if self._coming else None
        if coming is None:
            raise EndOfRecordingError
        if isinstance(coming, Frame) and self._looks and self._now >= coming.last_look:
            self._advance()
        elif self._now > coming.t + OVERDUE:
            raise self.difference("did nothing")

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._now += seconds
        self._catch_up()

    def grab(self, area: Rect) -> Image:
        if self._coming and isinstance(coming := self._coming[0], Frame) and 0 < coming.after_looks <= self._looks:
            self._advance()
        self._looks, image = self._looks + 1, self._load(self._frame.file)
        return Shot(image, bounds(image).moved(*self._frame.at)).padded_to(area)

    def monitors(self) -> list[Rect]:
        return self._start.monitors

    def windows(self) -> list[Window]:
        return self._frame.windows

    def exists(self, window: Window) -> bool:
        return not self._frame.is_closed

    def focused(self) -> int | None:
        return self._frame.windows[-1].owner if self._frame.windows else None

    def pointer(self) -> Point:
        return self._pointer

    def move(self, point: Point) -> None:
        self._pointer = point

    def start(self, image: Image) -> "Future[list[Label]]":
        reading: Future[list[Label]] = Future()
        # A restless screen may be read a frame sooner or later than it was; then what led to the next deed stands.
        known = self._texts.get(digest(image), self._read_before.get(len(self.repeated)))
        reading.set_result(ocr.read_labels(image) if known is None else known)
        return reading

    def activate(self, window: Window) -> None:
        """The frames already show what came of this, and of the three below."""

    def click(self, hold: float) -> None: ...

    def press_key(self, key: str) -> None: ...

    def rest(self) -> None: ...
