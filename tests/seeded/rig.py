"""The real loop on the seeded game, with an imitation desktop, clock and text reader: quick and repeatable."""

from concurrent.futures import Future
from random import Random

import numpy as np

from screenbot.desktop.base import Window
from screenbot.geometry import Point, Rect
from screenbot.play.attach import attach
from screenbot.play.events import Finished
from screenbot.play.eye import Eye
from screenbot.play.label_guide import LabelGuide
from screenbot.play.session import Orders, play_games
from screenbot.play.table import Table
from screenbot.profiles.profile import Profile
from screenbot.strategies import catalog
from screenbot.vision.text import Label
from tests.seeded.game import FAULTS, SeededGame
from tests.seeded.painter import Painter, text_box

SCREEN = Rect(0, 0, 1400, 1000)
GAME, STRANGER = 1, 2  # window owners
GRAB_TIME = 0.005
LONGEST_RUN = 3600  # imitation seconds


class Rig:
    """Stands in for the desktop, the clock and the text reader at once."""

    def __init__(self, look, game_class=SeededGame):
        self.log, self.events, self.clicks = [], [], []
        self.game = game_class(look, self.log.append)
        self.painter = Painter(self.game)
        self.corner = Point(150, 90)
        self.cover = None  # another program's window
        self.readings = 0
        self.on_tick = lambda: None
        self._pointer, self._pixels = Point(700, 20), (None, None)

    def play(self, games, profile=None, guide=None, strategy="hunter", **orders):
        self.profile = profile or Profile("seeded", "Seeded")
        stage = attach(self, self, "Seeded", None)
        table = Table(stage, Eye(stage, self.profile), self.profile, self.events.append)
        play_games(table, guide or LabelGuide(self), catalog.create(strategy, Random(0)), Orders(games, **orders))

    @property
    def faults(self):
        return [entry for entry in self.log if entry["event"] in FAULTS]

    @property
    def true_results(self):
        return [entry["event"] for entry in self.log if entry["event"] in ("win", "draw", "loss")]

    @property
    def reported_results(self):
        return [event.result for event in self.events if isinstance(event, Finished)]

    def now(self):
        return self.game.now

    def sleep(self, seconds):
        assert self.game.now < LONGEST_RUN, "the loop neither finished nor gave up"
        self.game.tick(self.game.now + seconds)
        self.on_tick()

    def monitors(self):
        return [SCREEN]

    def windows(self):
        area = Rect(*self.corner, *self.game.size)
        windows = [Window(1, "Seeded game", area, area, GAME)]
        if card := self.game.dialog:
            windows.append(Window(2, "Game over", *[card.moved(*self.corner)] * 2, GAME, is_popup=True))
        return windows + ([Window(3, "Stranger", self.cover, self.cover, STRANGER)] if self.cover else [])

    def activate(self, window):
        pass

    def focused(self):
        return STRANGER if self.cover else GAME

    def grab(self, area):
        self.sleep(GRAB_TIME)
        picture = self.painter.picture()
        if self._pixels[0] is not picture:
            self._pixels = picture, np.asarray(picture)[:, :, ::-1].copy()
        image, window = np.full((area.height, area.width, 3), 90, np.uint8), Rect(*self.corner, *self.game.size)
        if (shared := area.clipped(window)).area:
            image[shared.relative_to(area.corner).slices] = self._pixels[1][shared.relative_to(self.corner).slices]
        if self.cover:
            image[self.cover.relative_to(area.corner).slices] = (255, 0, 255)
        return image

    def pointer(self):
        return self._pointer

    def move(self, point):
        self._pointer, self.game.pointer = point, (point.x - self.corner.x, point.y - self.corner.y)

    def click(self, hold):
        self.clicks.append(self._pointer)
        if self.cover and self.cover.holds(self._pointer):
            self.log.append({"event": "wrong control", "words": "another program's window"})
            return
        self.game.press()
        self.sleep(hold)
        self.game.release()

    def press_key(self, key):
        self.game.key(key)

    def start(self, image):
        self.readings += 1
        card = self.game.card
        texts = [text for text in self.game.texts() if not (card and card.clipped(text.box).area)]
        future = Future()
        future.set_result([Label(text.words, text_box(text)) for text in texts + self.game.card_texts()])
        return future

    def rest(self):
        pass
