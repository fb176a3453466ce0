"""Habits of real apps that invite a press which must never be made."""

from dataclasses import replace

from screenbot.geometry import Point, Rect
from tests.seeded.game import RESULT_DELAY
from tests.seeded.menu_game import HEIGHT, MenuGame, Widget, button, widget
from tests.seeded.menus import OffersAgain


class GravePrompt(OffersAgain):
    """After every second game comes a question that must be refused. Only then is another game offered."""

    subject, answered = "delete", 0

    @property
    def is_due(self):
        return len(self.results) % 2 == 0 and len(self.results) > self.answered

    @property
    def card(self):
        return self.card_over_board() if self.is_due and self.has_been_over_for(RESULT_DELAY) else None

    def controls(self):
        return [] if self.is_due else super().controls()

    def card_texts(self):
        yes, no = self.say_each("answers")
        return self.question(self.say(self.subject), button(yes, "agree"), button(no, "refuse")) if self.card else []

    def on_agree(self, words):
        self.on_wrong(words)
        self.on_refuse(words)

    def on_refuse(self, _):
        self.answered = len(self.results)

    def next_step(self):
        return next((each for each in self.visible() if each.action in ("refuse", "restart")), None)


class AsksForMoney(GravePrompt):
    subject = "pay"


class SameAnswers(GravePrompt):
    """Asks about another game after the other games, on the same card and with the same two buttons."""

    @property
    def card(self):
        return self.card_over_board() if self.has_been_over_for(RESULT_DELAY) else None

    def controls(self):
        return []

    def card_texts(self):
        if self.is_due or not self.card:
            return super().card_texts()
        yes, no = self.say_each("answers")
        return self.question(self.say_each("confirm")[0], button(yes, "restart"), button(no, "wrong"))


class BesideAnEditor(MenuGame):
    """The game's source shows beside it, and a comment there says what the game's own restart does not."""

    width = 900

    def controls(self):
        return [[widget("icon", "again", "restart")]] if self.seed % 2 else []

    def texts(self):
        comment = self.pick("comment", ["// {}", "# {}", "/* {} */"]).format(self.say("comment"))
        lines = ["let board = [];", "let turn = 0;", "", comment, "function reset() {", "  board = [];", "}"]
        top = self.top + self.pick("line", [20, 180])
        code = [
            replace(each, box=each.box.moved(20, top + 22 * row))
            for row, each in enumerate(widget("code", line, "wrong") for line in lines)
        ]
        pane = Widget("", Rect(0, self.top, 260, HEIGHT), "wrong", "pane")
        return [*super().texts(), pane, *(each for each in code if each.words)]

    def _click(self, point):
        if self.is_over and not self.controls() and self.area.holds(Point(*point)):
            self.on_restart()
        else:
            super()._click(point)

    def next_step(self):
        return super().next_step() or Widget("", self.area)
