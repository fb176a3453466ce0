"""What is known about one app."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from screenbot.games.classic import Mark
from screenbot.games.ultimate import Variant
from screenbot.geometry import Point, Rect
from screenbot.profiles.timing import Timing
from screenbot.vision.board_templates import BoardTemplates
from screenbot.vision.images import Image, bounds

Action: TypeAlias = Literal["press", "board", "key", "wait"]
Shown: TypeAlias = Literal["afterwards", "always", "on-empty-board"]


@dataclass(frozen=True, eq=False)
class Patch:
    """A small picture, and where its corner was seen."""

    picture: Image
    at: Point

    def place(self, origin: Point) -> Rect:
        return bounds(self.picture).moved(*self.at).moved(*origin)


@dataclass(frozen=True, eq=False)
class Step:
    """One thing to do on the way to the next game."""

    action: Action
    control: Patch | None = None  # placed from the corner of the window
    label: str = ""  # the words on the control, or the name of the key
    seconds: float = 0  # how long to wait; for other actions, how long the step takes to come due
    shown: Shown = "afterwards"

    def __str__(self) -> str:
        match self.action:
            case "press":
                return f'press "{self.label}"' if self.label else "press a control"
            case "key":
                return f"press the key {self.label}"
            case "board":
                return "click the board"
            case "wait":
                return f"wait up to {self.seconds:g} s"


@dataclass
class Profile:
    name: str
    title: str | None = None
    region: Rect | None = None
    templates: BoardTemplates | None = None
    board_at: Point | None = None  # on the screen, when last seen
    variant: Variant = field(default_factory=Variant)  # for Ultimate
    side: Mark | None = None
    side_varies: bool = False
    timing: Timing = field(default_factory=Timing)
    indicator: Patch | None = None  # as it looks on our turn, placed from the corner of the board
    restart: list[Step] = field(default_factory=list)

    def search_region(self) -> Rect | None:
        """A profile made from screenshots has no window or region, but knows where the board was."""
        if self.title is None and self.region is None and self.templates and self.board_at:
            return bounds(self.templates.picture).moved(*self.board_at).inset(-0.5)
        return self.region
