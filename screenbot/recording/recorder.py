"""Keep what a run saw and did."""

from collections.abc import Sequence
from pathlib import Path

from screenbot.board.observer import SLIGHT
from screenbot.errors import BadInputError
from screenbot.events import Notice, Report
from screenbot.files import explaining, write_atomically
from screenbot.games.classic import Mark
from screenbot.geometry import Rect
from screenbot.navigation.reading import Reads
from screenbot.profiles.history import History
from screenbot.profiles.home import Home
from screenbot.profiles.profile import Profile
from screenbot.recording.base_recorder import BaseRecorder
from screenbot.recording.entries import EVENTS, LIMIT, Entry, Frame, as_lines, frame_file
from screenbot.strategies.opponent import OpponentModel
from screenbot.vision.images import Image, Shot, encode_png, looks_same
from screenbot.window.game_window import GameWindow


def check_unused(folder: Path, what: str = "--record") -> None:
    """Hidden files, such as .gitkeep, do not count."""
    with explaining(folder):
        if folder.exists() and any(not path.name.startswith(".") for path in folder.iterdir()):
            raise BadInputError(f"{what}: expected a new or empty folder, but {folder} has files in it")


class Recorder(BaseRecorder):
    """Writes the whole run to a folder as it goes."""

    def __init__(self, folder: Path, window: GameWindow, reader: Reads, report: Report, limit: int = LIMIT) -> None:
        super().__init__(window, reader, report)
        self._folder, self._room, self._is_on, self._looked = folder, limit, True, self._began
        self._shown: tuple[Shot, object] | None = None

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
        self._add(self._start_line(profile, strategy, seed, side, vouched))
        self._began = self._looked = window.clock.now()
        window.record = self._see

    def _see(self, shot: Shot) -> Shot:
        """A frame matters if what the loop looks at has changed. The loop is given the kept pixels, as a replay is."""
        window = self._window
        windows = window.nearby_windows(), window.is_closed
        if not (self._shown and windows == self._shown[1] and looks_same(shot.image, self._kept(shot.area), SLIGHT)):
            scene = shot if shot.area == window.bounds() else window.capture(window.bounds())
            windows = window.nearby_windows(), window.is_closed
            self._shown, file = (scene, windows), frame_file(scene.image)
            last_look = round(self._looked - self._began, 4)
            frame = Frame(
                t=self._time(),
                last_look=last_look,
                file=file,
                at=scene.area.corner,
                windows=windows[0],
                is_closed=windows[1],
            )
            self._add(frame, None if (self._folder / file).exists() else (file, encode_png(scene.image)))
        self._looked = window.clock.now()
        return Shot(self._kept(shot.area), shot.area)

    def _kept(self, area: Rect) -> Image:
        assert self._shown is not None
        return self._shown[0].padded_to(area)

    def _add(self, entry: Entry, picture: tuple[str, bytes] | None = None) -> None:
        """A recording that cannot go on is worth a notice, not the end of the run."""
        if not self._is_on:
            return
        lines = as_lines([*self._new_texts(), entry])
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
