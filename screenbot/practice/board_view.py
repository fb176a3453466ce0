"""The practice board. It is drawn without fonts, so that one profile fits it on every machine."""

import tkinter as tk
from collections.abc import Callable

from screenbot.games.classic import EMPTY_BOARD, LINES, Cell, Mark, Position
from screenbot.games.notation import AnyPosition
from screenbot.games.ultimate import BOARD_OF, CELLS_OF, Fate, UltimatePosition
from screenbot.geometry import Point, Rect

CELL, GAP = 140, 8  # pixels
SMALL_CELL, SMALL_GAP = 48, 2
INSET, STROKE = 36 / 140, 14 / 140  # of what is marked
PAPER, GRID, TILE, HOVER, WON, LIT = "#f4f6fb", "#334155", "#ffffff", "#eef2ff", "#fef3c7", "#dcfce7"
INK = {Mark.X: "#dc2626", Mark.O: "#2563eb"}
GHOST = {Mark.X: "#f3cdd6", Mark.O: "#c7d7fb"}


class BoardView(tk.Canvas):
    def __init__(self, parent: tk.Misc, on_click: Callable[[Cell], None], *, ultimate: bool) -> None:
        side = SMALL_CELL if ultimate else CELL
        small = [GAP + place * (SMALL_CELL + SMALL_GAP) + place // 3 * (GAP - SMALL_GAP) for place in range(9)]
        starts = small if ultimate else [GAP + place * (CELL + GAP) for place in range(3)]
        size = starts[-1] + side + GAP
        super().__init__(parent, width=size, height=size, bg=GRID, highlightthickness=0)
        self._tiles = [Rect(x, y, side, side) for y in starts for x in starts]
        self._position: AnyPosition = UltimatePosition() if ultimate else Position(EMPTY_BOARD, Mark.X)
        self._hovered: Cell | None = None
        self.bind("<Motion>", lambda event: self._hover(self._cell_at(event.x, event.y)))
        self.bind("<Leave>", lambda _: self._hover(None))
        self.bind("<Button-1>", lambda e: None if (cell := self._cell_at(e.x, e.y)) is None else on_click(cell))

    def show(self, position: AnyPosition) -> None:
        self._position, legal, tints = position, position.legal_moves(), _tints(position)
        self.delete("all")
        for cell, (tile, mark) in enumerate(zip(self._tiles, position.board, strict=True)):
            previewed = cell == self._hovered and cell in legal
            self._fill(tile, HOVER if previewed else tints.get(cell, TILE))
            if previewed or mark:
                self._draw(mark or position.turn, tile, INK[mark] if mark else GHOST[position.turn])
        if isinstance(position, UltimatePosition):
            for own, fate in zip(CELLS_OF, position.fates, strict=True):
                if fate in (Fate.X, Fate.O):
                    self._fill(area := Rect.around(self._tiles[cell] for cell in own), TILE)
                    self._draw(Mark(fate), area, INK[Mark(fate)])

    def _fill(self, area: Rect, colour: str) -> None:
        self.create_rectangle(area.x, area.y, area.right, area.bottom, fill=colour, width=0)

    def _draw(self, mark: Mark, area: Rect, colour: str) -> None:
        box, width = area.inset(INSET), round(STROKE * area.width)
        if mark is Mark.O:
            self.create_oval(box.x, box.y, box.right, box.bottom, outline=colour, width=width)
        else:
            self.create_line(box.x, box.y, box.right, box.bottom, fill=colour, width=width, capstyle="round")
            self.create_line(box.x, box.bottom, box.right, box.y, fill=colour, width=width, capstyle="round")

    def _hover(self, cell: Cell | None) -> None:
        if cell != self._hovered:
            self._hovered = cell
            self.show(self._position)

    def _cell_at(self, x: int, y: int) -> Cell | None:
        return next((cell for cell, tile in enumerate(self._tiles) if tile.holds(Point(x, y))), None)


def _tints(position: AnyPosition) -> dict[Cell, str]:
    """The winning line, or the small boards in which the next move may be made."""
    if isinstance(position, Position):
        won_by = position.winner()
        return {cell: WON for line in LINES if all(position.board[each] is won_by for each in line) for cell in line}
    allowed = {BOARD_OF[cell] for cell in position.legal_moves()}
    return {cell: LIT for small in allowed for cell in CELLS_OF[small]}
