"""What may be done on a screen, the most promising first. Nothing here presses or waits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise

from screenbot.navigation import words
from screenbot.navigation.choices import choices, names, plain_choices, vouched
from screenbot.navigation.interface import Goal
from screenbot.navigation.opponents import Offer, opponents, switches
from screenbot.navigation.options import Option, Proof, Role, Situation, press
from screenbot.navigation.permission import is_refusal
from screenbot.navigation.resorts import lone_button, menu_bar, resorts, scroll_back
from screenbot.navigation.words import Meaning
from screenbot.profiles.graph import Step
from screenbot.vision.widgets import Kind

SPARSE = 12  # labels; a game's menu has fewer, and most other programs more
_RESTARTS = (Meaning.YES, Meaning.AGAIN, Meaning.NEW, Meaning.OK, Meaning.RESET)


def options_in(at: Situation) -> Iterator[Option]:
    """Each `_to_` function gives groups of options in the order in which they are tried."""
    groups = {
        Goal.GAME: _to_a_game,
        Goal.SET_UP: _to_set_up,
        Goal.START: _to_start,
        Goal.RESTART: _to_start,
        Goal.REPLY: _to_get_a_reply,
        Goal.CLEAR: _to_clear,
    }
    return chain.from_iterable(groups[at.goal](at))


def _to_a_game(at: Situation) -> Iterator[Iterable[Option]]:
    if not _is_a_game(at):
        return
    yield _refusals(at)
    if at.is_result:
        yield () if at.setting.dialog else _hinted_keys(at)
        yield _leads(at, _RESTARTS, only_new=True)
        yield _leads(at, [Meaning.START], only_new=True)
        yield () if at.is_hidden else _leads(at, _RESTARTS)
    yield opponents(at, only_new=at.is_result)
    yield vouched(at)
    yield plain_choices(at)
    yield _leads(at, [Meaning.YES, Meaning.START, Meaning.OK, Meaning.AGAIN, Meaning.NEW], only_new=True)
    yield _hinted_keys(at)
    yield choices(at, only_new=at.is_result)
    yield _dismissals(at)
    yield scroll_back(at)
    yield _leads(at, [*_RESTARTS, Meaning.START])
    yield opponents(at, Offer.ANY)
    yield _leads(at, [Meaning.MENU])
    yield choices(at)
    yield resorts(at)


def _to_set_up(at: Situation) -> Iterator[Iterable[Option]]:
    yield opponents(at)
    yield vouched(at)
    starts = [option for option in _leads(at, [Meaning.START]) if option.control and not option.control.is_bare]
    yield names(at, is_sure=True) if starts else ()  # a start may be refused without one
    yield starts


def _to_start(at: Situation) -> Iterator[Iterable[Option]]:
    yield _refusals(at)
    yield opponents(at)
    yield vouched(at)
    yield plain_choices(at)
    yield _leads(at, [Meaning.START, Meaning.OK, Meaning.YES])
    yield _hinted_keys(at)
    if at.is_early:
        yield lone_button(at)
        return
    yield choices(at)
    yield opponents(at, Offer.ANY)
    yield _dismissals(at)
    restarts = [] if at.may_be_live else list(_leads(at, [Meaning.NEW, Meaning.AGAIN, Meaning.RESET]))
    if at.goal is Goal.START:  # unless it answers the pointer, the app may only be thinking
        yield (replace(option, proof=Proof.PRESSABLE) for option in restarts)
    else:
        yield restarts
        yield lone_button(at)
        yield menu_bar(at)


def _to_get_a_reply(at: Situation) -> Iterator[Iterable[Option]]:
    if at.is_hidden:
        yield _leads(at, [Meaning.OK, Meaning.YES])
    if not at.has_computer:
        yield opponents(at, Offer.NAMED if at.is_early else Offer.ANY)
    elif not at.is_applied:  # a choice may count only from the next game
        yield _leads(at, [Meaning.START, Meaning.NEW, Meaning.RESET, Meaning.AGAIN])
    if not (at.is_early or at.is_applied):
        yield () if at.has_computer else switches(at)
        # These would spoil the game of a computer that is only slow, but that one freezes while it thinks.
        others = chain(choices(at), _leads(at, [Meaning.MENU]), menu_bar(at))
        yield (replace(o, proof=Proof.PRESSABLE) if o.proof in (Proof.NONE, Proof.NOT_TEXT) else o for o in others)


def _to_clear(at: Situation) -> Iterator[Iterable[Option]]:
    yield _refusals(at)
    yield _dismissals(at)
    oks = _leads(at, [Meaning.OK], only_new=True)
    yield (ok for ok in oks if ok.control and not words.is_question(ok.control.question))


def _is_a_game(at: Situation) -> bool:
    """With no board seen and nothing to say that this is a game, "Play" might be anything."""
    is_sparse = len(at.view.texts) <= SPARSE and any(c.text for c in at.view.having(Meaning.START))
    return at.is_surely_a_game or is_sparse or any(True for _ in vouched(at))


def _leads(at: Situation, meanings: Sequence[Meaning], *, only_new: bool = False) -> Iterator[Option]:
    for control in at.having(*meanings, only_new=only_new):
        is_setting = control.kind in (Kind.FIELD, Kind.LIST, Kind.CHOICE)
        if control.meaning in (Meaning.AGAIN, Meaning.NEW, Meaning.RESET) or not is_setting:
            leaves = control.meaning is Meaning.MENU and at.setting.is_browser
            option = press(Role.LEAD, control)
            yield replace(option, proof=Proof.NOT_LINK) if leaves else option


def _refusals(at: Situation) -> Iterator[Option]:
    controls = at.having(Meaning.DECLINE, Meaning.NO, Meaning.DISMISS, only_new=not at.setting.dialog)
    return (press(Role.REFUSAL, control) for control in controls if is_refusal(control, at.view))


def _dismissals(at: Situation) -> Iterator[Option]:
    """On a desktop program's menu, or beside a restart, "Close" ends the game. A browser's bubbles are its own."""
    setting = at.setting
    is_safe = not setting.dialog if setting.is_browser else setting.board or setting.dialog
    if is_safe and not at.having(Meaning.AGAIN, Meaning.NEW, Meaning.YES, only_new=True):
        for control in at.having(Meaning.DISMISS, only_new=not at.setting.dialog):
            if control.panel or (at.is_hidden and control.text):
                yield press(Role.LEAD if at.is_result else Role.REFUSAL, control)


def _hinted_keys(at: Situation) -> Iterator[Option]:
    texts = [at.setting.title, *at.view.texts]
    for key in filter(None, map(words.hinted_key, [*texts, *map(" ".join, pairwise(texts))])):
        yield Option(Role.LEAD, Step("key", label=key))
