"""Something that may be done on a screen, and the facts by which it is ranked."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from screenbot.navigation.interface import Goal
from screenbot.navigation.view import Control, View
from screenbot.navigation.words import Meaning
from screenbot.profiles.graph import Step


class Role(Enum):
    LEAD = auto()  # understood to lead towards a game
    OPPONENT = auto()  # chooses the computer, and may or may not leave the screen
    CHOICE = auto()  # a level, side, coin or name
    REFUSAL = auto()  # of a prompt or an advert
    RESORT = auto()  # not understood, but harmless
    TAUGHT = auto()  # shown or pointed out by the user


class Proof(Enum):
    """What the pointer has to show of a control before it is pressed."""

    NONE = auto()
    NOT_TEXT = auto()  # that it is not in an editor
    NOT_LINK = auto()  # that it does not leave the page
    PRESSABLE = auto()
    FIELD = auto()


@dataclass(frozen=True)
class Option:
    role: Role
    step: Step  # with no picture yet
    control: Control | None = None
    proof: Proof = Proof.NONE
    group: str = ""  # only one of a group is chosen
    opens_list: bool = False

    @property
    def meaning(self) -> Meaning | None:
        return self.control.meaning if self.control else None


@dataclass(frozen=True)
class Situation:
    goal: Goal
    view: View
    vouched: Sequence[str] = ()
    is_result: bool = False  # a finished game is up, or whatever has first come over it
    has_computer: bool = False  # it has been chosen since the last game
    is_applied: bool = False  # a game has been started since that choice
    has_pressed: bool = False
    may_be_live: bool = False  # the board that ignores clicks may have a game on it after all
    names: int = 0  # typed so far
    is_early: bool = False
    scrolled: int = 0  # notches
