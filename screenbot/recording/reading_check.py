"""Check that a frame reads as the board that was recorded."""

from collections.abc import Iterator
from itertools import chain

from screenbot.games.classic import Board, Mark
from screenbot.games.notation import format_board
from screenbot.games.ultimate import BOARD_OF, BOARDS, Fate, fate_of, marks_in
from screenbot.geometry import Rect
from screenbot.profiles.profile import Profile
from screenbot.recording.entries import RecordedAction
from screenbot.recording.frames import Frames
from screenbot.vision.board_templates import BoardTemplates, pictured_area, templates_from_marks
from screenbot.vision.finder import find_board
from screenbot.vision.images import Shot, bounds
from screenbot.vision.locate import locate
from screenbot.vision.reader import Reader, Seen
from screenbot.vision.small_boards import SmallBoards
from screenbot.vision.ultimate_reader import reader_for

SAME_PLACE = 0.85  # overlap; two findings of one small board differ by a few pixels, and two zooms by 0.83 or less


class ReadingCheck:
    def __init__(self, frames: Frames, profile: Profile, region: Rect | None) -> None:
        self._frames, self._region = frames, region
        self._readers = (
            [reader_for(profile.templates)] if profile.templates else []
        )  # the one in use, then the profile's
        self._stored = list(self._readers)
        self.area = profile.board_area
        self.fates: tuple[Fate, ...] = ()
        self._reply: tuple[RecordedAction, Shot] | None = None
        self._latest: tuple[str, str, Rect | None] | None = None  # the last line with a board

    def check(self, action: RecordedAction) -> str | None:
        """The run may have learned the board's look from any earlier frame, so each is tried before giving up."""
        shot, first = next(self._frames.shots()), None
        if action.event == "reply":
            self._reply = action, shot
        before, self._latest = (
            self._latest,
            (action.event, action.board, action.board_area) if action.board else self._latest,
        )
        if action.event != "aim" or self._latest == before:  # a click is repeated on the strength of the first reading
            return None
        self.area = action.board_area
        for reader in chain(self._readers, (reader_for(templates) for templates, _ in self.found_boards())):
            read = self._read(reader, shot, action.marks)
            if read == action.board or self._is_blinking(reader, read, action):
                return None
            first = first or read
        return f"read {first}" if first else f"found no board at {self.area}"

    def shows(self, action: RecordedAction) -> bool:
        return any(self._read(r, next(self._frames.shots()), action.marks) == action.board for r in self._readers[:1])

    def last_board(self) -> list[tuple[BoardTemplates, Rect]]:
        """The templates in use and their place, if there are any yet."""
        return [(reader.templates, self.area) for reader in self._readers[:1] if self.area]

    def found_boards(self) -> Iterator[tuple[BoardTemplates, Rect]]:
        """The board in each frame that shows one, newest first: its templates, with no marks yet, and its place."""
        for shot in self._frames.shots():
            shot = shot.part(self._region or shot.area)
            if shot.area.area and (found := find_board(shot.image)):
                taken = [cell for cell, mark in enumerate(found.marks) if mark is not Mark.EMPTY]
                templates = templates_from_marks(
                    shot.image, found.cells, (), taken if Mark.EMPTY in found.marks else []
                )
                yield templates, shot.on_screen(pictured_area(shot.image, found.cells))

    def _is_blinking(self, reader: Reader, read: str | None, aim: RecordedAction) -> bool:
        """Whether only the newest mark is missing, and it did show when it was recorded."""
        if not (self._reply and read):
            return False
        reply, then = self._reply
        is_hidden = read == "".join("." if cell == reply.cell else mark.symbol for cell, mark in enumerate(aim.marks))
        return is_hidden and self._read(reader, then, aim.marks) == aim.board

    def _read(self, reader: Reader, shot: Shot, recorded: Board) -> str | None:
        """`recorded`, but for the cells that plainly show something else. A reader that agrees is kept."""
        place = self.area
        if place and place[2:] != bounds(reader.templates.picture)[2:]:
            near = shot.part(place.inset(SAME_PLACE - 1))
            found = locate(reader, near.image)
            place = near.on_screen(found) if found and near.on_screen(found).overlap(place) > SAME_PLACE else None
        if place is None or len(reader.templates.cells) != len(recorded):
            return None
        picture, compared, fates = shot.padded_to(place), list(range(len(recorded))), self.fates
        if reader.templates.is_ultimate:
            seen = SmallBoards(picture, reader.templates.cells, [cell.mark for cell in reader.read(picture)])
            fates = tuple(fate_of(marks_in(recorded, small)) or seen.fate(small) or Fate.OPEN for small in BOARDS)
            compared = [cell for cell in compared if not fates[BOARD_OF[cell]]]
        for cell in (cell for cell in compared if recorded[cell]):
            look = reader.read_cell(picture, cell)
            if look.seen is not Seen.MARK and look.mark in (None, recorded[cell]):
                reader = reader_for(reader.templates.taught(picture, cell, recorded[cell]))
        looks, marks = reader.read(picture), list(recorded)
        if not reader.is_legible(looks):
            return None
        for cell in compared:
            if (mark := looks[cell].mark) is not None and looks[cell].seen is not Seen.FAINT:
                marks[cell] = mark
        if tuple(marks) == recorded:
            self._readers, self.fates = [reader, *self._stored], fates
        return format_board(marks)
