"""Learning by watching, on an imitation desktop."""

from random import Random

import pytest

from screenbot.board.observer import BoardObserver
from screenbot.calibrate.watch import LESSON, Watcher
from screenbot.desktop.base import UserClick
from screenbot.games.classic import Mark
from screenbot.loop.driver import Driver
from screenbot.profiles.profile import Profile
from screenbot.strategies.lineup import Lineup
from screenbot.window.attach import attach
from tests.seeded.look import Look
from tests.seeded.rig import Rig


class User:
    """Rests the pointer on each target, clicks it, and is heard `lag` seconds later."""

    def __init__(self, rig, lag, pace):
        self._rig, self._lag, self._pace, self._heard = rig, lag, pace, []
        self._script, self._due = self._act(), 2
        rig.on_tick = self._tick

    def poll(self):
        due = [press for time, press in self._heard if time + self._lag <= self._rig.now()]
        del self._heard[: len(due)]
        return due

    def _tick(self):
        if self._rig.now() >= self._due:
            self._due = self._rig.now() + self._pace
            next(self._script, None)

    def _act(self):
        game = self._rig.game
        for cell in (0, 3, 6):
            yield from self._click(game.cells[cell])
        yield from self._click(next(text.box for text in game.card_texts() if text.action == "restart"))

    def _click(self, box):
        rig = self._rig
        rig.move(rig.game.on_screen(box).center)
        yield
        rig.game.press()
        rig.game.release()
        self._heard.append((rig.now(), UserClick(rig.pointer())))
        yield
        yield


@pytest.mark.parametrize("pace", [0.5, 0.52, 0.54])
def test_a_click_is_understood_though_its_effect_shows_before_it_is_heard(pace):
    rig, profile = Rig(Look(opponent="table", ending="overlay")), Profile("seeded", "Seeded")
    window = attach(rig, rig, "Seeded", None)
    observer = BoardObserver(window, profile)
    user = Watcher(window, observer, profile, rig, User(rig, 0.04, pace))
    Driver(window, observer, user, Lineup(None, Random(0)), profile, rig.events.append).play(LESSON, user.add_user)
    user.teach()
    assert (rig.reported_results, profile.side) == (["win"], Mark.X)
    assert profile.describe_paths() == ["result: press a control -> game"]
    readings = rig.readings
    rig.play(2, profile=profile)
    assert (rig.faults, len(rig.true_results), rig.readings) == ([], 3, readings)
