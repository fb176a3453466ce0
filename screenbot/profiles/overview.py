"""One picture of what a profile holds, for a person to check."""

import numpy as np

from screenbot.games.classic import SIDES
from screenbot.geometry import Rect
from screenbot.profiles.profile import Profile
from screenbot.vision.annotation import outline
from screenbot.vision.images import Image, bounds

GAP, CAPTION, LETTER = 16, 26, 11  # pixels
PAPER, INK = 235, (70, 70, 70)


def overview(profile: Profile) -> Image:
    assert profile.templates is not None
    board = profile.templates.picture.copy()
    for index, cell in enumerate(profile.templates.cells):
        outline(board, cell, str(index))
    rows: list[tuple[str, list[Image]]] = []
    for side in SIDES:
        whose = ", the bot's mark" if side is profile.side and not profile.side_varies else ""
        rows.append((side.name + whose, [sample.image[:, :, :3] for sample in profile.templates.samples_of(side)]))
    if profile.indicator:
        rows.append(("the bot's turn", [profile.indicator.picture]))
    for number, step in enumerate(profile.restart, 1):
        rows.append((f"restart {number}: {step}", [step.control.picture] if step.control else []))
    links = (link for screen in profile.graph.screens for link in screen.links)
    for caption, link in zip(profile.graph.describe(), links, strict=True):
        rows.append((caption, [step.control.picture for step in link.steps if step.control]))

    places, captions = [(bounds(board).moved(GAP, GAP), board)], []
    left, y = board.shape[1] + 2 * GAP, GAP
    for caption, pictures in rows:
        captions.append((Rect(left, y, 0, 0), caption))
        x = left
        for picture in pictures:
            places.append((bounds(picture).moved(x, y + CAPTION), picture))
            x += picture.shape[1] + GAP
        y += CAPTION + max((picture.shape[0] for picture in pictures), default=0) + GAP
    extent = Rect.around(
        [Rect(left, 0, LETTER * max(len(caption) for caption, _ in rows), y), *(place for place, _ in places)]
    )
    sheet = np.full((extent.bottom + GAP, extent.right + GAP, 3), PAPER, np.uint8)
    for place, picture in places:
        sheet[place.slices] = picture
    for place, caption in captions:
        outline(sheet, place, caption, INK)
    return sheet
