"""Find the game that a command means, asking the user when nothing was said."""

import sys

import typer

from screenbot.cli.reporter import printable
from screenbot.desktop.base import Clock, Desktop
from screenbot.errors import BadInputError, StoppedError, StuckError
from screenbot.geometry import Rect
from screenbot.play.attach import attach, boards_on_screen
from screenbot.play.stage import Stage


def find_game(desktop: Desktop, clock: Clock, title: str | None, region: Rect | None) -> Stage:
    if title is not None or region is not None:
        return attach(desktop, clock, title, region)
    if not sys.stdin.isatty():
        raise BadInputError(
            "expected --window TITLE, --region X,Y,W,H or a profile's name: with none of them the bot asks "
            "before its first click, and there is no terminal to ask on"
        )
    declined = False
    for stage, sighting in boards_on_screen(desktop, clock):
        place = stage.scene().on_screen(sighting.area)
        symbols = ["?" if mark is None else mark.symbol for mark in sighting.marks]
        rows = "".join(f"\n    {' '.join(symbols[row : row + 3])}" for row in (0, 3, 6))
        typer.echo(f'Found a board at {place} in the window "{printable(stage.window.title)}":{rows}', err=True)
        if typer.confirm("Use this game?", err=True):
            stage.raise_game()
            return stage
        declined = True
    if declined:
        raise StoppedError("nothing was clicked. Name the game's window with --window TITLE.")
    raise StuckError("expected a board on the screen, but found none. Open the game, or name it with --window.")
