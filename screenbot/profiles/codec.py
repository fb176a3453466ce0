"""Turn a profile into its TOML text and pictures, and back."""

import hashlib
import math
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import tomlkit
from pydantic import ValidationError

from screenbot.games.classic import SIDES, Mark
from screenbot.games.ultimate import Variant
from screenbot.geometry import Point, Rect
from screenbot.profiles import schema
from screenbot.profiles.graph import AppScreen, Link, Patch, ScreenGraph, Step
from screenbot.profiles.profile import Profile
from screenbot.profiles.toml_text import laid_over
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
        label, click = table.key or table.text or table.label or "", table.click and Point(*table.click)
        if control and click and not bounds(control.picture).holds(click):
            raise ValueError(f"click: {list(click)} lies outside {table.picture}")
        details = table.icon or "", bool(table.choice), click, table.notches or 0
        return Step(table.do, control, label, table.seconds, table.shown or "afterwards", *details)

    def screen(table: schema.ScreenTable) -> AppScreen:
        links = [Link(list(map(step, t.steps)), t.to, t.worked, t.failed or 0, bool(t.taught)) for t in table.links]
        return AppScreen(table.kind, table.words, table.name, links, table.useless or [], table.asks or "")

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
        graph=ScreenGraph([screen(table) for table in file.screens]),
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
        table[{"key": "key", "type": "text"}.get(step.action, "label")] = step.label or None
        table |= {"icon": step.icon or None, "choice": step.is_choice or None, "notches": step.notches or None}
        if step.control:
            table |= {
                "picture": named("control", step.control.picture),
                "at": step.control.at,
                "click": step.click,
                "shown": step.shown,
            }
        return table

    def link(link: Link) -> dict[str, Any]:
        facts = {"to": link.to, "worked": link.worked, "failed": link.failed or None, "taught": link.is_taught or None}
        return facts | {"steps": [step(each) for each in link.steps]}

    def screen(screen: AppScreen) -> dict[str, Any]:
        facts = {"name": screen.name, "kind": screen.kind, "words": screen.words, "useless": screen.useless or None}
        return facts | {"asks": screen.asks or None, "links": [link(each) for each in screen.links]}

    marks = {s.name.lower(): [named(s.name.lower(), m.image) for m in templates.samples_of(s)] for s in SIDES}
    indicator = profile.indicator
    file = schema.ProfileFile.model_validate(
        {
            "format": schema.FORMAT if profile.graph.screens or previous is None else _format_of(previous),
            **({"game": "ultimate", "rules": asdict(profile.variant)} if templates.is_ultimate else {}),
            "window": {"title": profile.title, "region": profile.region},
            "board": {"picture": named("board", templates.picture), "at": profile.board_at, "cells": templates.cells},
            "marks": marks | {"side": profile.side and profile.side.name, "side_varies": profile.side_varies},
            "timing": profile.timing,
            "indicator": indicator and {"picture": named("indicator", indicator.picture), "at": indicator.at},
            "restart": [step(each) for each in profile.restart],
            "screens": [screen(each) for each in profile.graph.screens],
        }
    )
    return laid_over(previous or f"# {HEADER}\n", file), pictures


def _format_of(text: str) -> object:
    """A profile that needs nothing of a newer format keeps its own."""
    return tomlkit.parse(text).unwrap().get("format", schema.FORMAT)
