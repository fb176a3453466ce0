"""Where the next step comes from when the profile has none that fits."""

from dataclasses import dataclass, field
from enum import Enum, auto

from screenbot.geometry import Rect
from screenbot.navigation.interface import Screen
from screenbot.profiles.profile import Action
from screenbot.vision.images import Image, Shot


class Need(Enum):
    GAME = auto()  # there is no board to play on: the game has ended, or a menu is up
    COMPUTER = auto()  # the board is ready, but may be set for two players
    WAKE = auto()  # the board has ignored a click, or is still thinking about it
    REVIVE = auto()  # the board keeps ignoring clicks, so there is no game on it to spoil
    REPLY = auto()  # our first move has had no reply
    ACKNOWLEDGE = auto()  # choosing the computer has brought up a message
    APPLY = auto()  # the computer has been chosen since, but a choice may count only from the next game
    DECLINE = auto()  # a step is due that would also answer an advert
    CLEAR = auto()  # something has covered a game in progress


@dataclass(frozen=True)
class Suggestion:
    action: Action
    box: Rect | None = None  # of the control, on the screen
    label: str = ""
    seconds: float = 0


@dataclass(frozen=True)
class Situation:
    need: Need
    scene: Shot
    title: str
    board: Rect | None  # where the board is or last was
    board_shows: bool
    dialog: Rect | None
    in_play: Shot | None  # how the game's windows looked during play
    after_game: bool = False
    tried: list[Suggestion] = field(default_factory=list)


class Guide:
    """Knows nothing; the kinds of guide override what they can help with."""

    def prepare(self, scene: Shot) -> None:
        """This scene may be asked about soon."""

    def suggest(self, situation: Situation) -> Suggestion | None:
        return None

    def note_taken(self) -> None:
        """The last suggestion for after a game has been carried out. One cut short by an animation is not."""

    def describe(self, situation: Situation) -> Screen:
        return Screen()

    def is_the_games(self, picture: Image, title: str, *, is_new: bool) -> bool:
        """Whether another window tells the game's result or, if it is new, is one of its menus."""
        return False

    def obstacle(self) -> str:
        """A sentence on what seemed to be in the way when it was last asked, if it can tell."""
        return ""

    def rest(self) -> None:
        """A game has begun. If nothing was asked during the last, little will be."""
