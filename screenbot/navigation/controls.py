"""Recognise the controls of restart steps on the screen, and press them."""

from contextlib import suppress
from functools import lru_cache

from screenbot.board.observer import BoardObserver
from screenbot.events import Stepped
from screenbot.games.classic import CELLS, Cell, Mark, Position
from screenbot.geometry import Point, Rect
from screenbot.navigation.guide import Need, Situation, Suggestion
from screenbot.navigation.interface import Ending
from screenbot.navigation.vocabulary import Role, role_of
from screenbot.profiles.profile import Patch, Profile, Shown, Step
from screenbot.strategies.solver import safe_moves
from screenbot.tracking.reading import BoardReading
from screenbot.vision.controls import find_zoomed, has_detail, shows
from screenbot.vision.images import Shot, bounds
from screenbot.window.game_window import GameWindow

NEARBY = 70  # pixels from its usual place within which a control is looked for first
PADDING = 6  # pixels kept round a label, so that "Reset" does not match inside "Reset score"
CONTROL_HOLD = 0.04  # seconds at least: a missed press on a control is slow to notice


def is_bare_answer(step: Step) -> bool:
    """An OK or a Yes looks the same under any question, so where and when it shows has to count."""
    return role_of(step.label) in (Role.OK, Role.YES)


def cell_to_click(reading: BoardReading, ending: Ending | None) -> Cell:
    """A free one, since some apps disable the others. Should the game not be over after all, it is a safe move."""
    middle, free = len(reading.cells) // 2, list(filter(reading.is_free, range(len(reading.cells))))
    if free and ending and len(ending.board) == len(reading.cells) == len(CELLS):
        board = tuple(Mark.EMPTY if c in free else reading.cells[c].mark or ending.board[c] for c in CELLS)
        with suppress(ValueError):  # it is over, or the turn cannot be ours
            safe = safe_moves(Position(board, ending.side))
            return min(safe, key=lambda cell: cell not in free)
    return next(iter(free), middle)


class Controls:
    def __init__(self, window: GameWindow, observer: BoardObserver, profile: Profile) -> None:
        self.window, self.observer, self.profile = window, observer, profile
        self.in_play: Shot | None = None  # the main window during play, placed from its own corner

    def situation(self, need: Need, reading: BoardReading, tried: list[Suggestion]) -> Situation:
        window, observer, scene = self.window, self.observer, self.window.scene()
        dialog, board = window.dialog(observer.area), observer.area if observer.has_seen_board else None
        in_play = self.in_play and Shot(self.in_play.image, bounds(self.in_play.image).moved(*window.main.area.corner))
        shows_board = not reading.is_covered
        return Situation(
            need, scene, window.main.title, board, shows_board, dialog.area if dialog else None, in_play, tried=tried
        )

    def has_come_to_life(self, before: BoardReading) -> bool:
        """Reading text takes seconds, in which the board may have come back or changed by itself."""
        after = self.observer.look()
        return before.is_covered > after.is_covered or after.board() not in (None, before.board())

    def place_of(self, step: Step, scene: Shot, *, anywhere: bool = False) -> Rect | None:
        """Where a step's control is on the screen. With a dialog up, only the dialog counts."""
        if step.control is None:
            return None
        observer, corner = self.observer, self.window.main.area.corner
        dialog, usual = self.window.dialog(observer.area), step.control.place(corner).grown(NEARBY)
        anywhere |= observer.is_temporary and step.shown != "on-empty-board"
        if is_bare_answer(step):
            usual, anywhere = step.control.place(Point(0, 0)).scaled(observer.zoom).moved(*corner).grown(NEARBY), False
        place = _search(step, scene, dialog.area if dialog else scene.area if anywhere else usual, observer.zoom)
        # The X on a choice of side can look just like the X on the board.
        cell = observer.cell_at(place.center) if place and dialog is None else None
        return None if cell is not None and observer.reading().cells[cell].mark else place

    def step_from(self, suggestion: Suggestion, scene: Shot, shown: Shown, seconds: float) -> Step | None:
        """Turn a suggestion into a step that can be kept; None if its control is blank."""
        if suggestion.action != "press" or suggestion.box is None:
            return Step(suggestion.action, label=suggestion.label, seconds=suggestion.seconds)
        part = scene.part(suggestion.box.grown(PADDING, 0) if len(suggestion.label) > 1 else suggestion.box)
        if not has_detail(part.image):
            return None
        at = part.area.relative_to(self.window.main.area.corner).corner
        return Step("press", Patch(part.image.copy(), at), suggestion.label, seconds, shown)

    def carry_out(self, step: Step, place: Rect | None, attempt: int = 0) -> bool:
        """Take a step, unless its control has changed since it was seen. Says whether it was taken."""
        window, observer = self.window, self.observer
        hold = max(CONTROL_HOLD, self.profile.timing.hold_for(attempt))
        if step.control is not None and place is not None:
            # The same spot can mean something else a moment later.
            now = window.grab(place.grown(PADDING + 1))
            place = place if find_zoomed(step.control.picture, now.image, observer.zoom) else None
        if step.action == "key":
            is_taken = window.press_key(step.label)
        else:
            what = str(step) if step.control else "click"
            is_taken = place is not None and window.aim(place.center, hold, what) and window.press(place.center, hold)
            observer.park()
        if is_taken:
            window.report(Stepped(str(step)))
        return is_taken


@lru_cache(maxsize=4)
def _search(step: Step, scene: Shot, area: Rect, zoom: float) -> Rect | None:
    assert step.control is not None
    part = scene.part(area)
    if step.shown == "on-empty-board" and not shows(step.control.picture, part.image):
        return None  # a choice already made differs only by its tint
    place = find_zoomed(step.control.picture, part.image, zoom)
    return part.on_screen(place) if place else None
