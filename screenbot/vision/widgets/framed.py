"""Decide which regions are buttons, lists or fields, and which only hold other things."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

import numpy as np

from screenbot.geometry import Rect
from screenbot.vision.images import Image, blobs, bounds, difference
from screenbot.vision.widgets.indicators import Indicator
from screenbot.vision.widgets.ink import colour_distance, colour_round, ink_in, is_greyed, lone_mark, usual_colour
from screenbot.vision.widgets.outlines import PLAIN, Outlines, Region
from screenbot.vision.widgets.panels import is_section_above
from screenbot.vision.widgets.phrases import Phrase
from screenbot.vision.widgets.widget import Kind, Widget, encloses, gap_between, in_line, rows_of

LOWEST, TALLEST = 14, 320  # pixels: inside Chromium's smallest button, and a large tile
ROOMY = 130  # pixels; a taller button has lettering or a picture in proportion, unlike a card with one line
MOST_WORDS = 5  # on a button of three lines
SMOOTH = 0.9  # of its hull that a button with no words fills; a cogwheel or a tree fills less
BORDER = 7  # pixels; the widest border, bevel or focus ring
FIELD_HEIGHT = range(14, 71)
FIELD_ASPECT = (3, 30)
SHORTEST_FIELD = 80  # pixels, if empty: room for a name, unlike the strip of a cell that shows beside a card
HINT = range(90, 145)  # colour levels; a placeholder has 138 in Chromium, and a disabled button less than 90
COLOURFUL = 60  # colour levels between channels; a fill beyond it is a button's, however its words are set
ARROW_READINGS = "vV∨⌄˅▼▾▽√✓>-—一_口□ "


def find_framed(
    outlines: Outlines, contents: dict[Region, Rect | None], phrases: list[Phrase], indicators: list[Indicator]
) -> list[Widget]:
    """`contents` says what is drawn in each region, smallest first."""
    image = outlines.image
    found: list[Widget] = []
    middles = [phrase.face.center for phrase in phrases]
    for region, content in contents.items():
        box = region.box
        if any(encloses(phrase.face, box, 1) for phrase in phrases):
            continue
        if sum(encloses(box, each.box) * (1 + each.is_switch) for each in indicators) > 1:
            continue
        own = [phrase for phrase, middle in zip(phrases, middles, strict=True) if box.holds(middle)]
        inner = [widget for widget in found if box.holds(widget.face.center)]
        if len(inner) == 1 and _is_border(box, content, inner[0], own):
            found[found.index(inner[0])] = replace(inner[0], box=Rect.around([box, inner[0].box]))
            continue
        words = [phrase for phrase in own if phrase.text]
        if words:
            widget = _worded(image, box, content, words)
        else:
            widget = _wordless(image, box, content) if region.solidity >= SMOOTH else None
        if widget and all(_is_part(part, widget) for part in inner):
            found = [*(other for other in found if other not in inner), widget]
    found = [widget for widget in found if not _is_dialog_text(image, widget, contents, found)]
    found = [replace(each, kind=Kind.BUTTON) if _is_option(each, found) else each for each in found]
    return [_with_border(outlines, widget) for widget in _join_arrows(image, found)]


def _is_option(widget: Widget, found: list[Widget]) -> bool:
    """A row of an open list is set left like a field, but it touches the tinted row, whose words start in line."""
    return (widget.kind is Kind.FIELD and bool(widget.text)) and any(
        other.kind is Kind.BUTTON
        and gap_between(other.box, widget.box) <= 2
        and abs(other.box.width - widget.box.width) <= BORDER
        and abs(other.face.x - widget.face.x) <= 3
        for other in found
    )


def _is_dialog_text(image: Image, widget: Widget, regions: Iterable[Region], found: list[Widget]) -> bool:
    """The body of a dialog, ruled off from a footer that holds the buttons."""
    box = widget.box
    return box.width < 0.95 * image.shape[1] and any(
        is_section_above(box, region.box)
        and any(encloses(region.box, other.box, -2) and other.box.width < 0.7 * box.width for other in found)
        for region in regions
    )


def _is_border(box: Rect, content: Rect | None, inner: Widget, own: list[Phrase]) -> bool:
    """A second outline round the same control; Swing and ttk draw a focus ring tight round the words."""
    if not all(inner.box.holds(phrase.face.center) for phrase in own):
        return False
    is_tight = inner.box.height < 2 * inner.face.height and inner.box.width < inner.face.width + inner.box.height
    is_alone = content is not None and inner.box.grown(3).covers(content)
    return inner.box.grown(BORDER).covers(box) or (is_tight and is_alone and box.height < 2 * inner.box.height)


def _is_part(part: Widget, whole: Widget) -> bool:
    """Whether what looked like a control is only a part of a larger one, such as its picture."""
    if part.kind is Kind.FIELD and not part.text:  # the room left after the words
        return whole.kind is not Kind.BUTTON
    if part.kind is not Kind.BUTTON or len(part.text) > 1:
        return False
    if len(whole.text) <= 1:
        return part.box.height > 0.4 * whole.box.height and whole.face.width < 2 * part.box.width
    is_above = (
        part.box.bottom <= whole.face.bottom and abs(part.box.center.x - whole.box.center.x) < 0.1 * whole.box.width
    )
    return is_above or (in_line(part.box, whole.face) and whole.box.height < 3 * part.box.height)


def _wordless(image: Image, box: Rect, content: Rect | None) -> Widget | None:
    # A caret, or a first letter, which is not read.
    is_begun = content is not None and content.width <= 0.5 * box.height and content.x - box.x < 0.5 * box.height
    is_whole = box.width >= SHORTEST_FIELD and bounds(image).grown(-1).covers(box)
    if (content is None or is_begun) and is_whole and _may_be_field(image, box):
        return Widget(Kind.FIELD, box, box.grown(-2), "")
    if content is None or content.width <= 2:
        return None
    if max(content.width, content.height) < 5 or content.height < 3 or not _is_centred(image, box, content, 0.2):
        return None
    if content.width >= box.width - 6 and content.height >= box.height - 6:  # a pattern, or a thick letter's inside
        return None
    if _is_bold_nought(image, box, content):
        return None
    is_picture = content.width < 2 * content.height
    if box.height > max(ROOMY, 3 * content.height * is_picture) or box.height > 2.5 * box.width:
        return None
    return Widget(Kind.BUTTON, box, content, lone_mark(image, content), is_disabled=is_greyed(image, content))


def _is_bold_nought(image: Image, box: Rect, content: Rect) -> bool:
    """The stroke of a large O is a region too, with the page showing through its middle."""
    if content.height < 0.45 * box.height or not content.inset(0.25).area:
        return False
    hole = image[content.inset(0.25).slices]
    is_page = colour_distance(hole, colour_round(image, box)) <= 2 * PLAIN
    return is_page and lone_mark(image, box) == "O"


def _worded(image: Image, box: Rect, content: Rect | None, words: list[Phrase]) -> Widget | None:
    rows = rows_of(words, lambda phrase: phrase.face)
    text = " ".join(phrase.text for row in rows for phrase in row)
    face = Rect.around(phrase.face for phrase in words)
    is_disabled = is_greyed(image, face)
    if len(rows) == 1 and (arrow := _arrow_at_end(image, box, face)):
        if face.right > arrow.x:
            text = text.rstrip(ARROW_READINGS) if text[-2:-1] == " " or not text[-1].isalpha() else text
            face = face._replace(width=arrow.x - face.x - 2)
        return Widget(Kind.LIST, box, face, text, is_disabled=is_disabled)
    if len(rows) > 3 or (len(rows) == 3 and len(text.split()) > MOST_WORDS) or _are_apart(rows):
        return None
    drawn = Rect.around([face, content or face])
    left, right = drawn.x - box.x, box.right - drawn.right
    is_set_left = left < box.height and right > min(2 * left + box.height, 3 * left + 0.5 * box.height)
    if len(rows) == 1 and is_set_left and _may_be_field(image, box):
        whole = box._replace(width=box.width + box.height).clipped(bounds(image))
        if _arrow_at_end(image, whole, face):  # ttk puts it outside the entry's border
            return Widget(Kind.LIST, whole, face, text, is_disabled=is_disabled)
        return Widget(Kind.FIELD, box, face, text)
    if len(rows) == 1 and _may_be_field(image, box) and face.width < 0.7 * box.width and _is_hint(image, face):
        return Widget(Kind.FIELD, box, face, text)
    if box.height > max(ROOMY, 3 * drawn.height) or not _is_centred(image, box, drawn, 0.5):
        return None
    if drawn.bottom - face.bottom > 1.5 * face.height:  # a heading over something else
        return None
    if box.width > 0.95 * image.shape[1] and abs(left - right) > 0.1 * box.width:  # a bar across the window
        return None
    return Widget(Kind.BUTTON, box, face, text, is_disabled=is_disabled)


def _is_hint(image: Image, face: Rect) -> bool:
    """Mid grey on white, as browsers draw a placeholder, which may be centred."""
    is_neutral = np.ptp(image[face.slices].mean(axis=(0, 1))) < 2
    return bool(is_neutral and colour_round(image, face).min() >= 250 and int(ink_in(image, face).max()) in HINT)


def _are_apart(rows: list[list[Phrase]]) -> bool:
    """Too far from each other to be one label, like the entries of a menu."""
    lines = [Rect.around(phrase.face for phrase in row) for row in rows]
    return any(b.y - a.bottom > 1.3 * max(a.height, b.height) for a, b in pairwise(lines)) or any(
        b.face.x - a.face.right > 2.2 * max(a.face.height, b.face.height) and min(len(a.text), len(b.text)) > 1
        for row in rows
        for a, b in pairwise(row)
    )


def _is_centred(image: Image, box: Rect, drawn: Rect, slack: float) -> bool:
    """Down, and across to within `slack` of its width. What the picture's edge cuts may be off centre."""
    if not bounds(image).grown(-BORDER).covers(box) and box.height < ROOMY:
        return abs(drawn.center.x - box.center.x) <= max(slack * box.width, box.height / 2)
    across, down = abs(drawn.center.x - box.center.x), abs(drawn.center.y - box.center.y)
    return across <= slack * box.width and down <= 0.2 * box.height


