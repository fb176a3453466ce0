"""What has been done since the last game, on the way to the next."""

from dataclasses import dataclass, field

from screenbot.geometry import Rect
from screenbot.navigation.interface import Ending
from screenbot.navigation.options import Option, Role
from screenbot.profiles.graph import AppScreen, Link, Step
from screenbot.profiles.timing import MARGIN
from screenbot.vision.images import Shot, looks_same

SELF_RESTART = 5.5  # seconds; apps that restart themselves do so within 1 to 5
NEXT_SCREEN = 1.5  # seconds for a press to show its effect, page reloads included
MOST_PRESSES = 24  # the longest real way to a game has six steps, and took twelve to find


def waiting_step(seconds: float) -> Step:
    """For an app that has come to a game by itself after this long."""
    return Step("wait", seconds=min(round(MARGIN * seconds + 0.5, 1), 600))


@dataclass(frozen=True)
class Plan:
    """A step that is about to be taken: one of a known link, or an option that has been read."""

    step: Step
    place: Rect | None
    screen: AppScreen
    role: Role
    link: Link | None = None
    option: Option | None = None
    is_guess: bool = False  # nothing has shown that it is needed, so it is not learned by itself


@dataclass(eq=False)
class Taken:
    plan: Plan
    before: Shot
    at: float
    effect_after: float | None = None  # seconds until the picture changed


@dataclass(eq=False)
class Trip:
    since: float  # the last step, or else from when the screen has been watched
    ending: Ending | None
    window: int
    trail: list[Taken] = field(default_factory=list)
    screens: list[AppScreen] = field(default_factory=list)  # met on the way
    changed_at: float = 0
    arrived_after: float | None = None  # seconds from the last step to a board that can be played
    took: float = 0  # the same, from when the trip began
    is_taught: bool = False  # the user has just led to this board
    has_tried_veil: bool = False  # a paler board has been looked for
    places: dict[Step, Rect | None] = field(default_factory=dict)  # of controls, at the look before
    _scene: Shot | None = None

    def __post_init__(self) -> None:
        self.began = self.since

    @property
    def is_unaided(self) -> bool:
        """The board came by itself: with no step, or after mere tries that showed no prompt effect."""
        steps = [taken for taken in self.trail if taken.plan.screen.kind not in ("board", "prompt")]
        if self.is_taught or any(t.plan.role is not Role.RESORT or is_fresh_start(t.plan.step) for t in steps):
            return False
        clicks = (taken for taken in steps if taken.plan.step.action != "scroll")
        return all(taken.effect_after is None or taken.effect_after > NEXT_SCREEN for taken in clicks)

    @property
    def last(self) -> Taken | None:
        return self.trail[-1] if self.trail else None

    @property
    def is_silent(self) -> bool:
        """The last step has shown no effect, so the app may be frozen."""
        return self.last is not None and self.last.effect_after is None

    @property
    def since_fresh_start(self) -> list[Taken]:
        """Starting the program again undoes every choice."""
        starts = [index for index, taken in enumerate(self.trail) if is_fresh_start(taken.plan.step)]
        return self.trail[starts[-1] + 1 :] if starts else self.trail

    def note(self, scene: Shot, now: float) -> None:
        if scene is self._scene:
            return
        if not (self._scene and looks_same(self._scene.image, scene.image)):
            self.changed_at = now
        if self.last and self.is_silent and not looks_same(self.last.before.image, scene.image):
            self.last.effect_after = now - self.last.at
        self._scene = scene

    def add(self, plan: Plan, before: Shot, now: float) -> None:
        self.trail.append(Taken(plan, before, now))
        self.since, self.arrived_after, self.places = now, None, {}

    def count(self, step: Step) -> int:
        return sum(taken.plan.step is step for taken in self.trail)


def is_fresh_start(step: Step) -> bool:
    return step.action == "relaunch" or (step.action == "key" and step.label in ("f5", "command+r", "ctrl+r"))
