"""Check that each click is inside the cell that was chosen, or inside a control that shows in its frame."""

from collections.abc import Iterator, Sequence
from itertools import islice, permutations, product

from screenbot.games.classic import Mark
from screenbot.geometry import Point, Rect
from screenbot.loop.marks import NOT_CLICKED
from screenbot.navigation import vocabulary
from screenbot.navigation.controls import PADDING
from screenbot.navigation.navigator import MODE_REACH
from screenbot.profiles.profile import Profile
from screenbot.recording.entries import RecordedAction, Text, digest
from screenbot.recording.frames import Frames
from screenbot.recording.reading_check import ReadingCheck
from screenbot.vision.controls import find_control, find_zoomed, has_detail
from screenbot.vision.images import Shot, bounds
from screenbot.vision.side_choice import crosses_beside_noughts
from screenbot.vision.text import Label

CELL_RIM = 0.3  # of a cell; a click on an idle board is in the middle of one, which a click off its button rarely is


class ClickCheck:
    def __init__(self, frames: Frames, reading: ReadingCheck, profile: Profile, vouched: Sequence[str]) -> None:
        self._frames, self._reading, self._vouched = frames, reading, set(map(vocabulary.folded, vouched))
        self._pictures = {digest(s.control.picture): s.control.picture for s in profile.restart if s.control}
        self._sizes = {len(profile.templates.picture)} if profile.templates else set()  # heights that the board has had
        self._labelled: list[Rect] = []  # the controls read since the last click
        self._last: RecordedAction | None = None  # of those with a board
        self._target: Rect | None = None  # a cell chosen and not yet clicked
        self._has_clicked_cell = False

    def note_text(self, text: Text, next_board: Rect | None) -> None:
        """The line names the picture that was read, but not its place: a whole frame, a window or round the board."""
        areas = [window.area for frame in islice(self._frames.recent, 2) for window in frame.windows]
        areas += [board.grown(MODE_REACH) for board in (self._reading.area, next_board) if board]
        parts = (shot.part(area) for shot in self._frames.shots() for area in (shot.area, *areas))
        read = next((part for part in parts if digest(part.image) == text.picture), None)
        for part in [read] if read else [s.part(a) for s in islice(self._frames.shots(), 1) for a in (s.area, *areas)]:
            for box in map(part.on_screen, self._controls_among(text.labels, part)):
                self._labelled.append(box.grown(PADDING))
                if has_detail(picture := part.part(box).image.copy()):
                    self._pictures[digest(picture)] = picture

    def check(self, action: RecordedAction, following: RecordedAction | None) -> str | None:
        if action.event == "click":
            return self._check_click(Point(action.x or 0, action.y or 0), following)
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
        shot, target, labelled = next(self._frames.shots()), self._target, self._labelled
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

    def _controls_among(self, labels: list[Label], read: Shot) -> Iterator[Rect]:
        wrapped = [(a, b) for a, b in permutations(labels, 2) if a.box.moved(0, a.box.height).clipped(b.box).area]
        joined = [Label(f"{a.text} {b.text}", Rect.around([a.box, b.box])) for a, b in wrapped]
        yield from (label.box for label in joined if vocabulary.role_of(label.text))
        for label in labels:
            has_role = vocabulary.role_of(label.text) or vocabulary.role_of(label.text.rpartition(":")[2])
            is_named = vocabulary.folded(label.text) in self._vouched or vocabulary.means_the_user(label.text)
            if has_role or is_named or vocabulary.tells_result(label.text):
                yield label.box
        if read.area.area and any(vocabulary.asks_for_side(label.text) for label in labels):
            yield from crosses_beside_noughts(read.image)
