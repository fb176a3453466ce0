"""What a dialog asks or tells."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from screenbot.navigation.words.labels import PRICE, is_dangerous
from screenbot.navigation.words.lexicon import DANGEROUS, Concept
from screenbot.navigation.words.meanings import PRESSABLE, Meaning, Prompt
from screenbot.navigation.words.rules import IGNORED, best_sense
from screenbot.navigation.words.terms import MISREAD, Terms, concepts_in, normalized, terms_in
from screenbot.navigation.words.topics import lists_both_marks, tells_result

KNOWN_SHARE = 0.6  # of a clause's words; a player's name or an adjective may be unknown
COUNTER_REACH = 3  # terms from "Score" to its number, as in "Score: Player X 3"

_CLAUSE_END = re.compile(r"[.!?,;:。¿¡(]|\s[-–—]\s")
_REPLAY = {Meaning.AGAIN, Meaning.NEW, Meaning.RESET}
_FRAME = (
    Concept.ASK | Concept.ME | Concept.PROSE | Concept.PRESS | Concept.YES | Concept.NO | Concept.OK | Concept.OR
)  # "Are you sure that you want to ..."
_OF_THE_GAME = (
    Concept.NOTICE
    | Concept.TITLE
    | Concept.GAME
    | Concept.BOARD
    | Concept.PLAY
    | Concept.COMPUTER
    | Concept.HUMAN
    | Concept.LEVEL
    | Concept.DIFFICULTY
    | Concept.MODE
)
_OF_THE_GAME |= Concept.X | Concept.O | Concept.FIRST | Concept.START | Concept.COIN


def is_question(text: str) -> bool:
    return bool(re.search("[?¿]", normalized(text)) or concepts_in(terms_in(text)) & (Concept.ASK | Concept.WHO))


@lru_cache(maxsize=1024)
def prompt_of(text: str) -> Prompt | None:
    """`text` is all the lines of a dialog. None unless every question in it is understood."""
    text = normalized(text)
    terms = _without_asides(terms_in(text))
    clauses = list(_clauses(text, terms))
    if _is_grave(text, clauses):
        return Prompt.GRAVE
    if concepts_in(terms) & Concept.ADVERT:
        return Prompt.ADVERT
    said = [(_prompt_in(clause, asks, text), asks) for clause, asks in clauses if not _is_frame(clause)]
    asked = {prompt for prompt, asks in said if asks}
    if None in asked:
        return None
    if found := next((prompt for prompt in Prompt if any(prompt is one for one, _ in said)), None):
        return found
    if is_question(text):
        return Prompt.AGAIN if tells_result(text) and concepts_in(terms) & Concept.OK else None  # "Draw! Continue?"
    if tells_result(text):
        return Prompt.RESULT
    return Prompt.NOTICE if concepts_in(terms) & _OF_THE_GAME and _is_known(terms) else None


def is_plainly_grave(text: str) -> bool:
    """Not only by a word that might be a dangerous one misread, as many a proper name might."""
    text = normalized(text)
    terms = tuple(term for term in terms_in(text) if term.quality > MISREAD or not term.has(DANGEROUS))
    return _is_grave(text, _clauses(text, _without_asides(terms)))


def _is_grave(text: str, clauses: Iterable[tuple[Terms, bool]]) -> bool:
    return bool(PRICE.search(text)) or any(is_dangerous(clause) for clause, _ in clauses)


def _without_asides(terms: Terms) -> Terms:
    """Without what only seems grave: "Score: 3 - 1", "No to quit", and the name in "Sharon won"."""
    kept = []
    for at, term in enumerate(terms):
        after, before = terms[at + 1 : at + 1 + COUNTER_REACH], terms[max(0, at - 2) : at]
        is_counter = term.has(Concept.SCORE) and any(other.text.isdigit() for other in after)
        is_wiped = concepts_in(terms[max(0, at - COUNTER_REACH) : at]) & (
            Concept.RESET | Concept.CLEAR | Concept.RESTART
        )
        is_refusal = (
            term.has(Concept.QUIT) and len(before) == 2 and before[0].has(Concept.NO) and before[1].has(Concept.TO)
        )
        is_name = term.has(DANGEROUS) and term.quality <= MISREAD and concepts_in(after[:2]) & Concept.RESULT
        if not ((is_counter and not is_wiped) or is_refusal or is_name):
            kept.append(term)
    return tuple(kept)


def _clauses(text: str, terms: Terms) -> Iterator[tuple[Terms, bool]]:
    """Each with whether it asks. Joined lines may have no stop between them: "X wins Play again?"."""
    start = 0
    for at, term in enumerate(terms):
        following = terms[at + 1] if at + 1 < len(terms) else None
        gap = text[term.end : following.start if following else None]
        ends_result = term.has(Concept.RESULT) and concepts_in(terms[at + 1 :]) & (
            Concept.AGAIN | Concept.NEW | Concept.RESTART | Concept.ASK
        )
        begins_question = following and following.has(Concept.ASK | Concept.WHO) and following.text[0].isupper()
        if following is None or _CLAUSE_END.search(gap) or ends_result or (begins_question and not text.isupper()):
            clause, start = terms[start : at + 1], at + 1
            yield clause, "?" in gap or bool(concepts_in(clause) & (Concept.ASK | Concept.WHO))


def _is_frame(clause: Terms) -> bool:
    return all(term.has(_FRAME | IGNORED) for term in clause)


def _is_known(terms: Terms) -> bool:
    return sum(bool(term.concepts) for term in terms) >= KNOWN_SHARE * len(terms)


def _prompt_in(clause: Terms, asks: bool, text: str) -> Prompt | None:
    found = concepts_in(clause)
    core = tuple(term for term in clause if not term.concepts or term.concepts not in _FRAME | IGNORED)
    sense = best_sense(core)
    meaning = sense.meaning if sense and sense.score >= PRESSABLE else None
    if meaning in _REPLAY and (asks or not (found & Concept.PROSE or _is_retry(found))):
        return Prompt.AGAIN
    if not _is_known(clause):
        return None
    if _asks_who_opens(found, asks):
        return Prompt.OPENER
    if _asks_for_side(clause, asks, text):
        return Prompt.SIDE
    if found & Concept.NAME:
        return Prompt.NAME
    if asks and meaning is Meaning.COMPUTER:
        return Prompt.COMPUTER
    goes_on = (
        meaning is Meaning.START
        or (not core and found & Concept.OK)
        or (found & Concept.OK and found & (Concept.PLAY | Concept.GAME))
    )
    return Prompt.AGAIN if asks and goes_on else None


def _is_retry(found: Concept) -> bool:
    """The "Try again" of "That cell is taken. Try again" offers no game."""
    return not found & (Concept.PLAY | Concept.START | Concept.GAME | Concept.RESTART | Concept.RESET | Concept.BOARD)


def _asks_who_opens(found: Concept, asks: bool) -> bool:
    if found & Concept.WHO or (found & Concept.OR and found & Concept.FIRST):
        return bool(found & (Concept.FIRST | Concept.START))
    if found & Concept.COMPUTER or not found & Concept.FIRST:
        return False  # to "Shall the computer start?" the answer is not yes
    is_heading = found in Concept.FIRST | Concept.NOTICE | Concept.HUMAN | Concept.CHOOSE | Concept.PLAY | IGNORED
    return asks or is_heading


def _asks_for_side(clause: Terms, asks: bool, text: str) -> bool:
    found = concepts_in(clause)
    if found & Concept.SIDE:
        return bool(
            asks
            or found & Concept.CHOOSE
            or all(term.has(Concept.SIDE | Concept.HUMAN | Concept.ME | IGNORED) for term in clause)
        )
    if (
        found & (Concept.CHOOSE | Concept.AS)
        and found in Concept.CHOOSE | Concept.AS | Concept.PLAY | Concept.HUMAN | Concept.ONE | _FRAME | IGNORED
    ):
        return all(term.concepts for term in clause)  # "Play as", "Choose your player"
    is_offered = asks or found & (Concept.CHOOSE | Concept.OR | Concept.AS)
    return bool(
        found & (Concept.X | Concept.O)
        and is_offered
        and (lists_both_marks(text) or (asks and found & (Concept.AS | Concept.PLAY)))
    )
