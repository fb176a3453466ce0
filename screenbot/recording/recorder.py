"""Keep what a run saw and did."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from datetime import datetime
from pathlib import Path
from queue import SimpleQueue

from screenbot.board.observer import SLIGHT
from screenbot.errors import BadInputError
from screenbot.events import Aimed, Event, Notice, Report
from screenbot.files import explaining, write_atomically
from screenbot.games.classic import Mark
from screenbot.geometry import Rect
from screenbot.navigation.reading import Reads
from screenbot.profiles.history import History
from screenbot.profiles.home import Home
from screenbot.profiles.profile import Profile
from screenbot.recording.entries import (
    EVENTS,
    FORMAT,
    LIMIT,
    Entry,
    Frame,
    RecordedAction,
    Start,
    Text,
    action_of,
    digest,
)
from screenbot.strategies.opponent import OpponentModel
from screenbot.vision.images import Image, Shot, encode_png, looks_same
from screenbot.vision.text import Label
from screenbot.window.game_window import GameWindow


def check_unused(folder: Path) -> None:
    with explaining(folder):
        if folder.exists() and any(folder.iterdir()):
            raise BadInputError(f"--record: expected a new or empty folder, but {folder} has files in it")


class Recorder:
    """Stands between the loop and its report, its text reader and its screen."""

    def __init__(self, folder: Path, window: GameWindow, reader: Reads, report: Report, limit: int = LIMIT) -> None:
        self._folder, self._window, self._reader, self._report = folder, window, reader, report
        self._room, self._is_on = limit, True
        self._began = self._looked = window.clock.now()
        self._shown: tuple[Shot, object] | None = None
        self._texts: SimpleQueue[Text] = SimpleQueue()
        self.board_area: Callable[[], Rect | None] = lambda: None

    def begin(
        self,
        profile: Profile,
        opponent: OpponentModel,
        strategy: str | None,
        seed: int,
        side: Mark | None,
        vouched: Sequence[str],
    ) -> None:
        window = self._window
        if profile.templates is not None:
            Home(self._folder).save(profile, afresh=True)
        History(self._folder, profile.name).save_opponent(opponent)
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
        self._write(Start.model_validate(facts))
        self._began = self._looked = window.clock.now()
        window.record = self._see

    def __call__(self, event: Event) -> None:
        if action := action_of(event):
            action.t, action.board_area = self._time(), self.board_area() if isinstance(event, Aimed) else None
            self._write(action)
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

    def _see(self, shot: Shot) -> Shot:
        """A frame matters if what the loop looks at has changed. The loop is given the kept pixels, as a replay is."""
        window = self._window
        windows = window.nearby_windows(), window.is_closed
        if not (self._shown and windows == self._shown[1] and looks_same(shot.image, self._kept(shot.area), SLIGHT)):
            scene = shot if shot.area == window.bounds() else window.capture(window.bounds())
            windows = window.nearby_windows(), window.is_closed
            self._shown, file = (scene, windows), f"frames/{digest(scene.image)}.png"
            last_look = round(self._looked - self._began, 4)
            frame = Frame(
                t=self._time(),
                last_look=last_look,
                file=file,
                at=scene.area.corner,
                windows=windows[0],
                is_closed=windows[1],
            )
            self._write(frame, None if (self._folder / file).exists() else (file, encode_png(scene.image)))
        self._looked = window.clock.now()
        return Shot(self._kept(shot.area), shot.area)

    def _kept(self, area: Rect) -> Image:
        assert self._shown is not None
        return self._shown[0].padded_to(area)

    def _time(self) -> float:
        return round(self._window.clock.now() - self._began, 4)

    def _write(self, entry: Entry, picture: tuple[str, bytes] | None = None) -> None:
        """A recording that cannot go on is worth a notice, not the end of the run."""
        if not self._is_on:
            return
        entries = [*(self._texts.get() for _ in range(self._texts.qsize())), entry]
        lines = "".join(
            each.model_dump_json(exclude_none=isinstance(each, RecordedAction)) + "\n" for each in entries
        ).encode()
        self._room -= len(lines) + (len(picture[1]) if picture else 0)
        try:
            if self._room < 0:
                raise BadInputError(f"it has reached its limit of {LIMIT // 10**6} MB")
            if picture:
                write_atomically(self._folder / picture[0], picture[1])
            with explaining(self._folder / EVENTS), (self._folder / EVENTS).open("ab") as file:
                file.write(lines)
        except BadInputError as error:
            self._is_on, self._window.record = False, None
            self._report(Notice(f"the recording ends here, and play goes on: {error}"))
