"""Find the way by reading: choose among the known good labels on the screen."""

from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from itertools import pairwise
from typing import Protocol

from screenbot.errors import StuckError
from screenbot.navigation import vocabulary
from screenbot.navigation.announcements import is_counter, turn_in, verdict_in
from screenbot.navigation.guide import Guide, Need, Situation, Suggestion
from screenbot.navigation.interface import Screen
from screenbot.navigation.offers import Offer, is_new, offers_in, reading_place
from screenbot.navigation.vocabulary import Role
from screenbot.vision.images import Image, Shot, looks_same
from screenbot.vision.text import Label

LONGEST_READING = 120.0  # seconds; a page takes 1 to 3, and 15 on an overloaded machine
MOST_LABELS = 10  # in a window that tells a result; a page in a browser has more
LONGEST_VERDICT = 4  # words, as in "Player 2 has won"
TAB_STRIP = 45  # pixels at the top of a window, where a browser repeats the page's title

_REPLAY = (Role.YES, Role.AGAIN, Role.OK, Role.NEW, Role.RESET)


class Reads(Protocol):
    def start(self, image: Image, *, may_keep: bool = True) -> "Future[list[Label]]": ...

    def rest(self) -> None: ...


class LabelGuide(Guide):
    def __init__(self, reader: Reads, vouched: Sequence[str] = ()) -> None:
        """`vouched` are further labels that the user allows on a menu."""
        self._reader, self._vouched = reader, {vocabulary.folded(text) for text in vouched}
        self._reading: tuple[Shot, Future[list[Label]]] | None = None
        self._levels: list[str] = []
        self._usual: set[str] | None = None  # the words that show during play
        self._was_asked = False

    def prepare(self, scene: Shot) -> None:
        last = self._reading[0] if self._reading else None
        if last is None or last.area != scene.area or not looks_same(last.image, scene.image):
            self._reading = scene, self._reader.start(scene.image)

    def rest(self) -> None:
        if not self._was_asked:
            self._reading = None
            self._reader.rest()
        self._was_asked = False

    def suggest(self, situation: Situation) -> Suggestion | None:
        labels = self._labels(situation)
        self._levels = [level for label in labels for level in vocabulary.levels_in(label.text)]
        untried = (
            s for s in _suggestions(situation, labels, self._vouched) if not any(_same(s, t) for t in situation.tried)
        )
        return next(untried, None)

    def obstacle(self) -> str:
        if len(self._levels) < 2:
            return ""
        return f" The game may want a choice of level ({', '.join(self._levels)}): name yours with --press LABEL."

    def describe(self, situation: Situation) -> Screen:
        labels = self._labels(situation)
        numbers = [label.box.grown(label.box.height) for label in labels if label.text.strip().isdigit()]
        worded = (x for x in labels if not (is_counter(x.text) or any(x.box.clipped(box).area for box in numbers)))
        new = [label.text for label in worded if is_new(label, situation)]
        if _is_advert(new):
            return Screen(is_advert=True)  # "You won a prize!"
        if _speaks_of_ending(new) and situation.in_play:  # a zoom makes a scoreboard's headings look new
            if self._usual is None:
                usual = _result_of(self._reader.start(situation.in_play.image, may_keep=False))
                self._usual = {vocabulary.folded(label.text) for label in usual}
            new = [text for text in new if vocabulary.folded(text) not in self._usual]
        prose = [text for text in new if not (vocabulary.role_of(text) or vocabulary.names_only_marks(text))]
        words, turn = frozenset(map(vocabulary.folded, prose)), turn_in(label.text for label in labels)
        return Screen(verdict_in(new), words, _speaks_of_ending(new), turn=turn)

    def is_the_games(self, picture: Image, title: str, *, is_new: bool) -> bool:
        texts = [title, *(label.text for label in _result_of(self._reader.start(picture, may_keep=False)))]
        if len(texts) > MOST_LABELS or _is_advert(texts):
            return False
        roles = set(map(vocabulary.role_of, texts))
        is_menu = bool(roles & {Role.COMPUTER, Role.SIDE, Role.HUMAN}) or any(map(vocabulary.lists_both_marks, texts))
        return _speaks_of_ending(texts) or (is_new and (is_menu or vocabulary.speaks_of_game(title)))

    def _labels(self, situation: Situation) -> list[Label]:
        if situation.need is not Need.COMPUTER or self._reading is None:  # that one is read ahead, to move sooner
            self.prepare(situation.scene.part(situation.dialog) if situation.dialog else situation.scene)
        assert self._reading is not None
        (scene, reading), self._was_asked = self._reading, True
        labels = [Label(label.text, scene.on_screen(label.box)) for label in _result_of(reading)]
        if situation.dialog is not None:
            return [label for label in labels if situation.dialog.holds(label.box.center)]
        title, top = vocabulary.folded(situation.title), situation.scene.area.y + TAB_STRIP
        return [
            label for label in labels if label.box.bottom > top or not title.startswith(vocabulary.folded(label.text))
        ]


def _result_of(reading: "Future[list[Label]]") -> list[Label]:
    try:
        return reading.result(LONGEST_READING)
    except (BrokenExecutor, ImportError, TimeoutError) as error:
        raise StuckError(f"cannot read the text on the screen: {error!r}. Reinstall rapidocr.") from error


def _is_advert(texts: list[str]) -> bool:
    return any(vocabulary.role_of(text) is Role.DECLINE or vocabulary.advertises(text) for text in texts)


