"""The practice board. It is drawn without fonts, so that one profile fits it on every machine."""

import tkinter as tk
from collections.abc import Callable

from screenbot.games.classic import CELLS, EMPTY_BOARD, LINES, Cell, Mark, Position, winner

CELL, GAP, INSET, STROKE = 140, 8, 36, 14  # pixels
PAPER, GRID, TILE, HOVER, WON = "#f4f6fb", "#334155", "#ffffff", "#eef2ff", "#fef3c7"
INK = {Mark.X: "#dc2626", Mark.O: "#2563eb"}
GHOST = {Mark.X: "#f3cdd6", Mark.O: "#c7d7fb"}


class BoardView(tk.Canvas):
    def __init__(self, parent: tk.Misc, on_click: Callable[[Cell], None]) -> None:
        size = 3 * CELL + 4 * GAP
        super().__init__(parent, width=size, height=size, bg=GRID, highlightthickness=0)
        self._position = Position(EMPTY_BOARD, Mark.X)
        self._hovered: Cell | None = None
        self.bind("<Motion>", lambda event: self._hover(_cell_at(event.x, event.y)))
        self.bind("<Leave>", lambda _: self._hover(None))
        self.bind("<Button-1>", lambda e: None if (cell := _cell_at(e.x, e.y)) is None else on_click(cell))

    def show(self, position: Position) -> None:
        self._position, board = position, position.board
        won_by = winner(board)
        winning = {cell for line in LINES if all(board[each] is won_by for each in line) for cell in line}
        self.delete("all")
        for cell in CELLS:
            x, y = (GAP + place * (CELL + GAP) for place in (cell % 3, cell // 3))
            previewed = cell == self._hovered and cell in position.legal_moves()
            fill = WON if cell in winning else HOVER if previewed else TILE
            self.create_rectangle(x, y, x + CELL, y + CELL, fill=fill, width=0)
            if previewed:
                self._draw(position.turn, x, y, GHOST[position.turn])
            elif board[cell]:
                self._draw(board[cell], x, y, INK[board[cell]])

    def _draw(self, mark: Mark, x: int, y: int, colour: str) -> None:
        left, top, right, bottom = x + INSET, y + INSET, x + CELL - INSET, y + CELL - INSET
        if mark is Mark.O:
            self.create_oval(left, top, right, bottom, outline=colour, width=STROKE)
        else:
            self.create_line(left, top, right, bottom, fill=colour, width=STROKE, capstyle="round")
            self.create_line(left, bottom, right, top, fill=colour, width=STROKE, capstyle="round")

    def _hover(self, cell: Cell | None) -> None:
        if cell != self._hovered:
            self._hovered = cell
            self.show(self._position)


def _cell_at(x: int, y: int) -> Cell | None:
    (column, across), (row, down) = divmod(x, CELL + GAP), divmod(y, CELL + GAP)
    return 3 * row + column if 0 <= column < 3 and 0 <= row < 3 and min(across, down) >= GAP else None
