"""The keys that a restart step may press."""

import re

_NAMED = "enter|space|esc|tab|backspace|delete|up|down|left|right|f[1-9]|f1[0-2]"
_KEY = re.compile(rf"((ctrl|shift|alt|command)\+)*([!-*,-~]|{_NAMED})")


def checked_key(name: str) -> str:
    """pyautogui ignores a name that it does not know, so a typing slip has to be caught here."""
    if not _KEY.fullmatch(name.lower()):
        raise ValueError(f"expected a key such as r, enter, space, f5 or ctrl+n, got {name!r}")
    return name.lower()
