"""Recognise and carry out one restart step."""

from screenbot.games.classic import CELLS, CENTER
from screenbot.geometry import Rect
from screenbot.play.events import Stepped
from screenbot.play.guide import Suggestion
from screenbot.play.table import Table
from screenbot.profiles.profile import Patch, Shown, Step
from screenbot.vision.controls import find_zoomed, has_detail, shows
from screenbot.vision.images import Shot

NEARBY = 70  # pixels from its usual place within which a control is looked for first
PADDING = 6  # pixels kept round a label, so that "Reset" does not match inside "Reset score"
CONTROL_HOLD = 0.04  # seconds at least: a missed press on a control is slow to notice


def place_of(step: Step, table: Table, scene: Shot, *, anywhere: bool = False) -> Rect | None:
    """Where a step's control is on the screen. With a dialog up, only the dialog counts."""
    if step.control is None:
        return None
    dialog = table.stage.dialog(table.eye.area)
    usual = step.control.place(table.stage.window.area.corner).grown(NEARBY)
    part = scene.part(dialog.area if dialog else scene.area if anywhere else usual)
    if table.eye.is_stand_in and step.shown != "on-empty-board":
        part = scene.part(dialog.area) if dialog else scene
    if step.shown == "on-empty-board" and not shows(step.control.picture, part.image):
        return None  # a choice already made differs only by its tint
    place = find_zoomed(step.control.picture, part.image, table.eye.zoom)
    if place is None or (dialog is None and table.eye.holds_mark(part.on_screen(place))):
        return None  # the X on a choice of side can look just like the X on the board
    return part.on_screen(place)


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
        cell = next((cell for cell in CELLS if view.is_free(cell)), CENTER)
        taken = stage.click((place or eye.cell_area(cell)).center, hold)
    elif step.control is not None and place is not None:
        # The same spot can mean something else a moment later.
        now = stage.concealed(stage.grab(place.grown(PADDING + 1)))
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
