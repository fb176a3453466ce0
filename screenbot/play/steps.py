"""Recognise and carry out one restart step."""

from functools import lru_cache

from screenbot.geometry import Point, Rect
from screenbot.play.events import Stepped
from screenbot.play.guide import Suggestion
from screenbot.play.table import Table
from screenbot.play.vocabulary import Role, role_of
from screenbot.profiles.profile import Patch, Shown, Step
from screenbot.vision.controls import find_zoomed, has_detail, shows
from screenbot.vision.images import Shot

NEARBY = 70  # pixels from its usual place within which a control is looked for first
PADDING = 6  # pixels kept round a label, so that "Reset" does not match inside "Reset score"
CONTROL_HOLD = 0.04  # seconds at least: a missed press on a control is slow to notice


def is_bare_answer(step: Step) -> bool:
    """An OK or a Yes looks the same under any question, so where and when it shows has to count."""
    return role_of(step.label) in (Role.OK, Role.YES)


def place_of(step: Step, table: Table, scene: Shot, *, anywhere: bool = False) -> Rect | None:
    """Where a step's control is on the screen. With a dialog up, only the dialog counts."""
    if step.control is None:
        return None
    dialog = table.stage.dialog(table.eye.area)
    usual = step.control.place(table.stage.window.area.corner).grown(NEARBY)
    anywhere |= table.eye.is_stand_in and step.shown != "on-empty-board"
    if is_bare_answer(step):
        corner = table.stage.window.area.corner
        zoomed = step.control.place(Point(0, 0)).scaled(table.eye.zoom).moved(*corner).grown(NEARBY)
        usual, anywhere = zoomed if table.eye.is_stand_in else usual, False
    place = _search(step, scene, dialog.area if dialog else scene.area if anywhere else usual, table.eye.zoom)
    # The X on a choice of side can look just like the X on the board.
    return None if place and dialog is None and table.eye.holds_mark(place) else place


@lru_cache(maxsize=4)
def _search(step: Step, scene: Shot, area: Rect, zoom: float) -> Rect | None:
    assert step.control is not None
    part = scene.part(area)
    if step.shown == "on-empty-board" and not shows(step.control.picture, part.image):
        return None  # a choice already made differs only by its tint
    place = find_zoomed(step.control.picture, part.image, zoom)
    return part.on_screen(place) if place else None


def step_from(suggestion: Suggestion, table: Table, scene: Shot, shown: Shown, seconds: float) -> Step | None:
    """Turn a suggestion into a step that can be kept; None if its control is blank."""
    if suggestion.action != "press" or suggestion.box is None:
        return Step(suggestion.action, label=suggestion.label, seconds=suggestion.seconds)
    part = scene.part(suggestion.box.grown(PADDING, 0) if len(suggestion.label) > 1 else suggestion.box)
    if not has_detail(part.image):
        return None
    at = part.area.relative_to(table.stage.window.area.corner).corner
    return Step("press", Patch(part.image.copy(), at), suggestion.label, seconds, shown)


def carry_out(step: Step, table: Table, place: Rect | None, attempt: int = 0) -> bool:
    """Take a step, unless its control has changed since it was seen. Says whether it was taken."""
    stage, eye = table.stage, table.eye
    hold = max(CONTROL_HOLD, table.profile.timing.hold_for(attempt))
    if step.action == "key":
        taken = stage.press_key(step.label)
    elif step.action == "board" and eye.area is not None:
        view = eye.look()
        cell = next(filter(view.is_free, range(len(view.cells))), len(view.cells) // 2)
        taken = stage.click((place or eye.cell_area(cell)).center, hold)
    elif step.control is not None and place is not None:
        # The same spot can mean something else a moment later.
        now = stage.grab(place.grown(PADDING + 1))
        taken = find_zoomed(step.control.picture, now.image, eye.zoom) is not None and stage.click(
            place.center, hold, str(step)
        )
    else:
        taken = False
    if taken:
        table.report(Stepped(str(step)))
        if step.action != "key":
            eye.park()
    return taken
