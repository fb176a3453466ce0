"""No lost game and no false score, with real pixels on an imitation desktop: one fault at a time."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

import cv2
import pytest
from PIL import ImageDraw

from screenbot.desktop.base import Window
from screenbot.errors import StuckError
from screenbot.events import Moved, Stepped
from screenbot.games.classic import CENTER, LINES, Mark, Position
from screenbot.games.notation import format_board
from screenbot.geometry import Point, Rect
from screenbot.strategies.solver import safe_moves
from screenbot.vision.text import Label
from tests.seeded.faulty import FaultyGame
from tests.seeded.game import SeededGame, Text
from tests.seeded.look import Look
from tests.seeded.painter import Painter
from tests.seeded.rig import GAME, PRIVATE, Rig, played

SMALL = Look(cell=(70, 70))


def our_moves(rig):
    return [entry["cell"] for entry in rig.log if entry.get("ours")]


class Queues(SeededGame):
    """While it is frozen it repaints nothing, and afterwards it plays the clicks that came meanwhile."""

    queued, thaws = (), 0

    def _click(self, point):
        self.queued = (*self.queued, point)
        self.tick(self.now)

    def tick(self, now):
        self.now = now
        if now >= self.thaws:
            super().tick(now)
            queued, self.queued = self.queued, ()
            for point in queued:
                super()._click(point)


class BusyOpener(Queues):
    def _begin(self):
        super()._begin()
        self.thaws = self.now + 3.5 * (not self.is_players_turn)

    def _place(self, cell):
        super()._place(0 if not (self.placed or self.is_players_turn) else cell)


def test_a_click_queued_behind_a_slow_opening_is_in_the_center_and_loses_nothing():
    rig = played(Rig(replace(SMALL, opener="alternate", opponent="minimax", reply=0.06), BusyOpener), 4)
    assert rig.true_results == ["draw"] * 4
    assert [entry["cell"] for entry in rig.log if entry.get("ours") and entry["board"] == "O........"] == [CENTER] * 2


def test_it_leaves_the_center_only_once_the_app_has_let_it_open_five_games():
    rig = played(Rig(replace(SMALL, opponent="minimax")), 7, strategy="win,block,fork,block-fork,corner")
    first_moves = [entry["cell"] for entry in rig.log if entry.get("ours") and entry["board"] == "." * 9]
    assert first_moves == [CENTER] * 5 + [0] * 2


@pytest.mark.parametrize("ending", ["button", "click", "wipe"])
def test_a_click_is_not_repeated_into_a_freeze(ending):
    class Freezes(Queues):
        clicks = 0

        def press(self):
            super().press()
            self.clicks += 1
            self.thaws = self.now + 3.5 * (self.clicks % 3 == 0)

    rig = played(Rig(replace(SMALL, ending=ending, reply=0.2), Freezes), 5)
    assert len(rig.clicks) == len(our_moves(rig)) + 4 * (ending != "wipe")


class Slips(SeededGame):
    """In its second game our winning click lands elsewhere, the computer wins, and the result shows at once."""

    def _place(self, cell):
        position = self.position
        if self.games == 2 and self.is_players_turn and position.play(cell).winner():
            line = next(line for line in LINES if self.side not in [position.board[c] for c in line])
            board = tuple(self.side.other if c in line else mark for c, mark in enumerate(position.board))
            self.position, self.placed = Position(board, self.side), self.placed | dict.fromkeys(line, 0)
            self._record(self._result())
        else:
            super()._place(cell)
        self.page = "result" if self.is_over else self.page


def test_a_loss_behind_the_result_is_reported_although_the_last_click_would_have_won():
    rig = Rig(replace(SMALL, ending="overlay", opponent="table"), Slips)
    rig.play(3)
    assert rig.reported_results == rig.true_results == ["win", "loss", "win"]


def test_a_result_in_other_unknown_words_than_before_is_unknown():
    class InOtherWords(Slips):
        def _verdict(self):
            return {"win": "Splendid", "loss": "Alas"}[self._result()]

    rig = Rig(replace(SMALL, ending="overlay", opponent="table"), InOtherWords)
    rig.play(3)
    assert (rig.true_results, rig.reported_results) == (["win", "loss", "win"], ["win", "unknown", "win"])


def test_the_opponents_mark_in_the_clicked_cell_is_not_taken_for_ours():
    class Misplaces(SeededGame):
        """Our block lands elsewhere, so the computer wins in the very cell that was clicked."""

        def _place(self, cell):
            blocks = self.is_players_turn and replace(self.position, turn=self.side.other).play(cell).winner()
            harmless = (c for c in self.position.legal_moves() if c != cell and not self.position.play(c).winner())
            super()._place(next(harmless, cell) if blocks and self.games == 2 else cell)

    rig = Rig(replace(SMALL, opponent="minimax"), Misplaces)
    rig.play(3)
    assert rig.reported_results == rig.true_results == ["draw", "loss", "draw"]


def test_a_click_is_cancelled_if_the_window_moves_while_the_button_is_down():
    class Jumps(SeededGame):
        presses = 0

        def press(self):
            super().press()
            self.presses += 1
            self.corner = (150 + 70 * (self.presses // 3 % 2), 90)  # by one cell, at every third press

    played(Rig(replace(SMALL, grid="boxed", opponent="minimax"), Jumps))


@pytest.mark.parametrize("seed", range(2))
def test_a_window_that_never_stays_put_is_played_with_a_true_score(seed):
    rig, rng, due = Rig(replace(SMALL, grid="boxed", ending="overlay", reply=0.2)), Random(seed), [3]

    def move():
        if rig.now() > due[0]:
            due[0], rig.game.corner = rig.now() + rng.uniform(0.3, 1), (rng.randrange(300), rng.randrange(200))

    rig.on_tick = move
    assert len(played(rig, 8).true_results) == 8


class DropsThenAdvertises(FaultyGame):
    """From its second game on, it drops the click that would fill the board, and shows an advert instead."""

    spoiled = 1

    def _click(self, point):
        if len(self.placed) == 8 and self.spoiled < self.games:
            self.spoiled = self.games
            self._show_advert()
        else:
            super()._click(point)


@pytest.mark.parametrize("ending", ["button", "overlay", "click"])
def test_a_dropped_last_click_and_an_advert_end_no_game_and_teach_no_step(ending):
    rig = Rig(replace(SMALL, ending=ending, opponent="minimax"), partial(DropsThenAdvertises, rate=0))
    assert (played(rig, 4).true_results, len(rig.profile.restart)) == (["draw"] * 4, 1)


def test_a_cover_with_no_words_is_waited_out_although_the_game_could_have_ended():
    class Blanks(DropsThenAdvertises):
        def _show_advert(self):
            super()._show_advert()
            self._after(20, lambda: setattr(self, "page", "board"))

        def card_texts(self):
            return []

    rig = played(Rig(replace(SMALL, ending="click", opponent="minimax"), partial(Blanks, rate=0)))
    assert len(rig.clicks) == len(our_moves(rig)) + 2 + 2  # two restarts, and the two dropped clicks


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


def test_a_reply_seen_beside_a_window_that_hides_our_mark_does_not_pass_the_turn_back():
    class Hides(FaultyGame):
        def _place(self, cell):
            if self.games > 1 and self.is_players_turn and len(self.placed) == 2:
                self.cover = self.on_screen(self.cells[cell].grown(3))
                self._after(4, lambda: setattr(self, "cover", None))
            super()._place(cell)

    rig = played(Rig(replace(SMALL, ending="overlay", opponent="minimax", reply=0), partial(Hides, rate=0)), 3)
    seen = [event.cell for event in rig.events if isinstance(event, Moved)]
    assert (seen, rig.true_results) == ([entry["cell"] for entry in rig.log if "ours" in entry], ["draw"] * 3)


def test_a_reply_painted_long_before_our_mark_costs_only_time():
    class PaintsLate(FaultyGame):
        def _place(self, cell):
            is_late = self.games == 2 and self.is_players_turn and len(self.placed) == 2
            super()._place(cell)
            if is_late:
                self.placed[cell] = self.now + 2

    look = replace(SMALL, ending="overlay", opponent="minimax", reply=0)
    rig = Rig(look, partial(PaintsLate, rate=0))
    paint = rig.painter._paint_mark
    rig.painter._paint_mark = lambda picture, cell, *rest: (
        rig.game.placed.get(cell, 0) > rig.now() or paint(picture, cell, *rest)
    )
    assert played(rig, 3).true_results == ["draw"] * 3


def test_the_same_advert_is_dismissed_twice_within_one_move():
    class Insists(FaultyGame):
        left = 0

        def _advert(self):
            self._show_advert()
            self.left = 1

        def _act(self, action, words=""):
            is_advert = self.page == "advert"
            super()._act(action, words)
            if is_advert and self.left:
                self.left, self.page = 0, "advert"

    rig = played(Rig(replace(SMALL, reply=0.3), partial(Insists, kinds=["advert"], rate=0.5)))
    assert {"event": "fault", "kind": "advert"}.items() <= next(e for e in rig.log if e["event"] == "fault").items()


class Cheats(SeededGame):
    """In its second game the computer's second move comes with `extra(board)` as well."""

    def __init__(self, *arguments, extra):
        self._extra = extra
        super().__init__(*arguments)

    def _place(self, cell):
        if self.games == 2 and len(self.placed) == 3 and not self.is_players_turn:
            *others, cell = self._extra(self.position.board)
            board = tuple(self.side.other if c in others else mark for c, mark in enumerate(self.position.board))
            self.position, self.placed = replace(self.position, board=board), self.placed | dict.fromkeys(others, 0)
        super()._place(cell)


