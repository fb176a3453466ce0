"""Pictures that are none of the icons: near misses of each, text, and random shapes."""

import string
from collections.abc import Callable
from functools import cache

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from tools.icon_drawing import icons
from tools.icon_drawing.pen import CANVAS, Pen, Point, arc, box, polar, rounded, symmetric

# An X is a cross, so it is left out; the letters that are most like a circular arrow or a triangle come up more often.
LETTERS = [c for c in string.ascii_letters + string.digits + "?!@&%#$*<>=" + "CGOQDcea690?KYAk" * 2 if c not in "xX"]


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(70)


def text(pen: Pen) -> None:
    word = "".join(pen.random.choices(LETTERS, k=pen.random.choice((1, 1, 1, 2, 3))))
    if pen.chance(0.5):
        cv2.putText(pen.canvas, word, (10, 105), pen.random.randrange(8), 2.2, (255,), pen.random.randint(1, 9))
    else:
        picture = Pillow.fromarray(pen.canvas)
        ImageDraw.Draw(picture).text((10, 30), word, 255, _font(), stroke_width=pen.random.randint(0, 4))
        pen.canvas = np.array(picture)


def ring(pen: Pen) -> None:
    """Rings with no arrowhead: whole, broken, or with a bar, a dot or a handle."""
    start, pieces = pen.random.choice((45, pen.between(0, 360))), pen.random.choice((1, 1, 1, 1, 2, 2, 3, 4, 8))
    sweep = pen.between(0.6, 1.05) * 360 / pieces
    for piece in range(pieces):
        pen.curve(arc(0, 0, 0.85, start + piece * 360 / pieces, start + piece * 360 / pieces + sweep))
    if pen.chance(0.2):
        pen.line(polar(pen.between(0, 0.85), 45), polar(pen.between(1.1, 1.7), 45))
    elif pen.chance(0.15):
        pen.dot(*polar(0.85, pen.between(0, 360)), pen.between(0.15, 0.3))
    elif pen.chance(0.4):
        _part(pen, 0, 0, pen.between(0.3, 0.5), _simple)


def letter_g(pen: Pen) -> None:
    level = pen.between(0, 0.15)
    pen.curve(arc(0, 0, 0.85, level * 60, pen.between(300, 330)))
    pen.line((pen.between(0, 0.3), level), (0.85, level), (0.85, pen.between(0.2, 0.85)))


def face(pen: Pen) -> None:
    """Once its ring is removed, a smile and two eyes are much like a circular arrow."""
    apart, eye, level = pen.between(0.4, 0.8), pen.between(0.12, 0.32), pen.between(-0.8, -0.4)
    kind, spread = pen.random.randrange(3), pen.between(35, 85)
    for x in -apart, apart:
        if kind:
            pen.fill(arc(x, level, eye, squash=1 if kind == 1 else 1.5))
        else:
            pen.line(*arc(x, level, eye, 180, 360))
    mouth = arc(0, pen.between(-0.2, 0.1), 0.9, 90 - spread, 90 + spread)
    pen.random.choice((pen.curve, pen.curve, pen.shape))(mouth)


def ring_with_ends(pen: Pen) -> None:
    """Headphones, omegas, cameras, a Q: what is added to the ring is not an arrowhead."""
    if pen.chance(0.5):
        pen.line(*arc(0, 0, 0.8, squash=pen.between(1, 1.3)))
        angle = pen.random.choice((60, 75, -45, -90, pen.between(0, 360)))
        if pen.chance(0.5):
            pen.dot(*polar(pen.between(1, 1.35), angle), pen.between(0.12, 0.3))
        else:
            pen.line(
                polar(pen.between(0.4, 0.95), angle + 15), polar(1.3, angle), polar(1.45, angle - pen.between(0, 15))
            )
        return
    gap, feet = pen.between(25, 80), pen.chance(0.4)
    pen.curve(arc(0, 0, 0.85, 90 + gap, 450 - gap))
    x, y = polar(0.85, 90 - gap)
    for s in -1, 1:
        if feet:
            pen.line((s * x, y), (s * x, y + 0.15), (s * (x + 0.5), y + 0.15))
        else:
            pen.polygon(box(s * (x - 0.35), y - 0.2, s * (x + 0.1), y + 0.5))


