"""The commands that need no pixels: move and tournament."""

import json
import sys
from random import Random
from typing import Annotated

import typer

from screenbot.cli import options
from screenbot.cli.reporter import notify
from screenbot.errors import BadInputError
from screenbot.games.classic import CELLS, EMPTY_BOARD, Mark, Position
from screenbot.games.notation import AnyPosition, parse_position
from screenbot.games.ultimate import UltimatePosition
from screenbot.strategies.base import THINK_MS, Strategy


def move(
    board: Annotated[str | None, typer.Argument(help="9 or 81 characters of X, O and '.', row by row.")] = None,
    mark: Annotated[str | None, typer.Argument(help="The side to move.")] = None,
    last: Annotated[str | None, typer.Argument(help="The cell played last.")] = None,
    strategy: options.Strategy = None,
    think_ms: options.ThinkMs = THINK_MS,
    seed: options.Seed = None,
) -> None:
    """Print a cell and the reason for it. With no BOARD, answer each line of standard input."""
    from screenbot.strategies.lineup import Lineup

    options.note_unused_time(strategy, think_ms)
    player = Lineup(strategy, Random(seed), think_ms, notify)
    if board is None:
        raise typer.Exit(_answer_lines(player))
    chosen = player.choose(_position([word for word in (board, mark, last) if word is not None]))
    print(chosen.cell, chosen.reason)


def _position(words: list[str]) -> AnyPosition:
    try:
        return parse_position(words)
    except ValueError as error:
        raise BadInputError(str(error)) from error


def _answer_lines(player: Strategy[AnyPosition]) -> int:
    """Every line gets one line back, so a program that waits for it never hangs."""
    status, left = 0, None
    for line in sys.stdin.buffer:
        if not (words := line.decode("utf-8-sig", "replace").split()):
            continue
        try:
            position = _position(words)
            chosen = player.choose(position)
        except BadInputError as error:
            notify(str(error))
            print("error", error, flush=True)
            status = error.exit_status
            continue
        print(chosen.cell, chosen.reason, flush=True)
        if isinstance(position, Position):
            _learn_reply(player, left, position)
            left = position.play(chosen.cell)
    return status


def _learn_reply(player: Strategy[AnyPosition], left: Position | None, now: Position) -> None:
    """Lines that follow one another as a game does show what the opponent is like."""
    opening = Position(EMPTY_BOARD, now.turn.other)
    for before in (left, opening):
        for cell in CELLS:
            if before and cell in before.legal_moves() and before.play(cell) == now:
                player.observe(before, cell)
    if sum(map(bool, now.board)) <= 1:
        player.reflect()


def tournament(
    strategies: Annotated[list[str] | None, typer.Argument(help="Those to compare; all, if none is given.")] = None,
    games: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="For each pair and opener. Default: 100; for Ultimate, 4.")
    ] = None,
    ultimate: options.Ultimate = False,
    think_ms: options.ThinkMs = 20,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Play every strategy against every other, first and second."""
    from screenbot.strategies import catalog
    from screenbot.strategies.lineup import ULTIMATE_NAMES, Lineup
    from screenbot.strategies.tournament import series

    ultimate |= bool({*ULTIMATE_NAMES} - {*catalog.NAMES} & {*(strategies or ())})
    names, rng = strategies or list(ULTIMATE_NAMES if ultimate else catalog.NAMES), Random(seed)
    games = games or (4 if ultimate else 100)
    start: AnyPosition = UltimatePosition() if ultimate else Position(EMPTY_BOARD, Mark.X)
    rows = [["first \\ second", *names]]
    for first in names:
        results = [
            series(start, Lineup(first, rng, think_ms, notify), Lineup(second, rng, think_ms, notify), games)
            for second in names
        ]
        rows.append([first, *("-".join(map(str, result)) for result in results)])
        for second, (wins, draws, losses) in zip(names, results, strict=True) if as_json else ():
            print(json.dumps({"first": first, "second": second, "wins": wins, "draws": draws, "losses": losses}))
    if not as_json:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        print(f"Wins-draws-losses of the row's strategy, which opens, in {games} games:")
        for row in rows:
            print(row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:]), sep="  ")
