"""Save a screenshot of each new position while the user plays, with what it should read as."""

import shutil
from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from pathlib import Path

from screenbot.board.observer import BoardObserver
from screenbot.events import Began, Event, Moved
from screenbot.files import write_atomically
from screenbot.games.classic import Board, Mark
from screenbot.games.notation import as_rows
from screenbot.games.ultimate import BOARD_OF, Fate
from screenbot.geometry import Rect
from screenbot.loop.messages import Observation
from screenbot.profiles.home import Home
from screenbot.profiles.profile import Profile
from screenbot.recording.expected import Expectation, save_expectations
from screenbot.recording.replaying import CAPTURED
from screenbot.tracking.reading import STEADY
from screenbot.vision.board_templates import BoardTemplates
from screenbot.vision.images import Shot, encode_png, load_image
from screenbot.vision.stills import read_still
from screenbot.vision.ultimate_reader import reader_for
from screenbot.window.game_window import GameWindow

SETTLED = 0.1  # seconds without change; some computers reply after 0.2
MOST_WAITING = 6  # pictures that wait for their marks to be learned, which takes the first move of each side


class Collector:
    """A picture is kept if it reads, by itself, as a position that the tracked game has been through."""

    def __init__(
        self,
        folder: Path,
        window: GameWindow,
        observer: BoardObserver,
        profile: Profile,
        tell: Callable[[Expectation], None],
    ) -> None:
        self._folder, self._window, self._observer, self._profile, self._tell = folder, window, observer, profile, tell
        self.saved: list[Expectation] = []
        self._positions: dict[Board, Mark | None] = {}  # seen and not yet saved, each with the side to move
        self._done: set[Board] = set()
        self._waiting: deque[Shot] = deque(maxlen=MOST_WAITING)
        self._look: object = None
        self._has_news = False
        self._numbers = count(1)
        self._templates: BoardTemplates | None = None  # as they are in the folder

    def hear(self, event: Event) -> None:
        game = self._observer.game
        if isinstance(event, Began) and game:
            self._note(game.board, game.fates, None)
        elif isinstance(event, Moved):
            self._note(event.board, event.fates, (game.behind or event.mark.other) if game else None)

    def see(self, seen: Observation) -> None:
        reading = self._observer.reading()
        is_settled = min(reading.still) >= SETTLED or min(reading.held) >= STEADY
        if is_settled and not seen.is_covered and reading.cells != self._look:
            self._look, self._has_news = reading.cells, True
            self._waiting.append(self._window.scene())
        if self._has_news:
            self._save_what_reads()

    def finish(self) -> None:
        """The last move has only just been seen."""
        self._waiting.append(self._window.scene())
        self._save_what_reads()

    def _note(self, board: Board, fates: Sequence[Fate | None] | None, turn: Mark | None) -> None:
        if (position := _legible(board, fates)) not in self._done:
            self._positions[position], self._has_news = turn, True

    def _save_what_reads(self) -> None:
        observer, self._has_news = self._observer, False
        is_usable = observer.area and not observer.is_temporary
        templates = observer.templates if is_usable else self._templates or self._profile.templates
        if templates is None or not self._positions:
            return
        reader = reader_for(templates)
        for scene in list(self._waiting):
            area = observer.area and observer.area.relative_to(scene.area.corner)
            still = read_still(scene.image, reader, area)
            position = still.board and _legible(still.board, still.fates)
            if position in self._done:
                self._waiting.remove(scene)
            elif still.board and position in self._positions:
                self._waiting.remove(scene)
                self._done.add(position)
                self._save_profile(templates, area)
                self._save(scene, still.board, self._positions.pop(position))

    def _save_profile(self, templates: BoardTemplates, area: Rect | None) -> None:
        if templates is not self._templates:
            known, self._templates = self._profile, templates
            profile = Profile(
                CAPTURED, None, None, templates, area and area.corner, known.variant, own_files=known.own_files
            )
            Home(self._folder).save(profile, afresh=False)
            shutil.rmtree(self._folder / "history", ignore_errors=True)  # it holds only the lock of that save
            self._remove_what_reads_otherwise(templates, area)

    def _remove_what_reads_otherwise(self, templates: BoardTemplates, area: Rect | None) -> None:
        """A look that has proved to be no mark takes its pictures with it, or the folder would fail its own check."""
        reader = reader_for(templates)
        for expected in list(self.saved):
            path = self._folder / expected.image
            board = read_still(load_image(path), reader, area).board
            if board is None or as_rows(board) != expected.board:
                self.saved.remove(expected)
                save_expectations(self._folder, self.saved)
                path.unlink()

    def _save(self, scene: Shot, board: Board, turn: Mark | None) -> None:
        facts = {"image": f"{next(self._numbers):04}.png", "board": as_rows(board), "mark": turn and turn.name}
        self.saved.append(expected := Expectation.model_validate(facts))
        write_atomically(self._folder / expected.image, encode_png(scene.image))
        save_expectations(self._folder, self.saved)
        self._tell(expected)


def _legible(board: Board, fates: Sequence[Fate | None] | None) -> Board:
    """With each decided small board all of one mark, since anything may be drawn over it."""
    return tuple(Mark.X if fates and fates[BOARD_OF[cell]] else mark for cell, mark in enumerate(board))
