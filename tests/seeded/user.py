"""A scripted user who knows the way through each seeded menu."""

from screenbot.desktop.base import UserClick, UserKey
from screenbot.events import Help
from screenbot.strategies.solver import safe_moves

PACE = 0.45  # seconds to reach a control, and again before going on
LAG = 0.04  # seconds before a press is heard


def actions(rig, games, hear=lambda press: None):
    """Play that many games and start one more. Yields wherever a person would pause."""
    game = rig.game
    last = len(game.results) + games
    while len(game.results) < last or not game.is_ready or game.scrolled:
        yield
        if not game.is_ready:
            step = game.next_step()
        elif game.scrolled:
            step = -1
        else:
            step = game.cells[min(safe_moves(game.position))] if game.is_players_turn else None
        if isinstance(step, int):
            rig.move(game.window.center)
            rig.scroll(step)
        elif isinstance(step, str):
            rig.press_key(step)
            hear(UserKey(step))
        elif step:
            rig.move(game.on_screen(getattr(step, "box", step)).center)
            yield
            game.press()
            game.release()
            hear(UserClick(rig.pointer()))


class User:
    """A listener. Shows the way once, when asked. Like the real listener, it hears the bot's own clicks too."""

    def __init__(self, rig, games=0):
        self._rig, self._heard, self._clicks_heard, self._due = rig, [], 0, None
        self._script = actions(rig, games, self._hear)
        rig.on_tick = self._tick

    @property
    def times_asked(self):
        return sum(isinstance(event, Help) for event in self._rig.events)

    def poll(self):
        due = [press for time, press in self._heard if time + LAG <= self._rig.now()]
        del self._heard[: len(due)]
        return due

    def _hear(self, press):
        self._heard.append((self._rig.now(), press))

    def _tick(self):
        rig = self._rig
        for point in rig.clicks[self._clicks_heard :]:
            self._hear(UserClick(point))
        self._clicks_heard = len(rig.clicks)
        assert self.times_asked <= 1, "the user was asked a second time"
        if self._due is None and self.times_asked:
            self._due = rig.now() + 2  # to read the request
        if self._due is not None and rig.now() >= self._due:
            self._due = rig.now() + PACE
            next(self._script, None)
