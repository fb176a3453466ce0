"""Cut a text into the known words of the language that explains most of it.

One language is chosen for the whole text, because short words collide: "al" is Spanish, and a misread "AI".
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from screenbot.navigation.words import spelling
from screenbot.navigation.words.lexicon import DANGEROUS, ENGLISH, NOTHING, Concept, Entry, lexicon

# How cleanly a word was read. Only their order matters, and that DOUBTFUL alone is too little to press.
EXACT, UNACCENTED, LOOK_ALIKE, JOINED, MISREAD, DOUBTFUL = 1.0, 0.97, 0.95, 0.9, 0.8, 0.4
BORROWED = 0.8  # an English word in another language counts for less, so that English texts stay English
TERM_COST = 0.1  # letters; a phrase beats its separate words
LONGEST_ENDING = 5  # letters after a stem, as in "komputer-owi"; a dangerous stem may have any
SHORT = 3  # letters; such a word that has lost its accents is as likely another: "máy" and "May"
SHORTEST_FOREIGN = 7  # letters of a misread word; shorter foreign ones are often a slip from an English word
SHORTEST_HIDDEN = 5  # letters of a dangerous word that is looked for inside unknown ones
# Short words that are looked for inside another, as in "PLAYVSAI". With all of them, "commit" would come apart.
_JOINABLE = {"vs", "ai", "pc", "to", "cpu", "bot", "the", "one", "two", "try", "now"}
_MINOR = Concept.FILLER | Concept.PROSE | Concept.WITH | Concept.TO | Concept.AS | Concept.OR | Concept.ME
_CAPITAL_I = re.compile(r"\bl(?=A\b)")  # "IA", which would pass for the article "la"


@dataclass(frozen=True)
class Term:
    """A word or a phrase of a text. An unknown one has no concepts."""

    text: str
    start: int  # in the `normalized` text
    end: int
    concepts: Concept = NOTHING
    quality: float = EXACT

    def has(self, concepts: Concept) -> bool:
        return bool(self.concepts.value & concepts.value)


Terms = tuple[Term, ...]


@dataclass(frozen=True)
class _Match:
    start: int  # in the folded letters
    end: int
    concepts: Concept = NOTHING
    quality: float = EXACT
    gain: float = 0


class _Letters:
    """The folded letters of a text, where each came from, and where words may begin and end."""

    def __init__(self, text: str) -> None:
        self.text, self.folded = text, ""
        self.places: list[int] = []
        self.breaks: list[int] = []
        for at, letter in enumerate(text):
            if letter.isalnum() and (form := spelling.folded(letter)):
                if _begins_word(text, at) or not self.breaks:
                    self.breaks.append(len(self.folded))
                self.folded += form
                self.places += [at] * len(form)
        self.breaks.append(len(self.folded))

    def term(self, match: _Match) -> Term:
        start, end = self.places[match.start], self.places[match.end - 1] + 1
        return Term(self.text[start:end], start, end, match.concepts, match.quality)

    def spelled(self, start: int, end: int) -> str:
        return spelling.spelled(self.text[self.places[start] : self.places[end - 1] + 1])


def normalized(text: str) -> str:
    return _CAPITAL_I.sub("I", unicodedata.normalize("NFKC", text).replace("×", "x")).strip()


def concepts_in(terms: Iterable[Term]) -> Concept:
    found = NOTHING
    for term in terms:
        found |= term.concepts
    return found


@lru_cache(maxsize=4096)
def terms_in(text: str) -> Terms:
    letters = _Letters(normalized(text))
    by_language: dict[str, list[_Match]] = defaultdict(list)
    for language, match in (*_listed_words(letters), *_misread_words(letters)):
        by_language[language].append(match)
    english = by_language.pop(ENGLISH, [])
    unknown = [_unknown_word(letters, start, end) for start, end in pairwise(letters.breaks)]
    borrowed = [replace(match, gain=BORROWED * match.gain) for match in english]
    choices = [english, *(own + borrowed for own in by_language.values())]
    _, best = max((_best_cover(matches + unknown, len(letters.folded)) for matches in choices), key=lambda x: x[0])
    dangers = [x for own in by_language.values() for x in own if x.concepts & DANGEROUS and x.quality > JOINED]
    return tuple(_with_hidden_danger(letters.term(_with_foreign_danger(match, dangers))) for match in best)


def _begins_word(text: str, at: int) -> bool:
    """Also where a space was lost: "PlayAgain", "Player1", "GReplay"."""
    before, letter, after = text[at - 1 : at], text[at], text[at + 1 : at + 2]
    return (
        not before.isalnum()
        or before.isdigit() != letter.isdigit()
        or (letter.isupper() and (before.islower() or after.islower()))
        or spelling.is_unspaced(before)
        or spelling.is_unspaced(letter)
    )


def _unknown_word(letters: _Letters, start: int, end: int) -> _Match:
    return _Match(start, end, Concept.NUMBER if letters.spelled(start, end).isdigit() else NOTHING)


def _listed_words(letters: _Letters) -> Iterator[tuple[str, _Match]]:
    words = lexicon()
    for start in range(len(letters.folded)):
        for end in range(start + 1, len(letters.folded) + 1):
            form = letters.folded[start:end]
            if form not in words.beginnings:
                break
            for entry in words.entries.get(form, ()):
                if match := _placed(entry, letters, start, end):
                    yield entry.language, match


def _placed(entry: Entry, letters: _Letters, start: int, end: int) -> _Match | None:
    last = next(at for at in letters.breaks if at >= end) if entry.is_stem else end
    if last - end > LONGEST_ENDING and not entry.concepts & DANGEROUS:
        return None
    is_whole = start in letters.breaks and last in letters.breaks
    read = letters.spelled(start, end)
    if read.isdigit() and read not in (entry.spelling, "0"):  # a zero may be an O, but 10 is not "io"
        return None
    if not is_whole and not _may_be_joined(read, entry):
        return None
    quality = min(_quality(read, entry), EXACT if is_whole else JOINED, EXACT if last == end else UNACCENTED)
    return _match(start, last, entry, quality)


def _may_be_joined(read: str, entry: Entry) -> bool:
    if len(read) <= SHORT:
        return read in _JOINABLE or (read == entry.spelling and bool(entry.concepts & (Concept.NEW | Concept.GAME)))
    return " " not in read or read == entry.spelling


def _quality(read: str, entry: Entry) -> float:
    if read == entry.spelling:
        return EXACT
    if len(read) <= SHORT and entry.language != ENGLISH:
        return DOUBTFUL
    if read.count(" ") > entry.spelling.count(" "):
        return JOINED
    return UNACCENTED if spelling.unaccented(read) == spelling.unaccented(entry.spelling) else LOOK_ALIKE


def _match(start: int, end: int, entry: Entry, quality: float) -> _Match:
    """Where languages share a word, a danger is believed first and a minor word last."""
    preference = 0.02 if entry.concepts & DANGEROUS else -0.02 if entry.concepts in _MINOR else 0
    return _Match(start, end, entry.concepts, quality, (end - start) * quality - TERM_COST + preference)


def _misread_words(letters: _Letters) -> Iterator[tuple[str, _Match]]:
    words = lexicon()
    for start, end in pairwise(letters.breaks):
        read = letters.folded[start:end]
        if len(read) >= spelling.SHORTEST_MISREAD and read not in words.entries:
            for form in _forms_near(read):
                for entry in words.entries[form] if spelling.is_misreading(read, form) else ():
                    if entry.language == ENGLISH or len(form) >= SHORTEST_FOREIGN:
                        yield entry.language, _match(start, end, entry, MISREAD)


def _forms_near(read: str) -> list[str]:
    shortened = lexicon().shortened
    keys = spelling.shortenings(read) | {read.replace("rn", "m")}
    return sorted({form for key in keys for form in shortened.get(key, ())})


def _best_cover(matches: list[_Match], length: int) -> tuple[float, tuple[_Match, ...]]:
    """A word is taken apart only if all of it is known, because an unknown piece is always a whole word."""
    best: dict[int, tuple[float, tuple[_Match, ...]]] = {0: (0, ())}
    for match in sorted(matches, key=lambda match: match.start):
        if match.start in best:
            gain, path = best[match.start]
            if match.end not in best or gain + match.gain > best[match.end][0]:
                best[match.end] = gain + match.gain, (*path, match)
    return best[length]


def _with_foreign_danger(match: _Match, dangers: list[_Match]) -> _Match:
    """What the chosen language does not know may be dangerous in another."""
    danger = next((danger for danger in dangers if danger.start == match.start), None)
    if danger is None or match.concepts:
        return match
    return replace(match, concepts=danger.concepts & DANGEROUS, quality=MISREAD)


def _with_hidden_danger(term: Term) -> Term:
    """A word that was not read cleanly is dangerous if it holds, or is near, a dangerous word of any language."""
    if term.concepts and term.quality > MISREAD:
        return term
    found = (entry.concepts & DANGEROUS for entry in _entries_suspected(spelling.folded(term.text)))
    danger = next(filter(None, found), None)
    return replace(term, concepts=danger, quality=MISREAD) if danger else term


def _entries_suspected(read: str) -> Iterator[Entry]:
    entries = lexicon().entries
    for form in _forms_near(read) if len(read) > SHORT else ():
        if spelling.is_misreading(read, form):
            yield from (entry for entry in entries[form] if entry.language == ENGLISH or len(form) >= SHORTEST_HIDDEN)
        elif min(len(form), len(read)) >= SHORTEST_HIDDEN and spelling.is_one_edit(read, form):
            yield from (entry for entry in entries[form] if entry.language == ENGLISH or len(form) >= SHORTEST_FOREIGN)
    for end in range(SHORTEST_HIDDEN, len(read) + 1):
        for start in range(end - SHORTEST_HIDDEN + 1):
            yield from entries.get(read[start:end], ())
        for form in _forms_near(read[:end]):
            if len(form) == end and spelling.is_misreading(read[:end], form):
                yield from (entry for entry in entries[form] if entry.is_stem)
