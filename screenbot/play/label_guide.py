"""Find the way by reading: choose among the known good labels on the screen."""

import time
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future
from dataclasses import dataclass
from typing import Protocol

from screenbot.errors import StuckError
from screenbot.geometry import Rect
from screenbot.play import vocabulary
from screenbot.play.guide import Guide, Need, Situation, Suggestion
from screenbot.play.vocabulary import Role
from screenbot.vision.images import Image, Shot, difference, looks_same
from screenbot.vision.text import Label

FIRST_LOOK = 2.8  # seconds from starting to read until the first move goes ahead; keeps it within 5 s of the command
PROMPT_REACH = 260  # pixels from a question to its answers
TAB_STRIP = 45  # pixels at the top of a window, where a browser repeats the page's title

_REPLAY = (Role.YES, Role.AGAIN, Role.OK, Role.NEW, Role.RESET)
_MENU = (Role.COMPUTER, Role.OPPONENT, Role.SIDE, Role.START)


class Reads(Protocol):
    def start(self, image: Image) -> "Future[list[Label]]": ...

    def rest(self) -> None: ...


@dataclass(frozen=True)
class Offer:
    role: Role
    label: Label
    is_new: bool  # it was not on the screen during play


class LabelGuide(Guide):
    def __init__(self, reader: Reads) -> None:
        self._reader = reader
        self._reading: tuple[Shot, Future[list[Label]]] | None = None
        self._began = 0.0

    def prepare(self, scene: Shot) -> None:
        if self._reading is None or not looks_same(self._reading[0].image, scene.image):
            self._began = time.monotonic()
            self._reading = scene, self._reader.start(scene.image)

    def rest(self) -> None:
        self._reading = None
        self._reader.rest()

    def suggest(self, situation: Situation) -> Suggestion | None:
        labels = self._labels(situation)
        untried = (s for s in _suggestions(situation, labels) if not any(_same(s, t) for t in situation.tried))
        return next(untried, None)

    def says_game_over(self, situation: Situation) -> bool:
        new = [label.text for label in self._labels(situation) if _is_new(label, situation)]
        return any(vocabulary.tells_result(text) or vocabulary.asks_to_play_again(text) for text in new)

    def _labels(self, situation: Situation) -> list[Label]:
        hurried = situation.need is Need.COMPUTER
        if not hurried or self._reading is None:
            self.prepare(situation.scene)
        assert self._reading is not None
        scene, reading = self._reading
        try:
            found = reading.result(max(self._began + FIRST_LOOK - time.monotonic(), 0) if hurried else None)
        except TimeoutError:
            return []
        except (BrokenExecutor, ImportError) as error:
            raise StuckError(f"cannot read the text on the screen: {error}. Reinstall rapidocr.") from error
        labels = [Label(label.text, scene.on_screen(label.box)) for label in found]
        if situation.dialog is not None:
            return [label for label in labels if situation.dialog.holds(label.box.center)]
        title = vocabulary.folded(situation.title)
        return [
            label
            for label in labels
            if label.box.bottom > scene.area.y + TAB_STRIP or not title.startswith(vocabulary.folded(label.text))
        ]


def _suggestions(situation: Situation, labels: list[Label]) -> Iterator[Suggestion]:
    """Everything that may be done, the most promising first."""
    texts = [situation.title, *(label.text for label in labels)]
    if situation.board is None and not any(map(vocabulary.speaks_of_game, texts)):
        return  # no board has been seen and nothing says that this is a game: "Play" might be anything
    offers = list(_offers(situation, labels))
    for roles, only_new in _order(situation, {offer.role for offer in offers}):
        for role in roles:
            for offer in offers:
                if offer.role is role and (offer.is_new or not only_new):
                    yield Suggestion("press", offer.label.box, offer.label.text.strip())
    if situation.need is not Need.GAME:
        return
    for key in filter(None, map(vocabulary.hinted_key, texts)):
        yield Suggestion("key", label=key)
    if situation.after_game and situation.dialog is None:
        banners = [x.box for x in labels if vocabulary.tells_result(x.text) and _is_new(x, situation)]
        on_board = [box for box in banners if situation.board and situation.board.holds(box.center)]
        yield Suggestion("board", on_board[0] if on_board else None)


