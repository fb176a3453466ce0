"""The step function keeps its promises, which `Session` lists, against any mix of habits and faults."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.benchmarks.simulated import GAMES_AN_APP, session_of
from tests.simulated.app import FAULTS, HABITS
from tests.simulated.session import Session

GAMES = 7  # past the five in which it is most careful


@settings(max_examples=120, derandomize=True, deadline=None, database=None)
@given(
    st.fixed_dictionaries({name: st.sampled_from(values) for name, values in HABITS.items()}),
    st.lists(st.sampled_from(FAULTS), min_size=1, unique=True),
    st.sampled_from([0.03, 0.1, 0.2]),
    st.integers(0, 2**32),
)
def test_no_wrong_press_no_loss_and_no_false_result(habits, faults, rate, seed):
    session = Session(habits | {"fault_rate": rate}, faults, seed, GAMES)
    counts = session.play()
    assert counts.total() - counts["abandoned"] == GAMES or session.has_stopped_early


RARE_CASES = {
    "a cheat": (1290, 1393, 1853, 1903, 1982),
    "a displaced last click whose mark shows only briefly": (85, 741),
    "the opponent's mark in the clicked cell before the side is known": (609, 2806, 4901, 7039),
    "a thinking sign in the cell that a displaced click was meant for": (8602,),
    "a preview left standing in a game that changes sides": (171, 540),
}


@pytest.mark.parametrize(("_case", "seed"), [(case, seed) for case, seeds in RARE_CASES.items() for seed in seeds])
def test_a_rare_case_neither_stops_the_run_nor_gets_a_false_result(_case, seed):
    counts = session_of(seed).play()
    assert counts.total() - counts["abandoned"] == GAMES_AN_APP
