"""Find the circles of radio buttons, tick boxes and toggle switches, and tell them from the letter O."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from screenbot.geometry import Rect
from screenbot.vision.images import Image, Plane, blobs, bounds, box_of, difference
from screenbot.vision.text import Label
from screenbot.vision.widgets.ink import colour_distance, colour_round, ink_in, is_grey, lone_mark, usual_colour
from screenbot.vision.widgets.lettering import letters_among
from screenbot.vision.widgets.outlines import BOLD, FAINT, PLAIN, Outlines
from screenbot.vision.widgets.widget import gap_between, in_line

SIZE = range(9, 41)  # pixels: from Tk's smallest to Chromium's at three times the scale
SWITCH_HEIGHT = range(12, 61)
SWITCH_ASPECT = (1.5, 2.8)
REACH = 2.0  # from an indicator to its words, in its own heights
CLEAR = 3  # pixels from its words at least; letters in a word are 2 apart at most
TICK = 70  # colour levels within an indicator that is on; Swing's shading spans 55
THIN_RING = 0.2  # of its width that a radio's two sides take; a regular O's take 0.22 or more
MOST_TRIED = 120  # bounds the work on a patterned page; the largest are tried, as letters are smaller
HOLE = 20  # pixels; what is smaller and has a ring round it is more likely a radio button with the focus
SQUARE = 0.93  # of its box that a tick box fills, with rounded corners; a small O fills up to 0.9


@dataclass(frozen=True)
class Indicator:
    box: Rect
    is_on: bool
    is_switch: bool = False


def find_indicators(outlines: Outlines, labels: list[Label]) -> list[Indicator]:
    found = list(_switches(outlines))
    for level in (PLAIN, BOLD, FAINT):
        pieces = outlines.pieces[level]
        squarish = [
            (box, contour)
            for box, contour in zip(pieces.boxes, pieces.contours, strict=True)
            if box.height in SIZE and abs(box.width - box.height) <= 1 + box.height // 20
        ]
        for box, contour in sorted(squarish, key=lambda pair: -pair[0].area)[:MOST_TRIED]:
            if any(other.box.holds(box.center) for other in found) or not _is_regular(box, contour):
                continue
            if _stands_beside_words(outlines, box, is_square=cv2.contourArea(contour) > SQUARE * box.area):
                found.append(Indicator(box, _is_on(outlines, box)))
    found = [each for each in found if not _is_hole(outlines, each.box)]
    letters = letters_among(outlines, labels, [each.box for each in found])
    return [each for each in found if each.box not in letters]


def _is_hole(outlines: Outlines, box: Rect) -> bool:
    """The inner edge of a large O is a thin ring of its own."""
    around = outlines.pieces[BOLD].within(box.grown(0.3 * box.height))
    return box.height >= HOLE and any(piece.covers(box.grown(2)) for piece in around)


def _is_regular(box: Rect, contour: Plane) -> bool:
    """A circle, a square or a diamond: convex, and balanced about its middle."""
    moments = cv2.moments(contour)
    area = moments["m00"]
    if area < max(0.45 * box.area, 0.9 * cv2.contourArea(cv2.convexHull(contour))):
        return False
    across, down = moments["m10"] / area - box.x - box.width / 2, moments["m01"] / area - box.y - box.height / 2
    return max(abs(across), abs(down)) < 0.04 * box.height


def _stands_beside_words(outlines: Outlines, box: Rect, *, is_square: bool) -> bool:
    image = outlines.image
    near = outlines.pieces[BOLD].touching(box.grown(REACH * box.height, 0))
    beside = [
        piece
        for piece in near
        if 0.4 * box.height <= piece.height <= 2.5 * box.height and gap_between(piece, box) >= 0 and in_line(piece, box)
    ]
    gaps = [max(piece.x - box.right, box.x - piece.right) for piece in beside]
    if not beside or min(gaps) < max(CLEAR, 0.15 * box.height):
        return False
    ink = ink_in(image, box)
    peak = int(ink.max())
    middle = ink[box.height // 2]
    inside = middle[box.width // 4 : -(box.width // 4)]
    if inside.max() > PLAIN:  # no O has anything in it, but other letters and icons do
        if not (_has_one_mark(image, box) if is_square else _has_plain_rim(ink) and _has_round_middle(ink)):
            return False
        return inside.min() > PLAIN or lone_mark(image, box) != "O"
    if middle[middle > PLAIN].sum() > THIN_RING * box.width * peak * (1.6 if is_square else 1) + peak:
        return False
    words = beside[gaps.index(min(gaps))]
    is_paler = peak < 0.75 * int(ink_in(image, words).max())
    is_taller = box.height > 1.2 * max(piece.height for piece in beside) and min(gaps) >= 0.25 * box.height
    return (is_square and _has_plain_rim(ink)) or is_paler or is_taller


def _has_plain_rim(ink: Plane) -> bool:
    """Drawn all the way round, with the same outline when mirrored or turned, unlike e, a, B or D."""
    drawn = (ink > min(0.35 * int(ink.max()), 25)).view(np.uint8)
    if not drawn.any():
        return False
    drawn = drawn[box_of(drawn).slices].copy()  # one side of a sunken rim may be too faint to count
    solid = np.zeros_like(drawn)
    cv2.drawContours(solid, cv2.findContours(drawn, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (1,), -1)
    return bool(solid.mean() > 0.45 and max((solid != solid[::-1]).mean(), (solid != solid[:, ::-1]).mean()) < 0.09)


def _has_round_middle(ink: Plane) -> bool:
    """Blank, or with one dot, unlike a round icon."""
    middle = ink[bounds(ink).inset(0.2).slices]
    dot = middle > (int(middle.min()) + int(middle.max())) / 2
    if int(np.ptp(middle)) < TICK or not dot[len(dot) // 3 : -(len(dot) // 3), len(dot) // 3 : -(len(dot) // 3)].any():
        return True
    pieces, boxes = blobs(dot)
    own = pieces[len(dot) // 2, dot.shape[1] // 2]
    if not own:
        return False
    shape = (pieces == own)[boxes[own - 1].slices]
    # Unlike the bar of an e, or the i of an information sign.
    is_round = min(shape.shape) >= max(0.66 * max(shape.shape), 0.2 * len(ink)) and shape.mean() > 0.6
    return bool(is_round and (shape != shape[::-1, ::-1]).mean() < 0.2)


def _has_one_mark(image: Image, box: Rect) -> bool:
    """Blank, or with one tick, cross or dot, unlike a square emoji."""
    patch = image[box.inset(0.18).slices]
    ink = difference(patch, np.full_like(patch, usual_colour(patch[-1:])))
    if int(ink.max()) < TICK:
        return True
    drawn = ink > int(ink.max()) / 2
    marks = [drawn[piece.slices] for piece in blobs(drawn)[1] if min(piece.width, piece.height) > 2]
    return len(marks) <= 1 and all(mark.mean() < 0.5 or (mark != mark[::-1, ::-1]).mean() < 0.2 for mark in marks)


def is_marked(image: Image, box: Rect) -> bool:
    """Whether one that is on has a dot or a tick, and is not merely filled."""
    parts = (box.inset(0.27), Rect(box.x, box.center.y, box.width, 1).grown(-0.12 * box.width, 0))
    return any(int(np.ptp(image[part.slices], axis=(0, 1)).max()) > TICK for part in parts)


def _is_on(outlines: Outlines, box: Rect) -> bool:
    """It holds a dot or a tick, or is filled with anything but white or a light grey."""
    middle = outlines.image[box.inset(0.27).slices]
    colour = usual_colour(middle)
    is_filled = colour_distance(colour, colour_round(outlines.image, box)) > TICK
    return int(np.ptp(middle, axis=(0, 1)).max()) > TICK or (
        is_filled and not (is_grey(colour) and colour.min() > 2 * TICK)
    )


def _is_convex(outlines: Outlines, box: Rect) -> bool:
    pieces = outlines.pieces[PLAIN]
    contour = pieces.contours[pieces.boxes.index(box)]
    return cv2.contourArea(contour) >= 0.9 * cv2.contourArea(cv2.convexHull(contour))


def _switches(outlines: Outlines) -> Iterator[Indicator]:
    """A track with a round, blank knob at one end and nothing at the other."""
    seen: list[Rect] = []
    for region in outlines.regions:
        knob = region.box
        if knob.height > SWITCH_HEIGHT.stop or abs(knob.width - knob.height) > 2:
            continue
        if cv2.contourArea(region.hull) > SQUARE * knob.area or outlines.content(region):
            continue
        for track in outlines.pieces[PLAIN].touching(knob):
            if (
                track.height not in SWITCH_HEIGHT
                or not SWITCH_ASPECT[0] <= track.width / track.height <= SWITCH_ASPECT[1]
            ):
                continue
            if not _is_convex(outlines, track):  # two letters that touch
                continue
            is_on = knob.center.x > track.center.x
            end = track.right - knob.right if is_on else knob.x - track.x
            other = knob.moved(track.x + track.right - knob.x - knob.right, 0).inset(0.35)
            fits = knob.height >= 0.6 * track.height and abs(knob.center.y - track.center.y) <= 2
            is_blank = track.covers(other) and other.area and outlines.edges[other.slices].max() <= PLAIN
            if fits and is_blank and 0 <= end <= 0.25 * track.height and track not in seen:
                colours = [usual_colour(outlines.image[part.slices]) for part in (knob.inset(0.3), other)]
                if colour_distance(*colours) > PLAIN:
                    seen.append(track)
                    yield Indicator(track, is_on, is_switch=True)
