"""The tracker for whichever game the board shows."""

from typing import TypeAlias

from screenbot.games.classic import Board, Mark, Position
from screenbot.games.ultimate import UltimatePosition, Variant
from screenbot.play.classic_tracker import ClassicTracker
from screenbot.play.events import Notice
from screenbot.play.table import Table
from screenbot.play.ultimate_tracker import UltimateTracker
from screenbot.play.view import UltimateView

AnyTracker: TypeAlias = ClassicTracker | UltimateTracker


def tracker_for(table: Table, board: Board, told_side: Mark | None) -> AnyTracker:
    """`board` has just been read."""
    profile, view = table.profile, table.eye.last_view()
    side = told_side or profile.side or Mark.X
    if not isinstance(view, UltimateView):
        return ClassicTracker(Position(board, side), side)

    def keep(variant: Variant) -> None:
        profile.variant = variant
        table.report(Notice(f"in this game won boards are {variant.won_boards}"))

    return UltimateTracker(UltimatePosition(board, side, view.fates(), None, profile.variant), side, keep)