def _may_be_field(image: Image, box: Rect) -> bool:
    if box.height not in FIELD_HEIGHT or not FIELD_ASPECT[0] <= box.width / box.height <= FIELD_ASPECT[1]:
        return False
    fill = usual_colour(image[box.slices])
    is_dark_on_light = colour_round(image, box, 5).mean() - fill.mean() > COLOURFUL
    return box.width < 0.95 * image.shape[1] and int(np.ptp(fill)) < COLOURFUL and not is_dark_on_light


def _arrow_at_end(image: Image, box: Rect, face: Rect) -> Rect | None:
    if box.height not in FIELD_HEIGHT or box.width < 1.5 * box.height:
        return None
    end = Rect.between(max(box.right - 1.3 * box.height - 8, face.x + face.height), box.y, box.right, box.bottom)
    end = end.grown(0, -1)
    if not end.area:
        return None
    # Traced anew, because Chromium's arrow is so near the border that their edges join.
    patch = image[end.slices]
    ink = difference(patch, np.full_like(patch, usual_colour(patch)))
    for share in (0.12, 0.6):  # of the boldest ink: the pale side of Tk's bar, and an arrow that touches a bevel
        pieces = [
            piece.moved(*end.corner)
            for piece in blobs(ink > max(PLAIN, share * int(ink.max())))[1]
            if piece.width >= 5 and piece.height < 0.9 * end.height and piece.right < end.width
        ]
        last = max(pieces, key=lambda piece: piece.right, default=None)
        if last and abs(last.center.y - box.center.y) <= 0.3 * box.height:
            is_bar = last.x > face.right + 3 and 1.6 <= last.width / last.height <= 4 and _is_bevelled(image, last)
            if is_bar or _points_down(image, last):
                return last
    return None


