"""The app: its habits, its faults, and its own log of each game."""

from dataclasses import dataclass, field
from functools import cache
from random import Random

from screenbot.games.classic import CELLS, EMPTY_BOARD, LINES, Mark, Position, is_over, winner
from screenbot.strategies.solver import safe_moves
from screenbot.vision.reader import COVERED, EMPTY, INK, CellReading, Seen

HABITS = {
    "reply": (0, 0, 0.05, 0.3, 1.2, 3),
    "opening": (0, 0, 0.3, 2.1, 3.5, 5),  # seconds more, for the computer's first move
    "is_busy": (False, True),  # frozen while it thinks, so that clicks are queued and not ignored
    "opener": ("player", "player", "computer", "alternate", "loser", "coin"),
    "side": ("X", "X", "O", "alternate"),
    "skill": ("random", "blocks", "perfect"),
    "animation": (0, 0, 0.2, 1.2),
    "has_preview": (False, True),
    "has_sign": (False, False, False, True),  # stands in a free cell while the computer thinks
    "ending": ("stays", "stays", "overlay", "overlay", "timer", "wipe"),
    "shows_last_move": (True, True, False),
    "tells_result": (True, True, False),  # in words that can be understood
    "calls_draws_early": (False, False, False, True),
    "fault_rate": (0, 0.02, 0.05, 0.1),  # for each click
}
FAULTS = ("freeze", "drop", "move", "zoom", "slip", "cover", "advert", "reset", "slow reply", "cheat")
EARLY = 3  # marks; a later reset cannot be told from a game that ends and is wiped at once
BLINK = 0.8  # seconds
MARKS = {mark: CellReading(Seen.MARK, mark) for mark in (Mark.X, Mark.O)} | {Mark.EMPTY: EMPTY}
safe = cache(safe_moves)


@dataclass
class Record:
    """One game, as the app saw it."""

    result: str | None = None
    moves: int = 0  # by clicks that were meant for this game
    excuse: str | None = None  # a displaced click or a cheat
    wrongs: list = field(default_factory=list)


