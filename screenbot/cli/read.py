"""The `read` command."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from screenbot.cli import options
from screenbot.cli.reporter import notify, printable
from screenbot.errors import BadInputError, StuckError
from screenbot.games.notation import as_rows, format_board

if TYPE_CHECKING:
    from screenbot.vision.scores import CellScores
    from screenbot.vision.stills import Still


def read(
    images: Annotated[list[str], typer.Argument(help="Screenshots.")],
    profile: options.ProfileName = None,
    annotate: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw what was found, into here.")] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Score each cell against X, O and empty.")] = False,
    as_json: options.Json = False,
) -> None:
    """Read the board in screenshots. Needs no screen."""
    from screenbot.files import write_atomically
    from screenbot.profiles.home import load_profile
    from screenbot.vision.annotation import annotated
    from screenbot.vision.images import encode_png, load_image
    from screenbot.vision.scores import scores_of
    from screenbot.vision.stills import Still, read_still
    from screenbot.vision.ultimate_reader import reader_for

    known = None if profile is None else load_profile(profile)
    reader, status = reader_for(known.templates) if known and known.templates else None, 0
    taken = {Path(given).resolve() for given in images}
    for given in images:
        try:
            image = load_image(Path(given))
        except BadInputError as error:
            notify(str(error))
            still, scores, status = Still((), (), str(error)), [], BadInputError.exit_status
            if not as_json:
                continue
        else:
            still = read_still(image, reader, known.board_area if known else None)
            scores = scores_of(image, still) if explain or annotate else []
            status = max(status, StuckError.exit_status if still.board is None else 0)
            if annotate is not None:
                picture = encode_png(annotated(image, still, scores))
                write_atomically(_free_path(annotate, Path(given).stem, taken), picture)
        (_print_json if as_json else _print_text)(given, still, scores if explain else None)
    raise typer.Exit(status)


def _print_json(image: str, still: "Still", scores: "list[CellScores] | None") -> None:
    board = as_rows(still.board) if still.board else None
    fields: dict[str, object] = {"image": image, "board": board, "cells": still.cells, "reason": still.doubt}
    if still.fates is not None:
        fields["boards"] = as_rows([fate or 0 for fate in still.fates]) if board else None
    if scores is not None:
        fields |= {"scores": [cell.scores for cell in scores], "notes": [cell.note for cell in scores]}
    print(json.dumps(fields), flush=True)


def _print_text(image: str, still: "Still", scores: "list[CellScores] | None") -> None:
    print(printable(image), format_board(still.board) if still.board else f"unsure: {still.doubt}")
    for cell, (mark, score) in enumerate(zip(still.marks, scores or (), strict=False)):
        print(f"  {cell:2} {'?' if mark is None else mark.symbol}  {score}")


def _free_path(folder: Path, stem: str, taken: set[Path]) -> Path:
    """Neither a screenshot being read nor the picture of a namesake is overwritten."""
    path, number = folder / f"{stem}.png", 1
    while path.resolve() in taken:
        number += 1
        path = folder / f"{stem}-{number}.png"
    taken.add(path.resolve())
    return path
