"""What a label or a dialog can be understood to say."""

from dataclasses import dataclass
from enum import Enum, auto

PRESSABLE = 0.5  # the least score to act on; the weights in `rules` are chosen around it


class Meaning(Enum):
    AGAIN = auto()
    NEW = auto()
    RESET = auto()  # may clear the score as well
    START = auto()
    COMPUTER = auto()  # a mode against the computer
    OPPONENT = auto()  # a bare "Computer": a choice on a menu, but a heading on a scoreboard
    TWO_PLAYERS = auto()  # also the computer against itself
    HUMAN = auto()  # a bare "Human" or "Player"
    LEVEL = auto()
    SIDE = auto()  # the user takes X, or goes first
    OTHER_SIDE = auto()
    COIN = auto()
    CLASSIC = auto()
    MENU = auto()
    NAME = auto()  # the hint or caption of a name field
    YES = auto()
    OK = auto()
    NO = auto()
    DECLINE = auto()  # turns down an advert or a request
    DISMISS = auto()  # closes something, which may be the game
    OTHER = auto()  # known, and of no use
    DANGER = auto()


@dataclass(frozen=True)
class Sense:
    meaning: Meaning
    score: float  # 0 to 1: how much of the label the meaning accounts for, and how cleanly it was read


class Prompt(Enum):
    AGAIN = auto()
    OPENER = auto()  # who starts, or whether the user does
    SIDE = auto()
    COMPUTER = auto()
    NAME = auto()
    RESULT = auto()
    NOTICE = auto()  # a harmless statement about the game
    ADVERT = auto()
    GRAVE = auto()  # must not be agreed to
