"""Draw the seeded menus."""

import math
from functools import cache

from PIL import Image, ImageDraw

from tests.seeded.menu_game import TOOLBAR
from tests.seeded.painter import Painter, blend

ACCENT, DOT = (60, 120, 215), (204, 102, 51)
ICON, SMOOTH = 28, 4  # an icon's side in pixels; it is drawn that many times too large, then shrunk


class MenuPainter(Painter):
    def picture(self):
        """The same object for as long as nothing has changed."""
        game = self._game
        hovered = game.widget_at(game.pointer) if game.pick("hover", [False, True]) else None
        shown = game.page, game.position.board, game.area, game.texts(), game.card_texts(), hovered, game.glow
        if shown != self._shown:
            self._look, self._hovered = game.look, hovered
            self._ink = (240, 240, 240) if sum(game.look.paper) < 380 else (25, 25, 25)
            self._shown, self._picture = shown, self._paint_window()
        return self._picture

    def _paint_window(self):
        game, look = self._game, self._look
        self._paper = Image.new("RGB", game.size, look.paper)
        picture = self._with_grid() if game.page == "board" and game.has_lines else self._paper
        pen = ImageDraw.Draw(picture, "RGBA")
        if game.page == "board":
            self._paint_board(picture, pen, {cell: (game.position.board[cell], 1) for cell in game.placed})
        self._paint_widgets(pen, game.texts())
        if game.glow:
            box, share = game.glow
            pen.rectangle(_corners(box), (*ACCENT, round(255 * share)))
        self._paint_scrollbar(pen)
        if game.card:
            pen.rectangle((0, 0, *game.size), (0, 0, 0, 110 * (game.dims_behind_card and not game.dialog)))
            pen.rectangle(_corners(game.card), self._shade(0.04), look.line, 2)
            self._paint_widgets(pen, game.card_texts())
        if game.is_browser:
            pen.rectangle((0, 0, game.size[0], 37), self._shade(0.2))
            pen.rounded_rectangle((8, 5, 252, 50), 8, self._shade(0.07))
            pen.rectangle((0, 38, game.size[0], TOOLBAR - 1), self._shade(0.07))
            pen.line((0, TOOLBAR - 1, game.size[0], TOOLBAR - 1), self._shade(0.25))
            self._paint_widgets(pen, game.toolbar(), frames_icons=False)
        return picture

    def _shade(self, share):
        return blend(self._look.paper, self._ink, share)

    def _paint_scrollbar(self, pen):
        game, top = self._game, TOOLBAR * self._game.is_browser
        (width, bottom), height = game.size, game.size[1] - top
        if (share := height / game.page_height) < 1:
            start = top + game.scrolled * share
            pen.rectangle((width - 14, top, width, bottom), self._shade(0.06))
            pen.rounded_rectangle((width - 11, start + 2, width - 4, start + height * share - 2), 4, self._shade(0.4))

    def _paint_widgets(self, pen, widgets, frames_icons=True):
        for widget in widgets:
            if frames_icons or widget.kind != "icon":
                self._paint_body(pen, widget)
            if widget.kind == "icon":
                corner = widget.box.center.x - ICON // 2, widget.box.center.y - ICON // 2
                pen.bitmap(corner, _icon(widget.words, self._game.seed * frames_icons), self._ink)
            else:
                self._paint_words(pen, widget)

    def _paint_body(self, pen, widget):
        box, corners, line = widget.box, _corners(widget.box), self._look.line
        middle = box.center.y
        match widget.kind:
            case "button" | "icon" | "entry":
                self._paint_button(pen, widget)
            case "radio":
                pen.ellipse((box.x + 2, middle - 9, box.x + 20, middle + 9), None, ACCENT if widget.is_on else line, 2)
                if widget.is_on:
                    pen.ellipse((box.x + 7, middle - 4, box.x + 15, middle + 4), ACCENT)
            case "field":
                pen.rectangle(corners, blend(self._look.paper, (255, 255, 255), 0.08), line)
            case "list":
                pen.rounded_rectangle(corners, 3, self._shade(0.06), line)
                x = box.right - 18
                pen.polygon([(x - 6, middle - 3), (x + 6, middle - 3), (x, middle + 4)], self._ink)
            case "option" if widget.is_on:
                pen.rectangle(corners, (*ACCENT, 110))
            case "address":
                pen.rounded_rectangle(corners, 16, self._shade(0.16))
            case "pane":
                pen.rectangle(corners, self._shade(0.08))
            case "dot":
                pen.ellipse(corners, DOT)

    def _paint_button(self, pen, widget):
        style = self._game.pick("button", ["filled", "outlined", "both"])
        fill = self._shade(0.18 * (style != "outlined") + 0.08 * (widget == self._hovered))
        outline = None if style == "filled" else self._look.line
        if widget.is_on:
            fill, outline = blend(fill, ACCENT, 0.5), ACCENT
        radius = self._game.pick("radius", [0, 6, 14])
        pen.rounded_rectangle(_corners(widget.box), radius, fill, outline, 3 if widget.is_on else 1)

    def _paint_words(self, pen, widget):
        box, ink = widget.words_box, self._ink
        if widget.kind == "link":
            ink = blend(ACCENT, ink, 0.2)
            pen.line((box.x, box.bottom - 5, box.right, box.bottom - 5), ink, 2)
        elif widget.kind == "field" and not widget.is_on:
            ink = self._shade(0.5)
        pen.text((box.x, box.center.y), widget.words, ink, widget.font, "lm")


