"""The app's own sign of whose turn it is: noticed while playing, and dropped if it lies."""

from functools import reduce

import cv2
import numpy as np

from screenbot.geometry import Rect
from screenbot.play.events import Notice
from screenbot.play.table import Table
from screenbot.profiles.profile import Patch
from screenbot.vision.controls import has_detail
from screenbot.vision.images import STILL, Image, blobs, bounds, difference

SURROUNDINGS = 260  # pixels round the board in which an indicator is looked for
EVIDENCE = 4  # pictures of each turn; a clock or a score cannot follow that many by chance
MOST_PICTURES = 8
STRIKES = 2  # clicks that worked with the indicator dark, before it is dropped


class IndicatorWatch:
    def __init__(self, table: Table, pointed: Rect | None = None) -> None:
        self._table, self._pointed = table, pointed
        self._pictures: dict[bool, list[Image]] = {True: [], False: []}
        self._wanted = table.profile.indicator is None and table.profile.timing.on_trial
        self._strikes = 0

    def note_turn(self, *, ours: bool) -> None:
        stage, area = self._table.stage, self._table.eye.area
        if self._wanted and area and len(self._pictures[ours]) < MOST_PICTURES:
            self._pictures[ours].append(stage.grab(self._pointed or area.grown(SURROUNDINGS)).image)

    def learn(self) -> None:
        """Between games: is there a spot that looks one way on our turns, and never so on theirs?"""
        ours, theirs = self._pictures[True], self._pictures[False]
        if self._pointed and ours:
            self._adopt(self._pointed, ours)
        if not self._wanted or min(len(ours), len(theirs)) < EVIDENCE:
            return
        self._wanted, self._pictures = False, {True: [], False: []}
        spot = _telling_spot(ours, theirs) if len({image.shape for image in ours + theirs}) == 1 else None
        if spot is not None:
            corner = spot.moved(-SURROUNDINGS, -SURROUNDINGS).corner
            self._table.profile.indicator = Patch(ours[0][spot.slices].copy(), corner)

    def _adopt(self, place: Rect, pictures: list[Image]) -> None:
        """The user's indicator, as it most often looked on our turns."""
        usual = min(reversed(pictures), key=lambda one: sum(difference(one, other).mean() for other in pictures))
        area, self._pointed, self._wanted = self._table.eye.area, None, False
        if area and has_detail(usual):
            self._table.profile.indicator = Patch(usual, place.relative_to(area.corner).corner)
        else:
            self._table.report(Notice(f"the turn indicator at {place} is blank on the bot's turn, and is not used"))

    def note_dark_on_our_turn(self) -> None:
        self._strikes += 1
        if self._strikes >= STRIKES:
            self.distrust()

    def distrust(self) -> None:
        self._table.profile.indicator = None
        self._table.report(Notice("the turn indicator does not follow the turns, and is no longer used"))


def _telling_spot(ours: list[Image], theirs: list[Image]) -> Rect | None:
    wavers = reduce(np.logical_or, (difference(ours[0], image) > STILL for image in ours[1:]))
    tells = reduce(np.logical_and, (difference(ours[0], image) > 2 * STILL for image in theirs)) & ~wavers
    board = bounds(tells).grown(-SURROUNDINGS)
    joined = cv2.dilate(tells.astype(np.uint8), np.ones((7, 21), np.uint8))
    spots = [
        spot
        for spot in blobs(joined)[1]
        if not spot.clipped(board).area and not wavers[spot.slices].any() and has_detail(ours[0][spot.slices])
    ]
    return max(spots, key=lambda spot: int(tells[spot.slices].sum()), default=None)
