"""The time to choose a move, over every unfinished position."""

import statistics
import sys
import time
from random import Random

from screenbot.strategies import catalog
from tests.strategies.exact import unfinished_positions

TARGET_MS = 1.0


def milliseconds(action, *arguments):
    began = time.perf_counter()
    action(*arguments)
    return 1000 * (time.perf_counter() - began)


def main():
    positions, medians = unfinished_positions(), []
    for name in catalog.NAMES:
        times = [milliseconds(player.choose, p) for player in [catalog.create(name, Random(0))] for p in positions]
        medians.append(statistics.median(times))
        print(f"{name:13} median {medians[-1]:.3f} ms, slowest {max(times):.1f} ms (target: median {TARGET_MS} ms)")
    hunter = catalog.create("hunter", Random(0))
    noting = milliseconds(hunter.observe, positions[0], 4)
    print(f"hunter notes a reply in {noting:.3f} ms, and learns between games in {milliseconds(hunter.reflect):.0f} ms")
    return max(medians) > TARGET_MS


if __name__ == "__main__":
    sys.exit(main())
