"""The seeded game in a real window: python -m tests.seeded SEED LOG [FAULT_RATE]"""

import json
import sys
import time
import tkinter as tk
from dataclasses import replace
from pathlib import Path

from PIL import ImageTk
from Xlib import X, display

from tests.seeded.faulty import FaultyGame
from tests.seeded.game import SeededGame
from tests.seeded.look import Look, look_of
from tests.seeded.painter import Painter

SOAK_LOOK = Look(ending="overlay", hover="ghost", opener="alternate")


class Stranger:
    """Another program's window, and a watch on the bare desktop: a click on either is a stray."""

    def __init__(self, log):
        self._log, self._display, self._box = log, display.Display(), None
        root = self._display.screen().root
        options = {"background_pixel": 0xFF00FF, "override_redirect": True, "event_mask": X.ButtonPressMask}
        self._cover, backdrop = (root.create_window(0, 0, 4000, 4000, 0, X.CopyFromParent, **options) for _ in "ab")
        backdrop.configure(stack_mode=X.Below)
        backdrop.map()

    def lie_over(self, box):
        if box and box != self._box:
            self._cover.configure(x=box.x, y=box.y, width=box.width, height=box.height, stack_mode=X.Above)
        if box != self._box:
            (self._cover.map if box else self._cover.unmap)()
        self._box = box
        self._display.flush()
        for _ in range(self._display.pending_events()):
            if self._display.next_event().type == X.ButtonPress:
                self._log({"event": "stray click"})


class Window(tk.Tk):
    def __init__(self, game, stranger):
        super().__init__()
        self.title(f"Seeded game {game.look.seed}")
        self._game, self._painter, self._stranger = game, Painter(game), stranger
        self._shown = self._dialog = self._corner = None
        self._is_minimised, self._shown_zoom = False, game.zoom
        self._view = tk.Label(self, border=0)
        self._view.pack()
        self.bind_all("<Motion>", self._point)
        self.bind_all("<Leave>", self._point)
        self.bind_all("<ButtonPress-1>", lambda event: self._point(event, game.press))
        self.bind_all("<ButtonRelease-1>", lambda event: self._point(event, game.release))
        self.bind_all("<Key>", lambda event: game.key(event.keysym))
        self._refresh()

    def _point(self, event, action=None):
        """By where the window was, and what it showed, when the X server made the event."""
        game, view, (left, top) = self._game, self._view, (0, 0)
        if self._dialog and game.dialog:
            view, (left, top) = self._dialog, game.dialog.corner
        source = view if isinstance(event.widget, str) else event.widget
        x, y = event.x + source.winfo_rootx() - view.winfo_rootx(), event.y + source.winfo_rooty() - view.winfo_rooty()
        game.pointer = x / self._shown_zoom + left, y / self._shown_zoom + top
        if action:
            action()

    def _refresh(self):
        game = self._game
        game.tick(time.time())
        picture, card = self._painter.picture(), game.dialog
        if card is None and self._dialog:
            self._dialog = self._dialog.destroy()
        if card and not self._dialog:
            self._open_dialog(picture, card)
        if picture is not self._shown and card is None:
            self._shown, self._photo = picture, ImageTk.PhotoImage(picture)
            self._view.configure(image=self._photo)
        if game.zoom != self._shown_zoom:
            self.update_idletasks()
            self.winfo_pointerxy()  # returns once the server has drawn it, with the earlier events queued
            self.update()
            self._shown_zoom = game.zoom
        if game.corner != self._corner:
            self._corner = game.corner
            self.geometry("+{}+{}".format(*game.corner))
        if game.is_minimised != self._is_minimised:
            self._is_minimised = game.is_minimised
            (self.iconify if game.is_minimised else self.deiconify)()
        self._stranger.lie_over(game.cover)
        self.after(10, self._refresh)

    def _open_dialog(self, picture, card):
        self._dialog = tk.Toplevel(self)
        self._dialog.title("Game over")
        self._dialog.transient(self)
        self._dialog.geometry(f"+{self.winfo_rootx() + card.x}+{self.winfo_rooty() + card.y}")
        self._card = ImageTk.PhotoImage(picture.crop((card.x, card.y, card.right, card.bottom)))
        tk.Label(self._dialog, image=self._card, border=0).pack()


def main(seed, path, rate=None):
    with Path(path).open("a", buffering=1) as file:

        def log(event):
            print(json.dumps(event), file=file)

        if rate is None:
            game = SeededGame(look_of(int(seed)), log, time.time())
        else:
            game = FaultyGame(replace(SOAK_LOOK, seed=int(seed)), log, time.time(), rate=float(rate))
        Window(game, Stranger(log)).mainloop()


main(*sys.argv[1:])
