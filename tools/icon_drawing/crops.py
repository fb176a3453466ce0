"""Turns a drawing into a crop as the screen would give it: coloured, small, perhaps on a disc or tile."""

from random import Random

import cv2
import numpy as np

from screenbot.vision.icons import Icon
from screenbot.vision.images import Image, Plane
from tools.icon_drawing import icons, others
from tools.icon_drawing.pen import Pen, arc, box, rounded

MIN_CONTRAST = 60  # mean colour levels between an icon and its ground; a button with less looks disabled


def draw(icon: Icon | None, random: Random) -> Image:
    """A random crop of the icon, or of something that is no icon."""
    pen = Pen(random)
    drawing = icons.DRAWINGS[icon] if icon else random.choices(list(others.DRAWINGS), list(others.DRAWINGS.values()))[0]
    mirror = pen.sign() if icon in (Icon.HOME, Icon.PEOPLE) else 1
    with pen.placed(turn=random.gauss(0, 1.2), widen=mirror * pen.between(0.9, 1.1)):
        drawing(pen)
    ink = _trimmed(pen.canvas)
    side = round(random.triangular(11, 60, 20))
    page = _colour(random)
    if pen.chance(0.2):
        layers = _framed(ink, page, random)
        side = round(side * 1.3) + 3
    else:
        layers = [(ink, _colour(random, page))]
    return _painted(layers, page, side, random)


def _trimmed(canvas: Plane) -> Plane:
    left, top, width, height = cv2.boundingRect(canvas)
    return canvas[top : top + height, left : left + width] if width else canvas


def _colour(random: Random, ground: Image | None = None) -> Image:
    while True:
        levels = [random.randrange(256)] * 3 if random.random() < 0.5 else list(random.randbytes(3))
        colour = np.array(levels, np.float32)
        if ground is None or np.abs(colour - ground).mean() >= MIN_CONTRAST:
            return colour


def _framed(ink: Plane, page: Image, random: Random) -> list[tuple[Plane, Image]]:
    pen = Pen(random)
    pen.width *= 0.6
    disc = pen.chance(0.55)
    pen.shape(arc(0, 0, 1) if disc else rounded(box(-1, -1, 1, 1), pen.between(0.01, 0.6)))
    frame = _trimmed(pen.canvas)
    scale = len(frame) * pen.between(0.36, 0.62 if disc or not pen.solid else 0.8) / max(ink.shape)
    height, width = (max(1, round(length * scale)) for length in ink.shape)
    top, left = (
        (whole - part) // 2 + random.randint(-3, 3) for whole, part in zip(frame.shape, (height, width), strict=True)
    )
    inner = np.zeros_like(frame)
    inner[top : top + height, left : left + width] = cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA)
    if not pen.solid:
        return [(np.maximum(frame, inner), _colour(random, page))]
    tile, colour = _colour(random, page), page
    if pen.chance(0.5):
        tile = _colour(random)
        colour = _colour(random, tile)
    if pen.chance(0.3):  # a rim in another shade, as buttons and emoji have
        face = cv2.erode(frame, np.ones((3, 3), np.uint8), iterations=random.randint(3, 9), borderValue=(0,))
        return [(frame, (tile + pen.between(-60, 60)).clip(0, 255)), (face, tile), (inner, colour)]
    return [(frame, tile), (inner, colour)]


def _painted(layers: list[tuple[Plane, Image]], page: Image, side: int, random: Random) -> Image:
    height, width = layers[0][0].shape
    pixel = max(height, width) / side
    # Margins are added before shrinking, so that edges fall between pixels.
    top, bottom, left, right = (round(random.uniform(0, 4) * pixel) for _ in range(4))
    size = max(1, round((width + left + right) / pixel)), max(1, round((height + top + bottom) / pixel))
    image = page[None, None]
    for plane, colour in layers:
        padded = cv2.copyMakeBorder(plane, top, bottom, left, right, cv2.BORDER_CONSTANT)
        cover = cv2.resize(padded, size, interpolation=cv2.INTER_AREA)[..., None] / np.float32(255)
        image = image + (colour - image) * cover
    if random.random() < 0.15:
        image = cv2.GaussianBlur(image, (3, 3), random.uniform(0.3, 0.7))
    if random.random() < 0.15:
        shading = np.linspace(-1, 1, size[1])[:, None, None] * random.uniform(-8, 8)
        image = image + shading + np.random.default_rng(random.getrandbits(32)).normal(0, 2, image.shape)
    return image.clip(0, 255).astype(np.uint8)
