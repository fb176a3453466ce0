"""The loop's step function against games of random habits and faults: simulated [GAMES [FIRST_SEED]]"""

import sys
from collections import Counter
from itertools import count
from random import Random

from tests.simulated.app import FAULTS, HABITS
from tests.simulated.session import Session

GAMES_AN_APP = 20  # enough for the bot to settle on the app's habits
MOST_UNKNOWN = 0.02


def session_of(seed):
    rng = Random(seed)
    return Session({name: rng.choice(values) for name, values in HABITS.items()}, FAULTS, seed, GAMES_AN_APP)


def main(games=100_000, first_seed=0):
    counts, faults, excuses, failed, stops = Counter(), Counter(), Counter(), [], 0
    for seed in count(first_seed):
        session = session_of(seed)
        try:
            session.play()
        except AssertionError as failure:
            print(f"seed {seed}: {str(failure) if games <= GAMES_AN_APP else str(failure).splitlines()[0]}", flush=True)
            failed.append(seed)
        stops += session.has_stopped_early and seed not in failed
        counts, faults = counts + session.counts, faults + Counter(session.app.injected)
        excuses += Counter(game.excuse for game in session.app.log if game.result == "loss")
        if (played := counts.total() - counts["abandoned"]) >= games or games <= GAMES_AN_APP:
            break
    unknown = counts["unknown"] / max(played, 1)
    print(f"{played} games in {seed - first_seed + 1} apps")
    print(f"reported: {dict(counts)}\nfaults: {dict(faults)}\nlosses by cause: {dict(excuses)}")
    print(f"{stops} apps stopped the run by taking its first clicked cell at the very moment of the click")
    print(f"{len(failed)} apps with a broken promise (target 0); {unknown:.2%} unknown (target {MOST_UNKNOWN:.0%})")
    return bool(failed) or unknown > MOST_UNKNOWN


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
