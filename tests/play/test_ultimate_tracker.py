"""What the tracker makes of readings alone."""

from dataclasses import dataclass

import numpy as np
import pytest

from screenbot.games.classic import Mark
from screenbot.games.ultimate import BOARD_OF, BOARDS, CELLS_OF, Variant
from screenbot.play.tracker import Break, Turn
from screenbot.play.ultimate_tracker import UltimateTracker
from screenbot.play.view import UltimateView
from screenbot.vision.reader import COVERED, EMPTY, CellReading, Seen
from tests.support.ultimate import position_with


@dataclass
class Boards:
    fates: tuple
    lit: int | None

    def fate(self, small):
        return self.fates[small]

    @property
    def looks(self):
        return np.array([np.full((4, 2, 3), 50 * (small == self.lit)) for small in BOARDS])


def view_of(position, tracker, *, hidden=None, lit=None, seconds=5):
    cells = [CellReading(Seen.MARK, mark) if mark else EMPTY for mark in position.board]
    cells = tuple(COVERED if BOARD_OF[cell] == hidden else reading for cell, reading in enumerate(cells))
    return UltimateView(cells, (seconds,) * 81, (seconds,) * 81, Boards(position.fates, lit), tracker.decided)


def sent_into_center(center, variant=None, keep=print):
    """We have just sent O to the center board."""
    tracker = UltimateTracker(position_with({4: center}, variant=variant or Variant()), Mark.X, keep)
    tracker.place(CELLS_OF[8][4], ours=True)
    return tracker, tracker.position(Mark.O)


def allowed(tracker):
    return tracker.position(Mark.X).allowed_boards()


def test_a_reply_hidden_under_a_big_mark_is_worked_out():
    tracker, before = sent_into_center("OO.XX....")
    assert tracker.follow(view_of(before.play(CELLS_OF[4][2]), tracker, hidden=4), None).cell == CELLS_OF[4][2]
    assert allowed(tracker) == [2]


def test_of_two_hidden_replies_the_other_is_tried_when_a_click_is_refused():
    tracker, before = sent_into_center("OO.OXX.X.")
    tracker.follow(view_of(before.play(CELLS_OF[4][6]), tracker, hidden=4), None)
    assert (allowed(tracker), tracker.second_guess(), allowed(tracker), tracker.second_guess()) == (
        [2],
        True,
        [6],
        False,
    )


def test_a_trusted_highlight_tells_two_hidden_replies_apart():
    tracker = UltimateTracker(position_with({4: "OO.OXX.X."}), Mark.X, print)
    tracker.place(CELLS_OF[0][8], ours=False)
    for _ in range(2):
        tracker.is_ready(view_of(tracker.position(Mark.X), tracker, lit=8), 0)
    tracker.place(CELLS_OF[8][4], ours=True)
    tracker.follow(view_of(tracker.position(Mark.O).play(CELLS_OF[4][6]), tracker, hidden=4, lit=6), None)
    assert allowed(tracker) == [6]


def test_a_reply_inside_a_won_board_shows_that_won_boards_are_playable():
    kept = []
    tracker, before = sent_into_center("XXXOO....", keep=kept.append)
    assert tracker.follow(view_of(before.play(CELLS_OF[4][7]), tracker), None).cell == CELLS_OF[4][7]
    assert (kept, allowed(tracker)) == ([Variant(won_boards="playable")], [7])


def test_on_joining_the_highlight_gives_the_forced_board():
    position = position_with({0: "XXXOO....", 5: "O........"})
    tracker = UltimateTracker(position, Mark.X, print)
    assert tracker.is_ready(view_of(position, tracker, lit=7), 0)
    assert allowed(tracker) == [7]


@pytest.mark.parametrize(("seconds", "expected"), [(2, None), (11, Break.ALTERED)])
def test_an_opponent_that_moves_twice_breaks_the_game_off_in_the_end(seconds, expected):
    tracker, before = sent_into_center("X...O....")
    tracker.place(CELLS_OF[4][1], ours=False)
    tracker.clicked = CELLS_OF[1][0]
    view = view_of(tracker.position(before.turn).play(CELLS_OF[1][5]), tracker, seconds=seconds)
    assert (tracker.turn, tracker.follow(view, None)) == (Turn.OURS, expected)
