"""Strategy against strategy, with no screen."""

from collections import Counter

from screenbot.games.classic import Mark
from screenbot.games.notation import AnyPosition
from screenbot.strategies.base import Strategy


def play_out(position: AnyPosition, first: Strategy[AnyPosition], second: Strategy[AnyPosition]) -> Mark | None:
    """One game, and its winner. Both may learn from it."""
    mover, watcher = first, second
    while not position.is_over():
        cell = mover.choose(position).cell
        watcher.observe(position, cell)
        position, mover, watcher = position.play(cell), watcher, mover
    first.reflect()
    second.reflect()
    return position.winner()


def series(
    start: AnyPosition, first: Strategy[AnyPosition], second: Strategy[AnyPosition], games: int
) -> tuple[int, int, int]:
    """The wins, draws and losses of the strategy that opens."""
    winners = Counter(play_out(start, first, second) for _ in range(games))
    return winners[start.turn], winners[None], winners[start.turn.other]
