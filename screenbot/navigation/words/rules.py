"""Which concepts make which meaning, and how well a meaning accounts for a row of terms."""

from dataclasses import dataclass, replace
from itertools import pairwise

from screenbot.navigation.words.lexicon import NOTHING, Concept
from screenbot.navigation.words.meanings import Meaning, Sense
from screenbot.navigation.words.spelling import is_unspaced
from screenbot.navigation.words.terms import Term, Terms, concepts_in

# What a term that the meaning leaves over weighs against one that it uses.
UNKNOWN = 1.5  # "Play Sudoku" is not pressed, and "Play again, champ" is
CONTRARY = 2.5  # a known word of another subject: "Restart computer", "Play against X"
STRAY = 0.1  # one letter at either end is an icon or a radio button
LIKELY = 0.7  # the strength of words that mostly, but not always, have the meaning

IGNORED = Concept.FILLER | Concept.TO
_BEGIN = Concept.PLAY | Concept.START
_MARK = Concept.X | Concept.O
_AGAINST = Concept.VERSUS | Concept.WITH
_PERSON = Concept.HUMAN | Concept.ME
_PLAYERS = _PERSON | Concept.COMPUTER
_COUNT = Concept.ONE | Concept.TWO
_ORDER = Concept.FIRST | Concept.SECOND
_LEVELS = Concept.LEVEL | Concept.DIFFICULTY
_ANEW = Concept.AGAIN | Concept.NEW | Concept.RESTART
# What may stand beside the words that a rule needs:
_REPLAY = _BEGIN | _ANEW | Concept.GAME | Concept.BOARD | Concept.YES | Concept.OK | Concept.TITLE
_SETUP = _BEGIN | Concept.NEW | Concept.GAME | Concept.MODE | Concept.CHOOSE | Concept.CLASSIC
_SEATS = _SETUP | _PLAYERS | _MARK | Concept.AS | Concept.FIRST
_MATCH = _SEATS | _AGAINST | _ANEW | _LEVELS | _COUNT | Concept.SOLO | Concept.LOCAL | Concept.YES
_SIDES = _SEATS | _ORDER | Concept.WITH | Concept.SIDE | Concept.NOTICE


@dataclass(frozen=True)
class Rule:
    meaning: Meaning
    needs: tuple[Concept, ...]  # one concept of each
    allows: Concept = NOTHING
    strength: float = 1


