"""Turn a profile into its TOML text and pictures, and back."""

import hashlib
import math
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import ValidationError

from screenbot.games.classic import SIDES, Mark
from screenbot.games.ultimate import Variant
from screenbot.geometry import Point, Rect
from screenbot.profiles import schema
from screenbot.profiles.graph import AppScreen, Link, Patch, ScreenGraph, Step
from screenbot.profiles.own_times import TimingTable, table_for, timing_from
from screenbot.profiles.profile import Profile
from screenbot.profiles.toml_text import laid_over
from screenbot.vision.board_templates import BoardTemplates, Sample
from screenbot.vision.controls import has_detail
from screenbot.vision.given_pictures import given_sample
from screenbot.vision.images import Image, bounds, digest, load_image

OUR_PICTURE = re.compile(r"[a-z]+-[0-9a-f]{8}\.png")  # a file of any other name is the user's own
HEADER = "A screenbot profile. Times are in seconds; pictures are in the matching folder under templates/."


class _Files:
    """A profile's pictures as they are loaded, noting those that the user has named."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.own: dict[str, Path] = {}

    def whole(self, name: str) -> Image:
        return self._noted(name, load_image(self._folder / name, alpha=True))

    def opaque(self, name: str) -> Image:
        return self._noted(name, load_image(self._folder / name))

    def sample(self, mark: Mark, name: str, empty: Image) -> Sample:
        image = load_image(self._folder / name, alpha=True)
        if not OUR_PICTURE.fullmatch(name):
            self._noted(name, (sample := given_sample(mark, image, empty)).image)
            return sample
        if min(image.shape[:2]) < 12 or not image[:, :, 3].any():
            raise ValueError(f"expected a cell with a mark in {name}, but it is tiny or wholly transparent")
        return Sample(mark, image)

    def _noted(self, name: str, image: Image) -> Image:
        if not OUR_PICTURE.fullmatch(name):
            self.own[digest(image)] = self._folder / name
        return image


def decode(name: str, text: str, pictures: Path) -> Profile:
    """`pictures` is its folder of templates. Raises ValueError or BadInputError, saying what is wrong."""
    content = tomlkit.parse(text).unwrap()
    if isinstance(content.get("format"), int) and content["format"] > schema.FORMAT:
        raise ValueError(f"it has format {content['format']}, but this screenbot reads up to {schema.FORMAT}")
    try:
        file = schema.ProfileFile.model_validate(content)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc'])) or 'as a whole'}: {fault['msg']}" for fault in error.errors()[:3])
        raise ValueError("; ".join(faults)) from error

    files = _Files(pictures)

    def patch(picture: str, at: tuple[int, int]) -> Patch:
        image = files.opaque(picture)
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
        templates=_templates(file, files),
        board_at=Point(*file.board.at) if file.board.at else None,
        variant=Variant(**file.rules.model_dump()) if file.rules else Variant(),
        side=Mark[file.marks.side] if file.marks.side else None,
        side_varies=file.marks.side_varies,
        timing=timing_from(file.timing),
        indicator=patch(file.indicator.picture, file.indicator.at) if file.indicator else None,
        restart=[step(table) for table in file.restart],
        graph=ScreenGraph([screen(table) for table in file.screens]),
        other_titles=tuple(file.window.other_titles or ()),
        own_files=files.own,
    )


def _templates(file: schema.ProfileFile, files: _Files) -> BoardTemplates:
    picture = files.opaque(file.board.picture)
    cells = tuple(Rect(*cell) for cell in file.board.cells)
    width = math.isqrt(len(cells))
    for index, cell in enumerate(cells):
        if not bounds(picture).covers(cell):
            raise ValueError(f"board.cells: {cell} lies outside {file.board.picture}")
        is_beside = index % width == 0 or cell.x > cells[index - 1].center.x
        if not (is_beside and (index < width or cell.y > cells[index - width].center.y)):
            raise ValueError(f"board.cells: expected the cells row by row, but {cell} is out of place")
    empty, names = picture[cells[len(cells) // 2].slices], zip(SIDES, (file.marks.x, file.marks.o), strict=True)
    samples = tuple(files.sample(side, name, empty) for side, own in names for name in own)
    return BoardTemplates(picture, cells, samples, files.whole(file.marks.empty) if file.marks.empty else None)


def encode(profile: Profile, templates: BoardTemplates, previous: str | None) -> tuple[str, dict[str, Image | Path]]:
    """The text, laid over `previous` so that a user's comments stay, and by name each picture or user's file."""
    pictures: dict[str, Image | Path] = {}

    def named(role: str, image: Image) -> str:
        if own := profile.own_files.get(digest(image)):
            pictures[own.name] = own
            return own.name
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
    empty = None if templates.given_empty is None else named("empty", templates.given_empty)
    before = tomlkit.parse(previous or "").unwrap()
    timing = table_for(profile.timing, TimingTable.model_validate(before["timing"]) if "timing" in before else None)
    # A profile that needs nothing of a newer format keeps its own.
    is_newer = profile.graph.screens or profile.other_titles or empty or timing.learned is not None
    indicator = profile.indicator
    file = schema.ProfileFile.model_validate(
        {
            "format": schema.FORMAT if is_newer else before.get("format", schema.FORMAT),
            **({"game": "ultimate", "rules": asdict(profile.variant)} if templates.is_ultimate else {}),
            "window": {"title": profile.title, "other_titles": profile.other_titles or None, "region": profile.region},
            "board": {"picture": named("board", templates.picture), "at": profile.board_at, "cells": templates.cells},
            "marks": marks
            | {"empty": empty, "side": profile.side and profile.side.name, "side_varies": profile.side_varies},
            "timing": timing,
            "indicator": indicator and {"picture": named("indicator", indicator.picture), "at": indicator.at},
            "restart": [step(each) for each in profile.restart],
            "screens": [screen(each) for each in profile.graph.screens],
        }
    )
    return laid_over(previous or f"# {HEADER}\n", file), pictures