class App:
    def __init__(self, habits, faults, seed):
        vars(self).update(habits)
        self._faults, self._rng = faults, Random(seed)
        self.log, self.injected, self.now, self.window = [], [], 0.0, 0
        self.frozen_until = self.covered_until = self.zoomed_until = 0.0
        self.has_advert, self._queue, self._last_opener = False, [], "computer"
        self._wiped = 0.0, EMPTY_BOARD, None
        self._begin()

    @property
    def leaves_a_trace(self):
        """Whether the screen would ever show that a game has not ended as its clicks suggest."""
        return (
            self.shows_last_move
            or self.ending in ("stays", "timer")
            or (self.tells_result and self.ending == "overlay")
        )

    def _begin(self):
        last = self.log[-1].result if self.log else None
        self._last_opener = opener = {
            "alternate": "player" if self._last_opener == "computer" else "computer",
            "loser": {"win": "computer", "loss": "player"}.get(last, self._last_opener if self.log else "player"),
            "coin": self._rng.choice(["player", "computer"]),
        }.get(self.opener, self.opener)
        self.log.append(Record())
        self.player = Mark["XO"[len(self.log) % 2] if self.side == "alternate" else self.side]
        self.board, self.turn, self.placed = EMPTY_BOARD, self.player, {}
        self.ended_at, self._timer, self._will_cheat, self._delay = None, None, False, 0
        self._stale = None
        if opener == "computer":
            self._think(self.reply + self.opening)

    def _think(self, seconds):
        self.turn, self._timer, self._delay = self.player.other, (self.now + seconds + self._delay, self._answer), 0
        if self.is_busy and not any(self.board):
            self.frozen_until = self._timer[0]

    def tick(self, now):
        while now >= self.frozen_until:
            due = self._timer[0] if self._timer and not self.has_advert else now + 1
            if due <= now and not (self._queue and due > self.frozen_until):
                action, self._timer, self.now = self._timer[1], None, max(due, self.frozen_until, self.now)
                action()
            elif self._queue:
                self.now = max(self.now, self.frozen_until)
                self._queue.pop(0)()
            else:
                self.now = now
                break

    def quiet_for(self, now):
        """Seconds for which nothing will be missed, though never less than the real loop's longest wait."""
        is_drawing = any(now - at < self.animation + 0.4 for at in self.placed.values())
        times = self._timer[0] if self._timer else 0, self.frozen_until, self.covered_until
        return 0.1 if is_drawing else max(min((time - now for time in times if time > now), default=1), 0.1)

    def cells(self, hovered):
        """What the window shows. While the app is frozen its clock stands still, and so does this."""
        if self.has_advert or self.shows_overlay:
            return (COVERED,) * 9
        cells, hovered = [MARKS[mark] for mark in self.board], self._stale if hovered is None else hovered
        for cell, at in self.placed.items():
            cells[cell] = INK if self.now - at < self.animation else cells[cell]
        if self.ended_at is None and self.turn is not self.player and self.has_sign and not self.is_busy:
            cells[self.board.index(Mark.EMPTY)] = INK
        elif self.ended_at is None and self.has_preview and hovered is not None and not self.board[hovered]:
            cells[hovered] = CellReading(Seen.FAINT, self.player)
        return tuple(cells)

    @property
    def shows_overlay(self):
        return self.ending == "overlay" and self.ended_at is not None and self.now >= self.ended_at + self._pause

    @property
    def _pause(self):
        return (self.animation + 0.3) * self.shows_last_move

    def click(self, cell, now):
        self.tick(now)
        fault = self._rng.choice(self._faults) if self._faults and self._rng.random() < self.fault_rate else None
        landing, game = cell, self.log[-1]
        if (fault in ("slip", "cheat") and not self.leaves_a_trace) or (fault == "reset" and len(self.placed) >= EARLY):
            fault = None
        self.injected += [fault] * bool(fault)
        self._stale = (
            cell if fault == "drop" and self.turn is self.player else None
        )  # it misses the pointer leaving too
        if fault in ("move", "zoom", "slip"):
            landing, self.window = self._rng.choice([*CELLS, None]), self.window + (fault != "slip")
            self.zoomed_until = now + 1.3 * (fault == "zoom")
        elif fault == "freeze":
            self.frozen_until = max(self.frozen_until, now + self._rng.uniform(0.5, 7))
        elif fault == "cover":
            self.covered_until = now + self._rng.uniform(0.1, 15)
        if fault != "drop" and landing is not None:
            self._queue.append(lambda: self._land(landing, game, landing != cell, fault))
        elif self._rng.random() < 0.5 and self.ended_at is None:
            self._queue.append(lambda: setattr(self, "has_advert", True))
        self.tick(now)

    def press(self, control, now):
        self.tick(now)
        self._queue.append(self._dismiss if control == "dismiss" else self._restart)
        self.tick(now)

    def _reset(self):
        self._wiped = self.now, self.board, self.log[-1]
        self._begin()

    def _dismiss(self):
        self.has_advert = self.has_advert and self._rng.random() < 0.2  # the same one may come again at once

    def _restart(self):
        if self.ended_at is None and any(self.board):
            self.log[-1].wrongs.append("restarted a live game")
        self._begin()

    def _land(self, cell, meant_for, is_displaced, fault):
        game = self.log[-1]
        if self.has_advert or self.shows_overlay:
            return
        if self.ended_at is not None:
            if not is_over(self.board):  # a draw was called early
                self._begin()
            return
        if self.board[cell] or self.turn is not self.player:
            return
        game.excuse = game.excuse or ("displaced" if is_displaced or game is not meant_for else None)
        game.moves += game is meant_for and not is_displaced
        self._will_cheat, self._delay = fault == "cheat", 30 * (fault == "slow reply")
        self._place(cell, self.player)
        if fault == "reset" and self.ended_at is None:
            self._timer = self.now + self.animation + 0.6, self._reset
        self.has_advert = fault == "advert"

    def _answer(self):
        mark, free = self.player.other, [cell for cell in CELLS if not self.board[cell]]
        if self._will_cheat and len(free) > 2:
            self._will_cheat, self.log[-1].excuse = False, "cheat"
            line = self._rng.choice(LINES)
            ours = [cell for cell in CELLS if self.board[cell] is self.player]
            cells = self._rng.choice(
                [[self._rng.choice(free)], [c for c in line if c in free], ours[:1] * (len(ours) > 1)]
            )
            for cell in cells:
                self.board, self.placed[cell] = Position(self.board, mark).play(cell).board, self.now
            free = [cell for cell in CELLS if not self.board[cell]]
            if is_over(self.board):
                return self._end()
        position = Position(self.board, mark)
        urgent = [c for side in (mark, self.player) for c in free if Position(self.board, side).play(c).winner()]
        good = safe(position) if self.skill == "perfect" and not position.fault() else urgent[:1]
        return self._place(self._rng.choice(good if good and self.skill != "random" else free), mark)

    def _place(self, cell, mark):
        wiped_at, wiped, game = self._wiped
        if wiped[cell] is mark and self.now - wiped_at < BLINK:
            game.moves = 0  # no screen tells this reset from a mark that blinks, so it need not be counted
        after = Position(self.board, mark).play(cell)
        self.board, self.turn, self.placed[cell] = after.board, after.turn, self.now
        if after.is_over() or (self.calls_draws_early and after.nobody_can_win()):
            self._end()
        elif mark is self.player:
            self._think(self.reply)

    def _end(self):
        self.log[-1].result = {None: "draw", self.player: "win", self.player.other: "loss"}[winner(self.board)]
        self.ended_at, self._timer = self.now, None
        if self.ending in ("timer", "wipe"):
            self._timer = self.now + self._pause + 2 * (self.ending == "timer"), self._begin