# The best score wins, and the earlier rule of two that score alike.
RULES = (
    Rule(Meaning.COMPUTER, (Concept.SOLO,), _MATCH),
    Rule(Meaning.COMPUTER, (Concept.COMPUTER, _AGAINST), _MATCH),
    Rule(Meaning.COMPUTER, (Concept.COMPUTER, _SETUP | Concept.LEVEL), _SETUP | _LEVELS | Concept.HUMAN | Concept.TWO),
    Rule(Meaning.OPPONENT, (Concept.COMPUTER,)),
    Rule(Meaning.OPPONENT, (Concept.COMPUTER, Concept.HUMAN), Concept.TWO, LIKELY),
    Rule(Meaning.HUMAN, (Concept.HUMAN,), Concept.MODE),
    Rule(Meaning.NEW, (Concept.RESTART,), _REPLAY | Concept.RESET | Concept.NEXT),
    Rule(Meaning.NEW, (Concept.START, Concept.AGAIN), Concept.GAME | Concept.YES),
    Rule(Meaning.AGAIN, (Concept.AGAIN,), _REPLAY | Concept.RESET | Concept.ME),
    Rule(Meaning.AGAIN, (Concept.NEXT, Concept.GAME | Concept.PLAY), _REPLAY),
    Rule(
        Meaning.NEW,
        (Concept.NEW, Concept.GAME | Concept.BOARD | _BEGIN),
        _REPLAY | Concept.RESET | Concept.CLEAR | Concept.CLASSIC,
    ),
    Rule(Meaning.NEW, (Concept.NEW,), strength=LIKELY),
    Rule(Meaning.RESET, (Concept.RESET,), _REPLAY | Concept.CLEAR),
    Rule(Meaning.RESET, (Concept.CLEAR, Concept.BOARD | Concept.GAME), _REPLAY | Concept.ALL),
    Rule(Meaning.RESET, (Concept.CLEAR,), strength=LIKELY),
    Rule(Meaning.LEVEL, (Concept.LEVEL,), _SETUP | Concept.DIFFICULTY | Concept.NUMBER | _COUNT),
    Rule(Meaning.LEVEL, (Concept.DIFFICULTY, Concept.NUMBER | _COUNT), _BEGIN),
    Rule(Meaning.START, (_BEGIN,), Concept.GAME | Concept.TITLE | Concept.YES | Concept.OK | Concept.MODE),
    Rule(Meaning.CLASSIC, (Concept.CLASSIC,), _SETUP | Concept.BOARD | Concept.TITLE),
    Rule(Meaning.COIN, (Concept.COIN,), Concept.CHOOSE | Concept.START),
    Rule(Meaning.MENU, (Concept.MENU,), Concept.BACK | _BEGIN | Concept.GAME),
    Rule(Meaning.MENU, (Concept.BACK,), _BEGIN | Concept.MODE | Concept.CHOOSE),
    Rule(Meaning.OK, (Concept.BACK, Concept.GAME)),
    Rule(Meaning.NAME, (Concept.NAME,), _PERSON | _MARK | Concept.ENTER | _COUNT | _ORDER | Concept.CHOOSE),
    Rule(Meaning.DECLINE, (Concept.DECLINE,), Concept.NO | Concept.ADVERT | Concept.ALL | Concept.ME),
    Rule(Meaning.DECLINE, (Concept.CLOSE | Concept.NO, Concept.ADVERT)),
    Rule(Meaning.YES, (Concept.YES,), Concept.OK | Concept.ME),
    Rule(Meaning.NO, (Concept.NO,), Concept.BACK | Concept.OK),
    Rule(Meaning.DISMISS, (Concept.CLOSE,), Concept.OK),
    Rule(Meaning.OK, (Concept.OK | Concept.NEXT,), Concept.GAME | Concept.PLAY | Concept.NAME | Concept.CHOOSE),
    Rule(Meaning.OK, (Concept.ENTER,), Concept.GAME, LIKELY),
    Rule(Meaning.OTHER, (Concept.DIFFICULTY | Concept.MODE,), Concept.CHOOSE | Concept.GAME | Concept.COMPUTER, LIKELY),
)


def best_sense(terms: Terms) -> Sense | None:
    terms = tuple(_read_as_versus(term, terms) for term in terms)
    found = concepts_in(terms)
    if _is_two_players(terms):
        return _scored(Rule(Meaning.TWO_PLAYERS, (), ~NOTHING), terms)
    if side := _side_taken(terms):
        return _scored(Rule(side, (), _SIDES | (_MATCH if side is Meaning.OTHER_SIDE else NOTHING)), terms)
    if _count_of_players(terms) is Concept.ONE:
        return _scored(Rule(Meaning.COMPUTER, (), _MATCH), terms)
    senses = [_scored(rule, terms) for rule in RULES if all(found & needed for needed in rule.needs)]
    return max(senses, key=lambda sense: sense.score, default=None)


def _read_as_versus(term: Term, terms: Terms) -> Term:
    """The small x of "Player x Computer" is no mark."""
    is_between = term.text == "x" and term is not terms[0] and concepts_in(terms[terms.index(term) :]) & _PLAYERS
    return replace(term, concepts=Concept.VERSUS) if is_between and not concepts_in(terms) & _AGAINST else term


def _scored(rule: Rule, terms: Terms) -> Sense:
    allowed = rule.allows
    for needed in rule.needs:
        allowed |= needed
    used = [term for term in terms if term.has(allowed)]
    left = sum(_weight(term, terms) for term in terms if not term.has(allowed | IGNORED))
    cleanness = sum(term.quality * len(term.text) for term in used) / sum(len(term.text) for term in used)
    return Sense(rule.meaning, round(rule.strength * cleanness * len(used) / (len(used) + left), 3))


