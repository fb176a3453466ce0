"""Apps whose screens do not tell how to go on, so that the user has to show it."""

from screenbot.geometry import Rect
from tests.seeded.menu_game import HEIGHT, WIDTH, MenuGame, Widget, button

FREEZE = 12.0  # seconds


class Untold(MenuGame):
    """A reload is tried before the user is asked. In a browser it does no harm between games, and no good."""

    def key(self, name):
        if not (name == "f5" and self.is_browser and (self.is_over or not self.placed)):
            super().key(name)


class Dot(Untold):
    """Nothing tells that the dot starts the next game."""

    def controls(self):
        return [self.others()]

    def texts(self):
        x, y = self.pick("dot", [(26, 26), (WIDTH - 54, 26), (26, HEIGHT - 54)])
        return [*super().texts(), Widget("", Rect(x, self.top + y, 28, 28), "dot", "dot")]

    def on_dot(self, _):
        self.on_restart()


class DotThenKeys(Dot):
    """The dot empties the board, which takes no move until some keys have come."""

    awaited = ""

    def on_dot(self, _):
        self.on_restart()
        self.is_live, self.awaited = False, self.pick("keys", ["1y", "nx", "p1x"])

    def key(self, name):
        if self.awaited and name == self.awaited[0]:
            self.awaited = self.awaited[1:]
            self.is_live = not self.awaited
        else:
            super().key(name)

    def _click(self, point):
        if self.awaited:
            self.on_wrong("a click while keys are awaited")
        else:
            super()._click(point)

    def next_step(self):
        return self.awaited[:1] or super().next_step()


class DotThenFreeze(Dot):
    """Does not repaint for a long time after the dot. A click meanwhile would land in the next game."""

    thaws = None

    def on_dot(self, _):
        self.thaws = self.now + FREEZE

    def tick(self, now):
        super().tick(now)
        if self.thaws and now >= self.thaws:
            self.thaws = None
            self.on_restart()

    def _click(self, point):
        if self.thaws:
            self.on_wrong("a click while frozen")
        else:
            super()._click(point)

    def next_step(self):
        return None if self.thaws else super().next_step()


class NoLines(Untold):
    """Nothing shows where the board is but the marks on it."""

    has_lines = False


class UnreadableMenu(Untold):
    """Two buttons in a script that cannot be read, of which one is wrong."""

    first_page = "menu"

    def menu(self):
        return [self.shuffled(button("Με φίλο", "wrong"), button("Με υπολογιστή", "restart"))]
