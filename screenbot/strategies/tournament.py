"""Strategy against strategy, with no screen."""

from collections import Counter

from screenbot.games.classic import EMPTY_BOARD, Mark, Position, winner
from screenbot.strategies.base import Strategy


def play_out(first: Strategy, second: Strategy) -> Mark | None:
    """One game; the winner, where `first` is X. Both may learn from it."""
    position, mover, watcher = Position(EMPTY_BOARD, Mark.X), first, second
    while position.legal_moves():
        cell = mover.choose(position).cell
        watcher.observe(position, cell)
        position, mover, watcher = position.play(cell), watcher, mover
    first.reflect()
    second.reflect()
    return winner(position.board)


def series(first: Strategy, second: Strategy, games: int) -> tuple[int, int, int]:
    """The wins, draws and losses of the strategy that opens."""
    winners = Counter(play_out(first, second) for _ in range(games))
    return winners[Mark.X], winners[None], winners[Mark.O]
