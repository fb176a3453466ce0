"""What a run has learned of the app. The timing, the side and the variant go into the profile."""

from dataclasses import dataclass, field, replace
from typing import Self, TypeAlias

from screenbot.games.classic import Mark, Result
from screenbot.games.ultimate import Variant
from screenbot.profiles.timing import MARGIN, SILENCE, Timing

SLOWEST_THOUGHT = 35.0  # seconds; the slowest real reply took 29

Played: TypeAlias = tuple[bool, Result]  # whether the bot opened a game, and its result


@dataclass(frozen=True)
class Habits:
    timing: Timing = field(default_factory=Timing)
    side: Mark | None = None
    side_varies: bool = False
    variant: Variant = field(default_factory=Variant)
    last: Played | None = None
    openers: frozenset[tuple[Played, bool]] = frozenset()  # whether the bot opened the game after such a game
    openers_foreseen: int = 0
    shown_results: frozenset[Result] = frozenset()  # whose final board has been seen
    result_words: frozenset[tuple[Result, str]] = frozenset()  # on screens that hid a final board; "" for none
    shows_signs: bool = False  # something that was taken for a reply went away again
    first_marks: tuple[Mark, ...] = ()  # against a person: that which opened each game
    drops: int = 0  # moves in a row that needed a second click

    @property
    def unknown_look(self) -> float:
        """Seconds after which a look that is no known mark is the reply, and not a sign that it is coming."""
        return SLOWEST_THOUGHT if self.shows_signs else min(SILENCE + MARGIN * self.timing.reply, SLOWEST_THOUGHT)

    @property
    def usual_opener(self) -> Mark | None:
        """X, until the app has been seen to do otherwise. None if it varies."""
        marks = set(self.first_marks) or {Mark.X}
        return marks.pop() if len(marks) == 1 else None

    def evidence_of_opening(self, *, is_first_game: bool) -> int:
        """How many games suggest that the next is the bot's to open. 0 if any speaks against it."""
        if not self.timing.opening:
            is_usual = self.last is not None and self.last[1] in set(self.timing.endings) - {"unknown"}
            return self.timing.games * (is_usual or is_first_game)
        is_erratic = any((played, not opened) in self.openers for played, opened in self.openers)
        return self.openers_foreseen * ((self.last, True) in self.openers and not is_erratic)

    def after_game(self, opened: bool | None, result: Result) -> Self:
        timing = self.timing.after_game()
        timing = timing.noting("opening", 0) if opened is False and not timing.opening else timing
        habits = replace(self, timing=timing, last=None if opened is None or result == "unknown" else (opened, result))
        if self.last is None or opened is None:
            return habits
        foreseen = self.openers_foreseen + ((self.last, opened) in self.openers)
        return replace(habits, openers=self.openers | {(self.last, opened)}, openers_foreseen=foreseen)

    def after_result(self, result: Result, side: Mark, was_shown: bool, words: frozenset[str] | None) -> Self:
        """`was_shown` is about the final board, and `words` are those of the screen that hid it, if that was read."""
        habits = replace(self, side=side, side_varies=self.side_varies or self.side not in (None, side))
        if was_shown:
            return replace(habits, shown_results=self.shown_results | {result})
        said = {(result, word) for word in words or [""]} if words is not None else set()
        return replace(habits, result_words=self.result_words | said)

    def has_ended_with(self, result: Result, words: frozenset[str]) -> bool:
        return {(result, word) for word in words or [""]} <= self.result_words

    def speaks_against(self, result: Result, words: frozenset[str]) -> bool:
        """Whether the app has been seen to announce this result, but in other words."""
        return any(known == result for known, _ in self.result_words) and not self.has_ended_with(result, words)
