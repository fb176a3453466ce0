"""Game after game, until a limit is reached."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from screenbot.errors import StuckError
from screenbot.games.classic import Mark, Result
from screenbot.games.notation import AnyPosition
from screenbot.geometry import Rect
from screenbot.play.events import Finished, Notice, Withheld
from screenbot.play.guide import Guide
from screenbot.play.indicator import IndicatorWatch
from screenbot.play.journey import Ending
from screenbot.play.match import Match
from screenbot.play.navigator import Navigator
from screenbot.play.stage import DryRunError, TimeUpError
from screenbot.play.table import Table
from screenbot.play.view import STEADY
from screenbot.strategies.base import Strategy
from screenbot.vision.images import looks_same

LAST_GAME_GRACE = 20.0  # seconds past the time limit in which a game under way may still finish
MOST_BROKEN = 8  # games broken off in a row; a menu of several steps can account for four


@dataclass(frozen=True)
class Orders:
    games: int | None = None
    minutes: float | None = None
    side: Mark | None = None  # ours, in a game already under way
    indicator: Rect | None = None  # on the screen, if the user has pointed it out
    restart_after_last: bool = False


def rehearse(table: Table, guide: Guide, strategy: Strategy[AnyPosition], orders: Orders) -> None:
    """Say what would be done next. With a time limit, say so again each time the user changes the screen."""
    stage = table.stage
    stage.is_dry_run, closing = True, stage.clock.now() + 60 * (orders.minutes or 0)
    said = None
    while True:
        try:
            left = None if orders.minutes is None else (closing - stage.clock.now()) / 60
            play_games(table, guide, strategy, replace(orders, minutes=left))
            return
        except DryRunError as action:
            seen = stage.scene().image
            if said != (said := (str(action), table.eye.look().board())):
                table.report(Withheld(str(action)))
        stage.deadline = closing
        try:
            while looks_same(seen, stage.scene().image):
                stage.wait(STEADY)
            stage.wait(STEADY)
        except TimeUpError:
            return


def play_games(
    table: Table,
    guide: Guide,
    strategy: Strategy[AnyPosition],
    orders: Orders,
    between_games: Callable[[Result], None] = lambda _: None,
) -> None:
    stage, timing = table.stage, table.profile.timing
    navigator, indicator = Navigator(table, guide), IndicatorWatch(table, orders.indicator)
    stage.hand.report = table.report
    closing = stage.clock.now() + 60 * orders.minutes if orders.minutes is not None else math.inf
    played = broken = 0
    ending: Ending | None = None
    side, result = orders.side, None
    with suppress(TimeUpError):
        while played != orders.games or orders.restart_after_last:
            stage.deadline = closing
            board = navigator.reach_game(ending)
            if ending and ending.is_novel and result:
                timing.endings.append(result)
            if played == orders.games or stage.clock.now() >= closing:
                return
            table.eye.park()
            stage.deadline = closing + LAST_GAME_GRACE
            # A board that was waiting before the bot started has already given the opponent its time.
            cautious = ending.is_novel if ending else bool(broken or navigator.has_pressed or stage.relaunch)
            match = Match(table, navigator, indicator, strategy, board, side=side, cautious=cautious)
            outcome = match.play()
            if outcome == "broken off":
                ending, broken = None, broken + 1
                if match.tracker.has_moved and timing.reply:
                    table.report(Notice("the board no longer follows from this game; starting from what it shows"))
                if broken > MOST_BROKEN:
                    raise StuckError(
                        f"expected games to run to their end, but {broken} in a row were broken off. "
                        f"Check the game, or teach it with {table.watch_command()}."
                    )
                continue
            result, side, played, broken = outcome, None, played + 1, 0
            ending = Ending(sum(map(bool, match.tracker.board)), is_novel=result not in timing.endings)
            table.report(Finished(result, match.tracker.board, match.tracker.fates))
            timing.note_game()
            indicator.learn()
            strategy.reflect()
            between_games(result)
