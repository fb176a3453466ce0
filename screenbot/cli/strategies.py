"""The commands that need no pixels: move and tournament."""

import json
import sys
from random import Random
from typing import Annotated

import typer

from screenbot.cli import options
from screenbot.cli.reporter import notify
from screenbot.errors import BadInputError
from screenbot.games.classic import CELLS, EMPTY_BOARD, Position, parse_position
from screenbot.strategies.base import Strategy


def move(
    board: Annotated[str | None, typer.Argument(help="9 characters of X, O and '.', row by row.")] = None,
    mark: Annotated[str | None, typer.Argument(help="The side to move.")] = None,
    last: Annotated[str | None, typer.Argument(help="The cell played last.")] = None,
    strategy: options.Strategy = "hunter",
    think_ms: options.ThinkMs = 200,
    seed: options.Seed = None,
) -> None:
    """Print a cell and the reason for it. With no BOARD, answer each line of standard input."""
    from screenbot.strategies import catalog

    player = catalog.create(strategy, Random(seed))
    if board is None:
        raise typer.Exit(_answer_lines(player))
    chosen = player.choose(_position([word for word in (board, mark, last) if word is not None]))
    print(chosen.cell, chosen.reason)


def _position(words: list[str]) -> Position:
    try:
        return parse_position(words)
    except ValueError as error:
        raise BadInputError(str(error)) from error


def _answer_lines(player: Strategy) -> int:
    """Every line gets one line back, so a program that waits for it never hangs."""
    status, left = 0, None
    for line in sys.stdin.buffer:
        if not (words := line.decode("utf-8-sig", "replace").split()):
            continue
        try:
            position = _position(words)
        except BadInputError as error:
            notify(str(error))
            print("error", error, flush=True)
            status = error.exit_status
            continue
        chosen = player.choose(position)
        print(chosen.cell, chosen.reason, flush=True)
        _learn_reply(player, left, position)
        left = position.play(chosen.cell)
    return status


def _learn_reply(player: Strategy, left: Position | None, now: Position) -> None:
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
    games: Annotated[int, typer.Option(min=1, metavar="N", help="Games for each pair and opener.")] = 100,
    seed: options.Seed = 0,
    as_json: options.Json = False,
) -> None:
    """Play every strategy against every other, first and second."""
    from screenbot.strategies import catalog
    from screenbot.strategies.tournament import series

    names, rng = strategies or list(catalog.NAMES), Random(seed)
    rows = [["first \\ second", *names]]
    for first in names:
        results = [series(catalog.create(first, rng), catalog.create(second, rng), games) for second in names]
        rows.append([first, *("-".join(map(str, result)) for result in results)])
        for second, (wins, draws, losses) in zip(names, results, strict=True) if as_json else ():
            print(json.dumps({"first": first, "second": second, "wins": wins, "draws": draws, "losses": losses}))
    if not as_json:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        print(f"Wins-draws-losses of the row's strategy, which opens, in {games} games:")
        for row in rows:
            print(row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:]), sep="  ")
