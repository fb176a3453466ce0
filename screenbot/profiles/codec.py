"""Turn a profile into its TOML text and pictures, and back."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import tomlkit
from pydantic import BaseModel, ValidationError

from screenbot.games.classic import SIDES, Mark
from screenbot.games.ultimate import Variant
from screenbot.geometry import Point, Rect
from screenbot.profiles import schema
from screenbot.profiles.profile import Patch, Profile, Step
from screenbot.vision.board_templates import BoardTemplates, Sample
from screenbot.vision.controls import has_detail
from screenbot.vision.images import Image, bounds

HEADER = "A screenbot profile. Times are in seconds; pictures are in the matching folder under templates/."


def decode(name: str, text: str, load: Callable[[str], Image]) -> Profile:
    """`load` gives a picture as BGRA. Raises ValueError, saying what is wrong."""
    content = tomlkit.parse(text).unwrap()
    if isinstance(content.get("format"), int) and content["format"] > schema.FORMAT:
        raise ValueError(f"it has format {content['format']}, but this screenbot reads up to {schema.FORMAT}")
    try:
        file = schema.ProfileFile.model_validate(content)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc'])) or 'as a whole'}: {fault['msg']}" for fault in error.errors()[:3])
        raise ValueError("; ".join(faults)) from error

    def patch(picture: str, at: tuple[int, int]) -> Patch:
        image = load(picture)[:, :, :3].copy()
        if not has_detail(image):
            raise ValueError(f"{picture} is blank, and would match anywhere")
        return Patch(image, Point(*at))

    def step(table: schema.StepTable) -> Step:
        control = patch(table.picture, table.at) if table.picture and table.at else None
        return Step(table.do, control, table.key or table.label or "", table.seconds, table.shown or "afterwards")

    return Profile(
        name=name,
        title=file.window.title,
        region=Rect(*file.window.region) if file.window.region else None,
        templates=_templates(file, load),
        board_at=Point(*file.board.at) if file.board.at else None,
        variant=Variant(**file.rules.model_dump()) if file.rules else Variant(),
        side=Mark[file.marks.side] if file.marks.side else None,
        side_varies=file.marks.side_varies,
        timing=file.timing,
        indicator=patch(file.indicator.picture, file.indicator.at) if file.indicator else None,
        restart=[step(table) for table in file.restart],
    )


def _templates(file: schema.ProfileFile, load: Callable[[str], Image]) -> BoardTemplates:
    picture = load(file.board.picture)[:, :, :3].copy()
    cells = tuple(Rect(*cell) for cell in file.board.cells)
    width = math.isqrt(len(cells))
    for index, cell in enumerate(cells):
        if not bounds(picture).covers(cell):
            raise ValueError(f"board.cells: {cell} lies outside {file.board.picture}")
        is_beside = index % width == 0 or cell.x > cells[index - 1].center.x
        if not (is_beside and (index < width or cell.y > cells[index - width].center.y)):
            raise ValueError(f"board.cells: expected the cells row by row, but {cell} is out of place")
    samples = []
    for side, names in zip(SIDES, (file.marks.x, file.marks.o), strict=True):
        for name in names:
            image = load(name)
            if min(image.shape[:2]) < 12 or not image[:, :, 3].any():
                raise ValueError(f"expected a cell with a mark in {name}, but it is tiny or wholly transparent")
            samples.append(Sample(side, image))
    return BoardTemplates(picture, cells, tuple(samples))


def encode(profile: Profile, templates: BoardTemplates, previous: str | None) -> tuple[str, dict[str, Image]]:
    """The text, laid over `previous` so that a user's comments stay, and the pictures by file name."""
    pictures: dict[str, Image] = {}

    def named(role: str, image: Image) -> str:
        # Named after its pixels, a new picture never overwrites one that the old text still refers to.
        name = f"{role}-{hashlib.sha256(image.tobytes()).hexdigest()[:8]}.png"
        pictures[name] = image
        return name

    def step(step: Step) -> dict[str, Any]:
        table: dict[str, Any] = {"do": step.action, "seconds": round(step.seconds, 2)}
        table["key" if step.action == "key" else "label"] = step.label or None
        if step.control:
            table |= {
                "picture": named("control", step.control.picture),
                "at": step.control.at,
                "shown": step.shown,
            }
        return table

    marks = {s.name.lower(): [named(s.name.lower(), m.image) for m in templates.samples_of(s)] for s in SIDES}
    indicator = profile.indicator
    file = schema.ProfileFile.model_validate(
        {
            "format": schema.FORMAT,
            **({"game": "ultimate", "rules": asdict(profile.variant)} if templates.is_ultimate else {}),
            "window": {"title": profile.title, "region": profile.region},
            "board": {"picture": named("board", templates.picture), "at": profile.board_at, "cells": templates.cells},
            "marks": marks | {"side": profile.side and profile.side.name, "side_varies": profile.side_varies},
            "timing": profile.timing,
            "indicator": indicator and {"picture": named("indicator", indicator.picture), "at": indicator.at},
            "restart": [step(each) for each in profile.restart],
        }
    )
    document = tomlkit.parse(previous or f"# {HEADER}\n")
    _update(document, file)
    return tomlkit.dumps(document), pictures


def _update(table: Any, model: BaseModel) -> None:
    """Change only the values that differ."""
    plain = model.model_dump(mode="json", exclude_none=True)
    for key, field in type(model).model_fields.items():
        value = getattr(model, key)
        if value is None or (key == "restart" and not value):
            table.pop(key, None)
        elif key in table and table[key] == plain[key]:
            continue
        elif isinstance(value, BaseModel):
            table[key] = table[key] if key in table else tomlkit.table()
            _update(table[key], value)
        elif key == "restart":
            table[key] = _steps(value, list(table.get(key, [])))
        elif key in table:
            table[key] = plain[key]
        else:
            item = tomlkit.item(plain[key])
            table[key] = item.multiline(True) if isinstance(item, tomlkit.items.Array) and key == "cells" else item
            if field.description and not isinstance(table, tomlkit.items.InlineTable):
                item.comment(field.description)


def _steps(steps: list[schema.StepTable], old: list[Any]) -> Any:
    tables = tomlkit.aot()
    for step in steps:
        kept = next((t for t in old if schema.StepTable.model_validate(t.unwrap()) == step), None)
        table = kept if isinstance(kept, tomlkit.items.Table) else tomlkit.table()
        _update(table, step)
        tables.append(table)
        if len(tables) > 1 and "\n\n" in tables[-2].as_string():  # tomlkit would add one more blank line at each save
            table.trivia.indent = ""
    return tables
