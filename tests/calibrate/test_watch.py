"""Learning by watching, on an imitation desktop."""

from dataclasses import replace
from itertools import islice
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


class HastyUser(User):
    """Clicks the moment that the pointer arrives."""

    def _click(self, box):
        yield
        yield from islice(super()._click(box), 1, None)


class RigWithPlainWindows(Rig):
    """Its dialog is a window of the same program that does not say whose it is."""

    def windows(self):
        return [replace(window, is_popup=False) for window in super().windows()]


def taught(rig, listener):
    profile, window = Profile("seeded", "Seeded"), attach(rig, rig, "Seeded", None)
    observer = BoardObserver(window, profile)
    user = Watcher(window, observer, profile, rig, listener)
    Driver(window, observer, user, Lineup(None, Random(0)), profile, rig.events.append).play(LESSON, user.add_user)
    user.teach()
    return profile


@pytest.mark.parametrize("user", [User, HastyUser])
def test_a_click_in_a_new_window_over_the_board_is_a_press_on_its_control(user):
    rig = RigWithPlainWindows(Look(opponent="table", ending="alert"))
    profile = taught(rig, user(rig, 0.04, 0.5))
    assert [(step.action, step.control is not None) for step in profile.steps()] == [("press", True)]
    rig.play(3, profile=profile)
    assert (rig.faults, len(rig.true_results)) == ([], 4)


@pytest.mark.parametrize("pace", [0.5, 0.52, 0.54])
def test_a_click_is_understood_though_its_effect_shows_before_it_is_heard(pace):
    rig = Rig(Look(opponent="table", ending="overlay"))
    profile = taught(rig, User(rig, 0.04, pace))
    assert (rig.reported_results, profile.side) == (["win"], Mark.X)
    assert profile.describe_paths() == ["result: press a control -> game"]
    readings = rig.readings
    rig.play(2, profile=profile)
    assert (rig.faults, len(rig.true_results), rig.readings) == ([], 3, readings)
