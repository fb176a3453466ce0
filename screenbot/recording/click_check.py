"""Check that each click is inside the cell that was chosen, or inside a control that shows in its frame."""

from collections.abc import Sequence
from itertools import islice, product

from screenbot.games.classic import Mark
from screenbot.geometry import Point, Rect
from screenbot.loop.marks import NOT_CLICKED
from screenbot.navigation import words
from screenbot.navigation.resorts import MENU_BAR
from screenbot.navigation.steps import PADDING, pictured_box
from screenbot.navigation.view import FORBIDDEN, Control, Setting, view_of
from screenbot.profiles.graph import Step
from screenbot.profiles.profile import Profile
from screenbot.recording.entries import RecordedAction, Text
from screenbot.recording.frames import Frames
from screenbot.recording.reading_check import ReadingCheck
from screenbot.vision.controls import find_control, find_zoomed, has_detail
from screenbot.vision.images import Shot, bounds, digest

MODE_REACH = 300  # pixels round the board, in which format 1 had text read before a first move
CELL_RIM = 0.3  # of a cell; a click on an idle board is in the middle of one, which a click off its button rarely is


class ClickCheck:
    def __init__(self, frames: Frames, reading: ReadingCheck, profile: Profile, vouched: Sequence[str]) -> None:
        self._frames, self._reading, self._vouched = frames, reading, vouched
        self._pictures = {digest(s.control.picture): s.control.picture for s in profile.steps() if s.control}
        self._sizes = {len(profile.templates.picture)} if profile.templates else set()  # heights that the board has had
        self._labelled: list[Rect] = []  # the controls in the last reading
        self._shown: list[Rect] = []  # by the user
        self._last: RecordedAction | None = None  # of those with a board
        self._target: Rect | None = None  # a cell chosen and not yet clicked
        self._has_clicked_cell = False

    def note_text(self, text: Text, next_board: Rect | None) -> None:
        """The line names the picture that was read, but not its place: a whole frame, a window or round the board."""
        areas = [window.area for frame in islice(self._frames.recent, 2) for window in frame.windows]
        areas += [board.grown(MODE_REACH) for board in (self._reading.area, next_board) if board]
        parts = (shot.part(area) for shot in self._frames.shots() for area in (shot.area, *areas))
        read = next((part for part in parts if digest(part.image) == text.picture), None)
        self._labelled = []
        for part in [read] if read else [s.part(a) for s in islice(self._frames.shots(), 1) for a in (s.area, *areas)]:
            labels = [label for label in text.labels if bounds(part.image).holds(label.box.center)]
            controls = view_of(part, labels, Setting()).controls if part.area.area else ()
            for control in (each for each in controls if self._may_be_pressed(each, part)):
                self._labelled.append(control.box.grown(PADDING))
                if has_detail(picture := part.part(pictured_box(control, Step("press"))).image.copy()):
                    self._pictures[digest(picture)] = picture

    def check(self, action: RecordedAction, following: RecordedAction | None) -> str | None:
        if action.event == "click":
            return self._check_click(Point(action.x or 0, action.y or 0), following)
        if action.control:
            self._shown.append(action.control)
        if action.board_area:
            self._sizes.add(action.board_area.height)
        if action.event == "move" and not self._has_clicked_cell and action.reason != NOT_CLICKED:
            return "found no click in a chosen cell before that"
        if action.board:
            self._last, self._has_clicked_cell = action, self._has_clicked_cell and action.event != "move"
            boards = self._reading.last_board() if action.event == "aim" else []
            self._target = next(
                (templates.cells[action.cell or 0].moved(*area.corner) for templates, area in boards), None
            )
        return None

    def _check_click(self, point: Point, following: RecordedAction | None) -> str | None:
        shot, target, labelled = next(self._frames.shots()), self._target, self._labelled + self._shown
        self._target, self._labelled = None, []
        if target and target.holds(point):
            self._has_clicked_cell = True
            return None
        if any(box.holds(point) for box in labelled) or self._is_on_control(shot, point, {1}):
            return None
        # The board may have been moved or zoomed since it was last read.
        boards = [*self._reading.last_board(), *islice(self._reading.found_boards(), 1)]
        cells = (cell.moved(*area.corner) for templates, area in boards for cell in templates.cells)
        if any(cell.inset(CELL_RIM).holds(point) for cell in cells) and not self._is_live(following):
            return None
        if self._is_on_control(shot, point, {area.height / size for _, area in boards for size in self._sizes}):
            return None
        places = (shot.on_screen(found) for p in self._pictures.values() if (found := find_control(p, shot.image)))
        target = target or next(places, None)
        return f"clicked at {target.center.x},{target.center.y}" if target else "found no control there"

    def _is_on_control(self, shot: Shot, point: Point, zooms: set[float]) -> bool:
        for zoom, picture in product(zooms, self._pictures.values()):
            near = shot.part(Rect(*point, 1, 1).grown(*bounds(picture).scaled(zoom).grown(PADDING)[2:]))
            if (found := find_zoomed(picture, near.image, zoom)) and near.on_screen(found).grown(PADDING).holds(point):
                return True
        return False

    def _is_live(self, following: RecordedAction | None) -> bool:
        """Whether a game shows in which a cell is chosen, or which goes on afterwards."""
        if (last := self._last) is None or last.event == "game":
            return False
        free = last.marks.count(Mark.EMPTY)
        goes_on = following and following.event != "game" and following.marks.count(Mark.EMPTY) <= free
        return bool(last.event == "aim" or goes_on) and self._reading.shows(last)

    def _may_be_pressed(self, control: Control, read: Shot) -> bool:
        """On some screen or other: this is no second navigator."""
        if any(words.is_like(control.text, text) for text in self._vouched):
            return True
        board = self._reading.area
        is_banner = words.tells_result(control.text) or bool(board and board.holds(control.face.center))
        is_in_menu_bar = control.face.bottom <= read.area.y + MENU_BAR
        is_known = control.meaning is not None or words.means_the_user(control.text)
        may_be_control = is_known or not control.is_bare or (bool(control.text) and (is_banner or is_in_menu_bar))
        return may_be_control and control.meaning not in FORBIDDEN
