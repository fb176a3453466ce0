"""The `capture` command."""

from pathlib import Path
from typing import Annotated

import typer

from screenbot.cli import options


def capture(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    window: options.Window = None,
    region: options.Region = None,
    launch: options.Launch = None,
    profile: options.ProfileName = None,
    games: options.Games = None,
    minutes: options.Minutes = None,
) -> None:
    """Save a screenshot of each new position while you play, and write expected.json."""
    from screenbot.cli import capturing
    from screenbot.cli.target import target_of
    from screenbot.loop.states import Orders

    target = target_of(window, region, launch, show=launch is not None)
    with options.text_reader(needed=False) as reader:
        capturing.capture(folder, profile, target, Orders(games, minutes), reader)
