"""Looks that real games have had and no seed gives, played from no profile."""

from dataclasses import replace

import pytest

from screenbot.desktop.base import Window
from screenbot.events import Moved
from screenbot.geometry import Rect
from tests.loop.common import SMALL, our_moves
from tests.seeded.game import SeededGame
from tests.seeded.look import ODD_LOOKS
from tests.seeded.rig import GAME, Rig, played


def assert_every_move_was_seen(rig):
    seen = [event.cell for event in rig.events if isinstance(event, Moved)]
    assert seen == [entry["cell"] for entry in rig.log if "ours" in entry]


@pytest.mark.parametrize("name", ODD_LOOKS)
def test_two_games_with_no_profile(name):
    rig = played(Rig(replace(ODD_LOOKS[name], side="alternate", reply=0.3)), 2)
    assert len(rig.true_results) == 2
    assert_every_move_was_seen(rig)


class KeepsItsPreview(SeededGame):
    """It drops one click, and leaves the preview standing in that cell until the next."""

    dropped = kept = None

    @property
    def hovered(self):
        return super().hovered if self.kept is None else self.kept

    def _click(self, point):
        self.kept = None
        if self.dropped is None and self.games == 2 and len(self.placed) == 2:
            self.dropped = self.kept = self.hovered
        else:
            super()._click(point)


def test_an_outline_left_by_a_dropped_click_is_no_move():
    rig = played(Rig(ODD_LOOKS["outline preview"], KeepsItsPreview), 2)
    assert rig.game.dropped is not None
    assert_every_move_was_seen(rig)


class WithTooltips(Rig):
    """A popup shows wherever the pointer rests in the window. `box` is measured from the pointer."""

    DELAY = 0.5

    def __init__(self, look, box):
        super().__init__(look)
        self.box, self.moved_at, self.shown = box, 0.0, set()

    def move(self, point):
        self.moved_at = self.moved_at if point == self.pointer() else self.now()
        super().move(point)

    def tooltip(self):
        if self.game.window.holds(self.pointer()) and self.now() - self.moved_at > self.DELAY:
            self.shown.add(self.moved_at)
            return self.box.moved(*self.pointer())
        return None

    def windows(self):
        tooltip = self.tooltip()
        return super().windows() + [Window(9, "", tooltip, tooltip, GAME, is_popup=True)] * bool(tooltip)

    def grab(self, area):
        image = super().grab(area)
        if tooltip := self.tooltip():
            image[tooltip.relative_to(area.corner).slices] = 30
        return image


TOOLTIPS = {
    "past the window's edge": Rect(10, 15, 320, 26),
    "over the board": Rect(-150, 15, 300, 26),
    "as large as a dialog": Rect(-120, -100, 240, 90),
}


@pytest.mark.parametrize("name", TOOLTIPS)
def test_a_tooltip_is_brought_up_once_and_never_pressed(name):
    rig = played(WithTooltips(replace(SMALL, reply=0.9), TOOLTIPS[name]), 2)
    assert (len(rig.true_results), len(rig.shown)) == (2, 1)
    assert sum(rig.game.on_screen(rig.game.area).holds(click) for click in rig.clicks) == len(our_moves(rig))
    assert_every_move_was_seen(rig)


def test_tooltips_are_escaped_in_a_window_that_fills_the_screen():
    rig = WithTooltips(replace(SMALL, reply=0.9), TOOLTIPS["over the board"])
    rig.screens = [rig.game.window]
    assert len(played(rig, 2).true_results) == 2
    assert_every_move_was_seen(rig)
