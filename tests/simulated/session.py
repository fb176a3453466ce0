"""Drive `step` against the app, with a stand-in for everything else, and hold it to the app's own log."""

from collections import Counter
from random import Random

from screenbot.events import Abandoned, Began, Finished, Moved
from screenbot.games.notation import format_board
from screenbot.geometry import Rect
from screenbot.loop import states
from screenbot.loop.habits import Habits
from screenbot.loop.messages import Aim, Choose, Observation, Outcome, Press, Simple
from screenbot.loop.step import step
from screenbot.navigation.interface import Goal, Navigate, Navigated, Screen
from screenbot.strategies.base import Move
from screenbot.strategies.lineup import Lineup
from screenbot.tracking.reading import BoardReading
from screenbot.vision.reader import COVERED, Seen
from tests.simulated.app import App, safe

LOOK, READING = 0.004, 0.7  # seconds for a look at the board, and for reading text
LONGEST_GAME = 400  # seconds
WORDS = {"win": "bravo", "draw": "phew", "loss": "alas"}
TRACE = 70  # steps shown with a failure


class SafeMoves:
    """Any move that keeps the position's value, so that the loop gets no help from a cautious strategy."""

    def __init__(self, rng):
        self._rng, self._rules = rng, Lineup("basic", rng)

    def choose(self, position):
        return self._rules.choose(position) if position.fault() else Move(self._rng.choice(safe(position)), "safe")


