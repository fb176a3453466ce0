"""One self-contained HTML page about a recording."""

import base64
import statistics
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeAlias

import cv2
import jinja2

from screenbot.files import write_atomically
from screenbot.games.classic import CELLS, Mark, Position
from screenbot.games.score import Score
from screenbot.geometry import Point, Rect
from screenbot.recording.entries import Entry, Frame, Note, RecordedAction, Start, read_entries
from screenbot.strategies.heuristic import Heuristic
from screenbot.strategies.hunter import Hunter
from screenbot.strategies.lineup import FALLBACK, ULTIMATE_NAMES
from screenbot.vision.images import Shot, bounds, load_image, resized

THUMBNAIL, WHOLE_WINDOW = 200, 420  # pixels across, for a board and for a press
MARGIN = 0.08  # of the board, shown round it

View: TypeAlias = tuple[str, tuple[int, int], Rect | None]  # a frame's file and place, and the part that is shown


@dataclass
class Turn:
    aim: RecordedAction
    frame: Frame
    click: Point | None = None
    reaction: float | None = None  # seconds from the frame that showed the reply

    @property
    def view(self) -> View:
        board = self.aim.board_area or Rect(*self.frame.at, THUMBNAIL, THUMBNAIL)
        return self.frame.file, self.frame.at, board.inset(-MARGIN)


@dataclass
class Press:
    """Anything done that is no move."""

    t: float
    frame: Frame
    caption: str
    click: Point | None = None
    is_named: bool = False  # by the step that it was part of

    @property
    def view(self) -> View:
        return self.frame.file, self.frame.at, None


@dataclass
class Game:
    presses: list[Press] = field(default_factory=list)  # on the way to it, or to clear its board
    turns: list[Turn] = field(default_factory=list)
    end: RecordedAction | None = None
    is_abandoned: bool = False
    score: Score = field(default_factory=Score)  # up to and with this game

    def ended_by(self, entry: RecordedAction | Note) -> "Game":
        """Returns the next game."""
        if isinstance(entry, RecordedAction):
            self.end = entry
            self.score.add(entry.result or "unknown")
        self.is_abandoned = self.end is None
        return Game(score=replace(self.score))


def page(folder: Path) -> str:
    start, entries = read_entries(folder)
    games = _games(entries)
    turns = [turn for game in games for turn in game.turns]
    reactions = [1000 * turn.reaction for turn in turns if turn.reaction is not None]
    frames = [entry for entry in reversed(entries) if isinstance(entry, Frame)]
    last = next((Press(frame.t, frame, "") for frame in frames if _shows_the_game(folder, frame)), None)
    views = [turn.view for turn in turns] + [p.view for p in [*(p for g in games for p in g.presses), last] if p]
    # Each picture is embedded once, however many games it occurs in.
    pictures = {view: (number, *_thumbnail(folder, view)) for number, view in enumerate(dict.fromkeys(views))}
    environment = jinja2.Environment(loader=jinja2.PackageLoader("screenbot.recording", "."), autoescape=True)
    return environment.get_template("report.html").render(
        start=start,
        strategies=sorted({_strategy_of(turn.aim, start) for turn in turns}),
        stopped=next((e.text for e in entries if isinstance(e, Note) and e.event == "end"), None),
        last=last,
        games=games,
        finished=[game for game in games if game.end],
        reactions=reactions,
        median=statistics.median(reactions or [0]),
        pictures=pictures,
    )


def _shows_the_game(folder: Path, frame: Frame) -> bool:
    return not frame.is_closed and bool(load_image(folder / frame.file).any())


def _strategy_of(aim: RecordedAction, start: Start) -> str:
    """Not always the one asked for: mcts needs numba, and a board that a cheat has left needs plain rules."""
    if len(aim.marks) > len(CELLS):
        named = (aim.reason or "").partition(":")[0]
        return named if named in ULTIMATE_NAMES else Heuristic.name
    return FALLBACK if Position(aim.marks, Mark[aim.mark or "X"]).fault() else start.strategy or Hunter.name


def _games(entries: list[Entry]) -> list[Game]:
    games, frame, replied, aimed = [Game()], None, None, None
    for entry in entries:
        game = games[-1]
        if isinstance(entry, Frame):
            frame = entry
        elif not isinstance(entry, RecordedAction | Note) or frame is None:
            continue
        elif entry.event in ("game", "abandoned"):
            games.append(game.ended_by(entry))
            replied = aimed = None
        elif isinstance(entry, Note):
            _name_press(game.presses, entry, frame)
        elif entry.event == "reply":
            replied = frame.t
        elif entry.event == "aim":
            game.turns.append(aimed := Turn(entry, frame))
        elif entry.event == "click" and aimed and _is_on_board(point := _point_of(entry), aimed):
            aimed.click, aimed.reaction = point, None if replied is None else entry.t - replied
            aimed = replied = None
        elif entry.event != "move":
            game.presses.append(Press(entry.t, frame, str(entry), _point_of(entry)))
    return [game for game in games if game.turns or game.end or game.presses]


def _point_of(action: RecordedAction) -> Point | None:
    if action.control:
        return action.control.center
    return None if action.x is None or action.y is None else Point(action.x, action.y)


def _is_on_board(point: Point | None, turn: Turn) -> bool:
    return point is not None and (turn.aim.board_area is None or turn.aim.board_area.holds(point))


def _name_press(presses: list[Press], note: Note, frame: Frame) -> None:
    """A step is noted after its click or keys. One with neither, such as a scroll, gets a picture of its own."""
    if note.event != "step":
        return
    if not presses or presses[-1].is_named:
        presses.append(Press(note.t, frame, ""))
    presses[-1].caption, presses[-1].is_named = note.text, True


def _thumbnail(folder: Path, view: View) -> tuple[Rect, str]:
    """The part of the screen that it shows, and its JPEG in Base64."""
    file, at, part = view
    image = load_image(folder / file)
    whole = bounds(image).moved(*at)
    area = part if part and part.area and whole.inset(-1).covers(part) else whole
    width = THUMBNAIL if part else WHOLE_WINDOW
    small = resized(Shot(image, whole).padded_to(area), width, width * area.height // area.width)
    return area, base64.b64encode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()).decode()


def write_page(folder: Path, path: Path | None = None) -> Path:
    write_atomically(path := path or folder / "report.html", page(folder).encode())
    return path
