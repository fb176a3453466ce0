"""OpenSpiel's Ultimate, as a second opinion on the rules and as an opponent. A free move is two of its actions."""

import pyspiel

from screenbot.games.ultimate import BOARD_OF, CELLS_OF, PLACE_OF

GAME = pyspiel.load_game("ultimate_tic_tac_toe")


def is_choosing_board(state):
    return state.action_to_string(state.legal_actions()[0]).startswith("Choose")


def cell_of(state, place):
    """Its actions read "Local board 4: x(1,2)"."""
    return CELLS_OF[int(state.action_to_string(place).split()[2].rstrip(":"))][place]


def legal_cells(state):
    if state.is_terminal():
        return []
    states = map(state.child, state.legal_actions()) if is_choosing_board(state) else [state]
    return sorted(cell_of(each, place) for each in states for place in each.legal_actions())


def play(state, cell):
    if is_choosing_board(state):
        state.apply_action(BOARD_OF[cell])
    state.apply_action(PLACE_OF[cell])
