"""Draw a reading on its picture."""

import cv2

from screenbot.games.ultimate import CELLS_OF, Fate
from screenbot.geometry import Rect
from screenbot.vision.images import Image
from screenbot.vision.scores import CellScores
from screenbot.vision.stills import Still

GREEN, RED, BLUE, WHITE = (60, 170, 0), (30, 30, 230), (200, 90, 0), (255, 255, 255)
LINE, LIST_WIDTH = 20, 640  # pixels
ROOMY = (90, 90)  # pixels; a smaller cell would be hidden by its scores, which are then listed below the picture


def annotated(image: Image, still: Still, scores: list[CellScores]) -> Image:
    """The picture with each cell outlined, labelled and scored, and any doubt written across the top."""
    picture, listed = image.copy(), []
    for index, (cell, mark, score) in enumerate(zip(still.cells, still.marks, scores, strict=True)):
        label, colour = "?" if mark is None else mark.symbol.strip("."), RED if mark is None else GREEN
        outline(picture, cell, f"{index} {label}", colour)
        is_roomy = cell.width >= ROOMY[0] and cell.height >= ROOMY[1]
        for row, words in enumerate(reversed(score.in_words()) if is_roomy else (), 1):
            outline(picture, Rect(cell.x, cell.bottom - row * LINE, 0, 0), words, colour)
        if score.note or not is_roomy:
            listed.append((f"{index}: {score}", colour))
    for cells, fate in zip(CELLS_OF, still.fates or (), strict=False):
        if fate is not Fate.OPEN:
            area = Rect.around(still.cells[cell] for cell in cells)
            outline(picture, area, "unsure" if fate is None else f"board: {fate.name}", RED if fate is None else BLUE)
    if still.doubt:
        outline(picture, Rect(0, 0, 0, 0), still.doubt, RED)
    wider = max(LIST_WIDTH - image.shape[1], 0) * bool(listed)
    picture = cv2.copyMakeBorder(picture, 0, LINE * len(listed), 0, wider, cv2.BORDER_CONSTANT, value=WHITE)
    for row, (words, colour) in enumerate(listed):
        outline(picture, Rect(0, len(image) + row * LINE, 0, 0), words, colour)
    return picture


def outline(picture: Image, rect: Rect, label: str, colour: tuple[int, int, int] = GREEN) -> None:
    cv2.rectangle(picture, rect.corner, (rect.right, rect.bottom), colour, 2)
    (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, 0.5, 1)
    cv2.rectangle(picture, rect.corner, (rect.x + width + 6, rect.y + height + 8), colour, cv2.FILLED)
    cv2.putText(picture, label, (rect.x + 3, rect.y + height + 3), cv2.FONT_HERSHEY_SIMPLEX, 0.5, WHITE)
