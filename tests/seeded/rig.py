"""The real loop on the seeded game, with an imitation desktop, clock and text reader: quick and repeatable."""

from concurrent.futures import Future
from contextlib import nullcontext
from random import Random
from zlib import crc32

import numpy as np

from screenbot.board.observer import BoardObserver
from screenbot.board.search import find_in
from screenbot.desktop.base import Cursor, Window
from screenbot.events import Abandoned, Finished
from screenbot.geometry import Point, Rect
from screenbot.loop.driver import Driver
from screenbot.loop.states import Orders
from screenbot.navigation.graph_navigator import GraphNavigator
from screenbot.profiles.profile import Profile
from screenbot.recording.entries import LIMIT
from screenbot.recording.last_minute import LastMinute
from screenbot.recording.recorder import Recorder
from screenbot.recording.stuck import recording_if_stuck
from screenbot.strategies.lineup import Lineup
from screenbot.strategies.opponent import OpponentModel
from screenbot.vision.text import Label
from screenbot.window.attach import attach
from tests.seeded.game import FAULTS, SeededGame
from tests.seeded.painter import Painter, text_box

SCREEN = Rect(0, 0, 1920, 1400)
GAME, STRANGER = 1, 2  # window owners
PRIVATE = (255, 0, 255)  # the colour of all that is not the game's
_BACKDROP = np.full((2 * SCREEN.height, SCREEN.width, 3), PRIVATE, np.uint8)
GRAB_TIME = 0.015
LONGEST_RUN = 3600  # imitation seconds


class Rig:
    """Stands in for the desktop, the clock and the text reader at once."""

    def __init__(self, look, game_class=SeededGame):
        self.log, self.events, self.clicks = [], [], []
        self.game = game_class(look, self.log.append)
        self.painter = Painter(self.game)
        self.screens = [SCREEN]
        self.readings, self._in_play = 0, {}  # the words of each picture of a game in progress, by checksum
        self.on_tick = lambda: None
        self._pointer, self._pixels = Point(700, 20), (None, None)

    def play(
        self,
        games,
        profile=None,
        record=None,
        limit=LIMIT,
        dry=False,
        strategy=None,
        vouched=(),
        listener=None,
        pointed=None,
        finder=find_in,
        stuck=None,
        **orders,
    ):
        self.profile = profile or Profile("seeded", "Seeded")
        window, reader, report = attach(self, self, "Seeded", None), self, self.events.append
        observer, window.is_dry_run = BoardObserver(window, self.profile, finder), dry
        if record:
            reader = report = Recorder(record, window, reader, report, limit)
            report.board_area = lambda: observer.area
            report.begin(self.profile, OpponentModel(), strategy, 0, orders.get("side"), vouched)
        evidence, person = nullcontext(), {"against_person": orders.get("against_person", False)}
        if stuck:
            reader = report = LastMinute(window, observer, self.profile, reader, report)
            evidence = recording_if_stuck(stuck, window, report.save)
        navigator = GraphNavigator(
            window, observer, self.profile, reader, vouched, lambda: nullcontext(listener), pointed, **person
        )
        hunter = Lineup(strategy, Random(0), think_ms=5)
        with evidence:
            Driver(window, observer, navigator, hunter, self.profile, report).play(
                Orders(games, may_ask=listener is not None, **orders)
            )

    @property
    def abandoned(self):
        return self.events.count(Abandoned(counts=True))

    @property
    def faults(self):
        return [entry for entry in self.log if entry["event"] in FAULTS]

    @property
    def true_results(self):
        return [entry["event"] for entry in self.log if entry["event"] in ("win", "draw", "loss")]

    @property
    def reported_results(self):
        return [event.result for event in self.events if isinstance(event, Finished)]

    @property
    def paths(self):
        return self.profile.describe_paths()

    def now(self):
        return self.game.now

    def sleep(self, seconds):
        assert self.game.now < LONGEST_RUN, "the loop neither finished nor gave up"
        self.game.tick(self.game.now + seconds)
        self._point()
        self.on_tick()

    def monitors(self):
        return self.screens

    def windows(self):
        game = self.game
        windows = [Window(1, "Seeded game", game.window, game.window, GAME)]
        if game.dialog:
            windows.append(Window(2, "Game over", *[game.on_screen(game.dialog)] * 2, GAME, is_popup=True))
        strangers = [Window(3, "A private title", game.cover, game.cover, STRANGER)] if game.cover else []
        return strangers if game.is_minimised else windows + strangers

    def exists(self, window):
        return True

    def activate(self, window):
        pass

    def focused(self):
        return STRANGER if self.game.cover else GAME

    def grab(self, area):
        self.sleep(GRAB_TIME)
        picture = self.painter.picture()
        if self._pixels[0] is not picture:
            self._pixels = picture, np.asarray(picture)[:, :, ::-1].copy()
        image, window = _BACKDROP[: area.height, : area.width].copy(), self.game.window
        if (shared := area.clipped(window)).area and not self.game.is_minimised:
            image[shared.relative_to(area.corner).slices] = self._pixels[1][shared.relative_to(window.corner).slices]
        if self.game.cover:
            image[self.game.cover.relative_to(area.corner).slices] = PRIVATE
        if area == window and not (self.game.card or self.game.is_over):
            self._in_play[crc32(image)] = self._labels(image)
        return image

    def pointer(self):
        return self._pointer

    def cursor(self):
        return Cursor.ARROW

    def scroll(self, notches):
        pass

    def move(self, point):
        self._pointer = point
        self._point()

    def _point(self):
        (left, top), zoom = self.game.corner, self.game.zoom
        self.game.pointer = (self._pointer.x - left) / zoom, (self._pointer.y - top) / zoom

    def click(self, hold, before_release):
        self.clicks.append(self._pointer)
        game = self.game
        if (
            game.is_minimised
            or not game.window.holds(self._pointer)
            or (game.cover and game.cover.holds(self._pointer))
        ):
            self.log.append({"event": "stray click"})
            return
        self.game.press()
        self.sleep(hold)
        before_release()
        self.game.release()

    def press_key(self, key):
        if self.game.cover:
            self.log.append({"event": "stray click"})
        else:
            self.game.key(key)

    def start(self, image, may_keep=True, top=0):
        """An earlier picture of a game in progress has the words that it had then."""
        self.readings += 1
        earlier = None if may_keep else self._in_play.get(crc32(image.tobytes()))
        future = Future()
        future.set_result(earlier or self._labels(image))
        return future

    def _labels(self, image):
        card = self.game.card
        texts = [text for text in self.game.texts() if not (card and card.clipped(text.box).area)]
        texts = self.game.card_texts() if self.game.dialog else texts + self.game.card_texts()
        origin = self._origin_of(image)
        boxes = {text.words: self.game.on_screen(text_box(text)).relative_to(origin) for text in texts}
        return [Label(words, box) for words, box in boxes.items()] * (not self.game.is_blank)

    def _origin_of(self, image):
        window = self.game.window
        if image.shape[:2] == (window.height, window.width):
            return window.corner
        return self.game.on_screen(self.game.dialog).corner if self.game.dialog else window.corner

    def rest(self):
        pass


def played(rig, games=3, **options):
    """With no fault by the game's own log, and a true score."""
    rig.play(games, **options)
    assert rig.faults == []
    assert rig.reported_results == rig.true_results
    return rig
