"""The key that an instruction such as "Press R to restart" names."""

import re
from dataclasses import dataclass
from functools import lru_cache

from screenbot.navigation.words.labels import is_dangerous
from screenbot.navigation.words.lexicon import Concept
from screenbot.navigation.words.meanings import PRESSABLE, Meaning
from screenbot.navigation.words.rules import IGNORED, best_sense
from screenbot.navigation.words.terms import Terms, concepts_in, normalized, terms_in

_WANTED = (Meaning.COMPUTER, Meaning.AGAIN, Meaning.NEW, Meaning.RESET, Meaning.START, Meaning.OK)  # best first
_NAMED = {Concept.ANY_KEY: "space", Concept.SPACE: "space", Concept.ENTER: "enter"}
_WRITTEN = re.compile(r"(?<![a-z0-9])((ctrl ?\+ ?)?(f1[0-2]|f[1-9]|esc(ape)?|[a-z0-9]))(?![a-z0-9])", re.I)
_SEPARATOR = re.compile(r"""['"’”>]?\s*([:=\])]|[-–—]\s)""")
_SENTENCE_END = re.compile(r"[.!?,;|。]")
_YES_OR_NO = re.compile(r"\by ?/ ?n\b", re.I)
_INSTRUCTION = Concept.PRESS | Concept.KEY | Concept.OR | Concept.ME | Concept.ASK


@dataclass(frozen=True)
class _Mention:
    key: str
    start: int
    end: int


@lru_cache(maxsize=4096)
def hinted_key(text: str) -> str | None:
    """Only a key that leads to a game against the computer. Its name is one that `profiles.keys` accepts."""
    text = normalized(text)
    terms = terms_in(text)
    if (answers := _YES_OR_NO.search(text)) and not is_dangerous(terms):
        return "y" if _purpose(_last_sentence(text, terms, 0, answers.start())) in _WANTED[1:4] else None
    mentions = _mentions(text, terms)
    if not mentions:
        return None
    starts, ends = [mention.start for mention in mentions], [mention.end for mention in mentions]
    after = [_first_sentence(text, terms, *span) for span in zip(ends, [*starts[1:], len(text)], strict=True)]
    before = [_last_sentence(text, terms, *span) for span in zip([0, *ends[:-1]], starts, strict=True)]
    purposes = after if _words(after[-1]) else before  # "R: restart", or "Restart: R"
    if len(mentions) == 1 and mentions[0].key in _NAMED.values() and not _words(purposes[0]):
        return mentions[0].key if concepts_in(terms) & Concept.PRESS and not is_dangerous(terms) else None
    keys = {_purpose(purpose): mention.key for mention, purpose in zip(mentions[::-1], purposes[::-1], strict=True)}
    return next((keys[meaning] for meaning in _WANTED if meaning in keys), None)


def _mentions(text: str, terms: Terms) -> list[_Mention]:
    named = [_Mention(key, x.start, x.end) for x in terms for concept, key in _NAMED.items() if x.has(concept)]
    written = [
        _Mention(found[1].lower().replace(" ", "").replace("escape", "esc"), *found.span())
        for found in _WRITTEN.finditer(text)
        if not any(term.start <= found.start() < term.end and term.end - term.start > len(found[0]) for term in terms)
    ]
    mentions: list[_Mention] = []
    for mention in sorted(named + written, key=lambda mention: mention.start):
        if _is_key(mention, text, terms, follows_another=bool(mentions)):
            mentions.append(mention)
    return mentions


def _is_key(mention: _Mention, text: str, terms: Terms, *, follows_another: bool) -> bool:
    """A letter may as well be a word, a mark or an icon."""
    written = text[mention.start : mention.end]
    before = [term for term in terms if term.end <= mention.start and not term.has(Concept.FILLER)]
    after = [term for term in terms if term.start >= mention.end]
    is_set_off = bool(_SEPARATOR.match(text, mention.end)) or (bool(after) and after[0].has(Concept.TO | Concept.KEY))
    if written.lower() in ("a", "o", "e", "i", "y") and after and not is_set_off:
        return False
    if (before and before[-1].has(Concept.PRESS | Concept.KEY)) or (
        after and after[0].has(Concept.PRESS | Concept.KEY)
    ):
        return True
    if written.lower() in ("x", "o", "0", "return") or (written.isdigit() and before and not follows_another):
        return False  # "X to play", "Return to start", "Player 1: start"
    if len(written) == 1 and written.islower() and before and not follows_another:
        return False
    is_captioned = bool(re.search(r"[:=(\[-]\s*$", text[: mention.start]))
    return is_set_off or is_captioned or (bool(after) and after[-1].has(Concept.PRESS))


def _first_sentence(text: str, terms: Terms, start: int, end: int) -> Terms:
    stop = _SENTENCE_END.search(text, start, end)
    return tuple(term for term in terms if start <= term.start and term.end <= (stop.start() if stop else end))


def _last_sentence(text: str, terms: Terms, start: int, end: int) -> Terms:
    inside = tuple(term for term in terms if start <= term.start and term.end <= end)
    last = max((term.start for term in _words(inside)), default=start)
    first = max((stop.end() for stop in _SENTENCE_END.finditer(text, start, last)), default=start)
    return tuple(term for term in inside if term.start >= first)


def _words(terms: Terms) -> Terms:
    return tuple(
        term for term in terms if not term.concepts or term.concepts not in _INSTRUCTION | IGNORED | Concept.RESULT
    )


def _purpose(terms: Terms) -> Meaning | None:
    if is_dangerous(terms) or concepts_in(terms) & Concept.OTHER:
        return None
    sense = best_sense(_words(terms))
    if sense is None or sense.score < PRESSABLE:
        return None
    return Meaning.COMPUTER if sense.meaning is Meaning.OPPONENT else sense.meaning
