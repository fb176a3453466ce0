"""When the bot asks to be shown the way, how long it waits, and what it says if it stops."""

import shlex
import sys

import pytest
from typer.testing import CliRunner

from screenbot.cli import playing
from screenbot.cli.app import app
from screenbot.cli.target import Target
from screenbot.errors import StuckError
from screenbot.events import Help
from screenbot.geometry import Rect
from tests.seeded import untold
from tests.seeded.menu_rig import IN_ENGLISH_ON_A_DESKTOP, MenuRig
from tests.seeded.rig import Rig, played
from tests.seeded.user import User


class Absent:
    """A listener that hears nothing."""

    def poll(self):
        return []


@pytest.fixture
def parsed(monkeypatch):
    """What `play` is given for a command line, with no terminal."""

    def parse(*words):
        given = []
        monkeypatch.setattr(playing, "play", lambda name, target, run, *_: given.append((name, target, run.orders)))
        result = CliRunner().invoke(app, words)
        assert result.exit_code == 0, result.output
        name, target, orders = given[0]
        return name, target, orders.may_ask

    return parse


def test_when_the_steps_shown_fail_it_says_where_they_are_and_not_to_show_them_again():
    rig = MenuRig(untold.Dot, IN_ENGLISH_ON_A_DESKTOP)
    played(rig, 3, listener=User(rig))
    rig.game.on_dot = lambda _: None
    with pytest.raises(StuckError, match="`screenbot profiles show seeded`") as stop:
        rig.play(1, profile=rig.profile, advice="Show it the way.")
    assert "Show it the way." not in str(stop.value)


def test_the_user_is_waited_for_ten_minutes_and_no_longer():
    rig, asked = MenuRig(untold.Dot, IN_ENGLISH_ON_A_DESKTOP), []

    def sleep(seconds):  # in long strides once it has asked, and past the rig's usual limit
        if not asked and any(isinstance(event, Help) for event in rig.events):
            asked.append(rig.now())
        Rig.sleep(rig, max(seconds, 0.5 * len(asked)))

    rig.sleep = sleep
    with pytest.raises(StuckError, match="No game came in the 10 minutes after it asked"):
        rig.play(2, listener=Absent())
    assert 599 <= rig.now() - asked[0] <= 605


@pytest.mark.skipif(sys.platform == "win32", reason="the line is split as a POSIX shell would")
@pytest.mark.parametrize(
    "target",
    [
        Target('Bob\'s "Tic Tac Toe" - $HOME'),
        Target("--- Tic Tac Toe ---"),
        Target(region=Rect(-1200, 40, 600, 500)),
        Target(command="python 'my game.py' --level \"very hard\"", is_shown=True),
    ],
)
def test_the_command_that_is_advised_means_the_same_game(target, parsed):
    program, *words = shlex.split(target.advice("play", "mine", "--when-stuck", "ask").split("`")[1])
    assert (program, *parsed(*words)) == ("screenbot", "mine", target, True)


def test_with_no_terminal_it_exits_when_stuck(parsed):
    assert parsed("play", "mine") == ("mine", Target(), False)
