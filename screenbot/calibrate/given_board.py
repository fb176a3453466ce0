"""The board as the user has given it: a box or its cells, and their own templates. The rest is looked for."""

from dataclasses import dataclass

from screenbot.board.search import Found, find_in
from screenbot.calibrate import box as boxes
from screenbot.calibrate.own_templates import OwnTemplates
from screenbot.errors import BadInputError
from screenbot.geometry import Rect
from screenbot.vision.board_templates import pictured_area
from screenbot.vision.candidates import BoardCandidate
from screenbot.vision.finder import find_saved_board
from screenbot.vision.images import Shot
from screenbot.vision.ultimate_reader import reader_for


@dataclass
class GivenBoard:
    """Places are on the screen, or in the first screenshot."""

    box: Rect | None = None
    templates: OwnTemplates | None = None
    cells: tuple[Rect, ...] = ()  # in the box, as the user has seen and accepted them
    misfit: str = ""  # why the last search found no board, if that was because of what was given

    def candidate(self, scene: Shot) -> BoardCandidate | None:
        """Raises BadInputError if the box is outside the scene."""
        if self.box is None:
            return find_saved_board(scene.image)
        shown = self.box.clipped(scene.area)
        if not (scene.area.covers(self.box.inset(boxes.LOOSENESS)) and boxes.is_large_enough(shown)):
            raise BadInputError(f"expected the board's box inside {scene.area}, but it is {self.box}.")
        cells = self.cells or boxes.cells_in(scene, self.box)
        return boxes.read_cells(scene.image, tuple(c.clipped(scene.area).relative_to(scene.area.corner) for c in cells))

    def found_in(self, scene: Shot) -> Found | None:
        """Raises BadInputError if what was given does not fit the scene."""
        if (candidate := self.candidate(scene)) is None:
            return None
        templates = (self.templates.templates_of if self.templates else boxes.templates_of)(scene.image, candidate)
        return Found(reader_for(templates), scene.on_screen(pictured_area(scene.image, candidate.cells)))

    def find(self, scene: Shot) -> Found | None:
        """For a live game, which may show a menu first."""
        self.misfit = ""
        try:
            return self.found_in(scene) if self.box or self.templates else find_in(scene)
        except BadInputError as error:
            self.misfit = str(error)
            return None
