"""The state of a game whose board does not say who is next."""

from dataclasses import replace

from screenbot.errors import BadInputError
from screenbot.games.classic import CENTER, SIDES, Board, Position
from screenbot.games.notation import format_board
from screenbot.loop import states as s
from screenbot.loop.messages import Observation, Simple
from screenbot.loop.states import Run, Transition
from screenbot.profiles.timing import FIRST_REPLY, INDICATOR_LAG, SLOWEST_REPLY
from screenbot.strategies.base import Move
from screenbot.strategies.solver import safe_moves

SAFE_OPENING = Move(CENTER, "center: safe even if the opponent is about to open")
EITHER_SIDE = "right for either side"
PERSON_OPENS = 12.0  # seconds given to a person in the second game, since many apps take turns to open


def awaiting_opening(run: Run, state: s.AwaitingOpening, seen: Observation) -> Transition:
    game, waited = run.game, seen.now - state.since
    if run.orders.against_person:
        return _against_person(run, seen, waited)
    if told := None if game.own_moves else run.orders.side:  # then the marks or the screen may name the other side
        if game.behind is None and run.round.screen is None:
            return run.stay(Simple.READ_SCREEN)
        named = run.round.screen.turn if run.round.screen else None
        if (game.behind or named) is told.other:
            run = replace(run, tracked=game.with_turn(told.other)).noting(names_turns=named is told.other)
            return run.to(s.TheirTurn(seen.now))
    is_lit = seen.indicator is True and waited > INDICATOR_LAG and not run.habits.timing.on_trial
    is_dark = seen.indicator is False and game.behind is None
    if waited < state.wait + is_dark * (SLOWEST_REPLY if told else FIRST_REPLY) and not is_lit:
        return run.stay()
    return _take_the_turn(run, seen.now, is_sure=is_lit or (state.is_sure and not is_dark))


def _against_person(run: Run, seen: Observation, waited: float) -> Transition:
    """A click plays whichever mark is due, so the bot moves only once it has reason to think that it is its own."""
    game, habits = run.game, run.habits
    if game.behind is None and run.round.screen is None:
        return run.stay(Simple.READ_SCREEN)
    shown = None if seen.indicator is None else game.side if seen.indicator else game.side.other
    known = game.behind or (run.round.screen.turn if run.round.screen else None) or shown
    turn = known or (None if game.decided else habits.usual_opener)
    side = run.orders.side or turn or game.side
    if turn is not side:
        return replace(run, tracked=game.with_turn(side.other)).to(s.TheirTurn(seen.now))
    if known is None and len(habits.first_marks) == 1 and waited < PERSON_OPENS:
        return run.stay()
    return replace(run, tracked=game.playing_as(side)).to(s.OurTurn(seen.now))


def _take_the_turn(run: Run, now: float, *, is_sure: bool) -> Transition:
    """Where it is not known that the turn is ours, or which side we are, make a move that is right either way."""
    game = run.game.playing_as(run.game.behind or run.game.side)
    if game.marks == 1:
        game = replace(game, side_votes=max(game.side_votes, 1))  # that one can only be the opponent's opening
    run = replace(run, tracked=game).noting(was_sure=is_sure)
    if game.fates is not None or game.behind or (game.side_votes if game.marks else is_sure):
        return run.to(s.OurTurn(now))
    if move := move_for_either_side(game.board) if game.marks else SAFE_OPENING:
        return run.to(s.OurTurn(now, move))
    reason = f"the screen does not tell which side is to move in {format_board(game.board)}"
    error = BadInputError(f"{reason}, and no cell is right for both. Say which with --side X or --side O.")
    return run.to(s.Stopped(now, error))


def move_for_either_side(board: Board) -> Move | None:
    safe = set.intersection(*(set(safe_moves(Position(board, side))) for side in SIDES))
    return Move(min(safe), EITHER_SIDE) if safe else None
