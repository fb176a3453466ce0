"""Turn what a run reports and reads into the lines of a recording. Frames and storage are for the subclasses."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import datetime
from queue import SimpleQueue

from screenbot.events import Aimed, Event, Report
from screenbot.games.classic import Mark
from screenbot.geometry import Rect
from screenbot.navigation.reading import Reads
from screenbot.profiles.profile import Profile
from screenbot.recording.entries import FORMAT, Note, RecordedAction, Start, Text, entry_of
from screenbot.vision.images import Image, digest
from screenbot.vision.text import Label
from screenbot.window.game_window import GameWindow


class BaseRecorder(ABC):
    """Stands between the loop and its report, its text reader and its screen."""

    def __init__(self, window: GameWindow, reader: Reads, report: Report) -> None:
        self._window, self._reader, self._report = window, reader, report
        self._began = window.clock.now()
        self._texts: SimpleQueue[Text] = SimpleQueue()
        self.board_area: Callable[[], Rect | None] = lambda: None

    def __call__(self, event: Event) -> None:
        if entry := entry_of(event):
            entry.t = self._time()
            if isinstance(entry, RecordedAction) and isinstance(event, Aimed):
                entry.board_area = self.board_area()
            self._add(entry)
        self._report(event)

    def start(self, image: Image, *, may_keep: bool = True, top: int = 0) -> "Future[list[Label]]":
        def note(reading: "Future[list[Label]]") -> None:
            if may_keep and not reading.cancelled() and reading.exception() is None:
                self._texts.put(Text(picture=digest(image), labels=reading.result()))

        reading = self._reader.start(image, may_keep=may_keep, top=top)
        reading.add_done_callback(note)
        return reading

    def rest(self) -> None:
        self._reader.rest()

    @abstractmethod
    def _add(self, entry: Note | RecordedAction) -> None: ...

    def _new_texts(self) -> list[Text]:
        return [self._texts.get() for _ in range(self._texts.qsize())]

    def _time(self) -> float:
        return round(self._window.clock.now() - self._began, 4)

    def _start_line(
        self, profile: Profile, strategy: str | None, seed: int, side: Mark | None, vouched: Sequence[str]
    ) -> Start:
        window = self._window
        facts = {
            "format": FORMAT,
            "date": datetime.now().astimezone().isoformat(timespec="seconds"),
            "profile": profile.name,
            "is_calibrated": profile.templates is not None,
            "strategy": strategy,
            "seed": seed,
            "side": side.name if side else None,
            "vouched": vouched,
            "monitors": window.desktop.monitors(),
            "window": window.main,
            "region": window.region,
            "can_relaunch": window.relaunch is not None,
        }
        return Start.model_validate(facts)
