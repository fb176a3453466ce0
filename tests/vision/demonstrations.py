"""A user's game on the seeded app, as the pictures and clicks that would be seen of it."""

from dataclasses import replace
from random import Random

from PIL import ImageDraw

from screenbot.games.classic import SIDES, Position
from screenbot.geometry import Point
from screenbot.strategies import catalog
from tests.seeded.game import SeededGame
from tests.seeded.look import GRIDS, look_of
from tests.seeded.painter import Painter, blend, font
from tests.seeded.stills import as_array

ODD_GRIDS = ("none", "discs", "underlines", "dots", "rings")


class OddPainter(Painter):
    """Also draws boards that have no lines, or none that enclose a cell."""

    def _with_grid(self):
        look, picture = self._look, self._paper.copy()
        if look.grid not in ODD_GRIDS:
            return super()._with_grid()
        pen = ImageDraw.Draw(picture)
        for cell in self._game.cells:
            box, (x, y) = cell.inset(0.04), cell.center
            if look.grid == "discs":
                pen.ellipse((box.x, box.y, box.right, box.bottom), blend(look.paper, look.line, 0.25))
            elif look.grid == "rings":
                pen.ellipse((box.x, box.y, box.right, box.bottom), None, look.line, 2)
            elif look.grid == "underlines":
                pen.line((box.x + 4, box.bottom, box.right - 4, box.bottom), look.line, 2)
            elif look.grid == "dots":
                pen.ellipse((x - 2, y - 2, x + 2, y + 2), blend(look.paper, look.line, 0.4))
        return picture


def odd_look(seed):
    """Two in three have an odd grid."""
    grid = GRIDS[seed // 3 % len(GRIDS)] if seed % 3 == 0 else ODD_GRIDS[seed // 3 % len(ODD_GRIDS)]
    return replace(look_of(seed), grid=grid)


class Demonstrator:
    def __init__(self, look):
        self.game = SeededGame(look, log=lambda *_, **__: None)
        self.clicks, self._painter, self._rng = [], OddPainter(self.game), Random(look.seed)
        self._player = catalog.create("win,block", self._rng)

    def picture(self):
        """With a clock above the board's middle column."""
        picture, game = self._painter.picture().copy(), self.game
        place = game.area.center.x, game.area.y - min(game.look.cell[1] // 2, 85)
        ImageDraw.Draw(picture).text(place, str(int(game.now) % 10), game.look.line, font("DejaVuSans", 19), "mm")
        return as_array(picture)

    def wait(self, seconds):
        for _ in range(round(seconds / 0.1)):
            self.game.tick(self.game.now + 0.1)

    def click(self, box):
        x, y = (round(self._rng.uniform(0.15, 0.85) * side) for side in box[2:])
        self.game.pointer = point = Point(box.x + x, box.y + y)
        self.clicks.append((self.picture(), point))
        self.game.press()
        self.wait(0.1)
        self.game.release()

    def play(self, cells=None):
        """Go through the menus and play one game, yielding the picture soon after each click and again later."""
        game, cells = self.game, list(cells or ())
        while game.page != "board":
            self.click(next(text.box for text in game.texts() if text.action and text.action != "wrong"))
            yield self.picture()
        self.wait(3)
        number = game.games
        while game.is_players_turn and game.games == number:
            self.click(game.cells[cells.pop(0) if cells else self._player.choose(game.position).cell])
            for seconds in (0.2, 3):
                self.wait(seconds)
                yield self.picture()

    def showing(self, board):
        """The board in any position, with the pointer away."""
        game = SeededGame(self.game.look, log=None, now=100)
        game.page, game.position = "board", Position(tuple(board), SIDES[0])
        game.placed = {cell: 0 for cell, mark in enumerate(board) if mark}
        return as_array(OddPainter(game).picture())