@cache
def _icon(name, seed):
    """A stencil, drawn on a square of 24 units."""
    unit = ICON * SMOOTH / 24
    stencil = Image.new("L", (ICON * SMOOTH,) * 2)
    pen, weight = ImageDraw.Draw(stencil), (2.0, 2.4, 2.8)[seed % 3]

    def stroke(*points, width=weight):
        pen.line([(x * unit, y * unit) for x, y in points], 255, round(width * unit), "curve")

    if name == "again":
        end = (310, 280, 325)[seed // 2 % 3]
        stroke(*_arc(8, end - 285, end))
        head = _polar(3.6, end), _polar(12, end), _polar(9, end + 36)
        pen.polygon([(x * unit, y * unit) for x, y in head], 255)
    elif name == "power":
        stroke(*_arc(8.5, -52, 232))
        stroke((12, 1.5), (12, 12))
    elif name == "cross":
        stroke((2, 2), (22, 22), width=5)
        stroke((22, 2), (2, 22), width=5)
    elif name == "ring":
        pen.ellipse((0, 0, 24 * unit - 1, 24 * unit - 1), None, 255, round(10.5 * unit))
    elif name == "bin":
        stroke((4, 6), (20, 6))
        stroke((9, 6), (9, 3), (15, 3), (15, 6))
        stroke((6, 6), (7, 21), (17, 21), (18, 6))
        for x in (10.2, 13.8):
            stroke((x, 10), (x, 17), width=1.6)
    elif name == "gear":
        stroke(*_arc(6, 0, 365), width=4.4)
        for angle in range(0, 360, 45):
            stroke(_polar(7, angle), _polar(11, angle), width=3.8)
    else:
        stroke((20, 12), (5, 12))
        stroke((12, 5), (5, 12), (12, 19))
    stencil = stencil.resize((ICON, ICON), Image.BOX)
    return stencil.transpose(Image.FLIP_LEFT_RIGHT) if name == "again" and seed % 4 == 3 else stencil


def _polar(radius, degrees):
    return 12 + radius * math.cos(math.radians(degrees)), 12 + radius * math.sin(math.radians(degrees))


def _arc(radius, start, end):
    return [_polar(radius, start + (end - start) * step / 30) for step in range(31)]


def _corners(box):
    return box.x, box.y, box.right - 1, box.bottom - 1
