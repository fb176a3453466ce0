"""The options that choose a level, a side or a name."""

from collections.abc import Iterator
from dataclasses import replace

from screenbot.navigation import words
from screenbot.navigation.options import Option, Proof, Role, Situation, press
from screenbot.navigation.view import NAME, PROMPT_REACH, Control
from screenbot.navigation.words import Meaning, Prompt
from screenbot.profiles.graph import Step
from screenbot.vision.widgets import Kind

MOST_NAMES = 2  # one for each player
FIELD_SHAPE = 3.5  # width over height; stock fields have 5 or more, and padded ones 4


def vouched(at: Situation) -> Iterator[Option]:
    for control in at.view.controls:
        if any(words.is_like(control.text, text) for text in at.vouched) and control.kind is not Kind.LIST:
            if not (control.is_disabled or (control.is_selected and not at.is_hidden)):
                yield press(Role.CHOICE, control, "level" if control.meaning is Meaning.LEVEL else control.text)
        elif control.kind is Kind.LIST and control.meaning is Meaning.LEVEL:
            others = [text for text in at.vouched if not words.is_like(control.text, text)]
            yield from [press(Role.CHOICE, control, "levels")] * any(map(words.level_in, others))


def plain_choices(at: Situation) -> Iterator[Option]:
    """Those that a screen plainly waits for. Any other is made only when a start is refused."""
    if at.is_result:
        return
    yield from names(at, is_sure=True)
    for control in _sides(at):
        if control.prompt in (Prompt.SIDE, Prompt.OPENER) or (at.is_hidden and not control.is_bare):
            yield press(Role.CHOICE, control, _side_group(control))


def choices(at: Situation, *, only_new: bool = False) -> Iterator[Option]:
    for meaning in (Meaning.CLASSIC, Meaning.LEVEL, Meaning.COIN):
        group = at.view.having(meaning)
        is_made = any(c.kind is Kind.LIST or c.is_selected for c in group)
        for control in () if is_made and not at.is_hidden else at.having(meaning, only_new=only_new):
            if not (is_made and control.kind in (Kind.CHOICE, Kind.LIST)):
                yield press(Role.CHOICE, control, meaning.name.lower())
    for control in _sides(at):
        if control.is_new or not only_new:
            option = press(Role.CHOICE, control, _side_group(control))
            is_doubtful = control.text == "X" and control.prompt is not Prompt.SIDE  # a logo, or a scoreboard
            yield replace(option, proof=Proof.PRESSABLE) if is_doubtful else option
    yield from _pictured_sides(at)
    yield from () if only_new else names(at, is_sure=False)


def names(at: Situation, *, is_sure: bool) -> Iterator[Option]:
    """A field that does not look like one, or is not plainly for a name, has to show the text cursor."""
    boxes = (c for c in at.view.controls if c.kind is Kind.FIELD or (c.kind is Kind.BUTTON and _is_long(c)))
    fields = [c for c in boxes if c.meaning in (None, Meaning.NAME, Meaning.HUMAN) and NAME not in c.text]
    for control in fields if (index := at.names) < MOST_NAMES else ():
        is_named = control.meaning is Meaning.NAME or (not control.text and control.prompt is Prompt.NAME)
        step = Step("type", label=NAME + f"{index + 1}" * bool(index), is_choice=True)
        option = Option(Role.CHOICE, step, control, group=f"field at {control.box.corner}")
        if is_named and control.kind is Kind.FIELD:
            yield option
        elif (is_named or not is_sure) and control.prompt not in (Prompt.GRAVE, Prompt.ADVERT):
            yield replace(option, proof=Proof.FIELD)


def _pictured_sides(at: Situation) -> Iterator[Option]:
    """Under a request to choose a side, the first of some like buttons that show only pictures."""
    asked = [c for c in at.view.controls if c.is_new and words.prompt_of(c.text) is Prompt.SIDE and not c.meaning]
    pictures = [c for c in at.allowed if c.kind is Kind.BUTTON and not c.meaning and len(c.text) <= 2]
    below = [
        c for c in pictures if asked and asked[0].box.grown(PROMPT_REACH).holds(c.target) and c.box.y > asked[0].box.y
    ]
    if len(below) > 1 and abs(below[0].box.height / below[1].box.height - 1) < 0.1 and at.is_hidden and not _sides(at):
        yield press(Role.CHOICE, below[0], "mark")


def _sides(at: Situation) -> list[Control]:
    taken = {_side_group(c) for c in at.view.controls if c.is_selected and c.kind is Kind.CHOICE and _is_side(c)}
    asked = [c for c in at.allowed if c.prompt is Prompt.OPENER and words.means_the_user(c.text)]
    # Its marks may show, though it cannot be read.
    board = at.setting.board if at.is_result or not at.has_pressed else None
    marks = sum(c.text.upper() in ("X", "O") for c in at.view.controls)
    board = at.view.scene.area if at.setting.board is None and marks > 2 else board  # nor been found
    offered = (c for c in at.having(Meaning.SIDE) if c.prompt is Prompt.SIDE or not (board and board.holds(c.target)))
    sides = [*offered, *asked]
    return [c for c in sides if _side_group(c) not in taken and c.kind is not Kind.LIST]


def _is_long(control: Control) -> bool:
    return control.box.width > FIELD_SHAPE * control.box.height


def _is_side(control: Control) -> bool:
    return control.meaning in (Meaning.SIDE, Meaning.OTHER_SIDE) or control.text.upper() == "O"


def _side_group(control: Control) -> str:
    return "mark" if words.names_only_marks(control.text) or control.prompt is Prompt.SIDE else "opener"
