"""Which small boards an app has lit, or left undimmed, as the ones to play in."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from screenbot.games.ultimate import SmallBoard
from screenbot.vision.images import Plane

VISIBLE = 6  # colour levels; a highlight is there to be seen, and the palest tried has 13
STANDS_OUT = 0.45  # no unlit board is this share as far from the usual look as a lit one
CROWD = 3  # boards, the fewest among which one can be the odd one out
AGREEMENTS = 2  # times that it has shown what the rules say, before it is believed


@dataclass(frozen=True, eq=False)
class Highlight:
    """Compares `SmallBoards.looks`, always on the bot's own turn."""

    _unlit: Plane | None = None
    _agreements: int = 0

    @property
    def is_trusted(self) -> bool:
        return self._agreements >= AGREEMENTS

    def lone_lit(self, looks: Plane, among: Sequence[SmallBoard]) -> SmallBoard | None:
        """The one board that stands out; None on a free move, and where the app shows nothing."""
        if not among or (self._unlit is None and len(among) < CROWD):
            return None
        usual = np.median(looks[list(among)], axis=0) if self._unlit is None else self._unlit
        # A neighbour's outline, or the edge of the whole board, changes only some of the sides.
        apart = {small: float(np.abs(looks[small] - usual).max(axis=2).min(axis=0).max()) for small in among}
        lit = [small for small in among if apart[small] >= max(VISIBLE, STANDS_OUT * max(apart.values()))]
        return lit[0] if len(lit) == 1 else None

    def taught(self, looks: Plane, among: Sequence[SmallBoard], forced: SmallBoard) -> "Highlight":
        unlit = [small for small in among if small != forced]
        if len(unlit) < CROWD:
            return self
        usual = np.median(looks[unlit], axis=0)
        return Highlight(usual, self._agreements + 1 if Highlight(usual).lone_lit(looks, among) == forced else 0)