def _order(situation: Situation, offered: set[Role]) -> list[tuple[tuple[Role, ...], bool]]:
    """Groups of roles in the order they are tried, each with whether its label must be newly shown."""
    hidden = not situation.board_shows or situation.dialog is not None
    dismissals = [((Role.DISMISS,), True)] if hidden else []
    menu = tuple(role for role in _MENU if role is not Role.OPPONENT or hidden or Role.HUMAN in offered)
    match situation.need:
        case Need.COMPUTER:
            # A lone "vs Computer" may be a switch showing its present state; beside the other choice it is not.
            return [((Role.COMPUTER,), False)] if Role.HUMAN in offered else []
        case Need.REPLY:
            return [((Role.COMPUTER, Role.OPPONENT) if Role.HUMAN in offered else (Role.COMPUTER,), False)]
        case Need.WAKE:
            fresh_start = (Role.NEW, Role.AGAIN) if situation.in_play is None else ()
            return [(menu, False), ((Role.OK, *fresh_start), False), *dismissals]
        case Need.CLEAR:
            return [((Role.DISMISS, Role.OK), True)]
        case Need.GAME if situation.after_game and not situation.tried:
            last_resort = (Role.COMPUTER, Role.SIDE, Role.START)
            return [
                (_REPLAY, True),
                (menu, True),
                *dismissals * (not offered & {*_REPLAY}),
                (_REPLAY + last_resort, False),
            ]
        case Need.GAME if situation.board_shows and not situation.tried:
            return [(_REPLAY, False), ((Role.START,), False)]
        case Need.GAME:
            return [((Role.YES,), True), (menu, True), (_REPLAY, True), (_REPLAY, False), *dismissals]


def _offers(situation: Situation, labels: list[Label]) -> Iterator[Offer]:
    grave = any(vocabulary.asks_something_grave(label.text) for label in labels)
    for label in _with_lines_joined(labels):
        role = vocabulary.role_of(label.text)
        near = [o for o in labels if o is not label and o.box.grown(PROMPT_REACH).holds(label.box.center)]
        before = [other.text for other in near if other.box.y < label.box.bottom]
        if label.text.strip() in ("X", "x", "×") and any(map(vocabulary.asks_for_side, before)):
            on_board = situation.board_shows and situation.board and situation.board.holds(label.box.center)
            role = None if on_board else Role.SIDE
        if role is Role.YES and not any(map(vocabulary.asks_to_play_again, before)):
            continue
        if role is not None and not (grave and role in (Role.OK, Role.YES)):
            answered = label.text.strip().endswith("?") and any(
                vocabulary.role_of(other.text) in (Role.YES, Role.OK) for other in near
            )
            if not answered:
                yield Offer(role, label, _is_new(label, situation))


def _with_lines_joined(labels: list[Label]) -> list[Label]:
    """A label that wraps, such as "Play / Again", is read as two: put those together again."""
    joined = list(labels)
    for upper in labels:
        for lower in labels:
            height = min(upper.box.height, lower.box.height)
            gap, offset = lower.box.y - upper.box.bottom, abs(lower.box.center.x - upper.box.center.x)
            stacked = -0.6 * height < gap < 0.5 * height and offset < height
            whole = Label(f"{upper.text} {lower.text}", Rect.around([upper.box, lower.box]))
            if stacked and upper in joined and lower in joined and vocabulary.role_of(whole.text):
                joined = [label for label in joined if label not in (upper, lower)] + [whole]
    return joined


def _is_new(label: Label, situation: Situation) -> bool:
    if situation.in_play is None or not situation.in_play.area.covers(label.box):
        return True
    then, now = situation.in_play.part(label.box).image, situation.scene.part(label.box).image
    if then.shape != now.shape:
        return True
    # Dimmed behind an overlay, an old label is still old.
    flat = [image.mean(axis=2) - image.mean() for image in (then, now)]
    likeness = (flat[0] * flat[1]).sum() / max(float((flat[0] ** 2).sum() * (flat[1] ** 2).sum()) ** 0.5, 1)
    return bool(difference(then, now).max() > 24 and likeness < 0.9)


def _same(first: Suggestion, second: Suggestion) -> bool:
    if first.action != second.action or vocabulary.folded(first.label) != vocabulary.folded(second.label):
        return False
    return first.action == "board" or first.box is None or second.box is None or first.box.overlap(second.box) > 0.3
