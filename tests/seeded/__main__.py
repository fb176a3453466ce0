"""The seeded game in a real window: python -m tests.seeded SEED LOG"""

import json
import sys
import time
import tkinter as tk
from pathlib import Path

from PIL import ImageTk

from tests.seeded.game import SeededGame
from tests.seeded.look import look_of
from tests.seeded.painter import Painter


class Window(tk.Tk):
    def __init__(self, game):
        super().__init__()
        self.title(f"Seeded game {game.look.seed}")
        self.geometry("+120+40")
        self._game, self._painter, self._shown, self._dialog = game, Painter(game), None, None
        self._view = tk.Label(self, border=0)
        self._view.pack()
        self.bind_all("<Motion>", self._point)
        self.bind_all("<Leave>", self._point)
        self.bind_all("<ButtonPress-1>", lambda event: self._point(event, game.press))
        self.bind_all("<ButtonRelease-1>", lambda event: self._point(event, game.release))
        self.bind_all("<Key>", lambda event: game.key(event.keysym))
        self._refresh()

    def _point(self, event, action=None):
        view, origin = self._view, (0, 0)
        if self._dialog and self._game.dialog:
            view, origin = self._dialog, self._game.dialog.corner
        self._game.pointer = (
            event.x_root - view.winfo_rootx() + origin[0],
            event.y_root - view.winfo_rooty() + origin[1],
        )
        self._game.tick(time.time())
        if action:
            action()

    def _refresh(self):
        self._game.tick(time.time())
        picture, card = self._painter.picture(), self._game.dialog
        if card is None and self._dialog:
            self._dialog = self._dialog.destroy()
        if card and not self._dialog:
            self._open_dialog(picture, card)
        if picture is not self._shown and card is None:
            self._shown, self._photo = picture, ImageTk.PhotoImage(picture)
            self._view.configure(image=self._photo)
        self.after(10, self._refresh)

    def _open_dialog(self, picture, card):
        self._dialog = tk.Toplevel(self)
        self._dialog.title("Game over")
        self._dialog.transient(self)
        self._dialog.geometry(f"+{self.winfo_rootx() + card.x}+{self.winfo_rooty() + card.y}")
        self._card = ImageTk.PhotoImage(picture.crop((card.x, card.y, card.right, card.bottom)))
        tk.Label(self._dialog, image=self._card, border=0).pack()


with Path(sys.argv[2]).open("a", buffering=1) as log:
    game = SeededGame(look_of(int(sys.argv[1])), lambda event: print(json.dumps(event), file=log), time.time())
    Window(game).mainloop()
