"""The Ultimate engine against OpenSpiel's C++ MCTSBot and against heuristic, on one core: engine [GAMES]"""

import sys
import time
from collections import Counter
from random import Random

import pyspiel

from screenbot.games.classic import Mark
from screenbot.games.ultimate import UltimatePosition
from screenbot.strategies.heuristic import Heuristic
from screenbot.strategies.mcts import Mcts
from tests.support import open_spiel

THINK_MS = 50
UCT_C, MEMORY_MB = 2, 1000  # as in OpenSpiel's own example


def spiel_bot(seed, think_ms):
    rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
    limit = {"max_wall_clock_time": think_ms / 1000}
    return pyspiel.MCTSBot(open_spiel.GAME, rollouts, UCT_C, 10**9, MEMORY_MB, True, seed, False, **limit)


def spiel_player(think_ms):
    def start(seed):
        bot = spiel_bot(seed, think_ms)

        def choose(_, state):
            """On a free move it gets its time twice: for the board, and for the cell."""
            state = state.child(bot.step(state)) if open_spiel.is_choosing_board(state) else state
            return open_spiel.cell_of(state, bot.step(state))

        return choose

    return start


def heuristic_player(seed):
    player = Heuristic(Random(seed))
    return lambda position, _: player.choose(position).cell


def results(start_rival, games):
    tally = Counter()
    for game in range(games):
        engine, rival, side = Mcts(Random(game), THINK_MS, print), start_rival(game), (Mark.X, Mark.O)[game % 2]
        position, state = UltimatePosition(), open_spiel.GAME.new_initial_state()
        while not position.is_over():
            cell = engine.choose(position).cell if position.turn is side else rival(position, state)
            position = position.play(cell)
            open_spiel.play(state, cell)
        tally[{side: "won", None: "drawn"}.get(position.winner(), "lost")] += 1
    return tally


def playouts_per_second(rounds=10):
    """From the empty board, in turns, by processor time."""
    counts, seconds = Counter(), Counter()
    for seed in range(rounds):
        engine, bot = Mcts(Random(seed), 200, print), spiel_bot(seed, 200)
        began = time.process_time()
        engine.choose(UltimatePosition())
        between = time.process_time()
        searched = bot.mcts_search(open_spiel.GAME.new_initial_state()).explore_count
        seconds.update(ours=between - began, theirs=time.process_time() - between)
        counts.update(ours=engine.playouts, theirs=searched)
    return (counts[name] / seconds[name] for name in ("ours", "theirs"))


def main(games=100):
    ours, theirs = playouts_per_second()
    print(f"playouts a second: {ours:,.0f} against MCTSBot's {theirs:,.0f}, {ours / theirs:.1f} times")
    missed = False  # the target is 8 times the playouts, or more strength for the time, which the games measure
    for name, rival, target in (
        ("MCTSBot at equal time", spiel_player(THINK_MS), 0.95),
        ("heuristic", heuristic_player, 0.99),
        ("MCTSBot with 10 times as long", spiel_player(10 * THINK_MS), 0.80),
    ):
        tally = results(rival, games)
        score = (tally["won"] + tally["drawn"] / 2) / games
        print(f"against {name}: {score:.1%} (target {target:.0%}), {dict(tally)}", flush=True)
        missed |= score < target
    return missed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
