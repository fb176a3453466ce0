"""Turn a trip that has led to a game into links, leaving out its detours and what did nothing."""

from dataclasses import replace
from itertools import groupby

from screenbot.navigation.options import Role
from screenbot.navigation.trip import NEXT_SCREEN, Taken, Trip, waiting_step
from screenbot.profiles.graph import BACK, GAME, AppScreen, Link, ScreenGraph, Step
from screenbot.profiles.timing import MARGIN

MOST_USELESS = 6  # steps remembered for one screen

_CHOICES = (Role.CHOICE, Role.OPPONENT, Role.TAUGHT)


def learn(graph: ScreenGraph, trip: Trip, restart: list[Step]) -> None:
    for taken in trip.trail:
        if taken.plan.role is Role.REFUSAL and taken.effect_after is not None and not taken.plan.link:
            graph.note_success(taken.plan.screen, [taken.plan.step], BACK)
    trail = [taken for taken in trip.trail if taken.plan.role is not Role.REFUSAL]
    visits = [(screen, list(group)) for screen, group in groupby(_without_detours(trail), lambda t: t.plan.screen)]
    kept = [(screen, visit, steps) for screen, visit in visits if (steps := _needed(visit))]
    confirmed: set[Link] = set()
    for index, (screen, visit, steps) in enumerate(kept):
        link, is_last = visit[-1].plan.link, index + 1 == len(kept)
        if all(step in restart for step in steps):
            confirmed |= {link} if link else set()
            continue
        if link and all(step in link.steps for step in steps):
            steps = link.steps
        elif is_last and (trip.arrived_after or 0) > NEXT_SCREEN:
            steps = [*steps, waiting_step(trip.arrived_after or 0)]
        onward = GAME if is_last or kept[index + 1][0].kind == "board" else graph.add(kept[index + 1][0])
        graph.note_success(screen, steps, onward, is_taught=visit[-1].plan.role is Role.TAUGHT)
        confirmed |= {each for each in screen.links if each.steps == steps}
    needed = [step for _, _, steps in kept for step in steps]
    for plan in (taken.plan for taken in trail if taken.plan.step not in needed and not taken.plan.link):
        is_known = any(plan.step in link.steps for link in plan.screen.links) or str(plan.step) in plan.screen.useless
        if not (is_known or plan.is_guess or plan.step.action == "scroll" or str(plan.step) in map(str, needed)):
            plan.screen.useless = [*plan.screen.useless, str(plan.step)][-MOST_USELESS:]
    note_failure(graph, trail, confirmed)


def learn_self_restart(graph: ScreenGraph, trip: Trip, restart: list[Step]) -> None:
    """The tries made meanwhile are left out of the trip, unless a wait has been tried first and was not enough."""
    wait, tries = waiting_step(trip.took), [taken for taken in trip.trail if taken.plan.role is Role.RESORT]
    screen = next((screen for screen in graph.screens if screen.kind == "result"), AppScreen("result"))
    known = [link.steps[0] for link in screen.links if link.steps[0].action == "wait"]
    if known and any(taken.plan.step.action != "scroll" for taken in tries):  # so the click was only slow to work
        screen.links = [link for link in screen.links if link.steps[0] not in known or link.worked > 1]
        return
    trip.trail = [taken for taken in trip.trail if taken not in tries]
    longest = max((step for step in (*known, *restart) if step.action == "wait"), key=lambda s: s.seconds, default=None)
    if longest is None or longest.seconds < wait.seconds / MARGIN:
        screen.links = [link for link in screen.links if link.steps[0] not in known]
        graph.note_success(screen, [wait], GAME)
    elif longest in known:
        graph.note_success(screen, [longest], GAME)


def note_failure(graph: ScreenGraph, trail: list[Taken], confirmed: frozenset[Link] | set[Link] = frozenset()) -> None:
    for link in {taken.plan.link for taken in trail if taken.plan.link and taken.plan.role is not Role.REFUSAL}:
        link.failed += link not in confirmed
    graph.prune()


def _without_detours(trail: list[Taken]) -> list[Taken]:
    """A way that came back to its screen was a detour, unless it made a choice: a list that opened, say."""
    kept: list[Taken] = []
    for taken in trail:
        screen = taken.plan.screen
        if earlier := [index for index, each in enumerate(kept) if each.plan.screen is screen]:
            way = kept[earlier[-1] :]
            if any(each.plan.role in _CHOICES and each.plan.step.action != "scroll" for each in way):
                kept[earlier[-1] :] = [replace(each, plan=replace(each.plan, screen=screen)) for each in way]
            elif len(way) > 1:
                del kept[earlier[-1] :]
        kept.append(taken)
    return kept


def _needed(visit: list[Taken]) -> list[Step]:
    """Of the steps taken on one screen: the choices, what had an effect, and the one that led on."""
    if all(taken.plan.is_guess for taken in visit):
        return []
    is_late = (visit[-1].effect_after or 0) > NEXT_SCREEN  # then an earlier step may have been its cause
    steps: list[Step] = []
    for taken, later in ((each, visit[index + 1 :]) for index, each in enumerate(visit)):
        step, role = taken.plan.step, taken.plan.role
        is_unseen = bool(later) and later[0].plan.step.action == "scroll"  # its effect may be off the screen
        is_opener = bool(later) and later[0].plan.step.shown == "in-list"
        is_useful = (
            is_opener
            or role in _CHOICES
            or (role is Role.LEAD and (taken.effect_after is not None or is_late or is_unseen))
        )
        if role is Role.LEAD and not is_opener and taken.plan.screen.kind == "menu":  # it may have been refused
            is_useful &= not any(each.plan.role is Role.CHOICE and each.plan.step.action != "scroll" for each in later)
        if step.action == "scroll":
            notches = step.notches * (taken.effect_after is not None)
            if steps and steps[-1].action == "scroll":
                notches += steps.pop().notches
            steps += [step if notches == step.notches else replace(step, notches=notches)] * bool(notches)
        elif (is_useful or not later) and all(each.plan.step is not step for each in later):
            steps.append(step)
    return steps
