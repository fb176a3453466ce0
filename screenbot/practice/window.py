"""The practice game's window: the menu, the board, the history and the game-over dialog."""

import math
import tkinter as tk
from collections.abc import Callable
from functools import partial

from PIL import Image, ImageDraw, ImageFont, ImageTk

from screenbot.games.classic import Cell
from screenbot.practice.board_view import GRID, PAPER, BoardView
from screenbot.practice.game import PracticeGame

MARGIN = 28  # pixels
ACCENT, QUIET = "#4f46e5", "#dde3ee"


class PracticeWindow(tk.Tk):
    def __init__(
        self, title: str, new_game: Callable[[bool], PracticeGame], against_computer: bool | None, *, ultimate: bool
    ) -> None:
        """`new_game` is told whether the computer plays. With no choice made, the menu shows first."""
        super().__init__(className="screenbot")
        self.title(title)
        self.configure(bg=PAPER, padx=MARGIN, pady=MARGIN // 2)
        self.resizable(False, False)
        self.geometry("+80+60")
        self._new_game, self._game = (
            new_game,
            None if against_computer is None else new_game(against_computer),
        )
        self._faces: dict[tuple[str, bool], ImageTk.PhotoImage] = {}
        self._dialog: tk.Toplevel | None = None
        self._status = tk.Label(self, bg=PAPER, fg=GRID, font=("Helvetica", -24, "bold"), pady=10)
        self._board = BoardView(self, self._click, ultimate=ultimate)
        self._history = tk.Listbox(self, width=22, font=("Helvetica", -15), relief="flat", exportselection=False)
        self._history.bind("<<ListboxSelect>>", lambda _: self._jump())
        bar = tk.Frame(self, bg=PAPER)
        for text, action in (
            ("Reset", self._reset),
            ("History", self._fold_history),
            ("Menu", self._to_menu),
        ):
            self._button(bar, text, action, 130).pack(side="left", padx=8)
        self._status.grid(row=0, column=0)
        self._board.grid(row=1, column=0)
        bar.grid(row=2, column=0, pady=(MARGIN, MARGIN // 2))
        self._menu = self._make_menu()
        self._refresh()

    def _make_menu(self) -> tk.Frame:
        menu = tk.Frame(self, bg=PAPER)
        heading = tk.Label(menu, text="Tic-tac-toe", bg=PAPER, fg=ACCENT, font=("Helvetica", -44, "bold"))
        heading.pack(pady=(130, 50))
        for text, computer in (("Play the computer", True), ("Two players", False)):
            self._button(menu, text, partial(self._begin, computer), 260, main=computer).pack(pady=10)
        return menu

    def _button(
        self, parent: tk.Misc, text: str, action: Callable[[], None], width: int, *, main: bool = False
    ) -> tk.Label:
        """Drawn with Pillow's own font, so that the shipped profile knows it on every machine."""
        if (text, main) not in self._faces:
            face = Image.new("RGB", (width, 44), PAPER)
            pen, font = ImageDraw.Draw(face), ImageFont.load_default(19)
            pen.rounded_rectangle((0, 0, width - 1, 43), 10, ACCENT if main else QUIET)
            pen.text((width // 2, 22), text, "white" if main else GRID, font, "mm")
            self._faces[text, main] = ImageTk.PhotoImage(face)
        button = tk.Label(parent, image=self._faces[text, main], text=text, border=0, cursor="hand2")
        button.bind("<ButtonRelease-1>", lambda _: action())
        return button

    def _begin(self, against_computer: bool) -> None:
        self._game = self._new_game(against_computer)
        self._refresh()

    def _to_menu(self) -> None:
        self._game = None
        self._refresh()

    def _click(self, cell: Cell) -> None:
        assert self._game is not None
        self._game.click(cell)
        self._refresh(announce=True)

    def _reset(self) -> None:
        assert self._game is not None
        self._game.reset()
        self._refresh()

    def _jump(self) -> None:
        for step in range(self._history.size()):
            if self._game and self._history.selection_includes(step):
                self._game.jump_to(step)
        self._refresh()

    def _fold_history(self) -> None:
        if self._history.grid_info():
            self._history.grid_forget()
        else:
            self._history.grid(row=1, column=1, sticky="ns", padx=(MARGIN, 0))

    def _refresh(self, *, announce: bool = False) -> None:
        if self._dialog is not None:
            self._dialog.destroy()
        game, self._dialog = self._game, None
        if game is None:
            self._menu.place(x=0, y=0, relwidth=1, relheight=1)
            return
        self._menu.place_forget()
        self._board.show(game.position)
        self._status.configure(text=game.status)
        self._history.delete(0, "end")
        for step, entry in enumerate(game.history):
            row, column = divmod(entry.cell or 0, math.isqrt(len(entry.position.board)))
            move = f"{step}. {entry.position.turn.other.name} at row {row + 1}, column {column + 1}"
            self._history.insert("end", move if step else "Start")
        self._history.selection_set(game.step)
        if announce and game.is_over:
            self.update_idletasks()
            self._dialog = self._announce(game.status)

    def _announce(self, result: str) -> tk.Toplevel:
        """The dialog sits below the board, so that the final position stays in view."""
        dialog = tk.Toplevel(self, bg=PAPER, padx=20, pady=12)
        dialog.title("Game over")
        dialog.transient(self)
        dialog.resizable(False, False)
        dialog.geometry(
            f"+{self._board.winfo_rootx() + 50}+{self._board.winfo_rooty() + self._board.winfo_height() + 4}"
        )
        tk.Label(dialog, text=result, bg=PAPER, fg=GRID, font=("Helvetica", -22, "bold")).pack(pady=(0, 12))
        self._button(dialog, "Play again", self._reset, 150, main=True).pack(side="left", padx=4)
        self._button(dialog, "Close", self._refresh, 150).pack(side="left", padx=4)
        dialog.bind("<Return>", lambda _: self._reset())
        dialog.bind("<Escape>", lambda _: self._refresh())
        return dialog
