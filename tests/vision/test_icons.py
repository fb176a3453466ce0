"""The pictures here are drawn with Pillow, apart from the code that the network learned from."""

from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from screenbot.vision.icons import ANSWERS, PRESSED, SIDE, WEIGHTS, Icon, icon_in
from tools import train_icons
from tools.icon_drawing.crops import draw

ZOOM = 10


def arc(x, y, radius, start=0, end=360):
    angles = np.radians(np.linspace(start, end, 40))
    return np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)]).ravel().tolist()


def teeth():
    angles = np.radians(np.arange(33) * 11.25)
    radii = np.resize([10, 10, 7.5, 7.5], 33)
    return np.column_stack([12 + radii * np.cos(angles), 12 + radii * np.sin(angles)]).ravel().tolist()


# Lines on a grid of 24, as x, y, x, y...
ICONS = {
    Icon.AGAIN: [arc(12, 12, 8, 0, 309), [20, 3, 20, 8, 15, 8]],
    Icon.PLAY: [[6, 3, 21, 12, 6, 21, 6, 3]],
    Icon.HOME: [[12, 2, 21, 10, 21, 21, 3, 21, 3, 10, 12, 2], [9, 21, 9, 14, 15, 14, 15, 21]],
    Icon.CLOSE: [[4, 4, 20, 20], [20, 4, 4, 20]],
    Icon.COMPUTER: [[2, 4, 22, 4, 22, 17, 2, 17, 2, 4], [12, 17, 12, 21], [7, 21, 17, 21]],
    Icon.PERSON: [arc(12, 6.5, 4), arc(12, 22, 8, 180, 360)],
    Icon.PEOPLE: [arc(6.5, 8, 3), arc(17.5, 8, 3), arc(6.5, 19, 5, 180, 360), arc(17.5, 19, 5, 180, 360)],
    Icon.BIN: [
        [4, 6, 20, 6],
        [9, 6, 9, 3, 15, 3, 15, 6],
        [6, 6, 7, 21, 17, 21, 18, 6],
        [10, 10, 10, 17],
        [14, 10, 14, 17],
    ],
    Icon.POWER: [[12, 2, 12, 12], arc(12, 12.2, 8, -51, 231)],
    Icon.GEAR: [teeth(), arc(12, 12, 3)],
    Icon.SPEAKER: [[2, 9, 6, 9, 12, 4, 12, 20, 6, 15, 2, 15, 2, 9], arc(12, 12, 5, -45, 45), arc(12, 12, 10, -45, 45)],
    Icon.SHARE: [arc(18, 5, 3), arc(6, 12, 3), arc(18, 19, 3), [9, 10.5, 15, 6.5], [9, 13.5, 15, 17.5]],
}
OTHERS = {
    "undo": [[4, 9, *arc(14, 14.5, 5.5, -90, 90), 9, 20], [9, 4, 4, 9, 9, 14]],
    "back": [[20, 12, 4, 12], [11, 5, 4, 12, 11, 19]],
    "up": [[12, 2, 22, 13, 16, 13, 16, 22, 8, 22, 8, 13, 2, 13, 12, 2]],
    "previous": [[18, 3, 3, 12, 18, 21, 18, 3]],
    "plus": [[12, 3, 12, 21], [3, 12, 21, 12]],
    "menu": [[3, y, 21, y] for y in (5, 12, 19)],
    "code": [[8, 5, 2, 12, 8, 19], [16, 5, 22, 12, 16, 19]],
    "smile": [arc(12, 12, 11), arc(12, 12, 5.5, 25, 155), arc(8.5, 9, 0.6), arc(15.5, 9, 0.6)],
    "ring": [arc(12, 12, 9)],
    "clock": [arc(12, 12, 10), [12, 6, 12, 12, 16, 14]],
    "moon": [arc(12, 12, 9, 0, 270) + arc(16.5, 7.5, 6.4, 225, 45)],
}
PAGE, TILE, INK = (250, 250, 250), (200, 90, 30), (20, 20, 20)


def lines(paths):
    picture = Pillow.new("L", (24 * ZOOM, 24 * ZOOM))
    for path in paths:
        ImageDraw.Draw(picture).line([value * ZOOM for value in path], 255, 2 * ZOOM, "curve")
    return picture


