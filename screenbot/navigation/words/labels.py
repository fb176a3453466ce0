"""What the label of a control means."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from screenbot.navigation.words.lexicon import DANGEROUS, Concept
from screenbot.navigation.words.meanings import Meaning, Sense
from screenbot.navigation.words.rules import IGNORED, best_sense
from screenbot.navigation.words.spelling import SHORTEST_MISREAD, folded, is_one_edit
from screenbot.navigation.words.terms import Terms, concepts_in, normalized, terms_in

UNDERSTOOD = 0.3  # less is one known word among several others
MOST_TERMS = 9  # "Start a new game against the computer (very hard)" has 8
QUESTION = 0.8  # "Play again?" is on buttons, but more often above them
CAPTION = 0.45  # too little to press: "Computer:", "You go first."

PRICE = re.compile(r"[$€£¥₹₽₩₺₫]\s?\d|\d\s?[$€£¥₹₽₩₺₫元円원]|\d\s?(usd|eur|gbp|zł|kč|kr|lei|ft|tl)\b|\brp\.? ?\d", re.I)
_CODE = re.compile(
    r"""^\d*\s*(\#|//|/\*|<!--|["“`])  # a comment or a string, perhaps after a line number
    | \w_\w | \b[a-z]{3,}[A-Z][a-z] | \w\w\.[a-z]{2}  # the name of a variable or a file
    | \S\(\) | \(\).  # a call; empty brackets that stand apart at the end held a symbol that was not read
    | [{}] | ;$ | \w\(.*\): | \w\s?=\s?["'\w] | </""",
    re.VERBOSE,
)
_DECORATION = re.compile(
    r"""^\(?\d[.)]\s*(?=\D)  # its number in a list
    | [(\[] ((?![xo0])\w\d? | space | enter | esc) [)\]]  # its shortcut
    | \b((ctrl|alt|cmd)\s?\+\s?\w | f\d\d?)\b""",
    re.VERBOSE | re.I,
)
_BOARD_SIZE = re.compile(r"(?<!\d)([3-9]|1\d) ?[xX*] ?\d\d?( ?[xX] ?\d)?")
_COUNTER = re.compile(r"[:=]\s*\d+$")
_FULL_STOP = re.compile(r"\w\w[.。]$")
_STATEMENTS = {Meaning.OPPONENT, Meaning.HUMAN, Meaning.SIDE, Meaning.OTHER_SIDE, Meaning.COMPUTER, Meaning.LEVEL}
_WIPE = Concept.RESET | Concept.CLEAR | Concept.RESTART
_SENTENCE = Concept.PROSE | Concept.RESULT | Concept.ASK | Concept.WHO


@lru_cache(maxsize=4096)
def sense_of(text: str) -> Sense | None:
    """None for what is not understood, and for prose, status lines and code."""
    text = normalized("AI" if text == "Al" else text)  # by itself that is no Spanish word
    if PRICE.search(text) or is_dangerous(terms_in(text)):
        return Sense(Meaning.DANGER, 1.0)
    if _CODE.search(text):
        return None
    bare = _DECORATION.sub("", text)
    size = _BOARD_SIZE.search(bare)
    if size and folded(size[0]) != "3x3":
        return Sense(Meaning.OTHER, 1.0)
    sense = _sense_of_terms(_after_invitation(terms_in(_BOARD_SIZE.sub(" classic ", bare))))
    if sense is None or (_COUNTER.search(text) and sense.meaning is not Meaning.LEVEL):
        return None
    score = round(sense.score * _punctuation_factor(text, sense.meaning), 3)
    return replace(sense, score=score) if score >= UNDERSTOOD else None


def is_dangerous(terms: Terms) -> bool:
    """By a dangerous word, or by wiping or closing more than the board."""
    found = concepts_in(terms)
    if found & DANGEROUS:
        return True
    if found & (Concept.RESET | Concept.CLEAR) and found & (Concept.OTHER | Concept.NAME):
        return True
    if found & _WIPE and found & Concept.ALL and Concept.CLEAR | Concept.BOARD not in found:
        return True
    if found & _WIPE and found & Concept.RESULT:  # "Reset wins" wipes them, and "X wins! Restart?" does not
        return next(term for term in terms if term.has(_WIPE | Concept.RESULT)).has(_WIPE)
    if found & Concept.CLEAR and not found & (Concept.BOARD | Concept.GAME):
        return any(
            len(term.text) > 1 and not term.has(Concept.CLEAR | Concept.RESET | Concept.AGAIN | Concept.PLAY | IGNORED)
            for term in terms
        )
    return bool(found & Concept.CLOSE and found & Concept.GAME)


def _after_invitation(terms: Terms) -> Terms:
    """What "Click anywhere to ..." offers. "Press R to ..." and "Click Start to ..." speak of something else."""
    at = next((at for at, term in enumerate(terms) if term.has(Concept.PRESS)), None)
    if at is None:
        return terms
    rest = terms[at + 1 :]
    purpose = next((at for at, term in enumerate(rest) if term.has(Concept.TO)), 0)
    if not all(term.has(Concept.FILLER | Concept.BOARD | Concept.ME) for term in rest[:purpose]):
        return ()
    offered = rest[purpose:] if concepts_in(rest) & ~IGNORED else terms[:at]
    return () if concepts_in(terms) & (Concept.KEY | Concept.SPACE | Concept.ENTER | Concept.ANY_KEY) else offered


def _sense_of_terms(terms: Terms) -> Sense | None:
    found = concepts_in(terms)
    if len(terms) > MOST_TERMS or any(term.concepts and term.concepts in _SENTENCE for term in terms):
        return None
    if sum(term.concepts == Concept.VERSUS for term in terms) > 1:  # two modes, read as one line
        return None
    if found & Concept.OTHER or (found & Concept.ADVERT and not found & (Concept.DECLINE | Concept.CLOSE | Concept.NO)):
        known = sum(bool(term.concepts) for term in terms)
        return Sense(Meaning.OTHER, known / len(terms))
    if found & Concept.NOTICE and not found & (Concept.FIRST | Concept.SECOND):
        return None
    if found & Concept.TITLE and not found & (
        Concept.PLAY | Concept.START | Concept.NEW | Concept.RESTART | Concept.CLASSIC
    ):
        return None
    return best_sense(terms)


def _punctuation_factor(text: str, meaning: Meaning) -> float:
    if meaning is Meaning.NAME:
        return 1
    if text.endswith((":", ",")) or (meaning in _STATEMENTS and _FULL_STOP.search(text)):
        return CAPTION
    if meaning is Meaning.OPPONENT and text.endswith(("!", "..")):
        return CAPTION
    return QUESTION if text.endswith("?") else 1


def level_in(text: str) -> str | None:
    """The level that a label names, in lower case: "hard", or "level 2"."""
    terms = terms_in(text)
    if named := [term.text for term in terms if term.has(Concept.LEVEL)]:
        return named[0].lower()
    for word, number in pairwise(terms):
        if word.has(Concept.DIFFICULTY) and number.text.isdigit():
            return f"{word.text.lower()} {number.text}"
    return None


def is_like(first: str, second: str) -> bool:
    """Whether these may be two readings of one label."""
    if folded(first) == folded(second):
        return True
    readings = terms_in(first), terms_in(second)
    numbers = [[term.text for term in terms if term.text.isdigit()] for terms in readings]
    if all(numbers) and numbers[0] != numbers[1]:
        return False
    senses = sense_of(first), sense_of(second)
    if senses[0] and senses[1] and senses[0].meaning is not senses[1].meaning:
        return False
    marks = [
        concepts_in(terms[1:] if sense else terms) & (Concept.X | Concept.O)
        for terms, sense in zip(readings, senses, strict=True)
    ]
    if marks[0] != marks[1] and all(marks):
        return False
    shorter, longer = sorted((folded(first), folded(second)), key=len)
    has_icon = len(shorter) > 1 and longer[1:] == shorter and any(len(terms[0].text) == 1 for terms in readings)
    return has_icon or (len(longer) >= SHORTEST_MISREAD and is_one_edit(shorter, longer))
