"""What may be done on a screen, the most promising first. Nothing here presses or waits."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from itertools import chain, pairwise

from screenbot.navigation import words
from screenbot.navigation.interface import Goal
from screenbot.navigation.options import Option, Proof, Role, Situation
from screenbot.navigation.permission import is_refusal, may_press
from screenbot.navigation.view import NAME, PROMPT_REACH, Control
from screenbot.navigation.words import Meaning, Prompt
from screenbot.profiles.graph import Step
from screenbot.vision.widgets import Kind

RELOAD_KEY = "command+r" if sys.platform == "darwin" else "f5"
NOTCHES = 3  # about 350 px in a browser: less than a board, so that none is passed over
MENU_BAR = 34  # pixels at the top of a window
MOST_NAMES = 2  # one for each player
FIELD_SHAPE = 3.5  # width over height; stock fields have 5 or more, and padded ones 4
SPARSE = 12  # labels; a game's menu has fewer, and most other programs more

_RESTARTS = (Meaning.YES, Meaning.AGAIN, Meaning.NEW, Meaning.OK, Meaning.RESET)
_OF_A_GAME = (Meaning.COMPUTER, Meaning.TWO_PLAYERS, Meaning.SIDE, Meaning.AGAIN, Meaning.NEW, Meaning.LEVEL)


class _Offer(IntEnum):
    """How plainly a control offers the computer."""

    ANY = auto()  # a bare "Computer" may be a scoreboard's heading
    NAMED = auto()  # a lone "vs Computer" may be a switch that shows its state
    PLAIN = auto()  # on a menu, or beside the other choice


def options_in(situation: Situation) -> Iterator[Option]:
    screen = _Options(situation)
    return chain.from_iterable(
        {
            Goal.GAME: screen.to_a_game,
            Goal.SET_UP: screen.to_set_up,
            Goal.START: screen.to_start,
            Goal.RESTART: screen.to_start,
            Goal.REPLY: screen.to_get_a_reply,
            Goal.CLEAR: screen.to_clear,
        }[situation.goal]()
    )


class _Options:
    """Each `to_` method gives groups of options in the order in which they are tried."""

    def __init__(self, situation: Situation) -> None:
        self._at, self._view, self._setting = situation, situation.view, situation.view.setting
        self._allowed = [c for c in self._view.controls if may_press(c, self._view)]
        self._is_hidden = not self._setting.board_shows or self._setting.dialog is not None

    def to_a_game(self) -> Iterator[Iterable[Option]]:
        at = self._at
        if not self._is_a_game():
            return
        yield self._refusals()
        if at.is_result:
            yield () if self._setting.dialog else self._hinted_keys()
            yield self._leads(_RESTARTS, only_new=True)
            yield self._leads([Meaning.START], only_new=True)
            yield () if self._is_hidden else self._leads(_RESTARTS)
        yield self._opponent(only_new=at.is_result)
        yield self._vouched()
        yield self._plain_choices()
        yield self._leads([Meaning.YES, Meaning.START, Meaning.OK, Meaning.AGAIN, Meaning.NEW], only_new=True)
        yield self._hinted_keys()
        yield self._choices(only_new=at.is_result)
        yield self._dismissals()
        yield self._scroll_back()
        yield self._leads([*_RESTARTS, Meaning.START])
        yield self._opponent(_Offer.ANY)
        yield self._leads([Meaning.MENU])
        yield self._choices()
        yield self._resorts()

    def to_set_up(self) -> Iterator[Iterable[Option]]:
        yield self._opponent()
        yield self._vouched()
        yield (option for option in self._leads([Meaning.START]) if option.control and not option.control.is_bare)

    def to_start(self) -> Iterator[Iterable[Option]]:
        yield self._refusals()
        yield self._opponent()
        yield self._vouched()
        yield self._plain_choices()
        yield self._leads([Meaning.START, Meaning.OK, Meaning.YES])
        yield self._hinted_keys()
        if self._at.is_early:
            yield self._lone_button()
            return
        yield self._choices()
        yield self._opponent(_Offer.ANY)
        yield self._dismissals()
        restarts = [] if self._at.may_be_live else list(self._leads([Meaning.NEW, Meaning.AGAIN, Meaning.RESET]))
        if self._at.goal is Goal.START:  # unless it answers the pointer, the app may only be thinking
            yield (replace(option, proof=Proof.PRESSABLE) for option in restarts)
        else:
            yield restarts
            yield self._lone_button()
            yield self._menu_bar()

    def to_get_a_reply(self) -> Iterator[Iterable[Option]]:
        at = self._at
        if self._is_hidden:
            yield self._leads([Meaning.OK, Meaning.YES])
        if not at.has_computer:
            yield self._opponent(_Offer.NAMED if at.is_early else _Offer.ANY)
        elif not at.is_applied:  # a choice may count only from the next game
            yield self._leads([Meaning.START, Meaning.NEW, Meaning.RESET, Meaning.AGAIN])
        if not (at.is_early or at.is_applied):
            yield () if at.has_computer else self._switches()
            # These would spoil the game of a computer that is only slow, but that one freezes while it thinks.
            others = chain(self._choices(), self._leads([Meaning.MENU]), self._menu_bar())
            yield (replace(o, proof=Proof.PRESSABLE) if o.proof in (Proof.NONE, Proof.NOT_TEXT) else o for o in others)

    def to_clear(self) -> Iterator[Iterable[Option]]:
        yield self._refusals()
        yield self._dismissals()
        oks = self._leads([Meaning.OK], only_new=True)
        yield (ok for ok in oks if ok.control and not words.is_question(ok.control.question))

    def _is_a_game(self) -> bool:
        """With no board seen and nothing to say that this is a game, "Play" might be anything."""
        is_sparse = len(self._view.texts) <= SPARSE and any(c.text for c in self._view.having(Meaning.START))
        return self._is_surely_a_game() or is_sparse or any(True for _ in self._vouched())

    def _is_surely_a_game(self) -> bool:
        is_said = any(map(words.speaks_of_game, [self._setting.title, *self._view.texts]))
        return bool(self._setting.board or self._at.has_pressed or is_said or self._view.having(*_OF_A_GAME))

    def _having(self, *meanings: Meaning, only_new: bool = False) -> list[Control]:
        """Real buttons before bare words, and of those a question last, as it is likelier a heading."""
        found = [c for c in self._allowed if c.meaning in meanings and (c.is_new or not only_new)]
        return sorted(
            found, key=lambda c: (c.is_bare, words.is_question(c.text), not c.is_new, meanings.index(c.meaning))
        )

    def _leads(self, meanings: Sequence[Meaning], *, only_new: bool = False) -> Iterator[Option]:
        for control in self._having(*meanings, only_new=only_new):
            is_setting = control.kind in (Kind.FIELD, Kind.LIST, Kind.CHOICE)
            if control.meaning in (Meaning.AGAIN, Meaning.NEW, Meaning.RESET) or not is_setting:
                leaves = control.meaning is Meaning.MENU and self._setting.is_browser
                option = _press(Role.LEAD, control)
                yield replace(option, proof=Proof.NOT_LINK) if leaves else option

    def _refusals(self) -> Iterator[Option]:
        controls = self._having(Meaning.DECLINE, Meaning.NO, Meaning.DISMISS, only_new=not self._setting.dialog)
        return (_press(Role.REFUSAL, control) for control in controls if is_refusal(control, self._view))

    def _dismissals(self) -> Iterator[Option]:
        """On a desktop program's menu, or beside a restart, "Close" ends the game. A browser's bubbles are its own."""
        setting = self._setting
        is_safe = not setting.dialog if setting.is_browser else setting.board or setting.dialog
        if is_safe and not self._having(Meaning.AGAIN, Meaning.NEW, Meaning.YES, only_new=True):
            for control in self._having(Meaning.DISMISS, only_new=not self._setting.dialog):
                if control.panel or (self._is_hidden and control.text):
                    yield _press(Role.LEAD if self._at.is_result else Role.REFUSAL, control)

    def _opponent(self, least: _Offer = _Offer.PLAIN, *, only_new: bool = False) -> Iterator[Option]:
        view = self._view
        machines = view.having(Meaning.COMPUTER, Meaning.OPPONENT)
        if any(c.kind is Kind.LIST or (c.kind is Kind.CHOICE and c.is_selected) for c in machines):
            return
        people = view.having(Meaning.TWO_PLAYERS, Meaning.HUMAN)
        for control in sorted(self._having(Meaning.COMPUTER, Meaning.OPPONENT, only_new=only_new), key=self._rank):
            is_named = control.meaning is Meaning.COMPUTER
            is_offered = bool(people) or control.kind is Kind.CHOICE or (is_named and self._is_hidden)
            offer = _Offer.PLAIN if is_offered else _Offer.NAMED if is_named else _Offer.ANY
            is_set = (control.is_selected and not self._is_hidden) or (
                ":" in control.text and len(machines + people) == 1
            )
            if (_Offer.ANY if is_set else offer) >= least:
                option = _press(Role.OPPONENT, control, "opponent" * (least is not _Offer.ANY))
                may_be_heading = control.kind is not Kind.CHOICE and (control.is_bare or not self._is_hidden)
                is_doubtful = may_be_heading and not (is_named or self._setting.dialog)
                is_last_chance = least is _Offer.ANY and self._at.goal is Goal.REPLY and not control.is_bare
                yield replace(option, proof=Proof.PRESSABLE) if is_doubtful and not is_last_chance else option
        if not machines:  # of two seats the second is the opponent's, and "Mode: 2 players" is a setting
            yield from (_press(Role.CHOICE, c, "list") for c in reversed(people) if c.kind is Kind.LIST)
            seats = [c for c in self._having(Meaning.HUMAN, only_new=only_new) if c.kind is Kind.BUTTON]
            stated = [c for c in people if ":" in c.text and c.kind is Kind.BUTTON and not (only_new or c.is_disabled)]
            yield from (_press(Role.OPPONENT, c, "opponent") for c in seats[1:2] or stated[-1:])

    def _rank(self, control: Control) -> tuple[bool, bool, bool, int]:
        is_wanted = any(words.folded(text) in words.folded(control.text) for text in self._at.vouched)
        is_seat = control.meaning is Meaning.OPPONENT
        return control.is_bare, not is_wanted, is_seat, -(control.box.x + control.box.y) * is_seat

    def _switches(self) -> Iterator[Option]:
        """With no reply and no computer in sight, a lone "vs Friend" shows the present setting."""
        people = self._view.having(Meaning.TWO_PLAYERS, Meaning.HUMAN)
        if not self._view.having(Meaning.COMPUTER, Meaning.OPPONENT):
            for control in (c for c in reversed(people) if c.kind is not Kind.CHOICE and not c.is_disabled):
                option = _press(Role.OPPONENT, control, "opponent")
                yield replace(option, proof=Proof.PRESSABLE) if control.is_bare else option

    def _vouched(self) -> Iterator[Option]:
        for control in self._view.controls:
            if any(words.is_like(control.text, text) for text in self._at.vouched) and control.kind is not Kind.LIST:
                if not (control.is_disabled or (control.is_selected and not self._is_hidden)):
                    yield _press(Role.CHOICE, control, "level" if control.meaning is Meaning.LEVEL else control.text)
            elif control.kind is Kind.LIST and control.meaning is Meaning.LEVEL:
                others = [text for text in self._at.vouched if not words.is_like(control.text, text)]
                yield from [_press(Role.CHOICE, control, "levels")] * any(map(words.level_in, others))

    def _plain_choices(self) -> Iterator[Option]:
        """Those that a screen plainly waits for. Any other is made only when a start is refused."""
        if self._at.is_result:
            return
        yield from self._names(is_sure=True)
        for control in self._sides():
            if control.prompt in (Prompt.SIDE, Prompt.OPENER) or (self._is_hidden and not control.is_bare):
                yield _press(Role.CHOICE, control, _side_group(control))

    def _choices(self, *, only_new: bool = False) -> Iterator[Option]:
        for meaning in (Meaning.CLASSIC, Meaning.LEVEL, Meaning.COIN):
            group = self._view.having(meaning)
            is_made = any(c.kind is Kind.LIST or c.is_selected for c in group)
            for control in () if is_made and not self._is_hidden else self._having(meaning, only_new=only_new):
                if not (is_made and control.kind in (Kind.CHOICE, Kind.LIST)):
                    yield _press(Role.CHOICE, control, meaning.name.lower())
        for control in self._sides():
            if control.is_new or not only_new:
                option = _press(Role.CHOICE, control, _side_group(control))
                is_doubtful = control.text == "X" and control.prompt is not Prompt.SIDE  # a logo, or a scoreboard
                yield replace(option, proof=Proof.PRESSABLE) if is_doubtful else option
        yield from self._pictured_sides()
        yield from () if only_new else self._names(is_sure=False)

    def _pictured_sides(self) -> Iterator[Option]:
        """Under a request to choose a side, the first of some like buttons that show only pictures."""
        asked = [
            c for c in self._view.controls if c.is_new and words.prompt_of(c.text) is Prompt.SIDE and not c.meaning
        ]
        pictures = [c for c in self._allowed if c.kind is Kind.BUTTON and not c.meaning and len(c.text) <= 2]
        below = [
            c
            for c in pictures
            if asked and asked[0].box.grown(PROMPT_REACH).holds(c.target) and c.box.y > asked[0].box.y
        ]
        if (
            len(below) > 1
            and abs(below[0].box.height / below[1].box.height - 1) < 0.1
            and self._is_hidden
            and not self._sides()
        ):
            yield _press(Role.CHOICE, below[0], "mark")

    def _sides(self) -> list[Control]:
        taken = {_side_group(c) for c in self._view.controls if c.is_selected and c.kind is Kind.CHOICE and _is_side(c)}
        asked = [c for c in self._allowed if c.prompt is Prompt.OPENER and words.means_the_user(c.text)]
        # Its marks may show, though it cannot be read.
        board = self._setting.board if self._at.is_result or not self._at.has_pressed else None
        marks = sum(c.text.upper() in ("X", "O") for c in self._view.controls)
        board = self._view.scene.area if self._setting.board is None and marks > 2 else board  # nor been found
        offered = (
            c for c in self._having(Meaning.SIDE) if c.prompt is Prompt.SIDE or not (board and board.holds(c.target))
        )
        sides = [*offered, *asked]
        return [c for c in sides if _side_group(c) not in taken and c.kind is not Kind.LIST]

    def _names(self, *, is_sure: bool) -> Iterator[Option]:
        """A field that does not look like one, or is not plainly for a name, has to show the text cursor."""
        boxes = (c for c in self._view.controls if c.kind is Kind.FIELD or (c.kind is Kind.BUTTON and _is_long(c)))
        fields = [c for c in boxes if c.meaning in (None, Meaning.NAME, Meaning.HUMAN) and NAME not in c.text]
        for control in fields if (index := self._at.names) < MOST_NAMES else ():
            is_named = control.meaning is Meaning.NAME or (not control.text and control.prompt is Prompt.NAME)
            step = Step("type", label=NAME + f"{index + 1}" * bool(index), is_choice=True)
            option = Option(Role.CHOICE, step, control, group=f"field at {control.box.corner}")
            if is_named and control.kind is Kind.FIELD:
                yield option
            elif (is_named or not is_sure) and control.prompt not in (Prompt.GRAVE, Prompt.ADVERT):
                yield replace(option, proof=Proof.FIELD)

    def _hinted_keys(self) -> Iterator[Option]:
        texts = [self._setting.title, *self._view.texts]
        for key in filter(None, map(words.hinted_key, [*texts, *map(" ".join, pairwise(texts))])):
            yield Option(Role.LEAD, Step("key", label=key))

    def _scroll_back(self) -> Iterator[Option]:
        if self._at.scrolled and self._at.has_pressed and not self._setting.dialog:
            yield Option(Role.CHOICE, Step("scroll", notches=-self._at.scrolled))

    def _resorts(self) -> Iterator[Option]:
        setting, is_after_game = self._setting, self._at.is_result
        if is_after_game:
            yield from self._banners()
        yield from self._lone_button()
        if setting.dialog:
            return
        scroll = Option(Role.RESORT, Step("scroll", notches=NOTCHES))
        yield from [scroll] * setting.is_browser
        yield from [Option(Role.RESORT, Step("board"))] * bool(is_after_game and setting.board)
        yield from self._entrances()
        yield from self._menu_bar()
        yield scroll
        yield from [Option(Role.RESORT, Step("scroll", notches=-self._at.scrolled))] * bool(self._at.scrolled)
        if setting.is_browser and (setting.board or self._at.has_pressed):
            yield Option(Role.RESORT, Step("key", label=RELOAD_KEY))

    def _banners(self) -> Iterator[Option]:
        board = self._setting.board
        texts = [c for c in self._allowed if c.is_new and c.text and not c.meaning and c.kind is not Kind.LINK]
        for control in sorted(texts, key=lambda c: -c.face.height)[:2]:
            is_result = board and board.holds(control.face.center) and words.tells_result(control.text)
            if control.is_bare or words.tells_result(control.text):
                yield replace(_press(Role.RESORT, control), proof=Proof.NONE if is_result else Proof.PRESSABLE)

    def _lone_button(self) -> Iterator[Option]:
        """The only button there is, or the only one that the end of a game has brought, in a script that is unknown."""
        buttons = [c for c in self._view.controls if c.kind is Kind.BUTTON and not c.is_disabled]
        buttons = [
            c for c in buttons if not (words.tells_result(c.text) or words.names_only_marks(c.text)) or not c.text
        ]
        buttons = [c for c in buttons if c.is_new] if self._at.is_result and len(buttons) > 1 else buttons
        if len(buttons) == 1 and buttons[0] in self._allowed and not buttons[0].meaning and self._is_surely_a_game():
            yield replace(_press(Role.RESORT, buttons[0]), proof=Proof.NOT_LINK)

    def _entrances(self) -> Iterator[Option]:
        """The game's own tile, in a collection of games."""
        for control in () if self._setting.board else self._allowed:
            if not control.meaning and control.kind is Kind.BUTTON and words.speaks_of_game(control.text):
                yield replace(_press(Role.RESORT, control), proof=Proof.PRESSABLE)

    def _menu_bar(self) -> Iterator[Option]:
        """Opening a menu changes nothing. New games and opponents are in its first two."""
        top = self._view.scene.area
        row = [c for c in self._view.controls if c.text and c.face.bottom <= top.y + MENU_BAR and c.kind is Kind.TEXT]
        if row and row[0].face.x < top.x + MENU_BAR and not (self._setting.is_browser or self._setting.dialog):
            titles = (c for c in row[:2] if c.meaning is not Meaning.DANGER and len(c.text.split()) == 1)
            yield from (
                replace(_press(Role.RESORT, control), proof=Proof.NOT_TEXT, opens_list=True) for control in titles
            )


def _press(role: Role, control: Control, group: str = "") -> Option:
    icon, is_choice = control.icon.value if control.icon else "", role in (Role.CHOICE, Role.OPPONENT)
    proof = Proof.NOT_TEXT if control.is_bare else Proof.NONE
    is_doubtful = words.is_question(control.text) if control.text else control.meaning is not Meaning.NEW
    proof = Proof.PRESSABLE if control.is_bare and is_doubtful else proof
    return Option(
        role,
        Step("press", None, control.text, icon=icon, is_choice=is_choice),
        control,
        proof,
        group,
        control.kind is Kind.LIST,
    )


def _is_long(control: Control) -> bool:
    return control.box.width > FIELD_SHAPE * control.box.height


def _is_side(control: Control) -> bool:
    return control.meaning in (Meaning.SIDE, Meaning.OTHER_SIDE) or control.text.upper() == "O"


def _side_group(control: Control) -> str:
    return "mark" if words.names_only_marks(control.text) or control.prompt is Prompt.SIDE else "opener"
