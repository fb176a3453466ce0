"""The board as the user has given it: a box or its cells, and their own templates. The rest is looked for."""

from dataclasses import dataclass

from screenbot.board.search import Found, find_in
from screenbot.calibrate import box as boxes
from screenbot.calibrate.own_templates import OwnTemplates
from screenbot.errors import BadInputError
from screenbot.geometry import Rect
from screenbot.vision.board_templates import BoardTemplates, pictured_area, templates_of_empty_board
from screenbot.vision.candidates import BoardCandidate
from screenbot.vision.finder import find_saved_board
from screenbot.vision.images import Image, Shot
from screenbot.vision.locate import locate
from screenbot.vision.ultimate_reader import reader_for


@dataclass
class GivenBoard:
    """Places are on the screen, or in the first screenshot."""

    box: Rect | None = None
    templates: OwnTemplates | None = None
    cells: tuple[Rect, ...] = ()  # in the box, as the user has seen and accepted them
    known: BoardTemplates | None = None  # of the profile that is being calibrated again
    misfit: str = ""  # why the last search found no board, if that was because of what was given

    def candidate(self, scene: Shot) -> BoardCandidate | None:
        """Raises BadInputError if the box is outside the scene."""
        if self.box is None and self.templates:  # only the marks are new
            return self._as_known(scene.image) or find_saved_board(scene.image)
        if self.box is None:
            return find_saved_board(scene.image) or self._as_known(scene.image)
        shown = self.box.clipped(scene.area)
        if not (scene.area.covers(self.box.inset(boxes.LOOSENESS)) and boxes.is_large_enough(shown)):
            raise BadInputError(f"expected the board's box inside {scene.area}, but it is {self.box}.")
        cells = self.cells or boxes.cells_in(scene, self.box)
        return boxes.read_cells(scene.image, tuple(c.clipped(scene.area).relative_to(scene.area.corner) for c in cells))

    def templates_of(self, image: Image, candidate: BoardCandidate) -> BoardTemplates:
        """Raises BadInputError if the user's own do not fit."""
        if self.templates is None:
            return boxes.templates_of(image, candidate)
        is_as_known = self.known and templates_of_empty_board(image, candidate.cells).cells == self.known.cells
        return self.templates.templates_of(image, candidate, self.known if is_as_known and not self.box else None)

    def found_in(self, scene: Shot) -> Found | None:
        if (candidate := self.candidate(scene)) is None:
            return None
        area = scene.on_screen(pictured_area(scene.image, candidate.cells))
        return Found(reader_for(self.templates_of(scene.image, candidate)), area)

    def find(self, scene: Shot) -> Found | None:
        """For a live game, which may show a menu first."""
        self.misfit = ""
        try:
            if self.box or self.templates:
                return self.found_in(scene)
            return find_in(scene) or (self.found_in(scene) if self._as_known(scene.image) else None)
        except BadInputError as error:
            self.misfit = str(error)
            return None

    def _as_known(self, image: Image) -> BoardCandidate | None:
        """The profile's own board, which may once have needed a box."""
        place = locate(reader_for(self.known), image) if self.known else None
        if self.known is None or place is None:
            return None
        return boxes.read_cells(image, tuple(cell.moved(*place.corner) for cell in self.known.cells))
