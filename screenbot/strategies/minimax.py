"""Alpha-beta search that wins soonest and loses latest."""

from functools import cache

from screenbot.games.classic import Mark, Position, has_line
from screenbot.strategies.base import Move, Strategy

WIN = 10


class Minimax(Strategy[Position]):
    name = "minimax"

    def choose(self, position: Position) -> Move:
        return _best_move(position)


@cache
def _best_move(position: Position) -> Move:
    best, choice = -WIN, 0
    for cell in position.legal_moves():
        if (found := -score(position.play(cell), 1, -WIN, -best)) > best:
            best, choice = found, cell
    moves = (WIN - abs(best) + 1) // 2
    outlook = "draws" if best == 0 else f"{'wins' if best > 0 else 'loses'} in {moves}"
    return Move(choice, f"minimax: {outlook} against best play (score {best})")


@cache
def score(position: Position, depth: int = 0, alpha: int = -WIN, beta: int = WIN) -> int:
    """For the side to move: 10 - depth for a win, depth - 10 for a loss. Exact between alpha and beta."""
    if has_line(position.board, position.turn.other):
        return depth - WIN
    if Mark.EMPTY not in position.board:
        return 0
    for cell in position.legal_moves():
        alpha = max(alpha, -score(position.play(cell), depth + 1, -beta, -alpha))
        if alpha >= beta:
            break
    return alpha
