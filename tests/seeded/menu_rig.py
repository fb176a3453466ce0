"""The rig for the seeded menus: a desktop with a pointer shape and a wheel, and a reader with the real one's gaps."""

from dataclasses import replace
from zlib import crc32

import cv2
import numpy as np
import pytest

from screenbot.desktop.base import Cursor
from screenbot.geometry import Point, Rect
from screenbot.vision.text import Label
from tests.seeded.menu_game import language_of, plain_look, seeds_of
from tests.seeded.menu_painter import MenuPainter
from tests.seeded.rig import Rig, played
from tests.seeded.wordings import LANGUAGES, MISREAD

LONGEST_RUN = 600  # imitation seconds; five plain games take about 30, and a run that hangs should fail soon
IN_ENGLISH_ON_A_DESKTOP = len(LANGUAGES)  # a seed


class MenuRig(Rig):
    def __init__(self, habit, seed, **look):
        super().__init__(replace(plain_look(seed), **look), habit)
        self.painter = MenuPainter(self.game)
        self._words = {}  # of each picture of the whole window, by checksum

    def sleep(self, seconds):
        assert self.now() < LONGEST_RUN, "the loop neither finished nor gave up"
        super().sleep(seconds)

    def windows(self):
        main, *rest = super().windows()
        return [replace(main, is_browser=self.game.is_browser), *(replace(window, title="") for window in rest)]

    def cursor(self):
        """As in real apps, only some show a hand over a button."""
        game = self.game
        widget = game.widget_at(game.pointer)
        kind = widget.kind if widget and widget not in game.toolbar()[:-1] else None
        if kind in ("field", "entry", "code", "pane", "address"):
            return Cursor.TEXT
        hands = ("link", "banner", *game.pick("hands", [(), ("button", "icon", "radio", "list")]))
        return Cursor.HAND if kind in hands else Cursor.ARROW

    def scroll(self, notches):
        if self.game.window.holds(self.pointer()):
            self.game.scroll(notches)
        else:
            self.log.append({"event": "stray click"})

    def grab(self, area):
        image = super().grab(area)
        if area == self.game.window:
            self._labels(image)  # so that the picture keeps its words, should it be read later
        return image

    def _labels(self, image):
        height, width = image.shape[:2]
        if (width, height) == self.game.size:
            checksum = crc32(image.tobytes())
            if checksum not in self._words:
                self._words[checksum] = self._legible()
            return list(self._words[checksum])
        part = Rect(*self._place_of(image), width, height)
        inside = (label for label in self._legible() if part.covers(label.box.grown(-2)))
        return [Label(label.text, label.box.relative_to(part.corner)) for label in inside]

    def _legible(self):
        """No icons and no lone letters. Greek gives rubbish or nothing."""
        labels = []
        for widget in self.game.visible():
            words = MISREAD[widget.words] * (self.game.seed % 2) if widget.words in MISREAD else widget.words.strip()
            if len(words) > 1 and widget.kind != "icon":
                labels.append(Label(words, widget.words_box.grown(2, 0)))
        return sorted(labels, key=lambda label: (label.box.y, label.box.x))

    def _place_of(self, image):
        """Where in the window a part of it was cut from."""
        dialog = self.game.dialog
        if dialog and image.shape[:2] == (dialog.height, dialog.width):
            return dialog.corner
        green = np.asarray(self.painter.picture())[:, :, 1]
        return Point(*cv2.minMaxLoc(cv2.matchTemplate(green, image[:, :, 1], cv2.TM_SQDIFF))[2])


def with_seeds(*habits):
    """Run a test for each habit, with each of its seeds."""
    cases = [(habit, seed) for habit in habits for seed in seeds_of(habit)]
    names = [f"{habit.__name__}-{language_of(seed)}-{seed}" for habit, seed in cases]
    return pytest.mark.parametrize(("habit", "seed"), cases, ids=names)


def played_twice(rig, **options):
    """Three games, then two more with what was learned, from the screen that the first run left."""
    played(rig, 3, **options)
    played(rig, 2, profile=rig.profile, **options)
    assert len(rig.true_results) == 5, rig.true_results
    return rig
