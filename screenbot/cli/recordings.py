"""The commands that work on a recording: replay and report."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from screenbot.cli import options
from screenbot.cli.reporter import notify, printable
from screenbot.errors import ReplayError, StuckError


def replay(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A recording, or a folder of screenshots.")],
    profile: options.ProfileName = None,
    strategy: options.Strategy = None,
    as_json: options.Json = False,
) -> None:
    """Check a recording, or screenshots against their expected.json, and fail where they differ. Needs no screen."""
    from screenbot.recording.expected import as_text
    from screenbot.recording.replaying import replay_folder

    replayed = replay_folder(folder, profile, strategy)
    for step in replayed.steps:
        if as_json:
            print(json.dumps(asdict(step) | {"image": str(step.image)}))
        else:
            board, cell = as_text(step.board) if step.board else "unsure", "-" if step.cell is None else step.cell
            print(printable(step.image.name), board, cell, printable(step.reason))
    for text in (*replayed.notices, *replayed.differences):
        notify(text)
    if replayed.differences:
        raise ReplayError(f"the replay differs: {replayed.verdict}. `screenbot read --explain` shows how one is read.")
    if replayed.steps and not (replayed.checked or any(step.board for step in replayed.steps)):
        raise StuckError(f"expected a board in the screenshots in {folder}, but none could be read")
    if not as_json:
        print(replayed.verdict)


def report(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A recording.")],
    output: Annotated[Path | None, typer.Option(metavar="FILE", help="Instead of DIR/report.html.")] = None,
) -> None:
    """Write a recording's HTML page. Needs no screen."""
    from screenbot.recording.report import write_page

    print(printable(str(write_page(folder, output))))
