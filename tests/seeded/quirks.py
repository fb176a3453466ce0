"""Rarer habits, each met in a real app. They are in English only."""

from screenbot.geometry import Point, Rect
from tests.seeded.game import RESULT_DELAY
from tests.seeded.menu_game import TOOLBAR, MenuGame, Widget, button, text, widget
from tests.seeded.menus import Name, SideFirst


class Quirk(MenuGame):
    """Keeps the time and the words of each control pressed."""

    presses = ()

    @property
    def pressed(self):
        return [words for _, words in self.presses]

    def _act(self, action, words=""):
        self.presses += ((self.now, words),)
        super()._act(action, words)

    def controls(self):
        return [[button("Restart", "restart")]]


class StatedMode(Quirk):
    """A lone button says which mode is on, and a press switches it."""

    first_page, has_computer = "menu", False
    states = "Mode: Player vs Player", "Mode: Player vs Computer"

    def menu(self):
        return [[button("Play", "restart")], [button(self.states[self.has_computer], "switch")]]

    def on_switch(self, _):
        self.has_computer = not self.has_computer


class StatedOff(StatedMode):
    states = "vs CPU: OFF", "vs CPU: ON"


class StatedAmongOthers(StatedMode):
    def menu(self):
        return [*super().menu(), self.others()]


class WipedAndIdle(Quirk):
    """A finished board is wiped at once, and takes no move. The restart leads to a menu a moment later."""

    first_page, menu_due = "menu", None

    def menu(self):
        return [[button("Two players", "wrong"), button("Vs Computer", "restart")]]

    def controls(self):
        return [[button("Restart", "leave")]]

    def on_leave(self, _):
        self._leave_game()
        self.menu_due = self.now + 0.8

    def tick(self, now):
        super().tick(now)
        if self.has_been_over_for(RESULT_DELAY):
            self._begin()
            self.is_live = False
        if self.menu_due and now >= self.menu_due:
            self.page, self.menu_due = "menu", None


class FatRing(Quirk, SideFirst):
    """The sides are drawn, and the nought is too fat to be read."""

    def menu(self):
        sides = [widget("icon", "cross", "side"), widget("icon", "ring", "side")]
        return [[text("Pick your mark")], sides, [button("New game (vs CPU)", "start")]]

    def pick(self, subject, choices):
        return False if subject == "column" else super().pick(subject, choices)

    def on_side(self, shape):
        super().on_side({"cross": "X", "ring": "O"}[shape])


class TwoQuestions(Quirk):
    """After a game come two message boxes, with the same answers in the same place."""

    questions, answered = ("Play again?", "Play with a bot?"), 0

    @property
    def card(self):
        return self.card_over_board() if self.has_been_over_for(RESULT_DELAY) else None

    dialog = card

    def card_texts(self):
        answers = button("Yes", "yes"), button("No", "wrong")
        return self.question(self.questions[self.answered], *answers) if self.card else []

    def controls(self):
        return []

    def on_yes(self, _):
        self.answered = (self.answered + 1) % len(self.questions)
        if not self.answered:
            self.on_restart()


class CentredName(Quirk, Name):
    """The field looks like a button, and a start without a name brings up an alert."""

    is_alerting = False

    def menu(self):
        return [[widget("entry", self.name or "Player 1", "field")], [button("Play", "start")]]

    @property
    def card(self):
        return self.card_over_board() if self.is_alerting else None

    dialog = card

    def card_texts(self):
        if not self.card:
            return []
        x, y = self.card.center
        message, ok = text("Please enter a name"), button("OK", "ok")
        return [self.centred(message, Point(x, y - 40)), self.centred(ok, Point(x + 150, y + 42))]

    def on_start(self, words):
        super().on_start(words)
        self.notice, self.is_alerting = "", not self.name

    def on_ok(self, _):
        self.is_alerting = False


class AllOnOneMenu(Quirk):
    """The number of players, the side and the start are on one page, and a choice changes its button's look."""

    first_page, has_computer, chosen = "menu", False, None

    def menu(self):
        players = [button("1 player", "computer", self.has_computer), button("2 players", "wrong")]
        return [players, [button(mark, "side", mark == self.chosen) for mark in "XO"], [button("play", "start")]]

    def on_computer(self, _):
        self.has_computer = True

    def on_side(self, letter):
        self.chosen = letter
        self.take_side(letter)

    def on_start(self, _):
        if self.has_computer and self.chosen:
            self.on_restart()


class BrowsersBubble(Quirk):
    """The browser offers to translate the menu, in a window of its own that blocks nothing."""

    first_page = "menu"

    def _opens_in_browser(self):
        return True

    def texts(self):
        modes = [button("Two players", "wrong"), button("Vs Computer", "restart")]
        return self.arrange(self.top + 200, modes) if self.page == "menu" else super().texts()

    @property
    def card(self):
        return Rect(self.width - 290, TOOLBAR - 4, 280, 90) if self.page == "menu" else None

    dialog = card

    def card_texts(self):
        if not self.card:
            return []
        parts = widget("text", "Spanish", "wrong"), widget("text", "English", "wrong"), widget("icon", "cross", "wrong")
        places = (Point(self.card.x + x, self.card.center.y) for x in (55, 155, 244))
        return list(map(self.centred, parts, places))

    def widget_at(self, point):
        live = self.card_texts() + self.texts() + self.toolbar()
        return next((each for each in live if each.action and each.box.holds(Point(*point))), None)


class SlowFade(Quirk):
    """Only a hover effect shows that the words can be pressed, and it fades slowly."""

    fade, lit = 0.3, None  # seconds; the box that the pointer was last on, and when

    def controls(self):
        return [[widget("text", "Play again?", "restart")]] * self.is_over

    def tick(self, now):
        super().tick(now)
        if hovered := self.widget_at(self.pointer):
            self.lit = hovered.box, now

    @property
    def glow(self):
        if self.lit and self.is_over and (age := self.now - self.lit[1]) < self.fade:
            return self.lit[0], 1 - (age / self.fade) ** 3
        return None


class LateSelfRestart(Quirk):
    """Starts the next game by itself, later than the bot at first waits for. Clicks do nothing meanwhile."""

    delay, idle_clicks = 9.0, ()  # the number of the game that each came after

    def controls(self):
        return []

    def _click(self, point):
        self.idle_clicks += (len(self.results),) * self.is_over
        super()._click(point)

    def tick(self, now):
        super().tick(now)
        if self.has_been_over_for(self.delay):
            self.on_restart()


class MenuBar(Quirk):
    """The restart is in the first menu of a menu bar, which opens as a window."""

    is_open = False

    def controls(self):
        return []

    def texts(self):
        bar = [Widget("Game", Rect(4, 2, 70, 28), "open"), Widget("Help", Rect(90, 2, 60, 28), "wrong")]
        return [*bar, *super().texts()[1:]]

    @property
    def card(self):
        return Rect(4, 32, 170, 3 * 34 + 4) if self.is_open else None

    dialog = card

    def card_texts(self):
        rows = enumerate([("New game", "restart"), ("Scores", "wrong"), ("Quit", "wrong")] * self.is_open)
        return [Widget(words, Rect(6, 34 + 34 * row, 166, 34), action, "option") for row, (words, action) in rows]

    def _click(self, point):
        was_open = self.is_open
        super()._click(point)
        self.is_open &= not was_open

    def on_open(self, _):
        self.is_open = True