def painted(picture, side, ink=INK, ground=PAGE, margin=2):
    cover = np.array(picture.crop(picture.getbbox()), np.float32) / 255
    scale = side / max(cover.shape)
    cover = np.pad(cv2.resize(cover, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), margin)[..., None]
    return (cover * ink + (1 - cover) * ground).round().astype(np.uint8)


@pytest.mark.parametrize("icon", Icon)
@pytest.mark.parametrize(("side", "ink", "ground"), [(18, INK, PAGE), (28, PAGE, TILE), (200, TILE, INK)])
def test_an_icon_is_named_at_any_size_and_in_any_colours(icon, side, ink, ground):
    assert icon_in(painted(lines(ICONS[icon]), side, ink, ground)) is icon


@pytest.mark.parametrize("icon", [Icon.AGAIN, Icon.PLAY, Icon.HOME, Icon.CLOSE, Icon.POWER, Icon.BIN])
@pytest.mark.parametrize(("radius", "filled", "margin"), [(30, 1, 3), (30, 0, 3), (8, 1, 3), (8, 1, 0), (30, 1, 0)])
def test_a_disc_ring_or_tile_round_an_icon_is_ignored(icon, radius, filled, margin):
    frame = Pillow.new("L", (600, 600))
    ImageDraw.Draw(frame).rounded_rectangle((0, 0, 599, 599), radius * 10, 255 * filled, 255, 30)
    crop = painted(frame, 60, TILE, PAGE, margin)
    inner = painted(lines(ICONS[icon]), 28, INK, TILE if filled else PAGE, 0)
    top, left = (np.subtract(crop.shape, inner.shape) // 2)[:2]
    crop[top : top + inner.shape[0], left : left + inner.shape[1]] = inner
    assert icon_in(crop) is icon


def test_an_icon_in_its_own_ring_is_named_on_a_button():
    button = painted(lines([arc(12, 12, 10), [10, 8, 16, 12, 10, 16, 10, 8]]), 40, PAGE, TILE, margin=10)
    assert icon_in(cv2.copyMakeBorder(button, 3, 3, 3, 3, cv2.BORDER_CONSTANT, value=PAGE)) is Icon.PLAY


def test_a_circular_arrow_may_turn_either_way():
    assert icon_in(painted(lines(ICONS[Icon.AGAIN]), 24)[:, ::-1]) is Icon.AGAIN


@pytest.mark.parametrize("name", OTHERS)
def test_other_signs_are_no_icon(name):
    assert icon_in(painted(lines(OTHERS[name]), 24)) is None


@pytest.mark.parametrize("text", [*"CGOQDce069?i", "OK", "Go", "Play again"])
def test_text_is_no_icon(text):
    picture = Pillow.new("L", (700, 160))
    ImageDraw.Draw(picture).text((10, 10), text, 255, ImageFont.load_default(100))
    assert icon_in(painted(picture, 20 * len(text))) is None


@pytest.mark.parametrize("size", [(0, 0), (1, 1), (3, 900), (9, 2000), (30, 30)])
def test_blank_and_noisy_crops_are_no_icon(size):
    assert icon_in(np.full((*size, 3), 128, np.uint8)) is None
    assert icon_in(np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)) is None


@pytest.mark.parametrize("icon", [Icon.POWER, Icon.BIN, Icon.GEAR])
def test_dangerous_icons_never_come_out_as_one_to_press(icon):
    random = Random(train_icons.SEED + 1)
    assert not {icon_in(draw(icon, random)) for _ in range(150)} & PRESSED


def test_the_weights_are_small():
    assert WEIGHTS.stat().st_size < 400_000


def test_training_is_repeatable():
    def run():
        return train_icons.train(*train_icons.examples(128, Random(0)), 1, np.random.default_rng(0))

    assert all(np.array_equal(first, second) for first, second in zip(run(), run(), strict=True))


def test_the_gradients_match_the_change_in_the_loss():
    generator = np.random.default_rng(0)
    weights = train_icons.initial_weights(generator)
    batch = generator.random((4, SIDE, SIDE), np.float32), generator.integers(len(ANSWERS), size=4)
    _, gradients = train_icons.gradients(weights, *batch)
    for index, gradient in enumerate(gradients):
        length = np.linalg.norm(gradient)
        losses = []
        for step in 1e-3, -1e-3:
            moved = [*weights[:index], weights[index] + step * gradient / length, *weights[index + 1 :]]
            losses.append(train_icons.gradients(moved, *batch)[0])
        assert (losses[0] - losses[1]) / 2e-3 == pytest.approx(length, rel=0.05)
