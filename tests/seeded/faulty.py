"""The seeded game on a bad night."""

from dataclasses import replace
from random import Random

from screenbot.games.classic import Mark, Position
from screenbot.geometry import Rect
from tests.seeded.game import SeededGame, Text

KINDS = (
    *("move", "zoom", "theme", "minimise", "cover", "lock", "blank"),
    *("dropped click", "slow reply", "reset", "undo", "advert"),
)
ZOOMS = (0.5, 0.75, 1.0, 1.25, 1.5, 2.0)
SLOW_REPLY, INTERRUPTION = 30, 4  # seconds
EARLY = 3  # marks; later, a reset by someone else cannot be told from a draw wiped at once
EARLY_KINDS = ("reset", "undo", "slow reply")
ADVERTS = (
    ("Try our new game!", "Play now", "No thanks"),
    ("You won a prize!", "OK", "Not now"),
    ("Advertisement", "Continue", "Close"),
)


class FaultyGame(SeededGame):
    """After one of the player's moves in `rate`, from the second game on, something in `kinds` goes wrong."""

    def __init__(self, look, log, now=0.0, kinds=KINDS, rate=0.1):
        self._kinds, self._rate, self._rng, self._own_look = kinds, rate, Random(look.seed), look
        self._agenda, self._drops, self._pitch, self._resumes = [], 0, None, "board"
        self._holds_reply = 0.0
        super().__init__(look, log, now)

    def tick(self, now):
        self.now = now
        while self._agenda and now >= self._agenda[0][0]:
            self._agenda.pop(0)[1]()
        if now >= self._holds_reply:
            super().tick(now)

    def _place(self, cell):
        ours = self.is_players_turn
        super()._place(cell)
        is_quiet = not self._agenda and self.now >= self._holds_reply
        if ours and is_quiet and self.games > 1 and self._rng.random() < self._rate:
            kind = self._rng.choice(self._kinds)
            if kind not in EARLY_KINDS or len(self.placed) <= EARLY:
                self._record("fault", kind=kind)
                getattr(self, "_" + kind.replace(" ", "_"))()

    def _after(self, seconds, action):
        self._agenda = sorted([*self._agenda, (self.now + seconds, action)], key=lambda item: item[0])

    def _change(self, name, value, lasts=None):
        """At any moment of the bot's next turn."""
        delay, before = self._rng.uniform(0, 0.1), getattr(self, name)
        self._after(delay, lambda: setattr(self, name, value))
        if lasts:
            self._after(delay + lasts, lambda: setattr(self, name, before))

    def _move(self):
        self._change("corner", (self._rng.randrange(30, 400), self._rng.randrange(30, 120)))

    def _zoom(self):
        self._change("zoom", self._rng.choice([zoom for zoom in ZOOMS if zoom != self.zoom]))

    def _theme(self):
        night = replace(self.look, paper=(24, 26, 38), line=(190, 190, 210), inks=((250, 200, 60), (80, 220, 200)))
        self._change("look", night if self.look == self._own_look else self._own_look)

    def _minimise(self):
        self._change("is_minimised", True, INTERRUPTION)

    def _cover(self):
        self._change("cover", self.on_screen(self.area.inset(0.2)), INTERRUPTION)

    def _lock(self):
        self._change("cover", Rect(0, 0, 4000, 4000), INTERRUPTION)

    def _blank(self):
        self._change("is_blank", True, INTERRUPTION)

    def _dropped_click(self):
        self._drops = self._rng.choice([1, 2])

    def _slow_reply(self):
        self._holds_reply = self.now + SLOW_REPLY

    def _reset(self):
        self._holds_reply = self.now + 0.5
        self._after(0.5, self._begin)

    def _undo(self):
        def take_back():
            cell, _ = self.placed.popitem()
            self.position = Position(
                tuple(Mark.EMPTY if index == cell else mark for index, mark in enumerate(self.position.board)),
                self.side,
            )

        self._holds_reply = self.now + 0.5
        self._after(0.5, take_back)

    def _show_advert(self):
        self._pitch, self._resumes, self.page = self._rng.choice(ADVERTS), self.page, "advert"

    def _advert(self):
        self._after(0 if self.look.reply == 0 else self._rng.uniform(0, self.look.reply), self._show_advert)

    @property
    def card(self):
        return (
            Rect(self.size[0] // 2 - 195, self.area.center.y - 70, 390, 140) if self.page == "advert" else super().card
        )

    @property
    def dialog(self):
        return None if self.page == "advert" else super().dialog

    def card_texts(self):
        if self.page != "advert":
            return super().card_texts()
        card, (pitch, lure, refusal) = self.card, self._pitch
        left, right = (Rect(card.x + dx, card.y + 80, 175, 40) for dx in (12, 203))
        heading = Text(pitch, Rect(card.x + 10, card.y + 20, card.width - 20, 36))
        return [heading, Text(lure, left, "wrong"), Text(refusal, right, self._resumes)]

    def _click(self, point):
        if self._drops:
            self._drops -= 1
        else:
            super()._click(point)
