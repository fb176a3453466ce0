"""The game's window moves, or other windows lie over it."""

from dataclasses import replace
from functools import partial
from random import Random

import cv2
import pytest

from screenbot.desktop.base import Window
from screenbot.events import Moved
from screenbot.geometry import Rect
from screenbot.vision.text import Label
from screenbot.window.attach import may_be_a_game
from tests.loop.common import SMALL, our_moves
from tests.seeded.faulty import FaultyGame
from tests.seeded.game import SeededGame
from tests.seeded.rig import GAME, PRIVATE, Rig, played


def test_a_click_is_cancelled_if_the_window_moves_while_the_button_is_down():
    class Jumps(SeededGame):
        presses = 0

        def press(self):
            super().press()
            self.presses += 1
            self.corner = (150 + 70 * (self.presses // 3 % 2), 90)  # by one cell, at every third press

    played(Rig(replace(SMALL, grid="boxed", opponent="minimax"), Jumps))


@pytest.mark.parametrize("seed", range(2))
def test_a_window_that_never_stays_put_is_played_with_a_true_score(seed):
    rig, rng, due = Rig(replace(SMALL, grid="boxed", ending="overlay", reply=0.2)), Random(seed), [3]

    def move():
        if rig.now() > due[0]:
            due[0], rig.game.corner = rig.now() + rng.uniform(0.3, 1), (rng.randrange(300), rng.randrange(200))

    rig.on_tick = move
    assert len(played(rig, 8).true_results) == 8


def test_a_reply_seen_beside_a_window_that_hides_our_mark_does_not_pass_the_turn_back():
    class Hides(FaultyGame):
        def _place(self, cell):
            if self.games > 1 and self.is_players_turn and len(self.placed) == 2:
                self.cover = self.on_screen(self.cells[cell].grown(3))
                self._after(4, lambda: setattr(self, "cover", None))
            super()._place(cell)

    rig = played(Rig(replace(SMALL, ending="overlay", opponent="minimax", reply=0), partial(Hides, rate=0)), 3)
    seen = [event.cell for event in rig.events if isinstance(event, Moved)]
    assert (seen, rig.true_results) == ([entry["cell"] for entry in rig.log if "ours" in entry], ["draw"] * 3)


class WithAnotherWindow(Rig):
    """For 12 s in mid-game, another window of the game's own program lies over the board."""

    WORDS = ("Your basket: 3 items", "Continue")

    def on_each_tick(self):
        moves = [entry["time"] for entry in self.log if entry.get("ours")]
        is_open = len(moves) >= 2 and self.now() < moves[1] + 12
        self.game.cover = self.game.on_screen(self.game.area.grown(-10)) if is_open else None

    def windows(self):
        return [replace(window, owner=GAME) for window in super().windows()]

    def grab(self, area):
        image = super().grab(area)
        if self.game.cover:
            image[self.game.cover.grown(-60).relative_to(area.corner).slices] = 255
        return image

    def start(self, image, may_keep=True, top=0):
        reading = super().start(image)
        if (image == PRIVATE).all(axis=2).any():
            reading.result()[:] = [Label(words, Rect(20, 60 * row, 120, 30)) for row, words in enumerate(self.WORDS)]
        return reading


def test_another_window_of_the_same_program_is_neither_pressed_nor_recorded(tmp_path):
    rig = WithAnotherWindow(replace(SMALL, reply=0.3))
    rig.on_tick = rig.on_each_tick
    assert len(played(rig, 1, record=tmp_path).clicks) == len(our_moves(rig))
    assert rig.now() > 12
    assert not any((cv2.imread(path) == PRIVATE).all(axis=2).any() for path in tmp_path.glob("frames/*"))
    assert not any(words in (tmp_path / "events.jsonl").read_text() for words in ("basket", "private"))


class WithAPlainResultWindow(Rig):
    def windows(self):
        return [
            Window(w.id + self.game.games * 9 * w.is_popup, w.title, w.area, w.frame, w.owner)
            for w in super().windows()
        ]


def test_a_result_window_that_is_no_dialog_is_the_games_even_if_open_before_the_run():
    rig = played(WithAPlainResultWindow(replace(SMALL, ending="question")), 2)
    rig.sleep(1)
    assert rig.game.dialog
    assert len(played(rig, 2, profile=rig.profile).true_results) == 4


@pytest.mark.parametrize(("title", "height", "is_found"), [("Menu", 60, True), ("", 60, False), ("Panel", 24, False)])
def test_a_titled_window_with_one_row_of_buttons_may_be_the_game(title, height, is_found):
    area = Rect(0, 0, 200, height)
    assert may_be_a_game(Window(1, title, area, area, GAME)) == is_found