def test_a_game_lost_to_a_whole_line_at_once_is_reported_as_a_loss():
    def whole_line(board):
        return next([c for c in line if not board[c]] for line in LINES if Mark.X not in [board[c] for c in line])

    rig = Rig(replace(SMALL, opponent="minimax"), partial(Cheats, extra=whole_line))
    rig.play(3)
    assert (rig.reported_results, rig.abandoned) == (["draw", "loss", "draw"], 0)


def test_a_game_in_which_the_opponent_moves_twice_is_played_out_and_counted():
    rig = Rig(replace(SMALL, opponent="table"), partial(Cheats, extra=lambda b: [c for c in range(9) if not b[c]][-2:]))
    rig.play(3)
    assert (rig.reported_results, len(rig.true_results), rig.abandoned) == (rig.true_results, 3, 0)


def test_a_game_that_someone_resets_is_counted_as_abandoned():
    rig = played(Rig(SMALL, partial(FaultyGame, kinds=["reset"], rate=0.4)), 4)
    assert rig.abandoned == sum(entry["event"] == "fault" for entry in rig.log) > 0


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


@pytest.mark.parametrize("verdict", ["It's a draw.", "Well played"])
def test_a_draw_called_early_is_counted_when_the_next_click_starts_another_game(verdict):
    class CallsDraws(SeededGame):
        @property
        def is_over(self):
            return super().is_over or (
                len(self.placed) == 8 and not self.position.play(self.position.board.index(0)).winner()
            )

        def _verdict(self):
            return verdict

    rig = played(Rig(replace(SMALL, ending="click", opponent="minimax", reply=0.2), CallsDraws), 4)
    assert rig.true_results == ["draw"] * 4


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


