"""When nothing is left to try, the bot asks once, watches the user, and plays on."""

import pytest

from screenbot.errors import StuckError
from tests.seeded import untold
from tests.seeded.menu_rig import MenuRig, with_seeds
from tests.seeded.rig import played
from tests.seeded.user import User


@with_seeds(untold.Dot, untold.DotThenKeys, untold.DotThenFreeze, untold.UnreadableMenu)
def test_what_is_shown_once_is_carried_out_whole_in_this_run_and_the_next(habit, seed):
    rig = MenuRig(habit, seed)
    user = User(rig)
    played(rig, 4, listener=user)
    assert (user.times_asked, len(rig.true_results)) == (1, 4)
    played(rig, 2, profile=rig.profile, listener=user)
    assert (user.times_asked, len(rig.true_results)) == (1, 6)


@with_seeds(untold.NoLines)
def test_the_users_moves_show_where_a_board_without_lines_is(habit, seed):
    rig = MenuRig(habit, seed, opponent="minimax")
    user = User(rig, games=1)
    rig.play(3, listener=user)
    assert (user.times_asked, rig.faults, rig.reported_results) == (1, [], ["draw"] * 3)
    assert len(rig.true_results) in (3, 4)  # the user's game may count as one of the three, or not
    rig.play(2, profile=rig.profile, listener=user)
    assert (user.times_asked, rig.faults, rig.reported_results) == (1, [], ["draw"] * 5)


@with_seeds(untold.Dot, untold.DotThenKeys, untold.DotThenFreeze, untold.NoLines)
def test_with_nobody_to_ask_it_stops_and_has_pressed_nothing_wrong(habit, seed):
    rig = MenuRig(habit, seed)
    with pytest.raises(StuckError) as stop:
        rig.play(2)
    assert ("calibrate --manual" in str(stop.value)) == (habit is untold.NoLines)
    assert (rig.faults, rig.reported_results) == ([], rig.true_results)
    assert len(rig.true_results) == (0 if habit is untold.NoLines else 1)


@with_seeds(untold.UnreadableMenu)
def test_a_menu_that_is_not_understood_is_not_blamed_on_a_board_out_of_view(habit, seed):
    rig = MenuRig(habit, seed)
    with pytest.raises(StuckError) as stop:
        rig.play(1)
    assert "bring the whole board into view" not in str(stop.value).lower()
    assert rig.faults == []