def turning_arrow(pen: Pen) -> None:
    """Undo, back and the like: an arrow that turns at most half way round."""
    with pen.placed(turn=pen.random.choice((0, 0, 0, 90, 180, 270)), widen=pen.sign()):
        if pen.chance(0.35):
            icons.curved_arrow(pen, pen.between(-100, 10), pen.between(80, 195), pen.between(0.35, 0.7))
            return
        radius, tip = pen.between(0.45, 0.7), pen.between(-0.9, -0.55)
        bend = arc(0.3, 0, radius, -90, pen.random.choice((0, 90, 90)))
        tail = (pen.between(-0.7, 0.2), radius) if bend[-1][1] > 0.1 else (0.3 + radius, 0.9)
        pen.curve([(tip, -radius), *bend, tail])
        pen.arrowhead((tip, -radius), 180, pen.between(0.35, 0.65))


def straight_arrow(pen: Pen) -> None:
    with pen.placed(turn=pen.random.choice((0, 0, 0, 45, 90, 135, 180, 225, 270, 270, 315))):
        kind, size = pen.random.randrange(5), pen.between(0.5, 1.1)
        if kind == 0:
            shaft, neck = pen.between(0.22, 0.48), pen.between(-0.1, 0.25)
            pen.polygon([(-1, -shaft), (neck, -shaft), (neck, -1), (1, 0), (neck, 1), (neck, shaft), (-1, shaft)])
        elif kind == 1:
            pen.width *= pen.between(1, 2)
            for x, s in pen.random.choice(([(0, 1)], [(-0.4, 1), (0.4, 1)], [(-0.7, -1), (0.7, 1)])):
                pen.line((x - s * size / 2, -0.9), (x + s * size / 2, 0), (x - s * size / 2, 0.9))
        elif kind == 2:
            for s in -1, 1:
                pen.line((-0.8 * s, size * s / 2), (0.8 * s, size * s / 2))
                pen.arrowhead((0.8 * s, size * s / 2), 90 - 90 * s, 0.4)
        else:
            pen.line((-0.9, 0), (0.7, 0))
            pen.arrowhead((0.7, 0), 0, size)
            if pen.chance(0.3):
                x = pen.random.choice((-1, 1.1))
                pen.line((x, -0.8), (x, 0.8))


def not_play(pen: Pen) -> None:
    """Triangles that point elsewhere, come in twos, have a bar, or are a paper plane."""
    kind = pen.random.randrange(5)
    if kind < 2:
        with pen.placed(turn=pen.random.choice((180, 180, 90, 270, 270, 45, 315)), widen=pen.between(0.6, 1.2)):
            icons.triangle(pen)
            if pen.chance(0.3):
                with pen.erasing(pen.solid):
                    pen.line((-0.5, 0), (0.2, 0))
        return
    with pen.placed(widen=pen.random.choice((1, 1, -1)), turn=pen.random.choice((0, 0, 0, 0, -90, -45))):
        if kind == 2:
            for x in -0.5, 0.5:
                with pen.placed(x, widen=0.65):
                    icons.triangle(pen)
        elif kind == 3:
            icons.triangle(pen)
            x = pen.random.choice((0.85, 1.05, 1.2, -1.35))
            pen.line((x, -0.95), (x, 0.95), weight=pen.between(1, 1.8))
        else:
            pen.polygon([(-1, -0.9), (1, 0), (-1, 0.9), (pen.between(-0.75, -0.3), 0)])
            with pen.erasing(pen.solid):
                pen.line((-0.8, 0), (pen.between(-0.3, 0.4), 0))