class WithAnotherWindow(Rig):
    """For 12 s in mid-game, another window of the game's own program lies over the board."""

    WORDS = ("Your basket: 3 items", "Continue")

    def on_each_tick(self):
        moves = [entry["time"] for entry in self.log if entry.get("ours")]
        is_open = len(moves) >= 2 and self.now() < moves[1] + 12
        self.game.cover = self.game.on_screen(self.game.area.grown(-10)) if is_open else None

    def windows(self):
        return [replace(window, owner=GAME) for window in super().windows()]

    def grab(self, area):
        image = super().grab(area)
        if self.game.cover:
            image[self.game.cover.grown(-60).relative_to(area.corner).slices] = 255
        return image

    def start(self, image, may_keep=True):
        reading = super().start(image)
        if (image == PRIVATE).all(axis=2).any():
            reading.result()[:] = [Label(words, Rect(20, 60 * row, 120, 30)) for row, words in enumerate(self.WORDS)]
        return reading


def test_another_window_of_the_same_program_is_neither_pressed_nor_recorded(tmp_path):
    rig = WithAnotherWindow(replace(SMALL, reply=0.3))
    rig.on_tick = rig.on_each_tick
    assert len(played(rig, 1, record=tmp_path).clicks) == len(our_moves(rig))
    assert rig.now() > 12
    assert not any((cv2.imread(path) == PRIVATE).all(axis=2).any() for path in tmp_path.glob("frames/*"))
    assert not any(words in (tmp_path / "events.jsonl").read_text() for words in ("basket", "private"))


