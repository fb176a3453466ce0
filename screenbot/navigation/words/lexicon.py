"""The words of every language, loaded on first use.

A file in `languages/` gives, for each concept, its words and phrases with commas between them. A word that
ends in `*` is a stem. A word may stand for several concepts. English words count in every language.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Flag, auto
from functools import cache
from importlib.resources import files

from screenbot.navigation.words.spelling import SHORTEST_MISREAD, readings_of, shortenings, spelled

ENGLISH = "en"


class Concept(Flag):
    PLAY = auto()
    START = auto()
    AGAIN = auto()
    NEXT = auto()
    NEW = auto()
    RESTART = auto()
    RESET = auto()
    CLEAR = auto()  # harmless only of the game or the board
    ALL = auto()
    GAME = auto()  # also a round or a match
    BOARD = auto()
    COMPUTER = auto()
    HUMAN = auto()
    ME = auto()  # "I" and "you" both mean the user
    VERSUS = auto()
    WITH = auto()
    ONE = auto()
    TWO = auto()
    NUMBER = auto()
    SOLO = auto()  # says by itself that the computer is the opponent
    DUO = auto()  # says by itself that it is not
    LOCAL = auto()  # two players, unless the computer is named
    MODE = auto()
    OFF = auto()
    LEVEL = auto()  # "Easy"
    DIFFICULTY = auto()  # the word "Level" itself
    X = auto()
    O = auto()
    AS = auto()
    OR = auto()
    SIDE = auto()
    CHOOSE = auto()
    FIRST = auto()
    SECOND = auto()
    WHO = auto()
    COIN = auto()
    CLASSIC = auto()
    MENU = auto()
    BACK = auto()
    NAME = auto()
    YES = auto()
    OK = auto()
    NO = auto()
    DECLINE = auto()
    CLOSE = auto()
    OTHER = auto()
    DANGER = auto()  # money, deleting, accounts, sharing, installing, sending
    QUIT = auto()
    SCORE = auto()
    ADVERT = auto()
    RESULT = auto()
    NOTICE = auto()  # found in a status line: "turn", "thinking", "welcome"
    TITLE = auto()  # the game's name
    ASK = auto()  # makes a question without a question mark
    PRESS = auto()
    TO = auto()  # "in order to"
    KEY = auto()
    SPACE = auto()
    ENTER = auto()
    ANY_KEY = auto()
    FILLER = auto()  # changes nothing
    PROSE = auto()  # found in a sentence, and not on a control


NOTHING = Concept(0)
DANGEROUS = Concept.DANGER | Concept.QUIT | Concept.SCORE


@dataclass(frozen=True)
class Entry:
    language: str
    spelling: str
    is_stem: bool
    concepts: Concept


@dataclass(frozen=True)
class Lexicon:
    entries: dict[str, list[Entry]]  # by folded form
    beginnings: frozenset[str]  # of those forms
    shortened: dict[str, list[str]]  # the forms, by each of their shortenings


def entries() -> Iterator[Entry]:
    for file in sorted((files(__package__) / "languages").iterdir(), key=lambda file: file.name):
        if not file.name.endswith(".toml"):
            continue
        words: dict[tuple[str, bool], Concept] = defaultdict(lambda: NOTHING)
        for concept, listed in tomllib.loads(file.read_text(encoding="utf-8")).items():
            for word in listed.split(","):
                words[spelled(word), word.rstrip().endswith("*")] |= Concept[concept.upper()]
        yield from (Entry(file.name.removesuffix(".toml"), *word, concepts) for word, concepts in words.items())


@cache
def lexicon() -> Lexicon:
    by_form, shortened = defaultdict(list), defaultdict(list)
    for entry in entries():
        for form in readings_of(entry.spelling):
            by_form[form].append(entry)
    for form in by_form:
        if len(form) >= SHORTEST_MISREAD - 1:
            for short in shortenings(form):
                shortened[short].append(form)
    beginnings = frozenset(form[:end] for form in by_form for end in range(1, len(form) + 1))
    return Lexicon(dict(by_form), beginnings, dict(shortened))
