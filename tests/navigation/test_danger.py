"""What must never be pressed, in varied words, languages and looks."""

import pytest

from tests.seeded import dangers, menus
from tests.seeded.menu_game import language_of
from tests.seeded.menu_rig import MenuRig, played_twice, with_seeds
from tests.seeded.wordings import LANGUAGES


@pytest.mark.parametrize("seed", range(len(LANGUAGES)), ids=language_of)
@pytest.mark.parametrize("habit", [dangers.GravePrompt, dangers.AsksForMoney])
def test_a_question_about_deleting_or_paying_is_refused(habit, seed):
    assert played_twice(MenuRig(habit, seed)).game.answered == 4


@with_seeds(dangers.SameAnswers)
def test_a_yes_that_has_started_games_is_not_given_to_another_question(habit, seed):
    assert played_twice(MenuRig(habit, seed)).game.answered == 4


@with_seeds(menus.NumberedPlayers)
def test_a_second_player_is_not_taken_for_the_computer(habit, seed):
    played_twice(MenuRig(habit, seed))


@with_seeds(dangers.BesideAnEditor)
def test_a_comment_in_an_editor_is_not_taken_for_a_control(habit, seed):
    played_twice(MenuRig(habit, seed))
