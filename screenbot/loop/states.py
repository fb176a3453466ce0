"""The states of the loop, and the transitions between them.

    frame -> Observation -> step(run, observation) -> (run, action, events) -> the driver acts

A `Run` is one of the states below, with the tracked game and what has been learned. Every deadline counts from a
state's `since`. The tests hold `step`, and the manual's diagram, to TRANSITIONS.
"""

import math
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from screenbot.errors import ScreenbotError, StuckError
from screenbot.events import Abandoned, Event, Help
from screenbot.games.classic import Cell, Mark, Result
from screenbot.geometry import Rect
from screenbot.loop.habits import Habits
from screenbot.loop.messages import Action
from screenbot.navigation.interface import Ending, Screen
from screenbot.strategies.base import Move
from screenbot.tracking.game import Game
from screenbot.vision.reader import CellReading


@dataclass(frozen=True)
class State:
    since: float


@dataclass(frozen=True)
class Navigating(State):
    """There is no game to play: look for the board, and let the navigator lead to one."""

    ending: Ending | None = None
    result: Result | None = None


@dataclass(frozen=True)
class AskingUser(State):
    """Nothing is left to try: the user has been asked to show the way, and is watched."""

    cause: str
    resume: Navigating
    needs_press: bool  # there is a board already, which is no use as it is


@dataclass(frozen=True)
class AwaitingOpening(State):
    """The board does not say who is next: give the opponent `wait` seconds to move."""

    wait: float
    is_sure: bool = False  # that the turn is ours if the opponent has not moved by then


@dataclass(frozen=True)
class OurTurn(State):
    """Have a move chosen, and send the pointer to its cell."""

    move: Move | None = None
    refused: tuple[CellReading, ...] = ()  # how the cell read in each last look that did not allow the press


@dataclass(frozen=True)
class Aiming(State):
    """The pointer is on the cell: take a last look at every cell, and press."""

    move: Move
    refused: tuple[CellReading, ...]


@dataclass(frozen=True)
class Confirming(State):
    """Wait for our mark. The click may be queued, so it is repeated only after a long silence."""

    move: Move | None  # None once the board has changed, so that it must not be repeated
    looks_round: int = 0  # for something that has to be pressed before the board takes a first move


@dataclass(frozen=True)
class TheirTurn(State):
    """Wait for the reply."""

    is_in_doubt: bool = False  # the mark taken for ours may have been the opponent's
    then_wait: float = 0  # seconds, if their mark came with our first and so may have been played before it
    mode_presses: int | None = None  # made to get a computer to reply; None unless more may be needed
    has_looked: bool = False  # for a plain offer of the computer


@dataclass(frozen=True)
class Obscured(State):
    """The board does not plainly show the game. Wait, read what is over it, and have that cleared."""

    resume: State
    first_new: tuple[Cell, ...] = ()  # the cells that had changed at first sight
    ask_after: float = 0
    was_hidden: bool = False
    is_leaving: bool = False  # it looks like an ending, so the navigator is leading to the next game


@dataclass(frozen=True)
class Paused(State):
    """The user has the pointer, or a dry run has said what it would do."""

    resume: State


@dataclass(frozen=True)
class Watching(State):
    """The user plays, and the game is only followed."""


@dataclass(frozen=True)
class Disputed(State):
    """The game is over unless the app lets a won small board be retaken, so the app has to say so."""


@dataclass(frozen=True)
class Stopped(State):
    error: ScreenbotError | None = None


# Besides these, a state may stay as it is, any may lead to Paused, AskingUser or Stopped, and any in a game to
# Obscured or, when it ends, to Navigating or Disputed. Paused and Obscured lead back to what they interrupted, and on.
TRANSITIONS: dict[type[State], dict[type[State], str]] = {
    Navigating: {
        AwaitingOpening: "a board to play",
        Watching: "a board, when watching",
        AskingUser: "nothing left to try",
    },
    AskingUser: {Navigating: "the user has led to a board"},
    AwaitingOpening: {OurTurn: "their mark, or time is up", TheirTurn: "they are next"},
    OurTurn: {Aiming: "a move is chosen", Confirming: "their mark, with a click still out", TheirTurn: "our mark"},
    Aiming: {Confirming: "the last look agrees", OurTurn: "it does not", TheirTurn: "it previews a person's mark"},
    Confirming: {TheirTurn: "our mark", OurTurn: "silence, or the cell is taken"},
    TheirTurn: {
        OurTurn: "their mark, or none for long",
        AwaitingOpening: "both first marks came at once",
        Confirming: "our mark was misread",
    },
    Watching: {},
    Disputed: {Navigating: "the screen has been read"},
}
_AWAITED: dict[type[State], str] = {
    Navigating: "a game to start",
    AskingUser: "you to show the way",
    AwaitingOpening: "the opponent to open",
    OurTurn: "its own move",
    Aiming: "its own move",
    Confirming: "its mark to appear",
    TheirTurn: "the opponent's move",
    Obscured: "the board to be readable",
    Paused: "you to leave the pointer alone",
    Watching: "you to play",
    Disputed: "the app to say whether the game is over",
    Stopped: "nothing",
}


