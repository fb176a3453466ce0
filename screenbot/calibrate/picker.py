"""A window in which the user points things out on a screenshot."""

import time
import tkinter as tk

import cv2
from PIL import Image as Pillow
from PIL import ImageTk

from screenbot.errors import DesktopError, StoppedError
from screenbot.geometry import Point, Rect
from screenbot.vision.images import Shot, resized

TITLE = "screenbot: point it out"
SCREEN_SHARE = 0.8  # the most of the screen that the screenshot takes; the instructions go below it
DRAG = 6  # pixels; a shorter drag is a click
CLOSING = 0.4  # seconds for the windows beneath to repaint
MARKER = "#e11d48"


class Picker:
    def __init__(self, shot: Shot) -> None:
        try:
            self._shot, self._root = shot, tk.Tk()
        except tk.TclError as error:
            raise DesktopError(f"cannot open a window: {error}. Give the box with --board instead.") from error
        root, size = self._root, shot.area
        root.title(TITLE)
        root.geometry("+0+0")
        room = root.winfo_screenwidth() / size.width, root.winfo_screenheight() / size.height
        self._scale = min(1.0, SCREEN_SHARE * min(room))
        small = resized(shot.image, *size.scaled(self._scale)[2:])
        self._picture = ImageTk.PhotoImage(Pillow.fromarray(cv2.cvtColor(small, cv2.COLOR_BGR2RGB)), master=root)
        self._canvas = tk.Canvas(root, width=small.shape[1], height=small.shape[0], highlightthickness=0)
        self._canvas.configure(cursor="crosshair")
        self._canvas.create_image(0, 0, image=self._picture, anchor="nw")
        self._canvas.pack(anchor="w")
        self._prompt = tk.Label(root, font=("Helvetica", -17), pady=10, wraplength=max(small.shape[1], 400))
        self._prompt.pack(fill="x")
        self._start, self._band = Point(0, 0), 0
        self._answer: Rect | None = None
        self._cancelled = False
        root.bind("<Return>", lambda _: root.quit())
        root.bind("<Escape>", lambda _: self._cancel())
        root.protocol("WM_DELETE_WINDOW", self._cancel)
        root.wait_visibility()
        root.focus_force()

    def ask(self, prompt: str) -> Rect | None:
        """The box dragged, on the screen; one pixel for a click; None for Enter."""
        self._canvas.bind("<ButtonPress-1>", lambda event: self._press(Point(event.x, event.y)))
        self._canvas.bind("<B1-Motion>", lambda e: self._canvas.coords(self._band, *self._start, e.x, e.y))
        self._canvas.bind("<ButtonRelease-1>", lambda event: self._release(Point(event.x, event.y)))
        self._say(prompt)
        self._answer = None
        self._wait()
        return self._answer

    def close(self) -> None:
        self._root.destroy()
        time.sleep(CLOSING)

    def _say(self, prompt: str) -> None:
        self._prompt.configure(text=f"{prompt}  (Esc cancels)")

    def _wait(self) -> None:
        self._root.mainloop()
        if self._cancelled:
            raise StoppedError("calibration cancelled")

    def _press(self, point: Point) -> None:
        self._start = point
        self._band = self._canvas.create_rectangle(*point, *point, outline=MARKER, width=3)

    def _release(self, end: Point) -> None:
        box = Rect.around([Rect(*self._start, 1, 1), Rect(*end, 1, 1)])
        on_screen = self._shot.on_screen(box.scaled(1 / self._scale)).clipped(self._shot.area)
        if max(box.width, box.height) < DRAG:
            self._canvas.coords(self._band, end.x - DRAG, end.y - DRAG, end.x + DRAG, end.y + DRAG)
            on_screen = Rect(*on_screen.center, 1, 1)
        self._answer = on_screen
        self._root.quit()

    def _cancel(self) -> None:
        self._cancelled = True
        self._root.quit()