def not_close(pen: Pen) -> None:
    """Plus signs, stars, ticks, and crosses with something on their ends, such as scissors and "full screen"."""
    kind = pen.random.randrange(5)
    if kind == 4:  # an hourglass or a bow tie
        half = pen.between(0.55, 0.9)
        with pen.placed(turn=pen.random.choice((0, 0, 90))):
            pen.line((-half, -0.9), (half, 0.9), (-half, 0.9), (half, -0.9), closed=pen.chance(0.7))
    elif kind == 0:
        arms, start = pen.random.choice((3, 4, 4, 5, 6, 8)), pen.random.choice((0, 90, 270))
        pen.width *= pen.between(1, 2)
        for arm in range(arms):
            pen.line((0, 0), polar(1, start + arm * 360 / arms))
    elif kind == 1:
        pen.line((-0.9, 0), (-0.3, 0.6), (0.9, -0.7), weight=pen.between(1, 2))
    else:
        ends = pen.random.choice(((45, 135, 225, 315), (45, 135), (225, 315), (45, 315), (135, 225), (135, 315)))
        inner, style, size = pen.random.choice((0, 0, 0.35)), pen.random.randrange(4), pen.between(0.3, 0.5)
        for angle in 45, 135, 225, 315:
            pen.line(polar(inner, angle), polar(1.1, angle))
        for angle in ends:
            if style == 0:
                pen.shape(arc(*polar(1, angle), size))
            elif style == 1:
                pen.line(polar(size, angle + 90, polar(0.8, angle)), polar(size, angle - 90, polar(0.8, angle)))
            else:
                inward = inner and style == 2
                pen.arrowhead(polar(inner if inward else 1.1, angle), angle + (180 if inward else 0), size)


def _frame(pen: Pen) -> list[Point]:
    a, b = pen.between(0.6, 1), pen.between(0.6, 1)
    return (
        arc(0, 0, 1, squash=pen.random.choice((1, 1, b)))
        if pen.chance(0.4)
        else rounded(box(-a, -b, a, b), pen.rounding)
    )


def _outline(pen: Pen) -> list[Point]:
    """A star, sheet of paper, shield, label, cloud, moon or random polygon."""
    a, b, count = pen.between(0.6, 1), pen.between(0.6, 1), pen.random.choice((4, 5, 6, 8))
    outlines: tuple[Callable[[], list[Point]], ...] = (
        lambda: [polar(1 if n % 2 else a * 0.55, 90 + n * 180 / count) for n in range(2 * count)],
        lambda: [polar(1, 270 + n * 360 / count) for n in range(count)],
        lambda: [(-0.75, -1), (a - 0.6, -1), (0.75, -b / 2), (0.75, 1), (-0.75, 1)],
        lambda: symmetric([(0, -1), (0.85, -0.7), (0.8, b - 0.6), (0, 1)]),
        lambda: [(-1.1, 0), (-0.5, -b), (1, -b), (1, b), (-0.5, b)],
        lambda: [*box(-1, -b, 1, 0.55)[:3], (a - 0.9, 0.55), (-a, 1), (-a, 0.55), (-1, 0.55)],
        lambda: [*arc(-0.6, 0.25, 0.42, 90, 270), *arc(0, -0.15, 0.6, 190, 350), *arc(0.6, 0.25, 0.42, 270, 450)],
        lambda: [*arc(-0.5, -0.4, 0.5, 140, 350), *arc(0.5, -0.4, 0.5, 190, 400), (0, 0.95)],
        lambda: [*arc(0, 0, 1, 0, 270), *arc(a * 0.7, -a * 0.7, 0.72, 205, 65)],
        lambda: [*arc(0, 0.25, 0.75, -30, 210), (0, -1)],
        lambda: symmetric([*arc(0, -0.3, a * 0.7, 270, 360), (a * 0.7, 0.3), (0.95, 0.7)]),
        lambda: [polar(pen.between(0.4, 1.1), n * 360 / count + pen.between(-20, 20)) for n in range(count)],
        lambda: symmetric([(pen.between(0.2, 1), -1 + 2 * n / (count - 1)) for n in range(count)]),
    )
    return pen.random.choice(outlines)()


