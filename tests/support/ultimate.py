from dataclasses import replace

from screenbot.games.classic import Mark
from screenbot.games.notation import parse_board
from screenbot.games.ultimate import BOARD_OF, CELLS, PLACE_OF, UltimatePosition, position_of


def position_with(boards, turn=Mark.X, **facts):
    """`boards` gives the nine marks of each small board that has any."""
    text = "".join(boards.get(BOARD_OF[cell], "." * 9)[PLACE_OF[cell]] for cell in CELLS)
    return replace(position_of(parse_board(text), turn), **facts)


def random_game(rng, position=None):
    """Each position, with the move made in it."""
    position = position or UltimatePosition()
    while moves := position.legal_moves():
        yield position, (cell := rng.choice(moves))
        position = position.play(cell)
