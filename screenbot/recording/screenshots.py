"""Read and answer plain screenshots."""

from dataclasses import replace
from pathlib import Path
from random import Random

from screenbot.games.classic import Board, Mark, Position
from screenbot.games.notation import AnyPosition, as_rows
from screenbot.games.ultimate import BOARDS, Fate, UltimatePosition, board_owed
from screenbot.profiles.profile import Profile
from screenbot.step import Step
from screenbot.strategies.lineup import Lineup
from screenbot.vision.highlight import Highlight
from screenbot.vision.images import Image
from screenbot.vision.small_boards import SmallBoards
from screenbot.vision.stills import Still, read_still
from screenbot.vision.ultimate_reader import reader_for


class ScreenshotPlayer:
    def __init__(self, profile: Profile | None, strategy: str | None) -> None:
        self._profile, self._strategy = profile or Profile(""), Lineup(strategy, Random(0))
        self._reader = reader_for(profile.templates) if profile and profile.templates else None

    def answer(self, image: Image, path: Path, told: Mark | None = None) -> Step:
        """`told` is the side to move, for a board whose marks do not say."""
        still = read_still(image, self._reader, self._profile.board_area)
        if still.board is None:
            return Step(path, None, None, still.doubt or "")
        position = self._position(image, still, still.board, told or self._profile.side or Mark.X)
        if position.is_over():
            return Step(path, as_rows(still.board), None, "the game is over")
        move = self._strategy.choose(position)
        return Step(path, as_rows(still.board), move.cell, move.reason, position.turn.name)

    def _position(self, image: Image, still: Still, board: Board, if_level: Mark) -> AnyPosition:
        fates = tuple(fate or Fate.OPEN for fate in still.fates or ())
        lead = 0 if any(fates) else board.count(Mark.X) - board.count(Mark.O)
        side = Mark.O if lead > 0 else Mark.X if lead < 0 else if_level
        if not fates:
            return Position(board, side)
        sent_to = None if any(fates) else board_owed(board, side)
        position = UltimatePosition(board, side, fates, sent_to, self._profile.variant)
        looks = SmallBoards(image, still.cells, still.marks).looks
        lit = Highlight().lone_lit(looks, [small for small in BOARDS if not fates[small]])
        return position if position.sent_to is not None else replace(position, sent_to=lit)
