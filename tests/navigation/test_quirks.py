"""Rarer habits of real apps, with one seed each."""

import pytest

from tests.seeded import menus, quirks
from tests.seeded.menu_game import text
from tests.seeded.menu_rig import IN_ENGLISH_ON_A_DESKTOP, MenuRig, played_twice
from tests.seeded.rig import played


def rig_for(habit):
    return MenuRig(habit, IN_ENGLISH_ON_A_DESKTOP)


@pytest.mark.parametrize("habit", [quirks.StatedMode, quirks.StatedOff, quirks.StatedAmongOthers])
def test_a_lone_button_that_states_the_mode_is_pressed_once_and_before_the_start(habit):
    assert played(rig_for(habit), 2).game.pressed == [habit.states[0], "Play", "Restart"]


def test_a_wiped_board_that_ignores_clicks_is_left_by_its_restart_and_the_menu_after_it():
    game = played(rig_for(quirks.WipedAndIdle), 3).game
    assert (len(game.results), game.pressed) == (3, ["Vs Computer", *["Restart", "Vs Computer"] * 2])


def test_a_cross_beside_a_fat_ring_is_chosen_as_a_side():
    pressed = played(rig_for(quirks.FatRing), 1).game.pressed
    assert pressed in (["cross", "New game (vs CPU)"], ["New game (vs CPU)", "cross", "New game (vs CPU)"])


def test_two_questions_with_the_same_answers_are_two_screens_and_the_second_is_answered_soon():
    rig = played(rig_for(quirks.TwoQuestions), 3)
    times = [time for time, _ in rig.game.presses]
    assert rig.game.pressed == ["Yes"] * 4
    assert max(times[1] - times[0], times[3] - times[2]) <= 2.5
    assert sorted(rig.paths) == ['menu: press "Yes" -> game', 'result: press "Yes" -> menu']


def test_a_field_that_looks_like_a_button_gets_the_name_once_the_start_is_refused():
    game = played(rig_for(quirks.CentredName), 1).game
    assert (game.name, game.pressed) == ("screenbot", ["Play", "OK", "Player 1", "Play"])


def test_the_number_of_players_is_chosen_once_on_a_menu_with_more_to_choose():
    assert played(rig_for(quirks.AllOnOneMenu), 1).game.pressed == ["1 player", "X", "play"]


def test_a_browsers_own_bubble_is_looked_past():
    rig = rig_for(quirks.BrowsersBubble)
    bubble = rig.game.on_screen(rig.game.card)
    game = played(rig, 1).game
    assert (game.pressed, list(filter(bubble.holds, rig.clicks))) == (["Vs Computer"], [])
    assert game.presses[0][0] <= 3


def test_a_control_is_pressed_though_its_hover_effect_fades_slowly():
    game = played(rig_for(quirks.SlowFade), 2).game
    assert game.pressed == ["Play again?"]
    assert game.restarts[0] - game.results[0] <= 1.5  # 1.7 if the first try is given up


@pytest.mark.parametrize("delay", [8, 9, 10])
def test_a_late_restart_is_learned_as_a_wait_and_not_as_what_was_tried_meanwhile(delay):
    rig = rig_for(quirks.LateSelfRestart)
    rig.game.delay = delay
    steps = played(rig, 3).profile.steps()
    assert ([step.action for step in steps], rig.game.idle_clicks) == (["wait"], (1,))
    assert delay < steps[0].seconds < 2 * delay


def test_a_new_game_in_a_menu_bar_is_learned_as_one_link():
    rig = played_twice(rig_for(quirks.MenuBar))
    assert rig.game.pressed == ["Game", "New game"] * 4
    assert rig.paths == ['result: press "Game", press "New game" -> game']


def test_a_second_run_reloads_from_a_result_that_hides_the_board():
    class CoversItsBoard(menus.Reload):
        dialog = None

        @property
        def card(self):
            return self.card_over_board() if self.has_been_over_for(0.3) else None

        def card_texts(self):
            return [self.centred(text("Game over"), self.card.center)] if self.card else []

    rig = played(MenuRig(CoversItsBoard, 0), 2)
    rig.sleep(1)
    assert len(played(rig, 2, profile=rig.profile).true_results) == 4
