"""What any state in a game does when the board changes. Marks decide whose turn it is; clicks do not."""

from dataclasses import replace

from screenbot.events import Event, Moved, Notice, Vanished
from screenbot.games.ultimate import UltimatePosition
from screenbot.loop import between_games
from screenbot.loop import states as s
from screenbot.loop.messages import Observation, Outcome
from screenbot.loop.states import Run, Transition
from screenbot.profiles.timing import MARGIN, SILENCE, UNKNOWN_OPENING
from screenbot.tracking.game import SURE_OF_SIDE, Placed, Removed, Replaced
from screenbot.tracking.reading import STEADY

NOT_CLICKED = "not clicked by the bot"
PROMPT = 0.25  # seconds past its usual time within which a mark still answers our click; repaints take under 0.1


def follow(run: Run, seen: Observation) -> Transition | None:
    """None if the board plainly shows the tracked game, or is known not to."""
    assert run.game is not None
    game, state, reading = run.game, run.state, seen.reading
    if seen.answer is Outcome.REFUSED:
        return None
    if len(reading.cells) != len(game.board) or (seen.closed_for is None and run.round.was_closed):
        return between_games.leave(run, seen.now)
    is_obscured = isinstance(state, s.Obscured)
    if not (seen.is_covered or is_obscured) and game.is_shown_by(reading) and game.fates is None:
        return None
    if not is_obscured:
        run = replace(run, state=s.Obscured(seen.now, state, tuple(game.new_cells(reading))))
    match game.follow(reading, run.habits.unknown_look):
        case Placed() as placed:
            return _placed(run, placed, seen)
        case Removed() as removal:
            return removed(run, removal, seen.now)
        case Replaced():
            return between_games.leave(run, seen.now)
    return None if is_obscured or (game.is_shown_by(reading) and not seen.is_covered) else run.stay()


def removed(run: Run, removal: Removed, now: float) -> Transition:
    assert run.game is not None
    was_sign = removal.cell in run.game.guessed and run.game.board[removal.cell] is not run.game.side
    habits = replace(run.habits, shows_signs=run.habits.shows_signs or was_sign)
    run = replace(run, game=removal.game, habits=habits, round=run.round.renewed())
    return run.to(_next_state(run, now), None, Vanished(removal.cell))


def _placed(run: Run, placed: Placed, seen: Observation) -> Transition:
    assert run.game is not None and isinstance(run.state, s.Obscured)
    before, game, cell, waiting = run.game, placed.game, placed.cell, run.state.resume
    is_ours, timing = game.board[cell] is game.side, run.habits.timing
    reason = (run.round.reason or NOT_CLICKED) if is_ours else None
    events: list[Event] = [Moved(cell, game.board[cell], game.board, reason, game.fates)]
    delay = run.state.since - waiting.since
    is_late = delay > MARGIN * timing.confirm + PROMPT or run.round.attempts > 1 or cell != before.clicked
    is_crowded = is_ours and not before.marks and len(run.state.first_new) > 1
    has_sign = any(other != before.clicked and seen.reading.is_free(other) for other in run.state.first_new)
    run = _timed(run, placed, seen)
    if has_sign and not is_ours and seen.now - run.state.since > STEADY:
        run = replace(run, habits=replace(run.habits, shows_signs=True))
    if isinstance(game.position, UltimatePosition) and game.position.variant != run.habits.variant:
        run = replace(run, habits=replace(run.habits, variant=game.position.variant))
        events.append(Notice(f"in this game won boards are {game.position.variant.won_boards}"))
    opened = game.behind is game.side.other if is_ours else run.round.opened
    renewed = run.round.renewed() if game.clicked is None else replace(run.round, is_odd=True)
    run = replace(run, game=game, round=replace(renewed, opened=opened))

    if game.position.is_over():
        return between_games.finish(run, game.result_of(game.position), seen.now).after(*events)
    state = _next_state(run, seen.now)
    if isinstance(state, s.TheirTurn) and game.own_moves == 1:
        is_in_doubt = game.side_votes < SURE_OF_SIDE and (is_late or (game.side is not before.side and not run.played))
        wait = _wait_after_crowded_start(run, is_late=is_late) if is_crowded else 0
        state = s.TheirTurn(seen.now, is_in_doubt, wait, mode_presses=None if timing.reply else 0)
    elif isinstance(waiting, s.TheirTurn) and waiting.then_wait:
        state = s.AwaitingOpening(seen.now, waiting.then_wait, is_sure=True)
    return run.to(state, None, *events)


def _next_state(run: Run, now: float) -> s.State:
    assert run.game is not None
    if run.orders.is_watching:
        return s.Watching(now)
    if run.game.clicked is not None:
        return s.Confirming(now, None)
    return s.OurTurn(now) if run.game.is_our_turn else s.TheirTurn(now)


def _wait_after_crowded_start(run: Run, *, is_late: bool) -> float:
    """Two first marks came together. If our click was queued behind their opening, their second move is next."""
    timing = run.habits.timing
    if not is_late and run.round.was_sure:
        return 0
    least = SILENCE if is_late else PROMPT if timing.reply else MARGIN * UNKNOWN_OPENING
    return MARGIN * max(timing.reply, timing.confirm) + least


def _timed(run: Run, placed: Placed, seen: Observation) -> Run:
    """Learn how quick the app is, from a mark that was waited for with nothing in the way."""
    assert run.game is not None and isinstance(run.state, s.Obscured)
    habits, waiting, cell = run.habits, run.state.resume, placed.cell
    timing, began = habits.timing, seen.now - seen.reading.held[cell]
    if run.orders.is_watching:
        return run
    if cell == run.game.clicked and placed.game.board[cell] is placed.game.side:
        drops = habits.drops + 1 if run.round.attempts > 1 and (timing.games or run.game.own_moves) else 0
        timing = timing.after_dropped_click(is_habit=drops > 1) if drops else timing
        habits = replace(habits, drops=drops)
        timing = timing if run.round.is_odd else timing.noting("confirm", run.state.since - waiting.since)
    elif not run.game.marks and placed.game.board[cell] is not placed.game.side and not run.round.is_odd:
        timing = timing.noting("opening", began - run.round.began)
    elif isinstance(waiting, s.TheirTurn) and not (waiting.then_wait or run.round.is_odd):
        timing = timing.noting("reply", began - waiting.since)
    if not run.round.is_odd:
        timing = timing.noting("animation", seen.now - seen.reading.still[cell] - run.state.since)
    return replace(run, habits=replace(habits, timing=timing))