class Session:
    def __init__(self, habits, faults, seed, games):
        self.app, self.games = App(habits, faults, seed), games
        self._strategy = SafeMoves(Random(seed))
        self.now, self.trace, self.counts = 0.0, [], Counter()
        self._cells, self._changed, self._pointer = (None,) * 9, [0.0] * 9, None
        self._hidden_at = self._pressed_at = self._tracked = self._on_screen = None
        self._knows_restart, self._reported, self.has_stopped_early = False, set(), False

    def play(self):
        run = states.Run(states.Navigating(0), states.Orders(self.games), Habits(), 0)
        answer = None
        while not isinstance(run.state, states.Stopped):
            before, seen = run.state, self._observe(answer)
            run, action, events = step(run, seen)
            if action or events or type(before) is not type(run.state):
                self.trace.append((self.now, self.app.board, self._cells, run.state, action, events))
            self._judge(events)
            left, entered = type(states.active(before)), type(states.active(run.state))
            allowed = left, states.Stopped, states.Navigating, *states.TRANSITIONS[left]
            self._expect(entered in allowed, f"no transition from {left} to {entered}")
            answer = self._act(action, seen)
            if action is None and not events:
                self.now += min(max(min(seen.reading.held) / 2, 0.03), self.app.quiet_for(self.now), 0.5)
            self._expect(self.now < LONGEST_GAME * self.games, "it neither finished nor gave up")
        # The first mark ever seen, come promptly to the clicked cell, is ours as far as any screen can tell.
        self.has_stopped_early = run.state.error is not None
        is_excused = run.tracked and run.game.marks == 1 and not run.played and not self.app.log[-1].moves
        self._expect(run.state.error is None or is_excused, f"it stopped: {run.state.error}")
        return self.counts

    def _observe(self, answer):
        app = self.app
        self.now += LOOK
        app.tick(self.now)
        is_hidden = self.now < app.covered_until
        self._hidden_at = (self._hidden_at or self.now) if is_hidden else None
        cells = (COVERED,) * 9 if self.now < app.zoomed_until else app.cells(self._pointer)
        if is_hidden:  # half the covers leave some cells in view
            hidden = Random(app.covered_until).sample(range(9), 9 if int(app.covered_until) % 2 else 5)
            cells = tuple(COVERED if cell in hidden else look for cell, look in enumerate(cells))
        if cells != self._cells:
            self._changed = [
                at if a == b else self.now for at, a, b in zip(self._changed, cells, self._cells, strict=True)
            ]
        self._cells, self._on_screen = cells, len(app.log) - 1
        held = tuple(self.now - at for at in self._changed)
        still = tuple(
            0 if app.now - app.placed.get(cell, -9) < app.animation and app.now == self.now else held[cell]
            for cell in range(9)
        )
        hidden_for = self.now - self._hidden_at if is_hidden else None
        return Observation(
            self.now, BoardReading(cells, still, held), answer, Rect(app.window, 0, 9, 9), hidden_for=hidden_for
        )

    def _act(self, action, seen):
        match action:
            case Choose(position):
                return self._strategy.choose(position)
            case Press(cell, hold):
                self._expect(seen.reading.cells[cell].seen in (Seen.EMPTY, Seen.FAINT), "it pressed a taken cell")
                self._expect(seen.hidden_for is None and cell == self._pointer, "it pressed outside the game")
                self.app.click(cell, self.now + hold)
                self.now, self._pointer = self.now + 2 * hold, None
                return Outcome.DONE
            case Aim(cell):
                self._pointer = cell
                return Outcome.DONE
            case Simple.PARK:
                self._pointer = None
            case Simple.READ_SCREEN:
                screen, self.now = self._screen(), self.now + READING
                return screen
            case Navigate(goal):
                return Navigated(goal, self._navigate(action, seen))
        return None

    def _screen(self):
        app, result = self.app, self.app.log[-1].result
        is_announced = result and (app.shows_overlay or (app.ending == "stays" and app.tells_result))
        if app.has_advert or self.now < app.covered_until or not is_announced:
            return Screen(is_advert=app.has_advert and self.now >= app.covered_until)
        shows_restart = app.shows_overlay and self._knows_restart
        return Screen(
            result if app.tells_result else None, frozenset([WORDS[result]]), app.shows_overlay, shows_restart
        )

    def _navigate(self, request, seen):
        """Like the real navigator, it presses a restart that is on offer when asked, even in a live game."""
        app, waited = self.app, self.now - max(request.since, self._pressed_at or 0)
        control = None
        if app.has_advert and request.goal in (Goal.GAME, Goal.CLEAR):
            control = "dismiss"
        elif request.goal is Goal.GAME and self.now >= app.zoomed_until and seen.hidden_for is None:
            is_on_offer = app.shows_overlay or (app.ending == "stays" and waited > (1.5 if request.ending else 3))
            control = "restart" if is_on_offer and self.now >= app.frozen_until else None
            self._knows_restart |= is_on_offer
        if control:
            self._pressed_at = self.now
            app.press(control, self.now)
        self.now += 0.05 * (request.goal in (Goal.GAME, Goal.WINDOWS))
        return bool(control)

    def _judge(self, events):
        """A report is about the game that was on the screen when its last mark was seen."""
        for game in self.app.log[-2:]:
            self._expect(game.result != "loss" or game.excuse, "it lost")
            self._expect(not game.wrongs, game.wrongs and game.wrongs[0])
        if Began() in events:
            moved_in = sum(game.moves > 0 for game in self.app.log[: self._on_screen])
            self._expect(self.counts.total() >= moved_in, f"it moved in {moved_in} games, and counted {self.counts}")
        for event in events:
            if isinstance(event, Began) or (isinstance(event, Moved) and not isinstance(events[-1], Finished)):
                self._tracked = self._on_screen
            elif isinstance(event, Finished):
                truth = self.app.log[self._tracked].result
                self._expect(
                    event.result in (truth, "unknown"), f"game {self._tracked} was {truth}, not {event.result}"
                )
                self._expect(event.result == "unknown" or self._tracked not in self._reported, "a game counted twice")
                self._reported |= {self._tracked} if event.result != "unknown" else set()
                self.counts[event.result] += 1
            elif isinstance(event, Abandoned) and event.counts:
                self.counts["abandoned"] += 1

    def _expect(self, condition, failure):
        if not condition:
            shown = {Seen.INK: "?", Seen.FAINT: "~", Seen.COVERED: "#"}
            lines = [
                f"{now:7.2f} {format_board(board)} {''.join(shown.get(c.seen) or c.mark.symbol for c in cells)} "
                f"{state} {action or ''} {[(type(e).__name__, *list(vars(e).values())[:2]) for e in events]}"
                for now, board, cells, state, action, events in self.trace[-TRACE:]
            ]
            raise AssertionError("\n".join([failure, f"faults: {self.app.injected}", *lines]))
