"""How a game is counted. A result needs a witness, or else that nothing was odd; otherwise it is unknown."""

from dataclasses import replace

from screenbot.events import Abandoned, Finished, Moved, Notice
from screenbot.games.classic import Result
from screenbot.loop import states as s
from screenbot.loop.messages import Observation, Simple
from screenbot.loop.states import Run, Transition
from screenbot.navigation.interface import Ending, Screen
from screenbot.profiles.timing import MARGIN, SILENCE
from screenbot.tracking.ends import inferred_result, told_result, unseen_results

MOST_BROKEN_OFF = 8  # games in a row; a menu of several steps can account for four
REREAD = 1.0  # seconds; an announcement stays for longer


def witnessed_result(run: Run) -> Result | None:
    """By the screen that hides the final board: what it says, or else that it is known to follow a game."""
    screen = run.round.screen or Screen()
    if screen.is_advert or not run.game.has_clicked:
        return None
    if screen.verdict is not None:
        return told_result(run.game, screen.verdict)
    result = _inference(run)
    has_known_words = result and screen.words and run.habits.has_ended_with(result, screen.words)
    return result if has_known_words or screen.shows_restart else None


def _inference(run: Run) -> Result | None:
    """The result by the tracked game alone, if nothing was odd: one click, a window that stayed put, all on time."""
    timing, screen, result = run.habits.timing, run.round.screen or Screen(), inferred_result(run.game)
    delay = run.state.since - s.active(run.state).since  # until the board stopped showing the game
    is_late = delay > timing.confirm_wait() + MARGIN * timing.reply
    if run.orders.against_person:  # who is never late, but can reset the game or leave it standing
        is_late = not (isinstance(run.state, s.Obscured) and (screen.shows_restart or screen.speaks_of_ending))
    is_contradicted = screen.verdict or (result and screen.words and run.habits.speaks_against(result, screen.words))
    is_odd = run.round.is_odd or run.round.attempts > 1 or not run.game.is_regular
    return None if is_late or is_contradicted or is_odd else result


def disputed(run: Run, state: s.Disputed, seen: Observation) -> Transition:
    """The marks' result counts only if the app announces an ending."""
    screen, game = seen.answer, run.game
    if not isinstance(screen, Screen):
        return run.stay(Simple.READ_SCREEN if seen.now - run.round.read_at > REREAD else None)
    if screen.verdict is not None:
        return finish(run, told_result(game, screen.verdict) or "unknown", seen.now)
    if screen.speaks_of_ending or screen.shows_restart:
        return finish(run, game.result_of(game.position), seen.now)
    return finish(run, "unknown", seen.now) if seen.now - state.since > SILENCE else run.stay()


def leave(run: Run, now: float) -> Transition:
    """The game has gone from the screen. It is counted, unless it may never have been one."""
    game, screen = run.game, run.round.screen or Screen()
    counts = game.own_moves > 0 or (game.has_clicked and (game.may_be_over() or run.played > 0))
    if counts and (unseen_results(game, any_landing=game.may_be_over()) or screen.verdict or screen.speaks_of_ending):
        return finish(run, witnessed_result(run) or _inference(run) or "unknown", now)
    run = replace(run, tracked=None, habits=replace(run.habits, last=None), broken_off=run.broken_off + 1)
    if run.broken_off > MOST_BROKEN_OFF:
        reason = f"expected games to run to their end, but {run.broken_off} in a row were broken off."
        return run.stuck(f"{reason} Check that nothing else resets the game.").after(Abandoned(counts))
    left = run.to(s.Navigating(now), None, Abandoned(counts))
    return left.after(Notice("the game was broken off; starting from what the board shows")) if counts else left


def finish(run: Run, result: Result, now: float) -> Transition:
    game, habits, screen = run.game, run.habits, run.round.screen
    ending = Ending(game.board, game.side, is_novel=result not in habits.timing.endings)
    if not game.has_clicked:
        return replace(run, tracked=None).to(s.Navigating(now, ending), None, Abandoned(counts=False))
    last_move = _unseen_move(run, result)
    if result != "unknown":
        habits = habits.after_result(result, game.side, game.position.is_over(), screen.words if screen else None)
    habits = habits.after_game(run.round.opened if game.is_regular else None, result)
    orders = run.orders if run.round.names_turns or run.orders.against_person else replace(run.orders, side=None)
    run = replace(run, tracked=None, habits=habits, orders=orders, played=run.played + 1, broken_off=0)
    is_done = run.played == orders.games and not orders.restart_after_last
    finished = Finished(result, (last_move or game).board, (last_move or game).fates)
    transition = run.to(s.Stopped(now) if is_done else s.Navigating(now, ending, result), None, finished)
    return transition.after(last_move) if last_move else transition


def _unseen_move(run: Run, result: Result) -> Moved | None:
    """The last click, if its mark was never shown but the result bears it out, and no draw was called before it."""
    game, cell = run.game, run.game.clicked
    if cell is None or result != inferred_result(game):
        return None
    after = game.place(cell, game.side).game
    was_needless = game.may_be_called_drawn() and not after.position.is_over()
    return None if was_needless else Moved(cell, game.side, after.board, run.round.reason, after.fates)