def outline(pen: Pen) -> None:
    with pen.placed(widen=pen.sign()):
        pen.shape(_frame(pen) if pen.chance(0.2) else _outline(pen))


def strokes(pen: Pen) -> None:
    """Lines between the points of a grid, as most icons are made."""
    grid = (-1, -0.5, 0, 0.5, 1)
    for _ in range(pen.random.randint(1, 3)):
        x, y = pen.random.choice(grid), pen.random.choice(grid)
        path = [(x, y)]
        for _ in range(pen.random.randint(1, 4)):
            move = pen.random.randrange(5)
            x = pen.random.choice(grid) if move in (0, 1, 4) else x
            y = pen.random.choice(grid) if move in (2, 3, 4) else y
            path.append((x, y))
        pen.line(*path)


def rows(pen: Pen) -> None:
    """Menu bars, pause, dots and grids."""
    places = pen.random.choice(((0,), (-0.5, 0.5), (-0.75, 0, 0.75), (-0.75, 0, 0.75)))
    dots, ragged = pen.chance(0.3), pen.chance(0.3)
    with pen.placed(turn=pen.random.choice((0, 90))):
        for y in places:
            if dots:
                for x in places:
                    pen.polygon(box(x - 0.25, y - 0.25, x + 0.25, y + 0.25))
            else:
                pen.line((-1, y), (pen.between(0, 1) if ragged else 1, y), weight=1.3)


def sun(pen: Pen) -> None:
    core, rays = pen.between(0.3, 0.5), pen.random.choice((6, 8, 8, 12))
    pen.shape(arc(0, 0, core))
    for ray in range(rays):
        pen.line(polar(core + 0.3, ray * 360 / rays), polar(1.05, ray * 360 / rays), weight=0.8)


def sign(pen: Pen) -> None:
    """Info, warning and question marks, and the hands of a clock."""
    kind = pen.random.randrange(3)
    if kind == 0:
        pen.line((0, -1), (0, 0), polar(0.8, pen.between(0, 50)))
        return
    with pen.placed(turn=180 if kind == 1 and pen.chance(0.6) else 0):
        pen.dot(0, 0.9, pen.width * 0.7)
        pen.line(*([(0, -1)] if kind == 1 else arc(0, -0.5, 0.5, 190, 420)), (0, 0.15), (0, 0.4))


def _simple(pen: Pen) -> None:
    pen.random.choice((outline, outline, strokes, rows, sign, straight_arrow, not_close))(pen)


def _any(pen: Pen) -> None:
    pen.random.choice((_simple, _simple, _simple, _simple, ring, icons.close, icons.close, icons.play, icons.again))(
        pen
    )


def _part(pen: Pen, x: float, y: float, scale: float, draw: Callable[[Pen], None]) -> None:
    style = pen.solid, pen.rounding
    with pen.placed(x, y, scale):
        draw(pen)
    pen.solid, pen.rounding = style


def filled_outline(pen: Pen) -> None:
    """A shape with something in it: a sheet with a cross is not a cross."""
    plain = pen.chance(0.35)  # a plain disc or box is only a frame, so it must not be given a real icon
    pen.shape(_frame(pen) if plain else _outline(pen))
    if plain and pen.chance(0.4):  # a calendar or an alarm clock
        pen.line((-0.4, -1.2), (-0.4, -0.6))
        pen.line((0.4, -1.2), (0.4, -0.6))
        plain = False
    with pen.erasing(pen.solid):
        inner = pen.random.choice((_simple, _simple, _simple, face)) if plain else _any
        _part(pen, 0, pen.between(-0.1, 0.2), pen.between(0.3, 0.55), inner)


