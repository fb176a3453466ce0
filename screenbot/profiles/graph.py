"""An app's screens, and what has led from each to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal, TypeAlias

from screenbot.geometry import Point, Rect
from screenbot.vision.images import Image, bounds

Action: TypeAlias = Literal["press", "board", "key", "wait", "type", "scroll", "relaunch"]
Shown: TypeAlias = Literal["afterwards", "always", "on-empty-board", "in-list"]
ScreenKind: TypeAlias = Literal["result", "menu", "board", "prompt"]

GAME, BACK = "game", "back"  # where a link can lead besides a screen; "back" is whatever a prompt has covered
MOST_STEPS = 24  # in one path
MOST_SCREENS, MOST_LINKS = 12, 6  # the largest real app had 5 screens, and 3 ways out of one
MOST_FAILURES = 3  # in a row; one or two can be a dropped click or an advert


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
    label: str = ""  # the words on the control, the name of the key, or what is typed
    seconds: float = 0  # how long to wait; for other actions, how long the step takes to come due
    shown: Shown = "afterwards"
    icon: str = ""
    is_choice: bool = False  # made only while the control looks as it did when it was not yet chosen
    click: Point | None = None  # in the control's picture, if not its middle
    notches: int = 0  # of the mouse wheel; positive is down

    def __str__(self) -> str:
        name = f'"{self.label}"' if self.label else f"the {self.icon} icon" if self.icon else "a control"
        return {
            "press": f"{'choose' if self.is_choice else 'press'} {name}",
            "key": f"press the key {self.label}",
            "type": f"type {name}",
            "board": "click the board",
            "wait": f"wait up to {self.seconds:g} s",
            "scroll": f"scroll {'down' if self.notches > 0 else 'up'}",
            "relaunch": "start the game again",
        }[self.action]


@dataclass(eq=False)
class Link:
    """Steps that have led from one screen to another."""

    steps: list[Step]
    to: str = GAME
    worked: int = 0
    failed: int = 0  # times since it last worked
    is_taught: bool = False  # by the user, so it is carried out whole


@dataclass(eq=False)
class AppScreen:
    kind: ScreenKind
    words: list[str] = field(default_factory=list)  # on its controls, which stay when its messages change
    name: str = ""  # given when it joins the graph
    links: list[Link] = field(default_factory=list)
    useless: list[str] = field(default_factory=list)  # steps that have led nowhere from here
    asks: str = ""  # the kind of question, if its controls are a Yes or an OK


@dataclass
class ScreenGraph:
    screens: list[AppScreen] = field(default_factory=list)

    def named(self, name: str) -> AppScreen | None:
        return next((screen for screen in self.screens if screen.name == name), None)

    def steps(self) -> Iterator[Step]:
        return (step for screen in self.screens for link in screen.links for step in link.steps)

    def distance(self, link: Link) -> int:
        """The fewest further links from where this one leads to a game."""
        names = {link.to}
        for hops in range(MOST_SCREENS):
            if GAME in names:
                return hops
            names |= {each.to for screen in self.screens if screen.name in names for each in screen.links}
        return MOST_SCREENS

    def add(self, screen: AppScreen) -> str:
        if screen not in self.screens:
            stem = {"board": "empty board"}.get(screen.kind, screen.kind)
            screen.name = next(name for n in count(1) if not self.named(name := f"{stem} {n}" if n > 1 else stem))
            self.screens.append(screen)
        return screen.name

    def note_success(self, screen: AppScreen, steps: Sequence[Step], to: str, *, is_taught: bool = False) -> None:
        self.add(screen)
        link = next((link for link in screen.links if link.steps == list(steps)), None)
        if link is None:
            screen.links.append(link := Link(list(steps[:MOST_STEPS]), is_taught=is_taught))
        link.to, link.worked, link.failed = to, link.worked + 1, 0
        screen.useless = [text for text in screen.useless if text not in map(str, steps)]

    def prune(self) -> None:
        """Drop what keeps failing, and then what has been of least use."""
        for screen in self.screens:
            sound = (link for link in screen.links if link.failed < MOST_FAILURES)
            screen.links = sorted(sound, key=lambda link: (link.failed, not link.is_taught, -link.worked))[:MOST_LINKS]
        used = [screen for screen in self.screens if screen.links]
        kept = sorted(used, key=lambda screen: -sum(link.worked for link in screen.links))[:MOST_SCREENS]
        self.screens = [screen for screen in used if screen in kept]

    def describe(self) -> list[str]:
        links = ((screen, link) for screen in self.screens for link in screen.links)
        return [f"{screen.name}: {', '.join(map(str, link.steps))} -> {link.to}" for screen, link in links]
