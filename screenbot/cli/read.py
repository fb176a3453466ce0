"""The `read` command."""

import json
from pathlib import Path
from typing import Annotated

import typer

from screenbot.cli import options
from screenbot.cli.reporter import notify, printable
from screenbot.errors import BadInputError, StuckError
from screenbot.games.notation import as_rows, format_board


def read(
    images: Annotated[list[str], typer.Argument(help="Screenshots.")],
    profile: Annotated[str | None, typer.Option(metavar="NAME", help="Needed if the marks are not X and O.")] = None,
    annotate: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw what was found, into here.")] = None,
    as_json: options.Json = False,
) -> None:
    """Read the board in screenshots. Needs no screen."""
    from screenbot.files import write_atomically
    from screenbot.profiles.home import Home
    from screenbot.vision.images import encode_png, load_image
    from screenbot.vision.stills import Still, annotated, read_still
    from screenbot.vision.ultimate_reader import reader_for

    templates = Home.find().load(profile).templates if profile is not None else None
    reader, status = reader_for(templates) if templates else None, 0
    taken = {Path(given).resolve() for given in images}
    for given in images:
        try:
            image = load_image(Path(given))
        except BadInputError as error:
            notify(str(error))
            still, status = Still((), (), str(error)), BadInputError.exit_status
            if not as_json:
                continue
        else:
            still = read_still(image, reader)
            status = max(status, StuckError.exit_status if still.board is None else 0)
            if annotate is not None:
                write_atomically(_free_path(annotate, Path(given).stem, taken), encode_png(annotated(image, still)))
        if as_json:
            board = as_rows(still.board) if still.board else None
            fields = {"image": given, "board": board, "cells": still.cells, "reason": still.doubt}
            if still.fates is not None:
                fields["boards"] = as_rows([fate or 0 for fate in still.fates]) if board else None
            print(json.dumps(fields), flush=True)
        else:
            print(printable(given), format_board(still.board) if still.board else f"unsure: {still.doubt}")
    raise typer.Exit(status)


def _free_path(folder: Path, stem: str, taken: set[Path]) -> Path:
    """Neither a screenshot being read nor the picture of a namesake is overwritten."""
    path, number = folder / f"{stem}.png", 1
    while path.resolve() in taken:
        number += 1
        path = folder / f"{stem}-{number}.png"
    taken.add(path.resolve())
    return path