def altered_icon(pen: Pen) -> None:
    """An icon that means something else for what is added: a clock in a circular arrow is "history"."""
    draw = pen.random.choice((icons.again, icons.again, icons.home, icons.home, icons.play))
    _part(pen, 0, 0, 1, draw)
    if draw is icons.again and pen.chance(0.8):
        _part(pen, 0, 0, pen.between(0.3, 0.45), pen.random.choice((sign, _simple, _simple)))
    elif pen.chance(0.4):
        icons.slash(pen)
    else:
        x, y = 0.65 * pen.sign(), 0.6
        pen.fill(arc(x, y, 0.65), 0)
        _part(pen, x, y, 0.45, _any)


def not_home(pen: Pen) -> None:
    """Locks, bags, banks and envelopes: a box with something on top."""
    half, top, kind = pen.between(0.7, 0.95), pen.between(-0.45, -0.1), pen.random.randrange(4)
    if kind == 0:
        pen.polygon([(-1, -0.4), (0, -1), (1, -0.4)])
        for x in pen.random.choice(((-0.6, 0, 0.6), (-0.7, -0.23, 0.23, 0.7))):
            pen.line((x, -0.3), (x, 0.75))
        pen.line((-1, 0.85), (1, 0.85))
    elif kind == 1:
        pen.polygon(symmetric([(0, -1), (half, top), (half, 0.9)]))
        with pen.erasing(pen.solid):
            pen.line((-half, top), (0, top + 0.65), (half, top))
    else:
        pen.line(*arc(0, top, pen.between(0.35, 0.55), 180, 360, pen.between(1, 1.7)))
        pen.polygon(symmetric([(half - pen.random.choice((0, 0, 0.15)), top), (half, 0.9)]))
        if pen.chance(0.6):
            with pen.erasing(pen.solid):
                pen.line((0, 0.2), (0, 0.5), weight=1.3)


def jumble(pen: Pen) -> None:
    if pen.chance(0.5):
        _part(pen, 0, 0, 1, pen.random.choice((outline, outline, strokes, rows)))
    mirrored = pen.chance(0.35)
    for _ in range(pen.random.randint(2, 3)):
        x, y, scale = pen.between(-0.65, 0.65), pen.between(-0.65, 0.65), pen.between(0.3, 0.7)
        state = pen.random.getstate()
        for widen in (1, -1) if mirrored else (1,):
            pen.random.setstate(state)
            with pen.placed(widen=widen):
                _part(pen, x, y, scale, _simple)
    if pen.chance(0.3):
        x, y = 0.7 * pen.sign(), 0.7 * pen.sign()
        pen.fill(arc(x, y, 0.55), 0)
        _part(pen, x, y, 0.4, _any)


def crossed_out(pen: Pen) -> None:
    _part(pen, 0, 0, 0.9, pen.random.choice((outline, jumble, ring, strokes)))
    icons.slash(pen)


def photo(pen: Pen) -> None:
    side = pen.random.randint(3, 14)
    noise = np.frombuffer(pen.random.randbytes(side * side), np.uint8).reshape(side, side)
    pen.canvas = np.asarray(cv2.resize(noise, (CANVAS, CANVAS), interpolation=cv2.INTER_CUBIC), np.uint8)
    if pen.chance(0.5):
        pen.canvas[pen.canvas < 150] = 0


# How often each is drawn.
DRAWINGS: dict[Callable[[Pen], None], int] = {
    text: 10,
    ring: 6,
    letter_g: 1,
    face: 3,
    ring_with_ends: 4,
    turning_arrow: 6,
    straight_arrow: 7,
    not_play: 7,
    not_close: 7,
    not_home: 4,
    outline: 7,
    strokes: 4,
    rows: 2,
    sun: 1,
    sign: 1,
    filled_outline: 10,
    altered_icon: 8,
    jumble: 15,
    crossed_out: 3,
    photo: 2,
}
