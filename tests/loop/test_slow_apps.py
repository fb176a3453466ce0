"""An app that is slow to open, answer or repaint costs no game and gets no second click."""

from dataclasses import replace
from functools import partial

import pytest

from screenbot.events import Stepped
from screenbot.games.classic import CENTER
from tests.loop.common import SMALL, Queues, our_moves
from tests.seeded.faulty import FaultyGame
from tests.seeded.rig import Rig, played


class BusyOpener(Queues):
    def _begin(self):
        super()._begin()
        self.thaws = self.now + 3.5 * (not self.is_players_turn)

    def _place(self, cell):
        super()._place(0 if not (self.placed or self.is_players_turn) else cell)


def test_a_click_queued_behind_a_slow_opening_is_in_the_center_and_loses_nothing():
    rig = played(Rig(replace(SMALL, opener="alternate", opponent="minimax", reply=0.06), BusyOpener), 4)
    assert rig.true_results == ["draw"] * 4
    assert [entry["cell"] for entry in rig.log if entry.get("ours") and entry["board"] == "O........"] == [CENTER] * 2


def test_it_leaves_the_center_only_once_the_app_has_let_it_open_five_games():
    rig = played(Rig(replace(SMALL, opponent="minimax")), 7, strategy="win,block,fork,block-fork,corner")
    first_moves = [entry["cell"] for entry in rig.log if entry.get("ours") and entry["board"] == "." * 9]
    assert first_moves == [CENTER] * 5 + [0] * 2


@pytest.mark.parametrize("ending", ["button", "click", "wipe"])
def test_a_click_is_not_repeated_into_a_freeze(ending):
    class Freezes(Queues):
        clicks = 0

        def press(self):
            super().press()
            self.clicks += 1
            self.thaws = self.now + 3.5 * (self.clicks % 3 == 0)

    rig = played(Rig(replace(SMALL, ending=ending, reply=0.2), Freezes), 5)
    assert len(rig.clicks) == len(our_moves(rig)) + 4 * (ending != "wipe")


def test_a_reply_painted_long_before_our_mark_costs_only_time():
    class PaintsLate(FaultyGame):
        def _place(self, cell):
            is_late = self.games == 2 and self.is_players_turn and len(self.placed) == 2
            super()._place(cell)
            if is_late:
                self.placed[cell] = self.now + 2

    look = replace(SMALL, ending="overlay", opponent="minimax", reply=0)
    rig = Rig(look, partial(PaintsLate, rate=0))
    paint = rig.painter._paint_mark
    rig.painter._paint_mark = lambda picture, cell, *rest: (
        rig.game.placed.get(cell, 0) > rig.now() or paint(picture, cell, *rest)
    )
    assert played(rig, 3).true_results == ["draw"] * 3


@pytest.mark.parametrize(("freeze", "has_clock"), [(3.5, False), (1, True)])
def test_a_control_that_matches_two_steps_is_pressed_once_although_the_app_is_slow_to_restart(freeze, has_clock):
    class SlowToRestart(Queues):
        def press(self):
            super().press()
            if self.is_over and not self.queued:
                self.thaws = self.now + freeze

        def _status(self):
            return f"{self.now:.1f}" if has_clock else ""

    look = replace(SMALL, ending="overlay", opponent="minimax")
    profile = played(Rig(look), 2).profile
    (again,), profile.graph.screens = profile.steps(), []
    profile.restart = [again, replace(again, seconds=again.seconds + 0.1)]  # format 1 has one for each theme
    rig = played(Rig(look, SlowToRestart), 3, profile=profile)
    assert sum(isinstance(event, Stepped) for event in rig.events) == 2