class WithAPlainResultWindow(Rig):
    def windows(self):
        return [
            Window(w.id + self.game.games * 9 * w.is_popup, w.title, w.area, w.frame, w.owner)
            for w in super().windows()
        ]


def test_a_result_window_that_is_no_dialog_is_the_games_even_if_open_before_the_run():
    rig = played(WithAPlainResultWindow(replace(SMALL, ending="question")), 2)
    rig.sleep(1)
    assert rig.game.dialog
    assert len(played(rig, 2, profile=rig.profile).true_results) == 4


def test_given_o_it_does_not_make_the_move_that_the_screen_says_is_xs():
    class ForTwo(SeededGame):
        def texts(self):
            return [*super().texts(), Text("X to move", Rect(130, 54, 180, 34))]

    rig = Rig(SMALL, ForTwo)
    with pytest.raises(StuckError, match="expected the opponent's move"):
        rig.play(1, side=Mark.O)
    assert (rig.clicks, rig.profile.side) == ([], None)


def test_a_scoreboards_heading_is_no_result_when_a_zoom_hides_the_board():
    class Zooms(FaultyGame):
        def texts(self):
            return [*super().texts(), Text("Computer wins", Rect(10, 12, 100, 30))]

        def _place(self, cell):
            super()._place(cell)
            self.zoom = {1.0: 1.5, 1.5: 1.0}[self.zoom] if len(self.placed) == 7 else self.zoom

    assert (
        played(Rig(replace(SMALL, opponent="minimax", reply=0.3), partial(Zooms, rate=0))).true_results == ["draw"] * 3
    )


def test_a_click_on_a_board_that_was_wrongly_said_to_be_finished_is_a_safe_move():
    class CallsADraw(SeededGame):
        """In its second game it drops our block and says that the game is drawn, but plays on."""

        spoiled_at = None

        def _click(self, point):
            cell, theirs = self._cell_at(point), replace(self.position, turn=self.side.other)
            is_block = not self.is_over and cell != min(theirs.legal_moves()) and theirs.play(cell).winner()
            if self.games == 2 and self.spoiled_at is None and is_block:
                self.spoiled_at = self.position.board
            else:
                super()._click(point)

        def _status(self):
            return "It's a draw." if self.position.board == self.spoiled_at else super()._status()

    rig = Rig(replace(SMALL, ending="click", opponent="minimax"), CallsADraw)
    with suppress(StuckError):
        rig.play(3)
    (block,) = safe_moves(Position(rig.game.spoiled_at, rig.game.side))
    spoiled = format_board(rig.game.spoiled_at)
    assert [entry["cell"] for entry in rig.log if entry.get("ours") and entry["board"] == spoiled][-1:] == [block]
    assert "loss" not in rig.true_results


@pytest.mark.parametrize(("freeze", "has_clock"), [(3.5, False), (1, True)])
def test_a_control_that_matches_two_steps_is_pressed_once_although_the_app_is_slow_to_restart(freeze, has_clock):
    class SlowToRestart(Queues):
        def press(self):
            super().press()
            if self.is_over and not self.queued:
                self.thaws = self.now + freeze

        def _status(self):
            return f"{self.now:.1f}" if has_clock else ""

    look = replace(SMALL, ending="overlay", opponent="minimax")
    profile = played(Rig(look), 2).profile
    (again,) = profile.restart
    profile.restart = [again, replace(again, seconds=again.seconds + 0.1)]  # as if learned again in another theme
    rig = played(Rig(look, SlowToRestart), 3, profile=profile)
    assert sum(isinstance(event, Stepped) for event in rig.events) == 2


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
