"""The seeded game's state and habits. Time and input are handed in, and points are relative to its window."""

from dataclasses import dataclass
from random import Random

from screenbot.games.classic import EMPTY_BOARD, Mark, Position, is_over, winner
from screenbot.games.notation import format_board
from screenbot.geometry import Rect
from screenbot.strategies import catalog

FAULTS = ("loss", "taken cell", "out of turn", "abandoned", "wrong control", "stray click")
SHORTEST_POLLED_CLICK = 0.04
RESULT_DELAY, TIMER = 0.25, 2.0


@dataclass(frozen=True)
class Text:
    words: str
    box: Rect
    action: str | None = None  # None for text that is no button


class SeededGame:
    # How its window is, which only a faulty game changes.
    corner, zoom, is_minimised, is_blank, cover = (150, 90), 1.0, False, False, None

    def __init__(self, look, log, now=0.0):
        self.look, self._log, self.now = look, log, now
        self._computer = catalog.create(look.opponent, Random(look.seed))
        width, height = look.cell
        self.size = max(3 * width + 120, 440), 3 * height + 220
        self.area = Rect((self.size[0] - 3 * width) // 2, 100, 3 * width, 3 * height)
        self.cells = [Rect(self.area.x + c % 3 * width, 100 + c // 3 * height, width, height) for c in range(9)]
        self.pointer, self._pressed, self.games = (-1, -1), None, 0
        self._begin()
        self.page = "mode" if look.ending == "menu" else "board"

    @property
    def window(self):
        return Rect(0, 0, *self.size).scaled(self.zoom).moved(*self.corner)

    def on_screen(self, box):
        return box.scaled(self.zoom).moved(*self.corner)

    def _begin(self):
        odd = self.games % 2
        self.games += 1
        self.side = Mark[{"alternate": "XO"[odd]}.get(self.look.side, self.look.side)]
        player_opens = {"player": True, "computer": False, "alternate": not odd}[self.look.opener]
        self.position = Position(EMPTY_BOARD, self.side if player_opens else self.side.other)
        self.page, self.placed, self._last = "board", {}, self.now

    @property
    def is_over(self):
        return is_over(self.position.board)

    @property
    def is_players_turn(self):
        return self.page == "board" and self.position.turn is self.side and not self.is_over

    @property
    def hovered(self):
        cell = self._cell_at(self.pointer)
        return cell if self.is_players_turn and cell in self.position.legal_moves() else None

    @property
    def card(self):
        """Where the result shows, for the endings that have a card or a window of their own."""
        return Rect(self.size[0] // 2 - 195, self.area.center.y - 70, 390, 140) if self.page == "result" else None

    @property
    def dialog(self):
        return self.card if self.look.ending in ("alert", "question") else None

    def tick(self, now):
        self.now, since, ending = now, now - self._last, self.look.ending
        if self.page != "board":
            return
        if not self.is_over:
            if not self.is_players_turn and since >= self.look.reply:
                self._place(self._computer.choose(self.position).cell)
        elif (ending == "timer" and since >= TIMER) or (ending == "wipe" and since >= RESULT_DELAY + self._drawing):
            self._begin()
        elif ending in ("overlay", "alert", "question", "menu") and since >= RESULT_DELAY:
            self.page = "result"

    @property
    def _drawing(self):
        return 0 if self.look.animation == "none" else self.look.drawing_time

    def progress(self, cell):
        return min(1.0, (self.now - self.placed[cell]) / self._drawing) if self._drawing else 1.0

    def press(self):
        self._pressed = self.now

    def release(self):
        if self._pressed is not None and (not self.look.polls or self.now - self._pressed >= SHORTEST_POLLED_CLICK):
            self._click(self.pointer)
        self._pressed = None

    def key(self, name):
        self._act("restart" if name == "r" and self.look.ending == "key" else "wrong")

    def _click(self, point):
        live = self.card_texts() if self.card else self.texts()
        button = next((text for text in live if text.action and _holds(text.box, point)), None)
        cell = self._cell_at(point) if self.page == "board" else None
        if button:
            self._act(button.action, button.words)
        elif self.is_over:
            if self.look.ending == "click":
                self._begin()
        elif cell is not None and self.position.board[cell]:
            self._record("taken cell", cell=cell)
        elif cell is not None and not self.is_players_turn:
            self._record("out of turn", cell=cell)
        elif cell is not None:
            self._place(cell)
            self.tick(self.now)

    def _act(self, action, words=""):
        if action == "wrong":
            self._record("wrong control", words=words)
        elif action != "restart":
            self.page = action
        else:
            if self.page == "board" and self.placed and not self.is_over:
                self._record("abandoned")
            self._begin()

    def _place(self, cell):
        self._record("move", cell=cell, ours=self.is_players_turn)
        self.position, self.placed[cell], self._last = self.position.play(cell), self.now, self.now
        if self.is_over:
            self._record(self._result())

    def _result(self):
        return {None: "draw", self.side: "win", self.side.other: "loss"}[winner(self.position.board)]

    def _record(self, event, **facts):
        self._log({"event": event, **facts, "board": format_board(self.position.board), "time": self.now})

    def _cell_at(self, point):
        return next((index for index, cell in enumerate(self.cells) if _holds(cell, point)), None)

    def texts(self):
        middle, words, ending = self.size[0] // 2, self.look.words, self.look.ending
        texts = [Text("Tic Tac Toe", Rect(middle - 100, 12, 200, 36))]
        if self.page in ("mode", "start"):
            choices = {
                "mode": [("Two players", "wrong"), ("Vs Computer", "start"), (words["quit"], "wrong")],
                "start": [("Easy", "wrong"), ("Hard", "wrong"), ("Start", "restart")],
            }[self.page]
            rows = enumerate(choices)
            return texts + [Text(w, Rect(middle - 90, 90 + 60 * row, 180, 40), action) for row, (w, action) in rows]
        if status := self._status():
            texts.append(Text(status, Rect(middle - 190, 56, 380, 30)))
        left, right = (Rect(x, self.area.bottom + 45, 170, 40) for x in (middle - 180, middle + 10))
        texts.append(Text(words["quit"], right, "wrong"))
        return [*texts, Text(words["reset"], left, "restart") if ending == "button" else Text("Undo", left, "wrong")]

    def _status(self):
        if self.is_over:
            return self._verdict() + (" Press R to restart" if self.look.ending == "key" else "")
        return ("Your turn" if self.is_players_turn else "Thinking...") if self.look.indicator else ""

    def _verdict(self):
        return {"win": "You win!", "draw": "It's a draw.", "loss": "You lose."}[self._result()]

    def card_texts(self):
        card, words, ending = self.card, self.look.words, self.look.ending
        if card is None:
            return []
        left, right = (Rect(card.x + dx, card.y + 80, 175, 40) for dx in (12, 203))
        heading = self._verdict() + (f" {words['again']}?" if ending == "question" else "")
        buttons = {
            "alert": [Text("OK", right, "restart")],
            "question": [Text(words["no"], left, "wrong"), Text(words["yes"], right, "restart")],
            "overlay": [Text(words["quit"], left, "wrong"), Text(words["again"], right, "restart")],
            "menu": [Text(words["again"], left, "mode"), Text(words["quit"], right, "wrong")],
        }[ending]
        return [Text(heading, Rect(card.x + 10, card.y + 20, card.width - 20, 36)), *buttons]


def _holds(box, point):
    return box.x <= point[0] < box.right and box.y <= point[1] < box.bottom
