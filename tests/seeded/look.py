"""What a seed decides."""

import colorsys
from dataclasses import dataclass
from random import Random

GRIDS = ("open", "boxed", "tiles", "round tiles", "hand-drawn", "faint", "double")
ENDINGS = ("button", "overlay", "alert", "question", "timer", "click", "key", "menu", "wipe")
WORDS = (
    {"again": "Play again", "reset": "New game", "quit": "Quit", "yes": "Yes", "no": "No"},
    {"again": "Rematch", "reset": "Restart", "quit": "Exit", "yes": "YES", "no": "NO"},
    {"again": "Jugar de nuevo", "reset": "Reiniciar", "quit": "Salir", "yes": "Sí", "no": "No"},
    {"again": "Rejouer", "reset": "Nouvelle partie", "quit": "Quitter", "yes": "Oui", "no": "Non"},
    {"again": "Nochmal spielen", "reset": "Neues Spiel", "quit": "Beenden", "yes": "Ja", "no": "Nein"},
)


@dataclass(frozen=True)
class Look:
    seed: int = 0
    grid: str = "open"
    cell: tuple = (100, 100)
    gaps: tuple = (6, 6)  # across and down, in the grid "buttons", which no seed gives
    background: str = "plain"  # plain, gradient, picture, restless, wood or stone
    paper: tuple = (245, 245, 245)
    line: tuple = (40, 40, 40)
    inks: tuple = ((200, 30, 30), (30, 60, 200))  # X, O
    marks: str = "strokes"  # strokes, calligraphy, pictures, portraits, fills, or a font's name
    size: float = 0.6  # of the mark, as a share of the cell
    weight: float = 0.08
    slant: float = 0.0  # of calligraphy: how far it leans right, as a share of its height
    corner: tuple = (0, 0)  # where the mark sits: (-1, -1) is top left, and (0, 0) the middle
    hover: str = "none"  # none, tint, ghost, outline or badge
    animation: str = "none"  # none, grow, draw or fade
    drawing_time: float = 0.3
    reply: float = 0.0
    opener: str = "player"  # player, computer or alternate
    side: str = "X"  # X, O or alternate
    opponent: str = "win,block"
    polls: bool = False  # misses a click held under 40 ms
    indicator: bool = False
    strike: bool = False
    ending: str = "button"
    language: int = 0

    @property
    def words(self):
        return WORDS[self.language]


_STOCK = {"grid": "buttons", "paper": (239, 239, 239), "line": (180, 180, 180), "inks": ((140, 140, 140),) * 2}
ODD_LOOKS = {  # which no seed gives
    "wide buttons": Look(**_STOCK, cell=(236, 138), gaps=(6, 46), marks="DejaVuSerif-Bold", size=0.3),
    "low buttons far apart": Look(**_STOCK, cell=(130, 90), gaps=(6, 64), marks="DejaVuSans", size=0.15),
    "wide ruled cells": Look(cell=(200, 50)),
    "corner marks": Look(grid="buttons", cell=(116, 116), corner=(-1, -1), marks="DejaVuSerif", size=0.1),
    "marks at a side": Look(grid="boxed", cell=(160, 160), corner=(0, 1), size=0.065, weight=0.01),
    "calligraphy": Look(marks="calligraphy", slant=0.45, weight=0.22, size=0.55),
    "outline preview": Look(hover="outline", weight=0.12),
    "pictures on wood": Look(marks="portraits", background="wood", paper=(170, 130, 90), seed=3, size=0.8),
}


def look_of(seed):
    rng = Random(seed)
    dark, hue = rng.random() < 0.4, rng.random()
    paper = _colour(hue, 0.14 if dark else 0.93, 0.4)
    grid = GRIDS[seed % len(GRIDS)]
    side = rng.choice([32, 48, 70, 90, 110, 140, 170])
    marks = rng.choice(["strokes"] * 4 + ["DejaVuSans", "DejaVuSerif-Bold", "DejaVuSansMono", "pictures", "fills"])
    inks = [
        _colour(hue + turn, 0.66 if dark else 0.38, 0.85) for turn in (rng.uniform(0.1, 0.3), rng.uniform(0.6, 0.8))
    ]
    if marks != "fills" and rng.random() < 0.4:
        inks = [(235, 235, 235) if dark else (20, 20, 20)] * 2
    plain = grid == "faint" or marks == "fills"
    return Look(
        seed=seed,
        grid=grid,
        cell=(round(side * rng.choice([1, 1, 1, 1.35])), side),
        background="plain" if plain else rng.choice(["plain", "plain", "gradient", "picture", "restless"]),
        paper=paper,
        line=_colour(hue, *((0.2 if dark else 0.86, 0.4) if grid == "faint" else (0.7 if dark else 0.3, 0.3))),
        inks=tuple(inks),
        marks=marks,
        size=rng.uniform(0.5 if side < 60 else 0.3, 0.72),
        weight=rng.choice([0.02, 0.06, 0.1]),
        hover=rng.choice(["none", "tint", "ghost"]),
        animation=rng.choice(["none", "none", "grow", "draw", "fade"]),
        drawing_time=rng.choice([0.2, 0.5, 1.2]),
        reply=rng.choice([0, 0, 0.3, 0.8, 1.6]),
        opener=rng.choice(["player", "player", "computer", "alternate"]),
        side=rng.choice(["X", "X", "O", "alternate"]),
        opponent=rng.choice(["random", "win,block", "basic", "minimax"]),
        polls=rng.random() < 0.25,
        indicator=rng.random() < 0.5,
        strike=rng.random() < 0.4,
        ending=ENDINGS[seed % len(ENDINGS)],
        language=rng.randrange(len(WORDS)),
    )


def _colour(hue, lightness, saturation):
    return tuple(round(255 * part) for part in colorsys.hls_to_rgb(hue % 1, lightness, saturation))
