"""The commands that work on a recording: replay and report."""

import json
from pathlib import Path
from typing import Annotated

import typer

import screenbot
from screenbot.cli import options
from screenbot.cli.reporter import printable
from screenbot.errors import StuckError
from screenbot.files import write_atomically


def replay(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A recording, or a folder of screenshots.")],
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="For screenshots.")] = None,
    strategy: options.Strategy = None,
    as_json: options.Json = False,
) -> None:
    """Check what a recording read, chose and clicked, and fail where it differs. Needs no screen."""
    steps = screenbot.replay(folder, profile=profile, strategy=strategy)
    for step in steps:
        if as_json:
            print(json.dumps({"image": str(step.image), "board": step.board, "cell": step.cell, "reason": step.reason}))
        else:
            board = "".join(".OX"[mark] for row in step.board for mark in row) if step.board else "unsure"
            print(printable(step.image.name), board, "-" if step.cell is None else step.cell, printable(step.reason))
    if steps and not any(step.board for step in steps):
        raise StuckError(f"expected a board in the screenshots in {folder}, but none could be read")
    if not as_json:
        print(f"replayed {len(steps)} steps")


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A recording.")],
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Instead of DIR/report.html.")] = None,
) -> None:
    """Write a recording's HTML page. Needs no screen."""
    from screenbot.recording.report import page

    path = output or folder / "report.html"
    write_atomically(path, page(folder).encode())
    print(printable(str(path)))
