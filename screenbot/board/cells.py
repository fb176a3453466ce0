"""Read a board frame after frame, and keep how long each cell has looked as it does."""

from screenbot.games.ultimate import SmallBoard
from screenbot.tracking.reading import BoardReading, UltimateReading
from screenbot.vision.images import Image, looks_same
from screenbot.vision.reader import COVERED, Reader
from screenbot.vision.small_boards import SmallBoards


class CellHistory:
    def __init__(self, reader: Reader, picture: Image, now: float) -> None:
        count = len(reader.zones)
        self.reader, self.picture = reader, picture
        self.cells, self._changed, self._reread = [COVERED] * count, [now] * count, [now] * count
        self._zones = [picture[zone.slices] for zone in reader.zones]
        self._small: SmallBoards | None = None
        self.use(reader)

    def use(self, reader: Reader) -> None:
        """Read the same picture with more or fewer samples."""
        self.reader, self.cells, self._small = reader, reader.read(self.picture), None

    def update(self, picture: Image, now: float) -> None:
        if looks_same(self.picture, picture, 0):
            return
        self.picture, self._small = picture, None
        for cell, zone in enumerate(self.reader.zones):
            # Compared with the last change, not the last frame, so that a slow fade adds up to one.
            if not looks_same(self._zones[cell], picture[zone.slices]):
                self._zones[cell], self._changed[cell] = picture[zone.slices], now
                reading = self.reader.read_cell(picture, cell)
                if reading != self.cells[cell]:
                    self.cells[cell], self._reread[cell] = reading, now

    def reading(self, now: float, decided: frozenset[SmallBoard], *, is_temporary: bool) -> BoardReading:
        templates, cells = self.reader.templates, tuple(self.cells)
        still, held = (tuple(now - time for time in times) for times in (self._changed, self._reread))
        if not templates.is_ultimate:
            return BoardReading(cells, still, held, has_usual_names=templates.marks_are_letters or not is_temporary)
        self._small = self._small or SmallBoards(self.picture, templates.cells, [cell.mark for cell in cells])
        return UltimateReading(cells, still, held, self._small, decided)
