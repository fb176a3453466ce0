"""How a game ends and is counted, and how the next begins."""

from dataclasses import replace

from screenbot.events import Abandoned, Began, Event, Finished, Moved, Notice
from screenbot.games.classic import Board, Mark, Result
from screenbot.loop import states as s
from screenbot.loop.messages import Observation, Simple
from screenbot.loop.states import Run, Transition
from screenbot.navigation.interface import Ending, Goal, Navigate, Navigated, Screen
from screenbot.profiles.timing import HICCUP, LONGEST_OPENING, MARGIN, TRIAL_GAMES
from screenbot.tracking.ends import inferred_result, new_game, playable_board, told_result, unseen_results

MOST_BROKEN_OFF = 8  # games in a row; a menu of several steps can account for four
SETTLED_HABIT = 16  # games; a coin lets the bot open this many 1 time in 65,000, and until then it waits its longest


def navigating(run: Run, state: s.Navigating, seen: Observation) -> Transition:
    answer = seen.answer if isinstance(seen.answer, Navigated) else None
    if answer and answer.failure:
        return run.stuck(answer.failure)
    if seen.hidden_for is not None:
        return run.to(replace(state, since=seen.now), None if answer else Navigate(Goal.WINDOWS))
    board = None if seen.has_dialog else playable_board(seen.reading, state.ending.board if state.ending else None)
    if answer and answer.pressed:
        return run.to(replace(state, since=seen.now))
    if board is None:
        return run.stay(None if answer else Navigate(Goal.GAME, state.since, state.ending))
    if answer is None or answer.goal is not Goal.SET_UP:
        return run.stay(Navigate(Goal.SET_UP, state.since, state.ending))
    return _begin(run, state, board, seen)


def _begin(run: Run, state: s.Navigating, board: Board, seen: Observation) -> Transition:
    habits, told = run.habits, run.orders.side
    timing, is_novel = habits.timing, state.ending is not None and state.ending.is_novel
    evidence = habits.evidence_of_opening(is_first_game=not (run.played or run.broken_off))
    if is_novel and state.result:
        habits = replace(habits, timing=timing.model_copy(update={"endings": [*timing.endings, state.result]}))
    shown_since = max(seen.now - min(seen.reading.held), state.since)
    is_steady = habits.side is not None and not habits.side_varies and seen.reading.has_usual_names
    game = new_game(board, seen.reading, told or habits.side or Mark.X, int(bool(told or is_steady)), habits.variant)
    run = replace(run, habits=habits, game=game, round=s.Round(shown_since))
    if run.orders.is_watching:
        return run.to(s.Watching(seen.now), None, Began())
    if run.played == run.orders.games or seen.now >= run.closes_at:
        return run.to(s.Stopped(seen.now), None, Began())

    # A board that has stood since before the run has already given the opponent its time.
    wait = timing.opening_wait(
        cautious=is_novel or (state.ending is None and (state.since > run.began or run.orders.can_relaunch))
    )
    if game.behind is not None:
        wait = 0 if game.behind is (told or habits.side) else max(wait, MARGIN * timing.reply)
    elif game.fates is None and TRIAL_GAMES <= evidence < SETTLED_HABIT:
        wait = max(wait, LONGEST_OPENING)
    return run.to(s.AwaitingOpening(shown_since, wait, evidence >= TRIAL_GAMES), Simple.PARK, Began())


def witnessed_result(run: Run) -> Result | None:
    """By the screen that hides the final board: what it says, or else that it is known to follow a game."""
    assert run.game is not None
    screen = run.round.screen or Screen()
    if screen.is_advert or not (run.game.own_moves or run.game.clicked is not None):
        return None
    if screen.verdict is not None:
        return told_result(run.game, screen.verdict)
    result = _inference(run)
    is_known = result and screen.words and run.habits.has_ended_with(result, screen.words)
    return result if is_known or screen.shows_restart else None


def _inference(run: Run) -> Result | None:
    """The result by the tracked game alone, if nothing was odd: one click, a window that stayed put, all on time."""
    assert run.game is not None
    timing, screen, waiting = run.habits.timing, run.round.screen, s.active(run.state)
    delay = run.state.since - waiting.since  # until the board stopped showing the game
    is_on_time = delay <= timing.confirm_wait() + MARGIN * timing.reply + HICCUP * run.orders.is_watching
    if run.round.is_odd or run.round.attempts > 1 or not (run.game.is_regular and is_on_time):
        return None
    result = inferred_result(run.game)
    return None if result and screen and (screen.verdict or run.habits.speaks_against(result, screen.words)) else result


def leave(run: Run, now: float) -> Transition:
    """The game has gone from the screen, or cannot go on. It is counted if the bot has moved in it."""
    assert run.game is not None
    game, screen = run.game, run.round.screen or Screen()
    has_played = game.own_moves > 0 or (game.clicked is not None and (game.may_be_over() or run.played > 0))
    may_have_ended = unseen_results(game, any_landing=game.may_be_over()) or screen.verdict or screen.speaks_of_ending
    if has_played and may_have_ended:
        return finish(run, witnessed_result(run) or _inference(run) or "unknown", now)
    run = replace(run, game=None, habits=replace(run.habits, last=None), broken_off=run.broken_off + 1)
    events: list[Event] = [Abandoned(has_played)]
    events += [Notice("the game was broken off; starting from what the board shows")] * has_played
    if run.broken_off > MOST_BROKEN_OFF:
        reason = f"expected games to run to their end, but {run.broken_off} in a row were broken off."
        return run.stuck(f"{reason} Check the game, or teach it with {run.orders.advice}.").after(*events)
    return run.to(s.Navigating(now), None, *events)


def finish(run: Run, result: Result, now: float) -> Transition:
    assert run.game is not None
    game, habits, screen = run.game, run.habits, run.round.screen
    events: list[Event] = []
    if game.position.is_over():
        habits = replace(habits, shown_results=habits.shown_results | {result})
    elif result != "unknown":
        words = {(result, word) for word in (*screen.words, "")} if screen else set()
        habits = replace(habits, result_words=habits.result_words | words)
        if game.clicked is not None and result == inferred_result(game):
            cell, game = game.clicked, game.place(game.clicked, game.side).game
            # The result bears out a last move that was never shown, unless the draw was called before it.
            events += [Moved(cell, game.side, game.board, run.round.reason, game.fates)] * (
                game.position.is_over() or not run.game.may_be_called_drawn() or run.game.position.nobody_can_win()
            )
    ending = Ending(run.game.board, result not in habits.timing.endings)
    if not game.own_moves:
        return replace(run, game=None).to(s.Navigating(now, ending), None, Abandoned(counts=False))
    habits = habits if result == "unknown" else habits.playing(game.side)
    habits = habits.after_game(run.round.opened if game.is_regular else None, result)
    orders = run.orders if run.round.names_turns else replace(run.orders, side=None)
    run = replace(run, game=None, habits=habits, orders=orders, played=run.played + 1, broken_off=0)
    is_done = run.played == orders.games and not orders.restart_after_last
    board = events[0].board if events and isinstance(events[0], Moved) else ending.board
    state = s.Stopped(now) if is_done else s.Navigating(now, ending, result)
    return run.to(state, None, *events, Finished(result, board, game.fates))
