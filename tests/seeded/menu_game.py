"""A seeded game with the controls of real apps. Its subclasses have one habit each."""

import math
from dataclasses import dataclass, replace
from random import Random
from zlib import crc32

from screenbot.games.classic import Mark
from screenbot.geometry import Point, Rect
from tests.seeded.game import SeededGame, Text
from tests.seeded.look import Look
from tests.seeded.painter import font
from tests.seeded.wordings import LANGUAGES

WIDTH, HEIGHT, TOOLBAR = 640, 530, 80
NOTCH = 100  # pixels
INDENTS = {"radio": 30, "field": 10, "list": 10, "option": 10, "address": 14, "code": 0}  # other kinds are centred
FONTS = {"banner": ("DejaVuSans", 34), "link": ("DejaVuSans", 30), "code": ("DejaVuSansMono", 14)}
DARK = {"paper": (30, 33, 41), "line": (170, 176, 190), "inks": ((250, 120, 110), (110, 180, 250))}


@dataclass(frozen=True)
class Widget(Text):
    kind: str = "text"  # or button, icon, dot, link, banner, radio, field, entry, list, option, code, pane, address
    is_on: bool = False

    @property
    def font(self):
        return font(*FONTS.get(self.kind, ("DejaVuSans", 19)))

    @property
    def words_box(self):
        width, height = math.ceil(self.font.getlength(self.words)), round(1.3 * self.font.size)
        left = self.box.x + INDENTS.get(self.kind, (self.box.width - width) // 2)
        return Rect(left, self.box.center.y - height // 2, width, height)


def widget(kind, words, action=None, is_on=False):
    """Of its natural size, and not yet placed."""
    unsized = Widget(words, Rect(0, 0, 0, 0), action, kind, is_on)
    width, height = unsized.words_box[2:]
    sizes = {
        "button": (width + 36, 40),
        "radio": (width + 34, 28),
        "icon": (56, 46),
        "field": (240, 38),
        "entry": (240, 38),  # a field that looks like a button
        "list": (300, 38),
    }
    return replace(unsized, box=Rect(0, 0, *sizes.get(kind, (width + 8, height + 4))))


def button(words, action, is_on=False):
    return widget("button", words, action, is_on)


def text(words):
    return widget("text", words)


def seeds_of(habit):
    """Four seeds: one in English, and three in other languages, which differ from habit to habit."""
    first = len(LANGUAGES) * (crc32(habit.__name__.encode()) % 100)
    return [first, *(first + step for step in sorted(Random(first).sample(range(1, len(LANGUAGES)), 3)))]


def language_of(seed):
    return list(LANGUAGES)[seed % len(LANGUAGES)]


def plain_look(seed):
    rng = Random(seed)
    return Look(
        seed=seed,
        grid=rng.choice(["open", "boxed", "tiles"]),
        cell=(70, 70),
        reply=rng.choice([0, 0.25]),
        opponent=rng.choice(["win,block", "minimax"]),
        **(DARK if seed % 2 else {}),
    )


class MenuGame(SeededGame):
    """A live board with a restart button. A widget's action is "wrong", or names a method `on_<action>`."""

    first_page = "board"  # or "menu"
    is_live_at_first = True
    has_computer = True
    page_height = HEIGHT
    width = WIDTH
    has_lines = True
    dims_behind_card = True
    glow = None  # a box that is tinted, and by what share

    def __init__(self, look, log, now=0.0):
        self.seed, self.scrolled, self.notice = look.seed, 0, ""
        self.is_browser = self._opens_in_browser()
        self.restarts, self.results, self.real_moves = [], [], []  # the times of each
        super().__init__(look, log, now)
        self.size = self.width, HEIGHT + TOOLBAR * self.is_browser
        self.middle = self.width - WIDTH // 2
        self.page, self.is_live = self.first_page, self.is_live_at_first
        self._lay_out()

    def _opens_in_browser(self):
        return self.seed % 3 == 0

    def _lay_out(self):
        self.top = TOOLBAR * self.is_browser - self.scrolled
        board, panel = self.pick("board", [(84, 320), (84, 335), (304, 90)])
        self.panel, (width, height) = self.top + panel, self.look.cell
        self.area = Rect(self.middle - 3 * width // 2, self.top + board, 3 * width, 3 * height)
        self.cells = [Rect(c % 3 * width, c // 3 * height, width, height).moved(*self.area.corner) for c in range(9)]

    def pick(self, subject, choices):
        """The same choice each time that it is asked for."""
        return Random(f"{self.seed} {subject}").choice(choices)

    def say(self, subject):
        return self.pick(subject, LANGUAGES[language_of(self.seed)][subject].split("|"))

    def say_each(self, subject):
        return self.say(subject).split("/")

    def shuffled(self, *widgets):
        return Random(f"{self.seed} order").sample(widgets, len(widgets))

    def arrange(self, top, *groups):
        """Each group below the last. A group is a row, or a column if it has radio buttons or is too wide."""
        placed, middle = [], self.middle + self.pick("shift", [-30, 0, 0, 30])
        for group in groups:
            widths = [member.box.width for member in group]
            total = sum(widths) + 16 * (len(group) - 1)
            is_column = group[0].kind == "radio" or total > WIDTH - 90
            is_column |= self.page == "menu" and self.pick("column", [False, True])
            left = middle - (max(widths) if is_column else total) // 2
            for member in group:
                indent = (max(widths) - member.box.width) // 2 * (is_column and member.kind != "radio")
                placed.append(replace(member, box=member.box.moved(left + indent, top)))
                left, top = (left, top + member.box.height + 8) if is_column else (left + member.box.width + 16, top)
            top = placed[-1].box.bottom + 16
        return placed

    def centred(self, member, middle):
        return replace(
            member, box=member.box.moved(middle.x - member.box.width // 2, middle.y - member.box.height // 2)
        )

    # What shows.

    def menu(self):
        """The groups of widgets on the page before the board."""
        return []

    def controls(self):
        """The groups of widgets beside the board."""
        return [self.shuffled(button(self.say("restart"), "restart"), self.others()[0])]

    def others(self):
        return [button(words, "wrong") for words in self.say_each("others")]

    def texts(self):
        shown = [self.centred(text(self.say("title")), Point(self.middle, self.top + 24))]
        if status := self._status():
            shown.append(self.centred(text(status), Point(self.middle, self.top + 58)))
        if self.page == "menu":
            return shown + self.arrange(self.top + self.pick("menu top", [100, 150]), *self.menu())
        return shown + self.arrange(self.panel, *self.controls())

    def toolbar(self):
        if not self.is_browser:
            return []
        return [
            Widget(self.say("title"), Rect(10, 6, 240, 30), "wrong"),
            Widget("back", Rect(8, 41, 34, 34), "wrong", "icon"),
            Widget("again", Rect(48, 41, 34, 34), "wrong", "icon"),
            Widget("games.example/play/new-game", Rect(96, 42, self.width - 120, 32), "wrong", "address"),
        ]

    card = None

    @property
    def dialog(self):
        return self.card if self.pick("dialog", [False, True]) else None

    def card_texts(self):
        return []

    def card_over_board(self):
        return Rect(self.middle - 230, self.area.center.y - 85, 460, 170)

    def question(self, words, *answers):
        """The widgets of a card that asks something."""
        (x, y), lines = self.card.center, words.split("\n")
        shown = [self.centred(text(line), Point(x, y - 50 + 28 * row)) for row, line in enumerate(lines)]
        places = zip(self.shuffled(*answers), (x - 110, x + 110), strict=True)
        return shown + [self.centred(answer, Point(place, y + 42)) for answer, place in places]

    def visible(self):
        """The widgets that nothing hides."""
        page = Rect.between(0, TOOLBAR * self.is_browser, *self.size)
        shown = (each for each in self.texts() if page.covers(each.box))
        uncovered = [each for each in shown if not (self.card and self.card.clipped(each.words_box).area)]
        return self.toolbar() + uncovered + self.card_texts()

    def widget_at(self, point):
        live = (self.card_texts() if self.card else self.texts()) + self.toolbar()
        return next((each for each in live[::-1] if each.action and each.box.holds(Point(*point))), None)

    def _status(self):
        return self._verdict() if self.is_over and self.page == "board" else self.notice

    def _verdict(self, subject="verdicts"):
        return self.say_each(subject)[("win", "draw", "loss").index(self._result())]

    def has_been_over_for(self, seconds):
        return self.page == "board" and self.is_over and self.now - self._last >= seconds

    # What happens.

    @property
    def is_players_turn(self):
        return self.is_live and (super().is_players_turn or not (self.has_computer or self.is_over))

    @property
    def is_ready(self):
        """Whether a game against the computer is under way."""
        return self.page == "board" and self.is_live and self.has_computer and not (self.is_over or self.card)

    def tick(self, now):
        self.now = now
        if self.is_ready:
            super().tick(now)

    def scroll(self, notches):
        self.scrolled = min(max(self.scrolled + NOTCH * notches, 0), self.page_height - HEIGHT)
        self._lay_out()

    def key(self, name):
        self._act("wrong", f"the key {name}")

    def _click(self, point):
        if pressed := self.widget_at(point):
            self._act(pressed.action, pressed.words)
        elif self.page == "board" and self.is_live and not self.card:
            super()._click(point)

    def _act(self, action, words=""):
        getattr(self, f"on_{action}")(words)

    def _place(self, cell):
        if self.has_computer and self.is_players_turn:
            self.real_moves.append(self.now)
        super()._place(cell)
        if self.is_over:
            self.results.append(self.now)
            if not self.has_computer:
                self.on_wrong("both sides of a game")

    def _leave_game(self):
        if self.is_ready and self.position.board.count(self.side):
            self._record("abandoned")

    def on_wrong(self, words):
        self._record("wrong control", words=words)

    def on_restart(self, _=""):
        self._leave_game()
        self.restarts.append(self.now)
        self.is_live, self.notice = True, ""
        self._begin()

    def on_menu(self, _):
        self._leave_game()
        self.page = "menu"

    def take_side(self, letter):
        self.look = replace(self.look, side=letter, opener="player" if Mark[letter] is Mark.X else "computer")

    def next_step(self):
        """What a player who knows the game does next to get a game: a widget, a key, or notches to scroll."""
        live = self.card_texts() if self.card else self.texts()
        return next((each for each in live if each.action not in (None, "wrong") and not each.is_on), None)

    def find(self, action):
        return next(each for each in self.texts() if each.action == action)
