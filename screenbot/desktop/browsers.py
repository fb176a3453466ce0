"""Which programs are web browsers. Programs that only embed one, such as Electron apps, are not."""

import re

_BROWSER = re.compile(
    r"((com|org|io|net|app) \w+ )?"  # the start of a Flatpak's name
    r"(google |microsoft |mozilla |ungoogled )?"
    r"(chrome|chromium|edge|msedge|firefox|safari|brave|opera|vivaldi|yandex|arc|zen|thorium|librewolf|waterfox|floorp"
    r"|seamonkey|epiphany|falkon|konqueror|midori|qutebrowser|iexplore|tor browser|com brave browser)"
    r"( (browser|stable|beta|dev|unstable|canary|nightly|esr|bin|gx|firefox|chromium|for testing|developer edition"
    r"|technology preview|exe))*"
)


def is_browser(program: str) -> bool:
    """`program` is an X11 window class, a Windows executable's name or a macOS application's name."""
    return bool(_BROWSER.fullmatch(re.sub(r"[-_.]", " ", program.lower())))
