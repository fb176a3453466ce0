"""Check that each move is one that the strategy makes, and each result the one that its board gives."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from screenbot.games.classic import EMPTY_BOARD, SIDES, Cell, Mark, Position, has_line
from screenbot.games.ultimate import BOARD_OF, BOARDS, PLACE_OF, Fate, UltimatePosition, Variant, marks_in, position_of
from screenbot.loop.opening import EITHER_SIDE, SAFE_OPENING, move_for_either_side
from screenbot.recording.entries import RecordedAction, Start
from screenbot.strategies.chain import Chain
from screenbot.strategies.heuristic import terms
from screenbot.strategies.lineup import Lineup
from screenbot.strategies.opponent import OpponentModel
from screenbot.strategies.solver import safe_moves


class ChoiceCheck:
    def __init__(self, start: Start, variant: Variant, opponent: OpponentModel) -> None:
        self._lineup, self._variant = Lineup(start.strategy, Random(start.seed), opponent=opponent), variant
        self._is_excerpt = start.is_excerpt
        self._side: Mark | None = None
        self._sides: set[Mark] = set()  # that the bot has taken for its own in this game
        self._reply: RecordedAction | None = None

    def check(self, action: RecordedAction, fates: tuple[Fate, ...]) -> str | None:
        if action.event == "game":
            self._lineup.reflect()
            sides, self._sides = self._sides, set()
            return self._check_result(action, sides)
        if action.mark is None or action.cell is None:
            return None
        board, mark, cell = action.marks, Mark[action.mark], action.cell
        self._side = mark.other if action.event == "reply" else mark
        self._sides.add(self._side)
        if action.event == "aim":
            is_classic = len(board) == len(EMPTY_BOARD)
            found = self._classic(Position(board, mark), action.reason) if is_classic else self._ultimate(action, fates)
            return None if cell in (cells := sorted(set(found))) else f"chose among the cells {cells}"
        if action.event == "reply" and len(board) == len(EMPTY_BOARD):
            self._lineup.observe(Position((*board[:cell], Mark.EMPTY, *board[cell + 1 :]), mark), cell)
        self._reply = action if action.event == "reply" else None
        return None if board[cell] is mark else f"found no {mark.name} in that cell"

    def _classic(self, position: Position, reason: str | None) -> Iterator[Cell]:
        if reason == SAFE_OPENING.reason and position.board == EMPTY_BOARD:
            yield SAFE_OPENING.cell
        elif reason == EITHER_SIDE and not any(Position(position.board, side).fault() for side in SIDES):
            yield from (move.cell for move in [move_for_either_side(position.board)] if move)
        elif position.legal_moves():
            strategy = self._lineup.classic_for(position)
            if self._is_excerpt and not isinstance(strategy, Chain):  # what it had learned by then is not kept
                yield from safe_moves(position)
                return
            moves = strategy.options(position) if isinstance(strategy, Chain) else [strategy.choose(position)]
            yield from (move.cell for move in moves)

    def _ultimate(self, aim: RecordedAction, fates: tuple[Fate, ...]) -> Iterator[Cell]:
        """In any position that fits. A reply that decided its board may have been guessed, and the rules learned."""
        last = self._reply.cell if self._reply and self._reply.board == aim.board else None
        for sent_to in [None, *BOARDS] if last is None or fates[BOARD_OF[last]] else [PLACE_OF[last]]:
            for variant in {self._variant, replace(self._variant, won_boards="playable")}:
                position = UltimatePosition(aim.marks, self._side or Mark.X, fates, sent_to, variant)
                is_scored = self._lineup.name == "heuristic"  # how far a search gets depends on the machine
                scores = {c: sum(terms(position, c).values()) if is_scored else 0 for c in position.legal_moves()}
                yield from (cell for cell, score in scores.items() if score == max(scores.values()))

    def _check_result(self, game: RecordedAction, sides: set[Mark]) -> str | None:
        board, is_classic = game.marks, len(game.marks) == len(EMPTY_BOARD)
        end = Position(board, Mark.X) if is_classic else replace(position_of(board, Mark.X), variant=self._variant)
        parts = [board] if is_classic else [marks_in(board, small) for small in BOARDS]
        if not (self._side and end.is_over()) or any(all(has_line(part, side) for side in SIDES) for part in parts):
            return None  # where both have a line, the board does not tell whose came first
        result = {None: "draw", self._side: "win", self._side.other: "loss"}[end.winner()]
        return None if game.result == result or (game.result == "unknown" and len(sides) > 1) else f"made it a {result}"
