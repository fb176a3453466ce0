import sys
from dataclasses import replace
from functools import cache
from itertools import count, product
from random import Random

import numba
import numpy as np
import pytest

from screenbot.errors import BadInputError
from screenbot.games.classic import EMPTY_BOARD, Mark, Position
from screenbot.games.ultimate import BOARD_OF, CELLS_OF, PLACE_OF, UltimatePosition, Variant
from screenbot.strategies import bitboards, mcts
from screenbot.strategies.heuristic import Heuristic, terms
from screenbot.strategies.lineup import Lineup
from tests.support.ultimate import position_with, random_game

VARIANTS = [Variant(*rules) for rules in product(("closed", "playable"), ("nobody", "both"), ("drawn", "most-boards"))]
WON_BY_X, WON_BY_O = "XXX......", "OOO......"
compiled_play = numba.njit(bitboards.play)


def searched(engine, position, batches):
    """By a count instead of the clock, so that the machine's speed does not matter."""
    calls = count()
    return engine.choose_within(position, lambda: next(calls) < batches)


@pytest.fixture
def engine(compiled_engine):
    return mcts.Mcts(Random(0), 1, print)


@cache
def exact_score(position):
    if position.is_over():
        return {position.turn: 1, None: 0.5}.get(position.winner(), 0)
    return max(1 - exact_score(position.play(cell)) for cell in position.legal_moves())


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_the_compiled_rules_agree_with_the_plain_ones(variant):
    rng = Random(2)
    for _ in range(25):
        for position, cell in random_game(rng, UltimatePosition(variant=variant)):
            state, after = bitboards.state_of(position), position.play(cell)
            outcome = compiled_play(state, BOARD_OF[cell], PLACE_OF[cell])
            if after.is_over():
                assert outcome == {position.turn: 0, after.turn: 1, None: bitboards.DRAW}[after.winner()]
            else:
                expected = bitboards.state_of(replace(after, turn=position.turn))
                expected[bitboards.TURN] = 1
                assert (outcome, state.tolist()) == (bitboards.UNFINISHED, expected.tolist())


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_an_endgame_is_proven_and_played_perfectly(engine, variant):
    rng, scores = Random(3), set()
    for _ in range(60):
        for position, _ in random_game(rng, UltimatePosition(variant=variant)):
            if sum(not position.board[cell] for small in position.live_boards() for cell in CELLS_OF[small]) == 7:
                move, score = searched(engine, position, 100), exact_score(position)
                assert 1 - exact_score(position.play(move.cell)) == score
                words = {1: "a proven win", 0.5: "a proven draw", 0: "every move loses"}[score]
                assert words in move.reason or len(position.legal_moves()) == 1
                scores.add(score)
    assert scores >= {0, 1}


def test_a_short_search_beats_heuristic_as_either_side(engine):
    rival = Heuristic(Random(0))
    for side in (Mark.X, Mark.O) * 3:
        position = UltimatePosition()
        while not position.is_over():
            move = searched(engine, position, 10) if position.turn is side else rival.choose(position)
            position = position.play(move.cell)
        assert position.winner() is side


def test_the_tree_is_kept_for_the_next_move(engine):
    position = UltimatePosition().play(40).play(30)
    after = position.play(searched(engine, position, 200).cell)
    reply = searched(mcts.Mcts(Random(0), 1, print), after, 100).cell
    reason = searched(engine, after.play(reply), 0).reason
    assert int(reason.split()[-2].replace(",", "")) > 2 * engine.playouts == 2 * mcts.BATCH


def test_a_long_search_stays_within_its_pool_and_keeps_searching(monkeypatch):
    monkeypatch.setattr(mcts, "POOL", 30_000)
    engine = mcts.Mcts(Random(0), 1, print)
    assert BOARD_OF[searched(engine, UltimatePosition(), 500).cell] == 4
    assert (engine.playouts, len(engine._nodes), engine._used <= 30_000) == (501 * mcts.BATCH, 30_000, True)


def test_the_training_symmetries_only_shuffle_the_features():
    from tools.train_evaluation import symmetries

    tables = symmetries()
    assert len({table.tobytes() for table in tables}) == 8
    assert (np.sort(tables) == np.arange(tables.shape[1])).all()


@pytest.mark.parametrize(
    ("boards", "place", "expected"),
    [
        ({0: WON_BY_X, 8: WON_BY_X, 4: "XX......."}, 2, {"wins the game": 10_000}),
        ({4: "XX......."}, 2, {"wins a board": 100, "corner": 2, "sends to a comfortable board": -4}),
        ({4: "XOXXOOOX.", 8: "....X...."}, 8, {"draws a board": 10, "corner": 2}),
        ({4: "O.O......", 1: "O........"}, 1, {"blocks a line": 40, "sends to a comfortable board": -7}),
        ({3: WON_BY_O}, 3, {"gives a free move": -30}),
        (
            {0: WON_BY_O, 2: WON_BY_O, 1: "OO..X...."},
            1,
            {"allows a winning reply": -1000, "gives up a board": -60, "sends to a comfortable board": -6},
        ),
    ],
)
def test_the_terms_of_heuristic(boards, place, expected):
    assert terms(position_with(boards, sent_to=4), CELLS_OF[4][place]) == expected


def test_heuristic_lists_its_terms_and_varies_with_its_seed():
    move = Heuristic(Random(0)).choose(position_with({4: "XX......."}, sent_to=4))
    assert (move.cell, move.reason) == (32, "wins a board +100, sends to a comfortable board -4, corner +2")
    assert len({Heuristic(Random(seed)).choose(UltimatePosition().play(40)).cell for seed in range(9)}) > 2


def test_without_numba_it_says_so_and_plays_heuristic(monkeypatch):
    monkeypatch.setitem(sys.modules, "screenbot.strategies.mcts", None)
    said = []
    assert Lineup(None, Random(0), announce=said.append).ultimate.name == "heuristic"
    assert ["needs numba" in line for line in said] == [True]


@pytest.mark.parametrize(("name", "position"), [("mcts", Position(EMPTY_BOARD, Mark.X)), ("rules", UltimatePosition())])
def test_a_strategy_for_the_other_game_is_refused(name, position):
    with pytest.raises(BadInputError, match="Ultimate"):
        Lineup(name, Random(0)).choose(position)
