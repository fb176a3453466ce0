"""Only a real mark counts as a move, and the bot presses only on its own turn."""

from dataclasses import replace

import pytest
from PIL import ImageDraw

from screenbot.errors import StuckError
from screenbot.events import Moved, Stepped
from screenbot.games.classic import CENTER, Mark
from screenbot.geometry import Point, Rect
from tests.loop.common import SMALL, Queues, our_moves
from tests.seeded.game import SeededGame, Text
from tests.seeded.painter import Painter
from tests.seeded.rig import Rig, played


@pytest.mark.parametrize("marks", [0, 2, 8])
def test_a_preview_left_behind_by_a_dropped_click_is_no_move_and_no_result(marks):
    class KeepsPreview(SeededGame):
        spoiled, stale = 1, None

        @property
        def hovered(self):
            return super().hovered if self.stale is None else self.stale

        def _click(self, point):
            self.stale = None
            if len(self.placed) == marks and self.spoiled < self.games:
                self.spoiled, self.stale = self.games, self.hovered
            else:
                super()._click(point)

    rig = played(Rig(replace(SMALL, ending="overlay", hover="ghost", opponent="minimax"), KeepsPreview), 3)
    assert [event.cell for event in rig.events if isinstance(event, Moved) and event.reason] == our_moves(rig)
    assert rig.true_results == ["draw"] * 3


class ShowsASign(Painter):
    def picture(self):
        picture, game = super().picture(), self._game
        if game.page == "board" and not (game.is_players_turn or game.is_over):
            picture, (x, y) = picture.copy(), game.cells[game.position.legal_moves()[0]].center
            ImageDraw.Draw(picture).polygon([(x - 18, y - 20), (x + 18, y - 20), (x, y + 20)], (90, 60, 20))
        return picture


@pytest.mark.parametrize(("thought", "out_of_turn"), [(2.5, 0), (14, 1)])
def test_a_thinking_sign_is_not_saved_as_a_mark_and_is_answered_at_most_once(thought, out_of_turn):
    rig = Rig(replace(SMALL, reply=thought))
    rig.painter = ShowsASign(rig.game)
    rig.play(2)
    assert ([entry["event"] for entry in rig.faults], rig.reported_results) == (
        ["out of turn"] * out_of_turn,
        rig.true_results,
    )
    assert [sample.look.shape.mark for sample in rig.profile.templates.samples] == [Mark.X, Mark.O]


@pytest.mark.parametrize("offset", [0, 1], ids=["the target", "its neighbour"])
def test_a_mark_that_appears_as_the_pointer_arrives_stops_the_press(offset):
    rig = Rig(replace(SMALL, opener="computer", opponent="minimax", reply=99))
    move, game = rig.move, rig.game

    def ambush(point):
        move(point)
        if not game.placed and game.area.holds(Point(*game.pointer)):
            game.look = replace(game.look, reply=0)
            game._place(CENTER + offset)

    rig.move = ambush
    assert len(played(rig, 1).clicks) == len(our_moves(rig))


def test_a_preview_under_the_users_pointer_is_not_taken_for_a_move():
    rig = Rig(replace(SMALL, hover="ghost"))
    rig.on_tick = lambda: 0.5 < rig.now() < 0.6 and rig.move(rig.game.on_screen(rig.game.cells[2]).center)
    assert played(rig, 1).abandoned == 0
    assert [event.cell for event in rig.events if isinstance(event, Moved)] == [
        entry["cell"] for entry in rig.log if entry["event"] == "move"
    ]


def test_given_o_it_does_not_make_the_move_that_the_screen_says_is_xs():
    class ForTwo(SeededGame):
        def texts(self):
            return [*super().texts(), Text("X to move", Rect(130, 54, 180, 34))]

    rig = Rig(SMALL, ForTwo)
    with pytest.raises(StuckError, match="expected the opponent's move"):
        rig.play(1, side=Mark.O)
    assert (rig.clicks, rig.profile.side) == ([], None)


@pytest.mark.parametrize("zoom", [1.0, 0.5])
def test_a_preview_that_was_learned_as_our_mark_is_forgotten_before_it_can_end_a_game(zoom):
    class Lags(Queues):
        """Freezes on its first click with the preview showing. Later it drops a last click, and is slow to repaint."""

        stale, stale_until, spoiled = None, 0, 0

        @property
        def hovered(self):
            return self.stale if self.now < self.stale_until else super().hovered

        def _click(self, point):
            if self.spoiled == 0:
                self.spoiled, self.stale = 1, self.hovered
                self.thaws = self.stale_until = self.now + 0.7
            elif len(self.placed) == 8 and self.spoiled < self.games:
                self.spoiled, self.stale, self.stale_until = self.games, self.hovered, self.now + 0.1
                return
            super()._click(point)

    look = replace(SMALL, ending="overlay", hover="ghost", opponent="minimax")
    profile = None if zoom == 1 else played(Rig(look), 2).profile
    rig = Rig(look, Lags)
    rig.game.zoom = zoom
    assert played(rig, 3, profile=profile).true_results == ["draw"] * 3
    assert sum(isinstance(event, Stepped) for event in rig.events) == 2