def _speaks_of_ending(texts: list[str]) -> bool:
    """In a few words. A headline about a win is longer, and "Try our new game" is no control."""
    tells = any(vocabulary.tells_result(text) and len(text.split()) <= LONGEST_VERDICT for text in texts)
    return tells or verdict_in(texts) is not None or bool({*map(vocabulary.role_of, texts)} & {Role.AGAIN, Role.NEW})


def _suggestions(situation: Situation, labels: list[Label], vouched: set[str]) -> Iterator[Suggestion]:
    """Everything that may be done, the most promising first."""
    texts = [situation.title, *(label.text for label in labels)]
    offers = sorted(offers_in(situation, labels), key=_rank)
    offers += [Offer(Role.VOUCHED, x, is_new(x, situation)) for x in labels if vocabulary.folded(x.text) in vouched]
    is_a_game = (
        situation.board
        or any(map(vocabulary.speaks_of_game, texts))
        or any(o.role in (Role.SIDE, Role.VOUCHED) for o in offers)
    )
    if not (is_a_game or situation.tried):
        return  # no board has been seen and nothing says that this is a game: "Play" might be anything
    for roles, only_new in _order(situation, {offer.role for offer in offers}):
        for role in roles:
            for offer in offers:
                if offer.role is role and (offer.is_new or not only_new):
                    yield Suggestion("press", offer.label.box, offer.label.text.strip())
    if situation.need is not Need.GAME:
        return
    for key in filter(None, map(vocabulary.hinted_key, [*texts, *map(" ".join, pairwise(texts))])):
        yield Suggestion("key", label=key)
    if situation.after_game and situation.dialog is None:
        banners = [x.box for x in labels if vocabulary.tells_result(x.text) and is_new(x, situation)]
        on_board = [box for box in banners if situation.board and situation.board.holds(box.center)]
        yield Suggestion("board", on_board[0] if on_board else None)


def _rank(offer: Offer) -> tuple[bool, int]:
    """A question is likelier a heading than a button. Of two seats, the second is the opponent's."""
    return offer.label.text.strip().endswith("?"), -reading_place(offer.label) * (offer.role is Role.OPPONENT)


def _order(situation: Situation, offered: set[Role]) -> list[tuple[tuple[Role, ...], bool]]:
    """Groups of roles in the order they are tried, each with whether its label must be newly shown."""
    hidden = not situation.board_shows or situation.dialog is not None
    # On a menu, with no board seen yet, "Close" ends the game.
    dismissals = [((Role.DECLINE,), True)] + [((Role.DISMISS,), True)] * bool(
        hidden and (situation.board or situation.dialog)
    )
    menu: tuple[Role, ...] = (Role.SWITCH, Role.COMPUTER, Role.OPPONENT, Role.VOUCHED, Role.SIDE, Role.START)
    has_chosen = any(vocabulary.role_of(tried.label) is Role.COMPUTER for tried in situation.tried)
    if Role.HUMAN not in offered or has_chosen:
        # With no choice of opponent to make, a bare "Computer" may be a box already ticked, or a heading.
        menu = (Role.SWITCH, Role.COMPUTER, Role.VOUCHED, Role.SIDE, Role.START, *(Role.OPPONENT,) * hidden)
    if situation.need is not Need.GAME:
        fresh_start = (Role.NEW, Role.AGAIN) if situation.in_play is None else ()
        orders: dict[Need, list[tuple[tuple[Role, ...], bool]]] = {
            # A lone "vs Computer" may be a switch showing its present state; beside the other choice it is not.
            Need.COMPUTER: [((Role.COMPUTER,), False)] * (Role.HUMAN in offered),
            Need.REPLY: [((Role.COMPUTER, Role.OPPONENT, Role.SWITCH), False)],
            Need.ACKNOWLEDGE: [((Role.OK,), False)],
            Need.APPLY: [((Role.NEW, Role.RESET, Role.START), False)],
            Need.WAKE: [(menu, False), ((Role.OK,), False), *dismissals],
            Need.REVIVE: [(menu, False), ((Role.OK, *fresh_start), False), *dismissals],
            Need.DECLINE: [((Role.DECLINE,), True)],
            Need.CLEAR: [((Role.DECLINE, Role.DISMISS, Role.OK), True)],
        }
        return orders[situation.need]
    if situation.after_game and not situation.tried:
        return [
            ((*_REPLAY, Role.DECLINE), True),
            (() if hidden else _REPLAY, False),
            (menu, True),
            *dismissals * (not offered & {*_REPLAY}),
            ((*_REPLAY, Role.COMPUTER, Role.VOUCHED, Role.SIDE, Role.START), False),
        ]
    if situation.board_shows and not situation.tried:
        return [(_REPLAY, False), (menu, False)]  # a finished game, or a menu with a board for its emblem
    return [((Role.YES, Role.DECLINE), True), (menu, True), (_REPLAY, True), (_REPLAY, False), *dismissals]


def _same(first: Suggestion, second: Suggestion) -> bool:
    if vocabulary.role_of(second.label) is Role.HUMAN and first.box and second.box:
        return first.box.holds(second.box.center)  # a switch, whatever it reads now, would only be switched back
    if first.action != second.action or vocabulary.folded(first.label) != vocabulary.folded(second.label):
        return False
    if vocabulary.role_of(first.label) is Role.OPPONENT:
        return True  # given both seats, the computer would play itself
    return first.action == "board" or first.box is None or second.box is None or first.box.overlap(second.box) > 0.3