def _weight(term: Term, terms: Terms) -> float:
    if len(term.text) == 1 and (term is terms[0] or (term is terms[-1] and not term.concepts)):
        is_word = is_unspaced(term.text) and any(one.end == other.start for one, other in pairwise(terms))
        return UNKNOWN if is_word else STRAY
    return CONTRARY if term.concepts else UNKNOWN


def _count_of_players(terms: Terms) -> Concept | None:
    """A label such as "1 Player" counts them, and "Player 1" names one."""
    words = [term for term in terms if not term.has(Concept.FILLER) or term.has(Concept.ONE)]
    if sum(term.has(Concept.HUMAN) for term in words) == 1:
        for count, noun in pairwise(words):
            if noun.has(Concept.HUMAN) and count.has(_COUNT) and not concepts_in(terms) & Concept.NAME:
                return count.concepts & _COUNT
    return None


def _is_two_players(terms: Terms) -> bool:
    found = concepts_in(terms)
    if found & Concept.DUO:
        return True
    if found & Concept.COMPUTER:
        machines = [at for at, term in enumerate(terms) if term.has(Concept.COMPUTER)]
        is_against_itself = any(term.has(Concept.VERSUS) for term in terms[machines[0] : machines[-1]])
        return is_against_itself or bool(found & (Concept.OFF | Concept.NO))
    if found & Concept.LOCAL and not found & Concept.SOLO:
        return True
    is_against_person = bool(found & _AGAINST and found & Concept.HUMAN and not _side_taken(terms))
    return is_against_person or _count_of_players(terms) is Concept.TWO


def _side_taken(terms: Terms) -> Meaning | None:
    """None also where a mode against the computer is offered with the user's usual side."""
    found = concepts_in(terms)
    if len(terms) == 1 and len(terms[0].text) > 1 and found in _MARK | Concept.AS and found & _MARK:
        return Meaning.SIDE if found & Concept.X else Meaning.OTHER_SIDE  # "Crosses"; a bare X may be a move
    is_first = _user_opens(terms)
    marks = [term for term in terms[1:] if term.has(_MARK) and not term.has(Concept.FILLER | Concept.VERSUS)]
    if is_first is None and len(marks) == 1 and found & (_BEGIN | Concept.AS | Concept.CHOOSE):
        is_first = marks[0].has(Concept.X)
        if found & Concept.COMPUTER and not found & _AGAINST:
            is_first = not is_first  # "Computer as X"
        elif found & Concept.VERSUS and not found & Concept.AS:
            return None
    elif is_first is None and len(terms) > 1 and terms[0].has(_MARK) and found & Concept.AS:
        is_first = terms[0].has(Concept.X)  # in languages that put the mark first
    if is_first is None or (is_first and found & Concept.COMPUTER and found & _AGAINST):
        return None
    return Meaning.SIDE if is_first else Meaning.OTHER_SIDE


def _user_opens(terms: Terms) -> bool | None:
    """By the player who is named nearest before the order: "Computer first", "You start", "First: me"."""
    players = [term for term in terms if term.has(_PLAYERS)]
    orders = [term for term in terms if term.has(_ORDER) and (players or not term.has(Concept.START))]
    if players and not orders and not concepts_in(terms) & (_AGAINST | Concept.NEW | Concept.AGAIN | Concept.GAME):
        orders = [term for term in terms if term.has(Concept.START) and term.start > players[0].start]
    if not orders or concepts_in(terms) & (Concept.NAME | Concept.WHO):
        return None
    order = orders[0]
    players = players or [term for term in terms if term.has(_MARK)]
    before = [term for term in players if term.start < order.start]
    player = before[-1] if before else players[0] if players else None
    is_opponent = player is not None and player.has(Concept.COMPUTER | Concept.O)
    if is_opponent and not before and concepts_in(terms) & _AGAINST:
        is_opponent = False  # "Go first against the computer"
    if player is not None and player.has(_MARK):
        return not (is_opponent or order.has(Concept.SECOND))  # "O (second)" is the side that the user would take
    return order.has(Concept.SECOND) == is_opponent
