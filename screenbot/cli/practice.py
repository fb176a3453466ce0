"""The `practice` command."""

import signal
from contextlib import ExitStack
from pathlib import Path
from random import Random
from typing import Annotated, Literal

import typer

from screenbot.cli import options
from screenbot.cli.reporter import notify
from screenbot.desktop.interrupts import stop_signals
from screenbot.errors import BadInputError, DesktopError
from screenbot.practice import TITLE, ULTIMATE_TITLE, require_tk


def practice(
    opponent: Annotated[
        str | None, typer.Option(metavar="S", help="The computer's strategy. Default: hunter; for Ultimate, heuristic.")
    ] = None,
    ultimate: options.Ultimate = False,
    mode: Annotated[Literal["computer", "two-players"] | None, typer.Option(help="Skip the menu.")] = None,
    first: Annotated[Literal["player", "computer", "alternate"], typer.Option(help="Who opens.")] = "player",
    log: Annotated[Path | None, typer.Option(metavar="FILE", help="Append moves and results, as JSON.")] = None,
    title: Annotated[str | None, typer.Option(help="The window's title.")] = None,
    seed: options.Seed = None,
) -> None:
    """Open a game to play against."""
    from screenbot.practice.game import PracticeGame
    from screenbot.strategies.lineup import Lineup

    computer = Lineup(opponent or ("heuristic" if ultimate else None), Random(seed), announce=notify)
    _ = computer.ultimate if ultimate else computer.classic  # one for the other game is refused before the window opens
    title = title or (ULTIMATE_TITLE if ultimate else TITLE)
    require_tk()
    from tkinter import TclError

    from screenbot.practice.window import PracticeWindow

    with ExitStack() as stack:
        try:
            file = stack.enter_context(log.open("a", buffering=1, encoding="utf-8")) if log else None
        except OSError as error:
            raise BadInputError(f"cannot write {log}: {error.strerror}") from error

        def new_game(against_computer: bool) -> PracticeGame:
            return PracticeGame(
                computer if against_computer else None, first, file.write if file else len, ultimate=ultimate
            )

        try:
            window = PracticeWindow(title, new_game, None if mode is None else mode == "computer", ultimate=ultimate)
        except TclError as error:
            raise DesktopError(f"cannot open a window: {error}. Run this on a desktop.") from error
        for stop in stop_signals():
            signal.signal(stop, signal.SIG_DFL)  # an idle Tk never lets Python's handlers run
        window.mainloop()
