"""Which of the things on the screen are known to be good to press, and what each is for."""

from collections.abc import Iterator
from dataclasses import dataclass

from screenbot.geometry import Rect
from screenbot.navigation import vocabulary
from screenbot.navigation.guide import Need, Situation
from screenbot.navigation.vocabulary import Role
from screenbot.vision.images import difference
from screenbot.vision.side_choice import crosses_beside_noughts
from screenbot.vision.text import Label

PROMPT_REACH = 260  # pixels from a question to its answers
CHANGED = 24  # colour levels
SAME_WORDS = 0.9  # correlation; a label that is only dimmed keeps 0.98 or more


@dataclass(frozen=True)
class Offer:
    role: Role
    label: Label
    is_new: bool  # it was not on the screen during play


def offers_in(situation: Situation, labels: list[Label]) -> Iterator[Offer]:
    labels = _with_lines_joined(labels)
    grave = any(vocabulary.asks_something_grave(label.text) for label in labels)
    roles = {label: role for label in labels if (role := _role_in_context(label, labels))}
    pitches = [label.box for label in labels if vocabulary.advertises(label.text) and is_new(label, situation)]
    if Role.DISMISS in roles.values() or situation.in_play:  # not a page's lasting "Download" link
        pitches = [pitch.grown(PROMPT_REACH) for pitch in pitches]
    pitches += [label.box.grown(2 * PROMPT_REACH) for label, role in roles.items() if role is Role.DECLINE]
    asks = situation.need is Need.CLEAR and any("?" in label.text and is_new(label, situation) for label in labels)
    for label, role in roles.items():
        in_advert = any(pitch.holds(label.box.center) for pitch in pitches)
        if in_advert and role is Role.DISMISS:
            yield Offer(Role.DECLINE, label, is_new(label, situation))
        elif not (
            (in_advert and role in (Role.OK, Role.START))
            or (grave and role in (Role.OK, Role.YES))
            or (asks and role is Role.OK)
        ):
            # Between a radio button and its word, a click does nothing.
            target = _tail(label, vocabulary.without_icon(label.text)) if role is Role.OPPONENT else label
            yield Offer(role, target, is_new(label, situation))
    if switch := _switch_to_computer(situation, labels):
        yield Offer(Role.SWITCH, switch, is_new(switch, situation))
    if situation.need in (Need.GAME, Need.WAKE, Need.REVIVE):
        for cross in _crosses_on_offer(situation, labels):
            yield Offer(Role.SIDE, cross, is_new(cross, situation))


def _role_in_context(label: Label, labels: list[Label]) -> Role | None:
    role = vocabulary.role_of(label.text)
    near = [other for other in labels if other is not label and other.box.grown(PROMPT_REACH).holds(label.box.center)]
    prompts = _prompts_for(label.box, near)
    if (role is Role.YES or vocabulary.means_the_user(label.text)) and any(map(vocabulary.asks_who_opens, prompts)):
        return Role.SIDE
    if role is Role.OPPONENT and vocabulary.ends_a_sentence(label.text):
        return None  # the last line of "You are playing against / the computer!"
    if role is Role.YES and not any(map(vocabulary.asks_to_play_again, prompts)):
        return None
    has_answers = any(vocabulary.role_of(other.text) in (Role.YES, Role.OK) for other in near)
    return None if label.text.strip().endswith("?") and has_answers else role


def _switch_to_computer(situation: Situation, labels: list[Label]) -> Label | None:
    """A setting that reads "Human" with no computer in sight: the second of two seats, or any once no reply came."""
    settings = [_tail(label, label.text.rpartition(":")[2]) for label in labels]  # "Player O: Human"
    if any(vocabulary.role_of(setting.text) in (Role.COMPUTER, Role.OPPONENT) for setting in settings):
        return None
    humans = [setting for setting in settings if vocabulary.role_of(setting.text) is Role.HUMAN]
    seats = len(humans) == 2 and vocabulary.folded(humans[0].text) == vocabulary.folded(humans[1].text)
    return max(humans, key=reading_place) if seats or (humans and situation.need is Need.REPLY) else None


def _tail(label: Label, words: str) -> Label:
    """The part of a label that holds its last `words`."""
    box = label.box
    left = box.right - box.width * len(words) / len(label.text)
    return Label(words, Rect.between(left, box.y, box.right, box.bottom))


def reading_place(label: Label) -> int:
    return label.box.x + label.box.y


def _prompts_for(box: Rect, labels: list[Label]) -> list[str]:
    """The text above and beside `box`, line by line and then as a whole, for a question that wraps."""
    texts = [
        label.text for label in labels if label.box.y < box.bottom and label.box.grown(PROMPT_REACH).holds(box.center)
    ]
    return [*texts, " ".join(texts)]


def _crosses_on_offer(situation: Situation, labels: list[Label]) -> list[Label]:
    """An X with an O beside it, under a request to choose. Those that stand alone come before any in a sentence."""
    if not any(vocabulary.asks_for_side(label.text) for label in labels):
        return []
    scene = situation.scene.part(situation.dialog) if situation.dialog else situation.scene
    alone, in_prompt = [], []
    for box in map(scene.on_screen, crosses_beside_noughts(scene.image)):
        on_board = situation.board_shows and situation.board and situation.board.holds(box.center)
        if (on_board and not situation.dialog) or not any(map(vocabulary.asks_for_side, _prompts_for(box, labels))):
            continue
        words = [label.text for label in labels if label.box.holds(box.center)]
        cross = Label("X", box.grown(0.15 * box.height + 2))
        if all(map(vocabulary.names_only_marks, words)):
            alone.append(cross)
        elif any(map(vocabulary.lists_both_marks, words)):
            in_prompt.append(cross)
    return (alone or in_prompt)[:1]


def _with_lines_joined(labels: list[Label]) -> list[Label]:
    """A label that wraps, such as "Play / Again", is read as two: put those together again."""
    joined = list(labels)
    for upper in labels:
        for lower in labels:
            height = min(upper.box.height, lower.box.height)
            gap, offset = lower.box.y - upper.box.bottom, abs(lower.box.center.x - upper.box.center.x)
            stacked = -0.6 * height < gap < 0.5 * height and offset < height
            whole = Label(f"{upper.text} {lower.text}", Rect.around([upper.box, lower.box]))
            is_sentence = len(lower.text.split()) > 3 and vocabulary.role_of(lower.text)  # and needs no heading
            if stacked and upper in joined and lower in joined and vocabulary.role_of(whole.text) and not is_sentence:
                joined = [label for label in joined if label not in (upper, lower)] + [whole]
    return joined


def is_new(label: Label, situation: Situation) -> bool:
    if situation.in_play is None or not situation.in_play.area.covers(label.box):
        return True
    then, now = situation.in_play.part(label.box).image, situation.scene.part(label.box).image
    if then.shape != now.shape:
        return True
    # Dimmed behind an overlay or in another theme, an old label is still old.
    flat = [image.mean(axis=2) - image.mean() for image in (then, now)]
    likeness = (flat[0] * flat[1]).sum() / max(float((flat[0] ** 2).sum() * (flat[1] ** 2).sum()) ** 0.5, 1)
    return bool(difference(then, now).max() > CHANGED and abs(likeness) < SAME_WORDS)
