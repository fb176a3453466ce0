"""Single pictures of the seeded game."""

import numpy as np

from screenbot.games.classic import Mark, Position
from screenbot.games.notation import parse_board
from tests.seeded.game import SeededGame
from tests.seeded.painter import Painter


def as_array(picture):
    return np.asarray(picture)[:, :, ::-1].copy()


def still_of(look, board, *, hover=None, drawing=None):
    """With X to move. `drawing` is a cell and how much of its mark has been drawn."""
    game = SeededGame(look, log=None, now=100)
    game.page, game.side, game.position = "board", Mark.X, Position(parse_board(board), Mark.X)
    game.placed = {cell: 0 for cell, symbol in enumerate(board) if symbol != "."}
    if drawing:
        game.placed[drawing[0]] = game.now - drawing[1] * look.drawing_time
    if hover is not None:
        game.pointer = game.cells[hover].center
    return as_array(Painter(game).picture())
