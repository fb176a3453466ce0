"""Against a person: the mode is theirs to set, so nothing that has led to the computer is followed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from screenbot.navigation import words
from screenbot.navigation.options import OF_THE_COMPUTER, Option, Role, Situation, press
from screenbot.navigation.words import Meaning
from screenbot.profiles.graph import Link, ScreenGraph, Step
from screenbot.profiles.profile import Profile


def games_for_two(at: Situation) -> Iterator[Option]:
    """Only on a menu, where a mode has to be picked. "AI vs AI" has two players too."""
    for control in at.having(Meaning.TWO_PLAYERS, only_new=at.is_result) if at.is_hidden else ():
        if not any(map(_is_of_the_computer, control.text.split())):
            yield press(Role.OPPONENT, control, "opponent")


def for_two_players(profile: Profile) -> Profile:
    """A copy without the menus and choices, or the turn indicator, that were learned against the computer."""
    screens = [
        replace(
            screen,
            links=[Link(steps, is_taught=each.is_taught) for each in screen.links if (steps := _neutral(each.steps))],
        )
        for screen in profile.graph.screens
        if screen.kind in ("result", "prompt")
    ]
    return replace(profile, indicator=None, restart=_neutral(profile.restart), graph=ScreenGraph(screens))


def _neutral(steps: list[Step]) -> list[Step]:
    """Up to the first that may pick the computer. A later control with no words could be anything."""

    def is_neutral(step: Step) -> bool:
        is_unknown = step.action == "press" and not step.label and step is not steps[0]
        return not (step.is_choice or is_unknown or _is_of_the_computer(step.label))

    return list(takewhile(is_neutral, steps))


def _is_of_the_computer(text: str) -> bool:
    sense = words.sense_of(text)
    return sense is not None and sense.meaning in OF_THE_COMPUTER
