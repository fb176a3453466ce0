"""Tell a cursor by its name, or by its outline. Chromium names none, and no program does where there is no theme."""

import numpy as np
from numpy.typing import NDArray

from screenbot.desktop.base import Cursor
from screenbot.geometry import Point

NAMES = {
    Cursor.ARROW: ("default", "left_ptr", "arrow", "top_left_arrow", "right_ptr"),
    Cursor.HAND: ("pointer", "hand", "hand1", "hand2", "pointing_hand"),
    Cursor.TEXT: ("text", "xterm", "ibeam"),
}
# The slanted cursors of X's built-in font, by width, height and hot spot: hand2, hand1, arrow and top_left_arrow.
SLANTED = {
    (16, 16, 0, 1): Cursor.HAND,
    (13, 16, 12, 0): Cursor.HAND,
    (16, 16, 14, 1): Cursor.ARROW,
    (16, 16, 1, 1): Cursor.ARROW,
}
OPAQUE = 160  # alpha; shadows are fainter
SMALLEST = 8  # pixels high; anything less is a dot or a hidden cursor


def cursor_named(name: str) -> Cursor:
    return next((cursor for cursor, names in NAMES.items() if name in names), Cursor.UNKNOWN)


def cursor_pictured(alpha: NDArray[np.uint8], hot_spot: Point) -> Cursor:
    """The proportions are those that separate the shapes in X's font and in the common themes."""
    if slanted := SLANTED.get((alpha.shape[1], alpha.shape[0], *hot_spot)):
        return slanted
    opaque = alpha >= OPAQUE
    rows, columns = np.flatnonzero(opaque.any(axis=1)), np.flatnonzero(opaque.any(axis=0))
    if len(rows) < SMALLEST:
        return Cursor.UNKNOWN
    shape = opaque[rows, columns[0] : columns[-1] + 1]
    height, width = shape.shape
    across, down = (hot_spot.x - columns[0]) / width, (hot_spot.y - rows[0]) / height

    def filled(at: float) -> float:
        return float(shape[round(at * (height - 1))].mean())

    if down > 0.25:
        is_upright_bar = width <= 0.65 * height and 0.25 <= across <= 0.75 and down < 0.75
        has_serifs = min(filled(0.06), filled(0.94)) >= 0.7 and filled(0.33) < 0.7
        return Cursor.TEXT if is_upright_bar and has_serifs else Cursor.UNKNOWN
    has_straight_left_side = shape[: round(0.6 * height)].argmax(axis=1).max() <= 0.15 * width
    if across <= 0.2 and has_straight_left_side and filled(0.1) <= 0.5 and filled(0.55) >= 0.6:
        return Cursor.ARROW
    has_finger_and_palm = filled(0.12) <= 0.4 and filled(0.6) >= 0.75 and filled(0.88) >= 0.5
    return Cursor.HAND if 0.15 <= across <= 0.6 and width >= 0.6 * height and has_finger_and_palm else Cursor.UNKNOWN
