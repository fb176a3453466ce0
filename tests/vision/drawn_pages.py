"""Pages of controls, drawn in varied looks."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from screenbot.geometry import Rect
from screenbot.vision.text import Label
from screenbot.vision.widgets import find_widgets

FINE = 3  # drawn this many times larger and then shrunk, for smooth edges
BLUE = "#1a73e8"


class Look(NamedTuple):
    page: str
    ink: str
    fill: str
    border: str | None
    radius: int
    size: int


PLAIN = Look("#ffffff", "#000000", "#efefef", "#767676", 2, 16)
LOOKS = {
    "plain": PLAIN,
    "outlined": Look("#f4f1ea", "#222233", "#f4f1ea", "#222233", 0, 22),
    "dark": Look("#14141e", "#f0f0f0", "#20202c", None, 8, 18),
    "pill": Look("#302060", "#ffffff", "#d03060", None, 22, 20),
}


class Page:
    """A drawing, and the labels that text reading would give for it."""

    def __init__(self, look=PLAIN, size=(640, 400)):
        self.look, self.labels = look, []
        self.picture = Image.new("RGB", (size[0] * FINE, size[1] * FINE), look.page)
        self.pen = ImageDraw.Draw(self.picture)

    def shape(self, box, fill=None, border=None, radius=0):
        corners = [box.x * FINE, box.y * FINE, box.right * FINE - 1, box.bottom * FINE - 1]
        self.pen.rounded_rectangle(corners, radius * FINE, fill, border, FINE)
        return box

    def line(self, *points, colour=None, width=2):
        self.pen.line([(x * FINE, y * FINE) for x, y in points], colour or self.look.ink, width * FINE)

    def words(self, text, x, y, *, anchor="lm", colour=None, size=None, read=True):
        style = {"font": ImageFont.load_default((size or self.look.size) * FINE), "anchor": anchor}
        self.pen.text((x * FINE, y * FINE), text, colour or self.look.ink, **style)
        box = Rect.between(*(side / FINE for side in self.pen.textbbox((x * FINE, y * FINE), text, **style)))
        if read:
            self.labels.append(Label(text, box.grown(4, 5)))
        return box

    def button(self, box, text="", fill=None, **style):
        self.shape(box, fill or self.look.fill, self.look.border, self.look.radius)
        lines = text.splitlines()
        for index, line in enumerate(lines):
            down = (index - (len(lines) - 1) / 2) * 1.3 * self.look.size
            self.words(line, box.center.x, box.center.y + down, anchor="mm", **style)
        return box

    def choice(self, x, y, text, *, is_on=False, radius=7):
        box = self.shape(Rect(x, y - 7, 14, 14), "white", BLUE if is_on else "#767676", radius)
        if is_on:
            self.shape(box.grown(-3), BLUE, radius=min(radius, 4))
        self.words(text, x + 19, y)
        return box

    def read_as_one_line(self, text):
        self.labels = [Label(text, Rect.around(label.box for label in self.labels).grown(16, 0))]

    @property
    def image(self):
        return np.asarray(self.picture.reduce(FINE))[:, :, ::-1].copy()

    def widgets(self):
        return find_widgets(self.image, self.labels)

    def seen(self):
        return [(widget.kind, widget.text) for widget in self.widgets()]
