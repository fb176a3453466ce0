"""Tell a browser's own controls from the page beneath them."""

import re

import numpy as np

from screenbot.geometry import Rect
from screenbot.vision.images import Image, bounds
from screenbot.vision.text import Label
from screenbot.vision.widgets.ink import colour_distance, lone_mark, usual_colour
from screenbot.vision.widgets.outlines import BOLD, FAINT, PLAIN, Outlines

TOP = 420  # pixels that are searched: tabs, address, bookmarks and an info bar at twice the scale
BAR_HEIGHT = range(22, 81)  # the address bar is 34 pixels high in Chromium and 32 in Firefox
# In heights of the address bar.
LOWEST_BAR = 3.5  # its top, below a title bar, a menu and tabs
BOOKMARKS = 1.7  # from its bottom to the toolbar's
INFO_BAR = (0.9, 2.2)
ADDRESS = re.compile(r"(https?://|file:/|localhost|\d+(\.\d+){3}|[\w-]+\.[a-z]{2,}/|/\S+\.html?)\S*$")


def page_area(image: Image, labels: list[Label]) -> Rect:
    """The part of a browser's window below its toolbars and info bars; the whole picture if it has none."""
    whole = bounds(image)
    if not whole.area:
        return whole
    outlines = Outlines(image[:TOP])
    bar = _address_bar(outlines) or _bar_round_address(labels)
    if bar is None:
        return whole
    rules = _rules(outlines)
    top = next((y for y in rules if 0 < y - bar.bottom <= BOOKMARKS * bar.height), bar.bottom + bar.height // 5)
    for rule in rules:
        band = Rect.between(0, top, whole.width, rule)
        if 0 < band.height <= 2 or _is_info_bar(outlines, band, bar):
            top = rule
    return Rect.between(0, min(top, whole.height), whole.width, whole.height)


def _address_bar(outlines: Outlines) -> Rect | None:
    """A long box near the top, with at least two icons (back, reload) before it and one (the menu) after."""
    width = outlines.image.shape[1]
    for region in sorted(outlines.regions, key=lambda region: region.box.y):
        bar = region.box
        if (
            bar.height in BAR_HEIGHT
            and bar.y <= LOWEST_BAR * bar.height
            and bar.width > max(0.25 * width, 4 * bar.height)
        ):
            before, after = (
                outlines.pieces[PLAIN].within(Rect.between(left, bar.y, right, bar.bottom))
                for left, right in ((0, bar.x), (bar.right, width))
            )
            icons = {
                piece.center.x // bar.height
                for piece in before
                if 0.28 * bar.height <= piece.height <= 0.65 * bar.height and 0.5 < piece.width / piece.height < 1.5
            }
            has_words = any(piece.width > 1.2 * bar.height for piece in before)
            if len(icons) >= 2 and after and not has_words and min(icons) <= 3:
                return bar
    return None


def _bar_round_address(labels: list[Label]) -> Rect | None:
    """For a bar with no outline of its own, or one that a dialog overlaps."""
    for label in sorted(labels, key=lambda label: label.box.y):
        bar = label.box.grown(0, 0.2 * label.box.height)
        if bar.height in BAR_HEIGHT and bar.height < bar.y <= LOWEST_BAR * bar.height and ADDRESS.search(label.text):
            return bar
    return None


def _rules(outlines: Outlines) -> list[int]:
    """The rows at which the colour changes right across the window. A dialog may hide the middle."""
    width = outlines.image.shape[1]
    changes = outlines.edges > FAINT
    left, right = changes[:, 10:40], changes[:, max(width - 60, 0) : width - 10]
    is_rule = (left.mean(axis=1) > 0.9) & (right.mean(axis=1) > 0.6) & (changes.mean(axis=1) > 0.35)
    return [int(row) for row in np.flatnonzero(is_rule)]


def _is_info_bar(outlines: Outlines, band: Rect, bar: Rect) -> bool:
    """A band in much the toolbar's colour, with a cross at its right end."""
    if not INFO_BAR[0] <= band.height / bar.height <= INFO_BAR[1]:
        return False
    image = outlines.image
    toolbar = usual_colour(image[Rect(0, bar.y, max(bar.x, 1), bar.height).slices])
    end = Rect.between(band.right - 2 * bar.height, band.y, band.right, band.bottom)
    has_cross = any(lone_mark(image, piece) == "X" for piece in outlines.pieces[BOLD].within(end))
    return has_cross and colour_distance(usual_colour(image[band.slices]), toolbar) <= BOLD
