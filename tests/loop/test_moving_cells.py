"""Whole games on boards whose cells move or change size when they are marked."""

from itertools import pairwise

import pytest

from screenbot.board.search import ADAPT_AFTER
from screenbot.events import Moved
from tests.seeded.layouts import LAYOUTS, moving_rig
from tests.seeded.rig import played


def assert_every_move_was_seen(rig):
    seen = [(event.cell, event.reason is not None) for event in rig.events if isinstance(event, Moved)]
    assert seen == [(entry["cell"], entry["ours"]) for entry in rig.log if "ours" in entry]


def assert_profile_has_the_empty_board(rig):
    cells, empty = rig.profile.templates.cells, rig.game.layout([0] * 9)
    assert rig.profile.templates.picture.shape[:2] == pytest.approx((empty[8].bottom, empty[8].right), abs=5)
    assert all(cell.overlap(true) > 0.8 for cell, true in zip(cells, empty, strict=True))


@pytest.mark.parametrize("reply", [0, 0.6])
@pytest.mark.parametrize("name", LAYOUTS)
def test_two_games_with_no_profile(name, reply):
    rig = played(moving_rig(name, reply=reply), 2)
    assert len(rig.true_results) == 2
    assert_every_move_was_seen(rig)
    assert_profile_has_the_empty_board(rig)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_later_run_follows_the_cells_from_its_profile(name):
    first = played(moving_rig(name), 1)
    rig = played(moving_rig(name, opener="alternate", seed=1), 2, profile=first.profile)
    assert len(rig.true_results) == 2
    assert_every_move_was_seen(rig)


@pytest.mark.parametrize("ending", ["overlay", "alert", "timer"])
@pytest.mark.parametrize("name", ["growing table", "dropping buttons"])
def test_the_score_is_true_however_a_game_ends(name, ending):
    assert len(played(moving_rig(name, ending=ending), 2).true_results) == 2


def test_only_the_first_change_of_layout_is_waited_out():
    rig = played(moving_rig("dropping buttons", reply=0), 1)
    times = [entry["time"] for entry in rig.log if entry.get("ours")]
    assert max(later - earlier for earlier, later in pairwise(times[1:])) < ADAPT_AFTER


def test_a_board_first_seen_uneven_gives_way_to_the_empty_one():
    rig = moving_rig("dropping buttons")
    rig.game._place(0)
    rig.game._place(4)
    assert len(played(rig, 2).true_results) == 2
    assert_profile_has_the_empty_board(rig)
