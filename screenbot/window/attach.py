"""Pick the game's window: by title, by region, or by what is on the screen."""

import re
from collections.abc import Collection, Iterator

from screenbot.desktop.base import Clock, Desktop, Window
from screenbot.errors import BadInputError, StuckError
from screenbot.geometry import Rect
from screenbot.vision.candidates import BoardCandidate
from screenbot.vision.finder import find_board
from screenbot.vision.images import Shot
from screenbot.window.game_window import GameWindow
from screenbot.window.ownership import NO_WINDOW

WINDOW_WAIT = 7.0  # seconds; with start-up, a missing window is reported within 10
SMALLEST_WINDOW = 90  # pixels, for three cells of 30
LOWEST_MENU = 30  # pixels, for a titled window with one row of buttons
_OWN_COMMAND = re.compile(r"screenbot\S* (play|calibrate)\b")  # a terminal's title repeats what it runs


def attach(
    desktop: Desktop, clock: Clock, title: str | None, region: Rect | None, other_titles: Collection[str] = ()
) -> GameWindow:
    """Raise the game's window and return it. One of `title` and `region` is needed. `other_titles` are whole."""
    region = region and _on_screen(desktop, region)
    if title is not None:
        windows = _await_windows(desktop, clock, title, other_titles)
    else:
        assert region is not None
        windows = [window for window in _candidates(desktop) if window.area.clipped(region).area]
        windows = windows or [Window(NO_WINDOW, "", region, region, NO_WINDOW)]
    games = [GameWindow(desktop, clock, window, region) for window in windows]
    game = games[0]
    if len(games) > 1:
        if title is None:
            games.sort(key=lambda game: -int(visible_part(game).image.any(axis=2).sum()))
        game = next((game for game in games if find_board(visible_part(game).image)), games[0])
    game.bring_forward()
    return game


def boards_on_screen(desktop: Desktop, clock: Clock) -> Iterator[tuple[GameWindow, BoardCandidate]]:
    """Each window that shows a board, the topmost first."""
    for window in _candidates(desktop):
        game = GameWindow(desktop, clock, window)
        if candidate := find_board(game.scene().image):
            yield game, candidate


def may_be_a_game(window: Window) -> bool:
    return window.area.width >= SMALLEST_WINDOW and window.area.height >= (
        LOWEST_MENU if window.title else SMALLEST_WINDOW
    )


def visible_part(game: GameWindow) -> Shot:
    return game.scene().part(game.region) if game.region else game.scene()


def _on_screen(desktop: Desktop, region: Rect) -> Rect:
    monitors = desktop.monitors()
    if not any(monitor.holds(region.center) for monitor in monitors):
        raise BadInputError(
            f"expected a region on the screen ({' and '.join(map(str, monitors))}), but {region} is off it"
        )
    return region.clipped(Rect.around(monitors))


def _candidates(desktop: Desktop) -> list[Window]:
    """Topmost first. A dialog stands for the main window of its program."""
    windows = [w for w in reversed(desktop.windows()) if may_be_a_game(w)]
    has_main_window = {window.owner for window in windows if not window.is_popup}
    return [
        window
        for window in windows
        if not (window.is_popup and window.owner in has_main_window) and not _OWN_COMMAND.search(window.title)
    ]


def _await_windows(desktop: Desktop, clock: Clock, title: str, other_titles: Collection[str]) -> list[Window]:
    began, wanted = clock.now(), title.casefold()
    while True:
        windows = _candidates(desktop)
        found = [window for window in windows if wanted in window.title.casefold()]
        if found := found or [window for window in windows if window.title in other_titles]:
            return sorted(found, key=lambda window: (window.title.casefold() != wanted, -window.area.area))
        if clock.now() - began >= WINDOW_WAIT:
            titles = ", ".join(repr(window.title) for window in windows if window.title) or "none"
            raise StuckError(
                f"expected a window with {title!r} in its title, but there is none (open: {titles}). "
                "Open the game, or name its window with --window."
            )
        clock.sleep(0.1)
