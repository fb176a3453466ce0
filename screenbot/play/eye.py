"""Keep the board in view: read it frame after frame, and find it again when it moves."""

import math
from collections.abc import Callable
from dataclasses import replace

from screenbot.errors import StuckError
from screenbot.games.classic import CELLS, Board, Cell, Mark
from screenbot.games.ultimate import SmallBoard
from screenbot.geometry import Point, Rect
from screenbot.play.stage import Stage
from screenbot.play.stand_in import is_veiled, stand_in
from screenbot.play.view import STEADY, UltimateView, View
from screenbot.profiles.profile import Profile
from screenbot.profiles.timing import MARGIN
from screenbot.vision.controls import shows
from screenbot.vision.finder import find_board
from screenbot.vision.images import Image, Shot, bounds, looks_same
from screenbot.vision.locate import locate
from screenbot.vision.reader import COVERED, Reader, Seen
from screenbot.vision.sighting import Sighting
from screenbot.vision.skin import Skin, pictured_area, skin_from_sighting
from screenbot.vision.small_boards import SmallBoards
from screenbot.vision.ultimate_reader import reader_for

SEARCH_EVERY = (0.1, 0.6)  # seconds, at first and once the board has been away for a while
ADAPT_AFTER = 1.2  # seconds out of sight before the look is taken to have changed; transitions are shorter
SAME_PLACE = 0.95  # overlap; two findings of one board differ by a pixel or two
POLL = (0.002, 0.1)  # seconds between looks, just after a change and when nothing has happened for long
QUICK_REPLY = 1.0  # seconds; with a slower opponent nobody would notice a prompt answer, so the processor is spared
SLIGHT = 3  # colour levels; the faintest hover tints are 4
INDICATOR_SLACK = 45  # pixels; layouts shift by up to 39

Finder = Callable[[Shot], Sighting | None]


def find_in(shot: Shot) -> Sighting | None:
    return find_board(shot.image)


