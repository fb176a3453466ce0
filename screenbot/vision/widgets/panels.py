"""Find the card or dialog that a button is on."""

from screenbot.geometry import Rect
from screenbot.vision.images import Image
from screenbot.vision.widgets.outlines import Outlines

ROOM_FOR_WORDS = 20  # pixels by which a panel is larger than its button, beyond a focus ring
WHOLE_WIDTH = 0.96  # of the picture; what is wider is the page, or a bar across it
DIVIDER = 4  # pixels between the header, body and footer of one dialog


def panel_around(image: Image, box: Rect) -> Rect | None:
    """The smallest outlined or filled rectangle that holds `box` and has room for more."""
    if not image.size:
        return None
    regions = [region.box for region in Outlines(image).regions if region.box.width < WHOLE_WIDTH * image.shape[1]]
    for region in regions:
        if region.covers(box.grown(-2)) and not box.grown(ROOM_FOR_WORDS).covers(region):
            return _with_sections_above(region, regions)
    return None


def is_section_above(upper: Rect, lower: Rect) -> bool:
    return all(
        abs(a - b) <= DIVIDER for a, b in ((upper.x, lower.x), (upper.right, lower.right), (upper.bottom, lower.y))
    )


def _with_sections_above(panel: Rect, regions: list[Rect]) -> Rect:
    for region in sorted(regions, key=lambda region: -region.y):
        if is_section_above(region, panel):
            panel = Rect.around([panel, region])
    return panel
