"""Find a known board again after it has moved."""

import cv2
import numpy as np

from screenbot.geometry import Rect
from screenbot.vision.images import Image, bounds, edge_strength
from screenbot.vision.lattice import FAINTEST_LINE
from screenbot.vision.reader import Reader

PLACES_TRIED = 3  # a boxed grid also half fits one cell to either side


def locate(reader: Reader, image: Image) -> Rect | None:
    """Where the templates' grid lies in `image` with its cells in view."""
    size = bounds(reader.templates.picture)
    if not bounds(image).covers(size):
        return None
    edges = edge_strength(reader.templates.picture)
    for cell in reader.templates.cells:
        edges[cell.grown(-3).slices] = 0
    if edges.max() < FAINTEST_LINE:
        return None
    level = max(FAINTEST_LINE, reader.GRID_LEVEL * np.percentile(edges[edges >= FAINTEST_LINE], 75))
    lines = (edges >= level).astype(np.float32)
    # Edges beside the lines count against a place, or any busy picture would fit. A line may thicken a little.
    near, around = (cv2.dilate(lines, np.ones((width, width), np.uint8)) for width in (3, 11))
    beside = around - near + 0.1 * (near - lines)
    # A thin line that has thickened has its edges beside where they were.
    lines = 0.5 * lines + 0.5 * near
    pattern = lines / lines.sum() - beside / beside.sum()
    scores = cv2.matchTemplate((edge_strength(image) >= level).astype(np.float32), pattern, cv2.TM_CCORR)
    for _ in range(PLACES_TRIED):
        _, score, _, (x, y) = cv2.minMaxLoc(scores)
        if score < reader.GRID_FOUND:
            break
        place = size.moved(x, y)
        if reader.is_in_view(reader.read(image[place.slices])):
            return place
        scores[Rect(x, y, 1, 1).grown(12).slices] = 0
    return None
