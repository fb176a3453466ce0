"""The slips that the text reader makes, and spellings that are proof against them."""

import re
import unicodedata
from functools import lru_cache
from itertools import product

_UNACCENTED = str.maketrans("łđıø", "ldio")  # Unicode does not take these apart
_LOOK_ALIKES = str.maketrans("l1|0dqyーァィェャュョッ", "iiiooov一アイエヤユヨツ")  # an underline reshapes a letter
# The reader has no Cyrillic. It gives these letters as their Latin doubles, or leaves them out with the rest.
_CYRILLIC = dict(zip("абвезкмнорстухі", "a6be3kmhopctyxi", strict=True)) | {"ю": "io"}
_DOUBLES = str.maketrans(_CYRILLIC)
_NO_DOUBLE = re.compile(f"(?![{''.join(_CYRILLIC)}])[\u0400-\u04ff]")
_VIETNAMESE = re.compile("[\u1ea0-\u1ef9]")  # the reader drops these vowels, or reads them with fewer accents
_UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_SIMILAR = ("aceo", "cgo", "fijt", "irt", "hmnr", "nuv", "bh", "b68", "s58", "ef", "fpr", "z2", "vw", "kx", "g9")
_ICONS = "cgo"  # what a round arrow or a radio button is read as
FEWEST_CYRILLIC = 4  # letters left of a word; fewer would match Latin words by chance
SHORTEST_MISREAD = 5  # letters; shorter words are one slip from too many others
SHORTEST_CLIPPED = 6  # likewise for a lost letter: "Play" would become "Pay", and "Start" "Star"


def folded(text: str) -> str:
    """Without case, accents, spaces and punctuation, and with the letters that are read alike made one."""
    return "".join(map(_folded_letter, text))


@lru_cache(maxsize=8192)
def _folded_letter(letter: str) -> str:
    return "".join(filter(str.isalnum, unaccented(letter).translate(_DOUBLES).translate(_LOOK_ALIKES)))


def unaccented(text: str) -> str:
    apart = unicodedata.normalize("NFKD", text).casefold().translate(_UNACCENTED)
    return apart if apart.isascii() else "".join(letter for letter in apart if not unicodedata.combining(letter))


def spelled(text: str) -> str:
    """In lower case, with one space between words and no punctuation."""
    return " ".join(re.findall(r"[^\W_]+", text.replace("İ", "i").casefold()))


def is_unspaced(letter: str) -> bool:
    """Of a script in which a word may end after any letter."""
    return bool(_UNSPACED.match(letter))


def readings_of(word: str) -> set[str]:
    """The folded forms in which the reader may give a word whose letters it does not all know."""
    forms = {word}
    if _VIETNAMESE.search(word):
        forms.update(map("".join, product(*((x, "") if _VIETNAMESE.match(x) else (x,) for x in word))))
    elif len(folded(rest := _NO_DOUBLE.sub("", word))) >= max(FEWEST_CYRILLIC, 0.6 * len(word)):
        forms.add(rest)
    return {folded(form) for form in forms if len(form) > 1 or form == word}


def shortenings(word: str) -> set[str]:
    """Two words that are one edit apart have one of these in common."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def difference(first: str, second: str) -> tuple[str, str]:
    """What is left of each without the start and the end that they share."""
    while first and second and first[0] == second[0]:
        first, second = first[1:], second[1:]
    while first and second and first[-1] == second[-1]:
        first, second = first[:-1], second[:-1]
    return first, second


def is_one_edit(first: str, second: str) -> bool:
    return max(map(len, difference(first, second))) <= 1


def is_misreading(read: str, word: str) -> bool:
    """One slip of a kind that the reader makes, between folded words: "Smart" is no misreading of "Start"."""
    got, wanted = difference(read, word)
    if {got, wanted} == {"rn", "m"}:
        return True
    if len(got) > 1 or len(wanted) > 1:
        return False
    if not got:
        return len(word) >= SHORTEST_CLIPPED
    if not wanted:
        return len(word) >= SHORTEST_MISREAD and (got == "i" or (got in _ICONS and read[1:] == word))
    return any(got in letters and wanted in letters for letters in _SIMILAR)
