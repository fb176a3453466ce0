"""Where a game begins, and how one that was not seen to its end can have ended."""

from dataclasses import replace
from functools import lru_cache

from screenbot.games.classic import Board, Mark, Position, Result
from screenbot.games.ultimate import UltimatePosition, Variant
from screenbot.tracking.classic import FEWEST_MARKS, ClassicGame
from screenbot.tracking.game import Game
from screenbot.tracking.reading import STEADY, BoardReading, UltimateReading
from screenbot.tracking.ultimate import UltimateGame
from screenbot.vision.reader import INK


def playable_board(reading: BoardReading, ended: Board | None) -> Board | None:
    """The board, if it shows an unfinished game and not what is left of the one that `ended`."""
    if reading.is_covered:
        return None
    board, drawn = reading.board(), reading.drawn()
    if board is None and len(drawn) == 1 and reading.cells[drawn[0]] == INK and min(reading.held) > STEADY:
        board = (Mark.EMPTY,) * len(reading.cells)  # with an opening move whose look is yet to be learned
    if board is None or reading.shows_an_end(board):
        return None
    if ended is None or len(ended) != len(board):
        return board
    is_other = len(drawn) < sum(map(bool, ended)) and any(board[c] not in (Mark.EMPTY, ended[c]) for c in drawn)
    return board if len(drawn) < FEWEST_MARKS or is_other else None


def new_game(board: Board, reading: BoardReading, side: Mark, votes: int, variant: Variant) -> Game:
    if not isinstance(reading, UltimateReading):
        return ClassicGame(Position(board, side), side, votes)
    position = UltimatePosition(board, side, reading.fates(), None, variant)
    return UltimateGame(position, side, votes, is_joining=any(board) or any(position.fates))


@lru_cache(maxsize=4)  # it is asked at every look at a covered board
def unseen_results(game: Game, *, any_landing: bool = False) -> frozenset[Result]:
    """How the game can have ended by our click and the reply, or by a draw called early."""
    ends = [game.position]
    if game.clicked is not None:
        ours = replace(game.position, turn=game.side)
        ends = [ours.play(cell) for cell in (ours.legal_moves() if any_landing else [game.clicked])]
    ends += [end.play(cell) for end in ends if end.turn is not game.side for cell in end.legal_moves()]
    results = frozenset(game.result_of(end) for end in ends if end.is_over() or end.nobody_can_win())
    return results | {"draw"} if game.may_be_called_drawn() else results


def inferred_result(game: Game) -> Result | None:
    """The one way in which it can have ended, if the click landed where it was aimed."""
    results = unseen_results(game)
    return min(results) if len(results) == 1 else None


def told_result(game: Game, verdict: Result | Mark | None) -> Result | None:
    """What the app says, if the game agrees. It may cheat, so a loss always does; it may call any draw early."""
    if isinstance(verdict, Mark):
        verdict = ("win" if verdict is game.side else "loss") if game.side_votes else None
        if verdict == "loss" and inferred_result(game) == "win":  # one letter is too easily misread to outweigh that
            return None
    if verdict == "draw" and game.may_be_over() and inferred_result(game) != "win":
        return verdict
    return verdict if verdict == "loss" or verdict in unseen_results(game, any_landing=True) else None
