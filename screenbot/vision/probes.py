"""A fixed scatter of pixels in each cell: a cheap way to know a look again, whatever the size of the board."""

from collections.abc import Sequence

import numpy as np

from screenbot.games.classic import Cell
from screenbot.geometry import Rect
from screenbot.vision.board_templates import BoardTemplates
from screenbot.vision.images import Image, bounds

PROBES = 600  # a cell; a mark of usual weight covers 60 or more
FEWEST_HITS = 25  # on a mark, on average: it is then missed altogether once in 10**10


class Probes:
    def __init__(self, templates: BoardTemplates, borders: Sequence[Sequence[tuple[Rect, bool]]]) -> None:
        scatter = np.random.default_rng(0).random((2, PROBES))  # no pattern, so no stroke can slip between
        frame = bounds(templates.picture)
        self._places = []
        for cell, bands in zip(templates.cells, borders, strict=True):
            cuts = (_cut_across(band.clipped(frame), upright) for band, upright in bands)
            inside = (scatter * [[cell.height], [cell.width]]).astype(int) + np.array([[cell.y], [cell.x]])
            self._places.append(tuple(np.concatenate([inside, *cuts], axis=1)))
        hits = (PROBES * np.count_nonzero(s.image[:, :, 3]) / s.image[:, :, 3].size for s in templates.samples)
        self.catch_every_mark = templates.knows_both_marks and min(hits) >= FEWEST_HITS

    def of(self, board: Image, cell: Cell) -> bytes:
        return bytes(board[self._places[cell]].tobytes())


def _cut_across(band: Rect, upright: bool) -> Image:
    """So that a grid line which has gone is noticed, however thin it was."""
    cut = Rect(band.x, band.center.y, band.width, 1) if upright else Rect(band.center.x, band.y, 1, band.height)
    return np.mgrid[cut.slices].reshape(2, -1)
