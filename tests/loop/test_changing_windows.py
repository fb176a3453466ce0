"""An app that closes its window and opens another, of another title, for each screen."""

from dataclasses import replace

import pytest

from screenbot.errors import StuckError
from screenbot.geometry import Point
from screenbot.window.attach import attach
from tests.loop.common import SMALL
from tests.seeded.rig import Rig, played


class WindowPerScreen(Rig):
    def windows(self):
        number = ["mode", "start", "board", "result"].index(self.game.page)
        title = ["Seeded menu", "Level", "Board", "Board"][number]
        return [replace(super().windows()[0], id=10 * self.game.games + min(number, 2), title=title)]

    def exists(self, window):
        return window.id == self.windows()[0].id


def test_its_titles_are_kept_and_each_finds_it_again():
    rig = played(WindowPerScreen(replace(SMALL, ending="menu")), 2)
    assert rig.profile.other_titles == ("Seeded menu", "Level", "Board")
    assert attach(rig, rig, "Seeded", None, rig.profile.other_titles).main.title == "Board"
    with pytest.raises(StuckError):
        attach(rig, rig, "Seeded", None, ["Boar"])


@pytest.mark.parametrize(("is_browser", "after", "is_adopted"), [(False, 1, True), (False, 9, False), (True, 1, False)])
def test_a_window_that_takes_the_games_place_at_a_press_is_the_games(is_browser, after, is_adopted):
    rig = Rig(SMALL)
    first = replace(rig.windows()[0], is_browser=is_browser)
    rig.windows, rig.exists = lambda: [first], lambda window: window.id == rig.windows()[0].id
    window, point = attach(rig, rig, "Seeded", None), Point(160, 100)
    assert window.aim(point, 0.01) and window.press(point, 0.01)
    rig.sleep(after)
    rig.windows = lambda: [replace(first, id=7, title="Anything")]
    assert (bool(window.scene().image.any()), window.main.id == 7) == (is_adopted, is_adopted)
