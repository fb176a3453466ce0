"""One self-contained HTML page about a recording."""

import base64
import statistics
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import jinja2

from screenbot.games.score import Score
from screenbot.geometry import Point, Rect
from screenbot.recording.entries import Entry, Frame, RecordedAction, read_entries
from screenbot.vision.images import Shot, bounds, load_image, resized

THUMBNAIL = 200  # pixels across
MARGIN = 0.08  # of the board, shown round it


@dataclass
class Turn:
    aim: RecordedAction
    frame: Frame
    click: Point | None = None
    reaction: float | None = None  # seconds from the frame that showed the reply


@dataclass
class Game:
    turns: list[Turn] = field(default_factory=list)
    end: RecordedAction | None = None
    score: Score = field(default_factory=Score)  # up to and with this game


def page(folder: Path) -> str:
    start, entries = read_entries(folder)
    games = _games(entries)
    turns = [turn for game in games for turn in game.turns]
    reactions = [1000 * turn.reaction for turn in turns if turn.reaction is not None]
    views = {(turn.frame.file, turn.frame.at, _view(turn)) for turn in turns}
    # Each picture is embedded once, however many games it occurs in.
    pictures = {view: (number, _thumbnail(folder, *view)) for number, view in enumerate(sorted(views))}
    environment = jinja2.Environment(loader=jinja2.PackageLoader("screenbot.recording", "."), autoescape=True)
    return environment.get_template("report.html").render(
        start=start,
        games=games,
        finished=[game for game in games if game.end],
        reactions=reactions,
        median=statistics.median(reactions or [0]),
        pictures=pictures,
        view_of=_view,
    )


def _games(entries: list[Entry]) -> list[Game]:
    games, frame, replied = [Game()], None, None
    for entry in entries:
        game = games[-1]
        if isinstance(entry, Frame):
            frame = entry
        elif not isinstance(entry, RecordedAction) or frame is None:
            continue
        elif entry.event == "reply":
            replied = frame.t
        elif entry.event == "aim":
            game.turns.append(Turn(entry, frame))
        elif entry.event == "click" and game.turns and game.turns[-1].click is None:
            game.turns[-1].click = Point(entry.x or 0, entry.y or 0)
            game.turns[-1].reaction, replied = None if replied is None else entry.t - replied, None
        elif entry.event == "game":
            game.end, replied = entry, None
            game.score.add(entry.result or "unknown")
            games.append(Game(score=replace(game.score)))
    return [game for game in games if game.turns or game.end]


def _view(turn: Turn) -> Rect:
    return (turn.aim.board_area or Rect(*turn.frame.at, THUMBNAIL, THUMBNAIL)).inset(-MARGIN)


def _thumbnail(folder: Path, file: str, at: tuple[int, int], view: Rect) -> str:
    image = load_image(folder / file)
    whole = bounds(image).moved(*at)
    part = Shot(image, whole).padded_to(view if whole.inset(-1).covers(view) and view.area else whole)
    small = resized(part, THUMBNAIL, THUMBNAIL * len(part) // part.shape[1])
    return base64.b64encode(cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()).decode()
