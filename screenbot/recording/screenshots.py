"""Read and answer a folder of plain screenshots."""

from dataclasses import replace
from pathlib import Path
from random import Random

from screenbot.errors import BadInputError
from screenbot.games.classic import Board, Mark, Position
from screenbot.games.notation import AnyPosition, as_rows
from screenbot.games.ultimate import BOARDS, Fate, UltimatePosition, board_owed
from screenbot.profiles.profile import Profile
from screenbot.recording.entries import EVENTS
from screenbot.step import Step
from screenbot.strategies.lineup import Lineup
from screenbot.vision.highlight import Highlight
from screenbot.vision.images import Image, load_image
from screenbot.vision.small_boards import SmallBoards
from screenbot.vision.stills import Still, read_still
from screenbot.vision.ultimate_reader import reader_for

PICTURES = (".png", ".jpg", ".jpeg", ".bmp", ".webp")


def replay_screenshots(folder: Path, profile: Profile | None, strategy_name: str | None) -> list[Step]:
    paths = sorted(path for path in folder.glob("*") if path.suffix.lower() in PICTURES)
    if not paths:
        raise BadInputError(f"expected a recording, with {EVENTS}, or screenshots in {folder}, but found neither")
    strategy = Lineup(strategy_name, Random(0))
    reader = reader_for(profile.templates) if profile and profile.templates else None
    steps = []
    for path in paths:
        image = load_image(path)
        still = read_still(image, reader)
        if still.board is None:
            steps.append(Step(path, None, None, still.doubt or ""))
        elif (position := _position(image, still, still.board, profile or Profile(""))).is_over():
            steps.append(Step(path, as_rows(still.board), None, "the game is over"))
        else:
            move = strategy.choose(position)
            steps.append(Step(path, as_rows(still.board), move.cell, move.reason))
    return steps


def _position(image: Image, still: Still, board: Board, profile: Profile) -> AnyPosition:
    fates = tuple(fate or Fate.OPEN for fate in still.fates or ())
    lead = 0 if any(fates) else board.count(Mark.X) - board.count(Mark.O)
    side = Mark.O if lead > 0 else Mark.X if lead < 0 else profile.side or Mark.X
    if not fates:
        return Position(board, side)
    position = UltimatePosition(board, side, fates, None if any(fates) else board_owed(board, side), profile.variant)
    looks = SmallBoards(image, still.cells, still.marks).looks
    lit = Highlight().lone_lit(looks, [small for small in BOARDS if not fates[small]])
    return position if position.sent_to is not None else replace(position, sent_to=lit)
