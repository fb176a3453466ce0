"""One side of a two-player board: no limit on a reply, no change of mode, never their move."""

from dataclasses import replace

import pytest

from screenbot.events import Moved
from screenbot.games.classic import Mark
from screenbot.navigation.two_players import for_two_players
from screenbot.profiles.graph import GAME, AppScreen, Patch, Step
from screenbot.profiles.profile import Profile
from screenbot.profiles.timing import Timing
from tests.loop.common import SMALL
from tests.seeded.rig import played
from tests.seeded.stills import as_array
from tests.seeded.two_players import NamesThePlayer, OffersTheComputer, with_a_person


def against(rig, games=3, **options):
    return played(rig, games, against_person=True, **{"side": rig.game.side} | options)


@pytest.mark.parametrize("side", "XO")
def test_a_person_may_think_for_minutes(side):
    rig = against(with_a_person(replace(SMALL, side=side, ending="overlay"), 100, OffersTheComputer), 1)
    assert rig.now() > 300


@pytest.mark.parametrize("side", "XO")
@pytest.mark.parametrize("hover", ["ghost", "outline", "tint"])
@pytest.mark.parametrize("marks", ["strokes", "pictures"])
def test_a_preview_under_their_pointer_is_not_their_move(side, hover, marks):
    rig = against(with_a_person(replace(SMALL, side=side, hover=hover, marks=marks, ending="alert"), 8), 2)
    moves = [entry["cell"] for entry in rig.log if entry["event"] == "move"]
    assert [event.cell for event in rig.events if isinstance(event, Moved)][:5] == moves[:5]


@pytest.mark.parametrize(
    ("side", "sign"), [("X", {"indicator": True}), ("O", {"indicator": True}), ("X", {"hover": "ghost"})], ids=str
)
def test_when_the_opener_changes_a_sign_keeps_it_from_opening_for_them(side, sign):
    against(with_a_person(replace(SMALL, side=side, opener="alternate", **sign), 20), 2)


@pytest.mark.parametrize(("side", "games_timed"), [("X", 0), ("O", 0), ("X", 100)])
def test_a_sign_that_names_no_mark_is_learned_in_the_first_game(side, games_timed):
    rig = with_a_person(replace(SMALL, side=side, opener="alternate"), 15, NamesThePlayer, plays="random")
    against(rig, 2, profile=Profile("seeded", "Seeded", timing=Timing(games=games_timed)))


def test_with_no_sign_a_person_who_opens_the_second_game_is_given_time():
    against(with_a_person(replace(SMALL, opener="alternate"), 5), 2)


@pytest.mark.parametrize("ending", ["button", "timer", "question", "wipe"])
def test_a_draw_that_they_finish_is_counted(ending):
    rig = against(with_a_person(replace(SMALL, side="O", ending=ending), plays="minimax"), 2)
    assert rig.reported_results == ["draw", "draw"]


def test_a_game_that_nobody_can_win_is_played_out_though_a_restart_control_shows():
    rig = with_a_person(replace(SMALL, side="O"), 12, plays="minimax")
    control = Patch(as_array(rig.painter.picture())[(box := rig.game.texts()[-1].box).slices], box.corner)
    against(rig, 2, profile=Profile("seeded", "Seeded", restart=[Step("press", control)]))
    assert rig.reported_results == ["draw", "draw"]


def test_on_a_menu_it_picks_two_players():
    against(with_a_person(replace(SMALL, ending="menu")), 2)


def test_with_no_side_given_it_keeps_the_one_that_was_to_move():
    rig = with_a_person(replace(SMALL, side="O", opener="alternate", indicator=True))
    rig.game.is_person_clicking = True
    rig.game._place(4)
    rig.game.is_person_clicking = False
    against(rig, side=None)
    assert {event.mark for event in rig.events if isinstance(event, Moved) and event.reason} == {Mark.O}


def test_their_pointer_is_left_alone_while_it_hides_nothing():
    rig, places = with_a_person(replace(SMALL, side="O"), 30), []
    person = rig.on_tick
    rig.on_tick = lambda: (person(), 3 < rig.now() < 30 and places.append(rig.pointer()))
    against(rig, 1)
    assert set(places) == {rig.game.on_screen(rig.game.cells[8]).center}


def test_no_known_step_that_picks_the_computer_is_kept(home):
    profile = home.load("practice")
    again, computer = profile.restart
    profile.graph.note_success(AppScreen("result"), [again, replace(computer, label="")], GAME, is_taught=True)
    profile.graph.note_success(AppScreen("menu"), [Step("key", label="1")], GAME)
    assert for_two_players(profile).describe_paths() == [
        'restart: press "Play again"',
        'result: press "Play again" -> game',
    ]
    assert len(profile.steps()) == 5
