"""Games whose cells move or change size when they are marked, as naive layouts make them."""

from dataclasses import replace

from PIL import ImageDraw

from screenbot.geometry import Rect
from tests.seeded.game import SeededGame
from tests.seeded.look import Look
from tests.seeded.painter import Painter, font
from tests.seeded.rig import Rig

SIDE = 64  # of a cell on the empty board
ROOMY = Look(cell=(115, 115), reply=0.3, side="alternate")  # its window has room for the board at its largest


def rows_of(marked):
    return [marked[row : row + 3] for row in (0, 3, 6)]


def table(widths, heights, gap):
    xs, ys = ([sum(sizes[:index]) + index * gap for index in range(3)] for sizes in (widths, heights))
    return [Rect(xs[cell % 3], ys[cell // 3], widths[cell % 3], heights[cell // 3]) for cell in range(9)]


def growing(marked, gap=0):
    """A column or a row grows once it has a mark."""
    widths = [108 if any(marked[column::3]) else SIDE for column in range(3)]
    return table(widths, [96 if any(row) else SIDE for row in rows_of(marked)], gap)


def sharing(marked, gap=0):
    """The board keeps its width, of which a column with a mark takes a double share."""
    shares = [1 + any(marked[column::3]) for column in range(3)]
    return table([300 * share // sum(shares) for share in shares], [90] * 3, gap)


def dropping(marked):
    """A button with text sits lower on its line than one without, and pushes the next line down."""
    cells, top = [], 0
    for row in rows_of(marked):
        drop = 26 * (any(row) and not all(row))
        cells += [Rect(84 * column, top + drop * bool(mark), 80, 80) for column, mark in enumerate(row)]
        top += 84 + drop
    return cells


def drifting(marked):
    """A button grows round its text, and pushes along the rest of its line."""
    cells = []
    for line, row in enumerate(rows_of(marked)):
        widths = [94 if mark else 76 for mark in row]
        cells += [Rect(sum(widths[:column]) + 8 * column, 84 * line, widths[column], 76) for column in range(3)]
    return cells


LAYOUTS = {  # where the cells are, and how they are drawn
    "growing table": (growing, "boxed"),
    "growing open grid": (growing, "open"),
    "growing buttons": (lambda marked: growing(marked, 8), "buttons"),
    "shared width": (sharing, "open"),
    "buttons that share a width": (lambda marked: sharing(marked, 8), "buttons"),
    "dropping buttons": (dropping, "buttons"),
    "drifting buttons": (drifting, "buttons"),
}


def draw_cells(picture, cells, style, texts):
    pen = ImageDraw.Draw(picture)
    for index, (cell, text) in enumerate(zip(cells, texts, strict=True)):
        if style == "buttons":
            pen.rectangle((cell.x, cell.y, cell.right - 1, cell.bottom - 1), "#dcdcdc", "#707070")
        elif style == "boxed":
            pen.rectangle((cell.x, cell.y, cell.right, cell.bottom), None, "#282828")
        if style == "open" and index % 3:
            pen.line((cell.x, cell.y, cell.x, cell.bottom), "#282828", 3)
        if style == "open" and index > 2:
            pen.line((cell.x, cell.y, cell.right, cell.y), "#282828", 3)
        pen.text(cell.center, text, "#202020", font("DejaVuSans", 44), "mm")


class MovingGame(SeededGame):
    def lay_out(self):
        self.cells = [cell.moved(*self.area.corner) for cell in self.layout(self.position.board)]

    def _begin(self):
        super()._begin()
        self.lay_out()

    def _place(self, cell):
        super()._place(cell)
        self.lay_out()


class MovingPainter(Painter):
    def _with_grid(self):
        return self._paper

    def _paint_board(self, picture, pen, marks):
        game = self._game
        draw_cells(picture, game.cells, game.style, [mark.symbol.strip(".") for mark in game.position.board])


def moving_rig(name, **look):
    layout, style = LAYOUTS[name]
    rig = Rig(replace(ROOMY, **look), type("Game", (MovingGame,), {"layout": staticmethod(layout), "style": style}))
    rig.painter = MovingPainter(rig.game)
    return rig
