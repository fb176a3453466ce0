"""The picker's first question: a box round the board, shown with its grid and readings until the user accepts it."""

import math
import tkinter as tk

from screenbot.calibrate.box import CLASSIC, ULTIMATE, cells_in, cut_evenly, is_large_enough
from screenbot.calibrate.given_board import GivenBoard
from screenbot.calibrate.picker import MARKER, Picker
from screenbot.errors import BadInputError
from screenbot.geometry import Point, Rect
from screenbot.vision.images import Shot

GRIP = 10  # pixels either side of an edge, within which a drag takes hold of it
GRID = "#16a34a"
ARROWS = {"Left": (-1, 0), "Right": (1, 0), "Up": (0, -1), "Down": (0, 1)}
FIRST_PROMPT = "Drag a box round the board."
PROMPT = (
    "Enter accepts this grid. Drag an edge, or use the arrows (with Shift, to resize). "
    "3 or 9 sets the cells across; S switches between the game's lines and an even cut."
)


def dragged(box: Rect | None, start: Point, end: Point, grip: float) -> Rect:
    """A drag moves the edges that it starts on, or from inside the whole box. From outside it draws a new one."""
    if box is None or not box.grown(grip).holds(start):
        return Rect.around([Rect(*start, 1, 1), Rect(*end, 1, 1)])
    edges, shifts = (box.x, box.y, box.right, box.bottom), (end.x - start.x, end.y - start.y) * 2
    held = [abs(edge - place) <= grip for edge, place in zip(edges, (*start, *start), strict=True)]
    moves = held if any(held) else [True] * len(edges)
    return Rect.between(*(edge + shift * move for edge, shift, move in zip(edges, shifts, moves, strict=True)))


class BoardPicker(Picker):
    def __init__(self, shot: Shot, given: GivenBoard) -> None:
        super().__init__(shot)
        self._given, self._snaps = given, True
        self._across: int | None = None

    def ask_for_board(self) -> None:
        """Sets the given board's box and cells."""
        root, canvas = self._root, self._canvas
        canvas.bind("<ButtonPress-1>", self._grip)
        canvas.bind("<B1-Motion>", lambda event: self._draw_box(self._dragged_to(event)))
        canvas.bind("<ButtonRelease-1>", lambda event: self._use(self._dragged_to(event)))
        root.bind("<Key>", self._key)
        self._say(FIRST_PROMPT)
        while not self._given.cells:
            self._wait()
        root.unbind("<Key>")

    def _grip(self, event: "tk.Event[tk.Canvas]") -> None:
        self._start = self._on_screen(event)

    def _dragged_to(self, event: "tk.Event[tk.Canvas]") -> Rect:
        return dragged(self._given.box, self._start, self._on_screen(event), GRIP / self._scale)

    def _on_screen(self, event: "tk.Event[tk.Canvas]") -> Point:
        return self._shot.on_screen(Rect(event.x, event.y, 0, 0).scaled(1 / self._scale)).corner

    def _key(self, event: "tk.Event[tk.Misc]") -> None:
        if (box := self._given.box) is None:
            return
        if event.keysym in ARROWS:
            (dx, dy), is_shifted = ARROWS[event.keysym], int(event.state) & 1
            self._use(box._replace(width=box.width + dx, height=box.height + dy) if is_shifted else box.moved(dx, dy))
        elif event.char in (str(CLASSIC), str(ULTIMATE)) and is_large_enough(box, int(event.char)):
            self._across = int(event.char)
            self._use(box)
        elif event.char in ("s", "S"):
            self._snaps, self._across = not self._snaps, math.isqrt(len(self._given.cells))
            self._use(box)

    def _use(self, box: Rect) -> None:
        """One that is too small was a slip of the hand."""
        box, given = box.clipped(self._shot.area), self._given
        if is_large_enough(box, self._across or CLASSIC):
            snapped = cells_in(self._shot, box, self._across) if self._snaps else None
            given.box, given.cells = box, snapped or cut_evenly(box, self._across or CLASSIC)
            self._draw_cells()
        self._draw_box(given.box)

    def _draw_box(self, box: Rect | None) -> None:
        self._canvas.delete("box")
        if box:
            self._canvas.create_rectangle(*self._corners(box), outline=MARKER, width=2, dash=(6, 3), tags="box")

    def _draw_cells(self) -> None:
        canvas, cells = self._canvas, self._given.cells
        symbols, prompt = ["?"] * len(cells), PROMPT
        try:
            if found := self._given.found_in(self._shot):
                readings = found.reader.read(self._shot.padded_to(found.area))
                symbols = ["?" if look.mark is None else look.mark.symbol.replace(".", "-") for look in readings]
        except BadInputError as error:
            prompt = f"{error} {PROMPT}"
        canvas.delete("cells")
        for cell, symbol in zip(cells, symbols, strict=True):
            left, top, _, _ = corners = self._corners(cell)
            canvas.create_rectangle(*corners, outline=GRID, width=2, tags="cells")
            canvas.create_rectangle(left, top, left + 16, top + 16, fill=GRID, width=0, tags="cells")
            canvas.create_text(
                left + 8, top + 8, text=symbol, fill="white", font=("Helvetica", -14, "bold"), tags="cells"
            )
        self._say(prompt)

    def _corners(self, box: Rect) -> tuple[int, int, int, int]:
        shown = box.relative_to(self._shot.area.corner).scaled(self._scale)
        return shown.x, shown.y, shown.right, shown.bottom
