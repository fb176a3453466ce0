"""Pictures of things that have a grid and are not a game."""

from random import Random

import numpy as np
from PIL import Image, ImageDraw

from tests.seeded.painter import font


def grid(columns, rows, cell, text=lambda index: "", gap=0, fill=lambda index: "white", heavy=0):
    picture = Image.new("RGB", (900, 760), "#e8e8e8")
    pen, (width, height) = ImageDraw.Draw(picture), cell
    for index in range(columns * rows):
        x, y = 80 + index % columns * (width + gap), 70 + index // columns * (height + gap)
        pen.rectangle((x, y, x + width, y + height), fill(index), "#555555")
        pen.text((x + width / 2, y + height / 2), text(index), "black", font("DejaVuSans", min(height // 2, 26)), "mm")
    for index in range(9 * bool(heavy)):
        x, y = 80 + index % 3 * 3 * width, 70 + index // 3 * 3 * height
        pen.rectangle((x, y, x + 3 * width, y + 3 * height), None, "black", heavy)
    return picture


def gallery():
    picture, rng = Image.new("RGB", (900, 760), "white"), np.random.default_rng(1)
    for index in range(9):
        photo = Image.fromarray(rng.integers(0, 255, (6, 6, 3), np.uint8)).resize((170, 170), Image.BICUBIC)
        picture.paste(photo, (100 + index % 3 * 182, 80 + index // 3 * 182))
    return picture


def swatches():
    rng = Random(3)
    return grid(3, 3, (90, 90), gap=8, fill=lambda _: tuple(rng.randrange(256) for _ in range(3)))


def wallpaper():
    picture = Image.new("RGB", (900, 760), "#fdf6e3")
    pen = ImageDraw.Draw(picture)
    for x, y in ((40 + 210 * column, 40 + 230 * row) for column in range(4) for row in range(3)):
        for third in (50, 100):
            pen.line((x + third, y, x + third, y + 150), "gray", 3)
            pen.line((x, y + third, x + 150, y + third), "gray", 3)
        pen.text((x + 25, y + 25), "X", "gray", font("DejaVuSans", 30), "mm")
        pen.text((x + 75, y + 75), "O", "gray", font("DejaVuSans", 30), "mm")
    return picture


DECOYS = {
    "keypad": lambda: grid(3, 3, (80, 80), lambda i: str(i + 1), gap=8),
    "phone keypad": lambda: grid(3, 4, (80, 70), lambda i: "123456789*0#"[i], gap=6),
    "calculator": lambda: grid(4, 4, (70, 70), lambda i: "789/456x123-0.=+"[i], gap=4),
    "table": lambda: grid(3, 3, (130, 60), lambda i: ("Item", "31", "Oslo", "4.50")[i % 4]),
    "empty spreadsheet": lambda: grid(8, 14, (90, 40)),
    "empty 3 by 5 table": lambda: grid(3, 5, (90, 70)),
    "empty 4 by 4 board": lambda: grid(4, 4, (90, 90)),
    "calendar": lambda: grid(7, 5, (90, 80), lambda i: str(i - 2) if 2 < i < 33 else ""),
    "sudoku": lambda: grid(9, 9, (60, 60), lambda i: str(i * 7 % 9 + 1) if i * i % 5 == 1 else "", heavy=3),
    "chess": lambda: grid(
        8, 8, (70, 70), lambda i: "♟" * (i // 8 in (1, 6)), fill=lambda i: ("#eed", "#795")[(i + i // 8) % 2]
    ),
    "sliding puzzle": lambda: grid(3, 3, (110, 110), lambda i: "8136 4275"[i], gap=4),
    "gallery": gallery,
    "swatches": swatches,
    "wallpaper": wallpaper,
    "blank": lambda: Image.new("RGB", (900, 760), "black"),
    "one pixel": lambda: Image.new("RGB", (1, 1)),
    "noise": lambda: Image.fromarray(np.random.default_rng(0).integers(0, 255, (500, 600, 3), np.uint8)),
}