def _is_bevelled(image: Image, box: Rect) -> bool:
    """Light above and dark below, like the bar on Tk's option menu."""
    middle = image[box.slices][:, box.width // 2].mean(axis=1)
    return bool(middle[0] > colour_round(image, box).mean() > middle[-1])


def _points_down(image: Image, box: Rect) -> bool:
    """A triangle or a chevron, which is flatter than the letter v."""
    if not 1.25 <= box.width / box.height <= 2.8:
        return False
    patch = image[box.slices]
    ink = difference(patch, np.full_like(patch, colour_round(image, box, 1)))
    spans = [np.flatnonzero(row) for row in ink > 0.4 * int(ink.max()) if row.any()]
    if len(spans) < 3 or any(abs(span[0] + span[-1] + 1 - box.width) > 2 + 0.1 * box.width for span in spans):
        return False
    widths = [int(span[-1] - span[0]) + 1 for span in spans]
    return max(widths[:2]) >= 0.7 * box.width and widths[-1] <= 0.45 * box.width


def _join_arrows(image: Image, widgets: list[Widget]) -> list[Widget]:
    """Swing and ttk draw a list's arrow as a button of its own."""
    joined = list(widgets)
    for arrow in widgets:
        if len(arrow.text) > 1 or arrow.box.width > 1.5 * arrow.box.height or not _points_down(image, arrow.face):
            continue
        for body in joined:
            if body.box.center.x < arrow.box.x <= body.box.right + BORDER and in_line(body.box, arrow.box):
                whole = replace(body, kind=Kind.LIST, box=Rect.around([body.box, arrow.box]))
                joined = [*(other for other in joined if other not in (body, arrow)), whole]
                break
    return joined


def _with_border(outlines: Outlines, widget: Widget) -> Widget:
    borders = [piece for piece in outlines.pieces[PLAIN].within(widget.box.grown(BORDER)) if piece.covers(widget.box)]
    return replace(widget, box=min(borders, key=lambda piece: piece.area, default=widget.box))
