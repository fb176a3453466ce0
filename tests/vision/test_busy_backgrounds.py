"""Backgrounds and marks that resemble a grid, and would be slow to read as one."""

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw

from screenbot.geometry import Rect
from screenbot.vision.inner_grids import divided
from screenbot.vision.lattice import enclosed_patches
from screenbot.vision.nine_by_nine import find_nine_by_nine
from tests.seeded.stills import as_array
from tests.vision.decoys import grid
from tests.vision.test_odd_boards import MIDGAME, drawn, graph_paper, reading


def planks(seed):
    random = np.random.default_rng(seed)
    grain = cv2.GaussianBlur(random.normal(size=(800, 900)), (0, 0), 0.6, sigmaY=2)
    roughness = cv2.resize(random.uniform(1, 11, (20, 30)), (900, 800), interpolation=cv2.INTER_NEAREST)
    return cv2.cvtColor(np.clip(100 + roughness * grain / grain.std(), 0, 255).astype(np.uint8), cv2.COLOR_GRAY2BGR)


@pytest.mark.parametrize("seed", range(3))
def test_wood_is_no_ultimate_grid(seed):
    image = planks(seed)
    assert find_nine_by_nine(image, enclosed_patches(image)) is None


def test_an_ultimate_grid_on_wood_is_found():
    ruled = as_array(grid(9, 9, (60, 60), heavy=3))
    image = np.where(ruled < 128, 0, cv2.resize(planks(0), ruled.shape[1::-1]) + 60).astype(np.uint8)
    assert len(find_nine_by_nine(image, enclosed_patches(image)).cells) == 81


def test_the_squares_of_graph_paper_are_ruled_out_at_once_and_the_board_on_it_is_not():
    image = drawn(MIDGAME, graph_paper)
    patches = enclosed_patches(image)
    kept = [patch for patch, both in patches.items() if not any(edges.run_far_past(patch) for edges in both)]
    assert len(kept) < len(patches) / 3
    assert reading(image) == MIDGAME


@pytest.mark.parametrize("stroke", [15, 21, 27])
@pytest.mark.parametrize("reach", [34, 43, 49])
def test_nine_bold_marks_are_no_inner_grids(stroke, reach):
    picture = Image.new("RGB", (450, 450), "white")
    pen, cells = ImageDraw.Draw(picture), [Rect(150 * (n % 3), 150 * (n // 3), 138, 138) for n in range(9)]
    for (x, y), symbol in zip((cell.center for cell in cells), "OXXXXOOOX", strict=True):
        if symbol == "O":
            pen.ellipse((x - 50, y - 50, x + 50, y + 50), None, "gray", stroke)
        else:
            pen.line((x - reach, y - reach, x + reach, y + reach), "gray", stroke)
            pen.line((x - reach, y + reach, x + reach, y - reach), "gray", stroke)
    assert divided(cv2.GaussianBlur(as_array(picture), (0, 0), 0.7), cells) is None
