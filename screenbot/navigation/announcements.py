"""What an app's text says of the result, and of whose turn it is."""

import re
import unicodedata
from collections.abc import Iterable

from screenbot.games.classic import Mark, Result
from screenbot.geometry import Rect
from screenbot.navigation import words
from screenbot.navigation.words import Meaning, Prompt
from screenbot.vision.text import Label

LONGEST_VERDICT = 4  # words, as in "Player 2 has won"
PLAIN_LABEL = 0.8  # the score of a label that says little else

_WINS = r"(has |have |is the |a |hat |ha )?(wins?|won|winner|gana|gano|ganado|gagne|gewinnt|gewonnen|venceu|vinto)"
_WINNER = r"(winner|ganador|gagnant|gewinner|vencedor)\W*(is )?(the )?"
_MACHINE = r"(computer|cpu|a[il]|bot|robot|opponent|machine|computadora?|ordenador|maquina|ordinateur|ia|ki|i)"
_SEAT = r"( player)?( \w)?"  # "Human player (X)", whose letter may be misread
_ENDS = r"(?! (?!the (game|round|match)|this |again))\b"  # "You won!", but not "You won a prize"
_RESULTS: dict[Result, re.Pattern[str]] = {
    "loss": re.compile(
        rf"\b(you (have |ve )?(lose|loose|lost)|{_MACHINE}{_SEAT} {_WINS}|{_WINNER}{_MACHINE}|^defeat|perdiste"
        rf"|has perdido|(avez|as) perdu|hast verloren|voce perdeu|hai perso){_ENDS}|你输了|あなたの負け"
    ),
    "win": re.compile(
        rf"\b((you( ve)?|human{_SEAT}) {_WINS}|{_WINNER}(you|human)|^victory|ganaste|has ganado|(avez|as) gagne"
        rf"|hast gewonnen|voce (venceu|ganhou)|hai vinto){_ENDS}|你赢了|あなたの勝ち"
    ),
    "draw": re.compile(
        r"\b(draw|drawn|tie|tied|stalemate|cat ?s game|(nobody|no one) (wins|won)|no winner|empate|match nul|egalite"
        r"|unentschieden|pareggio|remis)\b|平局|引き分け"
    ),
}
_MARK_WON = re.compile(rf"\b([xo]) {_WINS}{_ENDS}|{_WINNER}(player )?([xo])\b")
_MARK_NEXT = re.compile(r"\b([xo]) ?s? (to (move|play)|turn|move)\b|(turn|next|current)( player| of)* ([xo])\b")
_COUNTER = re.compile(r"^\W*\d|\w\W*\d+\W*$|[:=]\s*\d")  # "Draws: 2"


def _plain(text: str) -> str:
    unaccented = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    return " ".join(re.findall(r"\w+", unicodedata.normalize("NFC", unaccented).casefold()))


def is_counter(text: str) -> bool:
    return bool(_COUNTER.search(text))


def without_counters(labels: list[Label], board: Rect | None) -> list[Label]:
    """Nor the heading beside a number. A 0 on the board is a mark."""
    marks = [label for label in labels if label.text.strip() == "0" and board and board.holds(label.box.center)]
    numbers = [x.box.grown(x.box.height) for x in labels if x.text.strip().isdigit() and x not in marks]
    return [x for x in labels if not (is_counter(x.text) or any(x.box.clipped(box).area for box in numbers))]


def plain_meaning(text: str) -> Meaning | None:
    sense = words.sense_of(text)
    return sense.meaning if sense and sense.score >= PLAIN_LABEL else None


def is_advert(texts: Iterable[str]) -> bool:
    return any(plain_meaning(text) is Meaning.DECLINE or words.prompt_of(text) is Prompt.ADVERT for text in texts)


def speaks_of_ending(texts: list[str]) -> bool:
    """In a few words. A headline about a win is longer, and "Try our new game" is no control."""
    tells = any(words.tells_result(text) and len(_plain(text).split()) <= LONGEST_VERDICT for text in texts)
    tells |= any(words.is_question(text) and words.prompt_of(text) is Prompt.AGAIN for text in texts)
    return tells or verdict_in(texts) is not None or bool({*map(plain_meaning, texts)} & {Meaning.AGAIN, Meaning.NEW})


def verdict_in(texts: Iterable[str]) -> Result | Mark | None:
    """ "unknown" where they contradict each other. A "Draw" beside another verdict is a scoreboard's heading."""
    lines = [_plain(text) for text in texts]
    marks = _marks_in(lines, _MARK_WON)
    results = {result for result, pattern in _RESULTS.items() if any(map(pattern.search, lines))}
    said: list[Result | Mark] = [*(results - {"draw"} or marks or results)]
    return "unknown" if len(said) > 1 else said[0] if said else None


def turn_in(texts: Iterable[str]) -> Mark | None:
    marks = _marks_in([_plain(text) for text in texts], _MARK_NEXT)
    return marks.pop() if len(marks) == 1 else None


def _marks_in(lines: list[str], pattern: re.Pattern[str]) -> set[Mark]:
    found = (group for line in lines for match in pattern.finditer(line) for group in match.groups())
    return {Mark[group.upper()] for group in found if group in ("x", "o")}
