"""Plain, slow references that share nothing with the solver."""

from functools import cache
from itertools import product

from screenbot.games.classic import EMPTY_BOARD, SIDES, Mark, Position, winner
from screenbot.games.notation import parse_board


def at(board, mark):
    return Position(parse_board(board), Mark[mark])


@cache
def unfinished_positions():
    positions = (Position(board, side) for board in product(Mark, repeat=9) for side in SIDES)
    return [position for position in positions if position.fault() is None]


@cache
def plain_minimax(position, depth=0):
    if winner(position.board):
        return depth - 10
    return max((-plain_minimax(position.play(c), depth + 1) for c in position.legal_moves()), default=0)


def value(position):
    return max(-1, min(1, plain_minimax(position)))


def win_rate(moves, replies, *, first):
    """Exact, for X taking the best of `moves(position)` and O picking evenly among `replies(position)`."""

    @cache
    def chance(position):
        if not position.legal_moves():
            return float(winner(position.board) is Mark.X)
        if position.turn is Mark.X:
            return max(chance(position.play(cell)) for cell in moves(position))
        cells = replies(position)
        return sum(chance(position.play(cell)) for cell in cells) / len(cells)

    return 100 * chance(Position(EMPTY_BOARD, Mark.X if first else Mark.O))