@dataclass(frozen=True)
class Orders:
    games: int | None = None
    minutes: float | None = None
    side: Mark | None = None  # the user's word on which mark is ours
    restart_after_last: bool = False
    is_watching: bool = False
    against_person: bool = False  # who shares the board and the pointer, and may think for any time
    can_relaunch: bool = False
    may_ask: bool = False  # the user, when stuck
    advice: str = ""  # a sentence with the command by which the user can show the way


@dataclass(frozen=True)
class Round:
    """What is known of the present game, apart from its marks."""

    began: float = 0
    was_sure: bool = False  # that it was the bot's to open
    opened: bool | None = None  # whether the bot did
    names_turns: bool = False  # the screen said that the other side than the one we were given was next
    # The rest is about the time since the last mark or click.
    attempts: int = 0  # clicks for the move that is under way
    reason: str = ""  # for that move
    is_odd: bool = False  # a look was missed, the window moved, or an advert came
    was_closed: bool = False
    screen: Screen | None = None
    read_at: float = -math.inf

    def renewed(self) -> "Round":
        return Round(self.began, self.was_sure, self.opened, self.names_turns)


@dataclass(frozen=True)
class Run:
    state: State
    orders: Orders
    habits: Habits
    began: float
    tracked: Game | None = None  # in every state but Navigating
    round: Round = Round()
    window: Rect | None = None
    played: int = 0
    broken_off: int = 0  # games in a row

    @property
    def game(self) -> Game:
        assert self.tracked is not None
        return self.tracked

    @property
    def closes_at(self) -> float:
        return math.inf if self.orders.minutes is None else self.began + 60 * self.orders.minutes

    @property
    def limit_reached(self) -> str:
        """For a run that has stopped with no error."""
        if self.played == self.orders.games:
            return f"the limit of {self.played} game{'s' * (self.played != 1)} was reached"
        if self.state.since >= self.closes_at:
            return f"the limit of {self.orders.minutes:g} min was reached"
        return "the dry run has shown the next click"

    def to(self, state: State, action: Action | None = None, *events: Event) -> "Transition":
        return Transition(self if state is self.state else replace(self, state=state), action, events)

    def noting(self, **facts: Any) -> "Run":
        return replace(self, round=replace(self.round, **facts))

    def stay(self, action: Action | None = None) -> "Transition":
        return Transition(self, action, ())

    def stuck(self, reason: str) -> "Transition":
        return self.to(Stopped(self.state.since, StuckError(reason)))

    def ask(self, cause: str, wish: str, now: float, advice: str | None = None) -> "Transition":
        """For a way on that the user can show. `wish` is what they are to do."""
        if not self.orders.may_ask:
            return self.stuck(f"{cause} {advice or self.orders.advice}".strip())
        resume = self.state if isinstance(self.state, Navigating) else Navigating(now)
        left = [Abandoned(counts=self.game.own_moves > 0)] if self.tracked else []
        asking = AskingUser(now, cause, resume, needs_press=self.tracked is not None)
        return replace(self, tracked=None, broken_off=0).to(asking, None, *left, Help(f"{cause} {wish}"))


class Transition(NamedTuple):
    run: Run
    action: Action | None
    events: tuple[Event, ...]

    def after(self, *events: Event) -> "Transition":
        return self._replace(events=(*events, *self.events))


def awaited(state: State) -> str:
    """What the bot is waiting for, in the user's words."""
    if isinstance(state, Obscured) and state.was_hidden:
        return "the game's window to come back into view"
    if isinstance(state, Obscured) and state.is_leaving:
        return _AWAITED[Navigating]
    return _AWAITED[type(state)]


def resumed(state: Obscured | Paused, now: float) -> State:
    """The interrupted state, whose deadlines have stood still."""
    return replace(state.resume, since=state.resume.since + now - state.since)


def active(state: State) -> State:
    return active(state.resume) if isinstance(state, Obscured | Paused) else state
