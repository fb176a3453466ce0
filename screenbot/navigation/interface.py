"""All that the loop knows of menus, dialogs and text."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from screenbot.events import Event
from screenbot.games.classic import Board, Mark, Result
from screenbot.tracking.reading import BoardReading


class Goal(Enum):
    GAME = auto()  # there is no board to play on: the game has ended, or a menu is up
    SET_UP = auto()  # there is one: make the choices that are due before a game
    START = auto()  # the board has ignored a first click
    RESTART = auto()  # it keeps ignoring clicks, so there is no game on it to spoil
    REPLY = auto()  # our first move has had no reply
    CLEAR = auto()  # something has covered a game in progress
    WINDOWS = auto()  # a window that hides the board may be the game's own
    LESSON = auto()  # the user has been asked to show the way


@dataclass(frozen=True)
class Ending:
    """The game that has just finished."""

    board: Board
    side: Mark  # ours
    is_novel: bool  # this app has not been seen to end with this result before
    is_certain: bool = True  # if not, what hides the board may be an advert


@dataclass(frozen=True)
class Navigate:
    goal: Goal
    since: float = 0  # from when the screen has been watched without a break
    ending: Ending | None = None
    is_early: bool = False  # the app may only be slow, so nothing but a plain offer is taken up


@dataclass(frozen=True)
class Navigated:
    goal: Goal
    pressed: bool  # in a lesson, by the user at any time since it began
    is_busy: bool = False  # more steps are to come
    failure: str | None = None  # why there is nothing left to try
    advice: str | None = None  # what to do about that, if showing the way would not help
    side: Mark | None = None  # of the user's moves in a lesson


@dataclass(frozen=True)
class Screen:
    """What the game's windows say that they did not say during play."""

    verdict: Result | Mark | None = None  # the user's result, or the mark that has won
    words: frozenset[str] = frozenset()  # other than controls and counters
    speaks_of_ending: bool = False
    shows_restart: bool = False  # a control that is known to show only after a game
    is_advert: bool = False
    turn: Mark | None = None  # the side that is said to be next, however long that has stood there


class Navigator(Protocol):
    def navigate(self, request: Navigate, reading: BoardReading) -> Navigated:
        """Make at most one press towards the goal."""

    def read_screen(self, reading: BoardReading) -> Screen: ...

    def hear(self, event: Event) -> None:
        """Learn from how the game goes."""

    def finish(self) -> None:
        """The run is over."""