class Eye:
    def __init__(self, stage: Stage, profile: Profile, finder: Finder = find_in) -> None:
        self._stage, self._profile, self._finder = stage, profile, finder
        self._reader = reader_for(profile.skin) if profile.skin else None
        self.area: Rect | None = None  # of the board, on the screen
        if profile.skin and profile.board_at:
            self.area = bounds(profile.skin.picture).moved(*profile.board_at)
        self.has_seen_board = False
        self.tracked: Board | None = None  # the game in progress, by which a board of changed look is known
        self.decided: frozenset[SmallBoard] = frozenset()  # in that game
        self.is_stand_in = False  # the skin in use is not the profile's, and is not saved
        self._in_play: Shot | None = None
        self._search_took = 0.0
        self.may_reconsider = profile.skin is None  # until a click is staked on it, a skin is only a guess
        self._raw: Image | None = None
        self._small: SmallBoards | None = None
        self._untouched: Image | None = None
        self._surveyed: Image | None = None
        self._searched_scene: Image | None = None
        self._parking: tuple[Rect, Point] | None = None
        self._forget_cells()
        self._searched, self._adapted, self._lost = -math.inf, -math.inf, stage.now()
        self._is_given_up = False  # on the scene last searched

    @property
    def skin(self) -> Skin:
        assert self._reader is not None
        return self._reader.skin

    def cell_area(self, cell: Cell) -> Rect:
        assert self.area is not None
        return self.skin.cells[cell].moved(*self.area.corner)

    def look(self) -> View:
        self._read()
        now = self._stage.now()
        if not self._is_astray():
            self._lost = now
        elif now - max(self._searched, self._lost) >= SEARCH_EVERY[now - self._lost > 2] or self._searched < 0:
            self._search()
            self._read()
            self._searched = self._stage.now()
        view = self.last_view()
        self.has_seen_board = self.has_seen_board or not (view.is_covered or self.area is None)
        return view

    def last_view(self) -> View:
        now = self._stage.now()
        still, held = (tuple(now - time for time in times) for times in (self._changed, self._reread))
        if self._reader is None or self._raw is None or not self.skin.is_ultimate:
            return View(tuple(self._cells), still, held)
        self._small = self._small or SmallBoards(self._picture(), self.skin.cells, [cell.mark for cell in self._cells])
        return UltimateView(tuple(self._cells), still, held, self._small, self.decided)

    def head_start(self) -> float:
        """How long a board just found had already been showing, while it was being worked out."""
        seconds, self._search_took = self._search_took, 0.0
        return seconds if self._stage.now() - self._searched < STEADY else 0.0

    def blink(self) -> None:
        """Wait for the next look: briefly while things are happening, longer when they are not."""
        idle = self._stage.now() - max(self._reread)
        reply = self._profile.timing.reply
        is_due = reply < QUICK_REPLY and idle < MARGIN * reply
        self._stage.wait(POLL[0] if is_due else min(max(idle / 6, POLL[0]), POLL[1]))

    def park(self) -> None:
        if self.area is not None:
            if self._parking is None or self._parking[0] != self.area:
                self._parking = self.area, self._stage.parking_by(self.area)
            self._stage.park(self._parking[1])

    def indicator_is_lit(self) -> bool | None:
        """None where the app has no indicator."""
        indicator = self._profile.indicator
        if indicator is None or self.area is None or self.is_stand_in:
            return None
        around = indicator.place(self.area.corner).grown(INDICATOR_SLACK)
        return shows(indicator.picture, self._stage.grab(around).image)

    def holds_mark(self, place: Rect) -> bool:
        """Whether `place` was, at the last look, in a cell with a mark in it."""
        marked = (cell for cell, reading in enumerate(self._cells) if reading.mark)
        return any(self.cell_area(cell).holds(place.center) for cell in marked)

    def looks_untouched(self, cell: Cell) -> bool:
        """Whether a cell is as it was when the pointer last set out for the board."""
        inside = self.skin.cells[cell].inset(0.15).slices
        return self._untouched is None or looks_same(self._untouched[inside], self._picture()[inside], SLIGHT)

    def aim(self, cell: Cell) -> Point:
        """Where to click. From here on the skin is no longer up for review."""
        self.may_reconsider, self._untouched = False, self._picture()
        return self.cell_area(cell).center

    def is_in_place(self, cell: Cell) -> bool:
        """A last look with the pointer on `cell`, whose hover effect may hide the grid round it."""
        before = list(self._cells)
        self._read()
        side = math.isqrt(len(before))
        far = [other for other in range(side**2) if math.dist(divmod(other, side), divmod(cell, side)) > 1]
        # Ultimate may light the board that the move would send to, so there a mark may change its kind of reading.
        changed = (other for other in far if self._cells[other] != before[other])
        return sum(not self.skin.is_ultimate or self._cells[other].mark != before[other].mark for other in changed) < 2

    def teach(self, cell: Cell, mark: Mark) -> None:
        """Keep what `cell` shows now as a sample of `mark`."""
        self._wear(self.skin.taught(self._picture(), cell, mark))

    def note_empty_board(self) -> None:
        if not looks_same(self._picture(), self.skin.picture):
            self._wear(replace(self.skin, picture=self._picture().copy()))

    def vouch(self) -> None:
        """A move has shown that this is the board: the profile may have it."""
        assert self.area is not None
        self.may_reconsider = False
        if self._in_play is None or self._in_play.area != self._stage.bounds():
            self._in_play = self._stage.scene()
        if not self.is_stand_in:
            self._profile.skin, self._profile.board_at = self.skin, self.area.corner

    @property
    def zoom(self) -> float:
        """The size of the board now, against the profile's."""
        known = self._profile.skin
        return len(self.skin.picture) / len(known.picture) if self.is_stand_in and known else 1.0

    def reconsider(self) -> None:
        """A click has come to nothing, so a skin that no move has confirmed is open to doubt again."""
        self.may_reconsider = self._profile.skin is None or (self.is_stand_in and self._in_play is None)

    def is_adapting(self) -> bool:
        """Whether a board that is lost, or only just found, may yet turn out to show a game in progress."""
        return (
            self._stage.now() - self._lost < ADAPT_AFTER + SEARCH_EVERY[0] and self._is_astray() and bool(self._reader)
        )

    def look_through_veil(self) -> bool:
        """As a last resort, take a paler board for a new theme. Says whether there is one."""
        return self._adapt(self._stage.scene(), through_veil=True)

    def _picture(self) -> Image:
        assert self._raw is not None
        return self._raw

    def _wear(self, skin: Skin) -> None:
        if self._reader is not None and skin is self._reader.skin:
            return
        self._reader = reader_for(skin)
        if self._profile.skin is not None and not self.is_stand_in:
            self._profile.skin = skin
        if self._raw is not None and self._raw.shape == skin.picture.shape:
            self._cells, self._small = self._reader.read(self._picture()), None

    def _read(self) -> None:
        if self._reader is None or self.area is None:
            return
        last, self._raw = self._raw, self._stage.grab(self.area).image
        if last is not None and looks_same(last, self._raw, 0):
            return
        picture, now, self._small = self._picture(), self._stage.now(), None
        for cell, zone in enumerate(self._reader.zones):
            before, pixels = self._zones[cell], picture[zone.slices]
            # Compared with the last change, not the last frame, so that a slow fade adds up to one.
            if before is None or not looks_same(before, pixels):
                self._zones[cell], self._changed[cell] = pixels, now
                reading = self._reader.read_cell(picture, cell)
                if reading != self._cells[cell]:
                    self._cells[cell], self._reread[cell] = reading, now

    def _forget_cells(self) -> None:
        count, now = len(self._reader.zones if self._reader else CELLS), self._stage.now()
        self._zones: list[Image | None] = [None] * count
        self._cells, self._changed, self._reread = [COVERED] * count, [now] * count, [now] * count
        self._raw = self._small = None

    def _is_astray(self) -> bool:
        if self.last_view().is_astray:
            return True
        if not self.may_reconsider or self._surveyed is None or looks_same(self._surveyed, self._picture()):
            return False
        # One mark on a board first seen empty is the opponent opening. Any other change puts the guess in doubt.
        return bool(self.skin.samples) or sum(cell.seen is not Seen.EMPTY for cell in self._cells) > 1

    def _search(self) -> None:
        began, scene = self._stage.now(), self._stage.scene()
        scene = scene.part(self._stage.region) if self._stage.region else scene
        unchanged = self._searched_scene is not None and looks_same(self._searched_scene, scene.image)
        is_long_lost = self._stage.now() - max(self._lost, self._adapted) >= ADAPT_AFTER
        if not scene.area.area or (unchanged and (self._is_given_up or not is_long_lost)):
            return
        self._searched_scene, self._is_given_up = scene.image, False
        if self.may_reconsider:
            self._is_given_up = True
            self._survey(scene)
            self._search_took = self._stage.now() - began
        elif not self._relocate(scene) and is_long_lost:
            self._is_given_up, self._adapted = True, self._stage.now()
            self._adapt(scene, through_veil=False)

    def _relocate(self, scene: Shot) -> bool:
        """Whether the board reads well somewhere, in the skin in use or, back from a change, the profile's."""
        own = reader_for(self._profile.skin) if self.is_stand_in and self._profile.skin else None
        for reader in filter(None, (self._reader, own)):
            if place := locate(reader, scene.image):
                if reader is self._reader:
                    self.area = scene.on_screen(place)
                if reader.is_legible(reader.read(scene.image[place.slices])):
                    self._switch(reader, scene.on_screen(place))
                    return True
        return False

    def _adapt(self, scene: Shot, *, through_veil: bool) -> bool:
        sighting = None if self._stage.dialog(self.area) else self._finder(scene)
        has_played = self._in_play is not None or self.is_stand_in
        if sighting and sighting.fates and not (sighting.doubt or has_played or self.skin.is_ultimate):
            raise StuckError(
                f"expected the classic board of the profile {self._profile.name!r}, but the game shows Ultimate. "
                "Run again with no profile's name, now that its board is in view."
            )
        if sighting is None or (self._reader and len(sighting.cells) != len(self.skin.cells)):
            return False
        if self._stage.is_hidden(area := scene.on_screen(pictured_area(scene.image, sighting.cells))):
            return False
        if area.holds(self._stage.desktop.pointer()) and self._stage.park(self._stage.parking_by(area)):
            self._is_given_up = False  # the board has come under the pointer: look again without its hover effect
            return False
        in_place = self.area is not None and area.overlap(self.area) > SAME_PLACE
        reference = self._in_play or (self.area and Shot(self.skin.picture, self.area))
        if in_place and reference and not through_veil and is_veiled(reference, scene, area.clipped(reference.area)):
            return False
        skin = stand_in(scene.image, sighting, self.tracked)
        if skin is None or (in_place and not through_veil and COVERED not in self._cells and sighting.doubt):
            return False
        self._switch(reader_for(skin), area)
        return True

    def _switch(self, reader: Reader, area: Rect) -> None:
        if reader is not self._reader:
            self.is_stand_in = self._profile.skin is not None and reader.skin is not self._profile.skin
            self._reader, self._in_play, self._untouched = reader, None, None
            self._forget_cells()
        self.area = area

    def _survey(self, scene: Shot) -> None:
        sighting = self._finder(scene)
        skin = skin_from_sighting(scene.image, sighting) if sighting else None
        if sighting is None or skin is None:
            self._reader, self.area = None, None
        else:
            area = pictured_area(scene.image, sighting.cells)
            self._reader, self.area, self._surveyed = reader_for(skin), scene.on_screen(area), scene.image[area.slices]
        self._forget_cells()
