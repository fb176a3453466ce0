"""Learn an app by watching the user play a game and start the next. Nothing is clicked."""

import math
from collections import deque
from dataclasses import replace

from screenbot.desktop.base import Listener, UserClick, UserKey
from screenbot.errors import StuckError
from screenbot.games.classic import Cell, Result
from screenbot.geometry import Point, Rect
from screenbot.play.events import Finished, Moved, Notice, Stepped
from screenbot.play.guide import Suggestion
from screenbot.play.journey import NEXT_SCREEN
from screenbot.play.steps import step_from
from screenbot.play.table import Table
from screenbot.play.tracker import Break, Placed, Turn
from screenbot.play.tracking import AnyTracker, tracker_for
from screenbot.play.view import STEADY, View
from screenbot.profiles.keys import checked_key
from screenbot.profiles.profile import Shown, Step
from screenbot.profiles.schema import MOST_STEPS
from screenbot.profiles.timing import MARGIN
from screenbot.vision.controls import control_around, find_control, resembles
from screenbot.vision.images import Shot, looks_same
from screenbot.vision.reader import EMPTY, Seen

FRAME_EVERY = 0.05  # seconds
FRAMES_KEPT = 40  # pictures that differ; enough to reach back to before the pointer lit a control
QUIET = 6.0  # seconds on the next game's board, after which no further step is expected
IDLE_LIMIT = 300.0  # seconds with no click or key


class Watcher:
    def __init__(self, table: Table, listener: Listener) -> None:
        self._table, self._listener = table, listener
        self._stage, self._eye, self._profile = table.stage, table.eye, table.profile
        self._frames: deque[tuple[Shot, Point]] = deque(maxlen=FRAMES_KEPT)
        self._in_play: Shot | None = None
        self._tracker: AnyTracker | None = None
        self._ended_with: int | None = None  # the number of marks in the last finished game
        self._lead_in: list[Step] = []
        self._route: list[Step] = []
        self._since = self._heard = self._stage.now()

    def run(self) -> None:
        believed = self._look()
        self._table.report(Notice("watching: play one game against the computer, then start the next"))
        while not self._has_seen_enough():
            frame, view = (self._stage.scene(), self._stage.desktop.pointer()), self._look()
            self._stage.wait(FRAME_EVERY)
            # A press is set against what showed before it, and the newest look may already show its effect.
            presses = self._listener.poll() if self._frames else []
            for press in presses:
                self._hear(press, believed)
            if self._frames and looks_same(frame[0].image, self._frames[-1][0].image, 0):
                self._frames.pop()  # or a pause over a control would push out its unlit look
            self._frames.append(frame)
            if not presses:
                self._follow(believed := view)
            if self._stage.now() - self._heard > IDLE_LIMIT:
                waited_for = "the start of the next game" if self._ended_with else "a whole game"
                raise StuckError(f"expected to see {waited_for}, but nothing was pressed for {IDLE_LIMIT:.0f} s")
        extra = [step for step in self._lead_in if not any(_same(step, known) for known in self._route)]
        self._profile.restart = (self._route + extra)[:MOST_STEPS]

    def _has_seen_enough(self) -> bool:
        if self._ended_with is None or self._tracker is None:
            return False
        return self._tracker.has_moved or self._stage.now() - self._since > QUIET

    def _look(self) -> View:
        """What the pointer rests on may be a preview, and is not believed until it is clicked or left."""
        tracker = self._tracker
        self._eye.decided = tracker.decided if tracker else frozenset()
        view, cell = self._eye.look(), self._cell_at(self._stage.desktop.pointer())
        if tracker and len(tracker.board) != len(view.cells):
            tracker = self._tracker = None
        if cell is None or view.is_covered or (tracker and (tracker.board[cell] or tracker.clicked == cell)):
            return view
        if view.cells[cell].seen is Seen.MARK and not (tracker and view.cells[cell].mark is tracker.side):
            return view
        return replace(view, cells=(*view.cells[:cell], EMPTY, *view.cells[cell + 1 :]))

    def _cell_at(self, point: Point) -> Cell | None:
        cells = range(len(self._eye.skin.cells)) if self._eye.area else ()
        return next((cell for cell in cells if self._eye.cell_area(cell).grown(2).holds(point)), None)

    def _is_covered(self, view: View) -> bool:
        return view.is_covered or self._stage.dialog(self._eye.area) is not None

    def _follow(self, view: View) -> None:
        tracker = self._tracker
        if tracker is None:
            self._begin(view)
            return
        change = Break.ALTERED if self._eye.area is None else tracker.follow(view, self._eye.skin)
        if isinstance(change, Placed):
            self._note(change, view, tracker)
        hidden = self._is_covered(view) and min(view.held) > STEADY
        if (result := tracker.result()) or (
            tracker.has_moved and (change is Break.WIPED or hidden) and (result := tracker.unseen_result())
        ):
            self._end(tracker, result)
        elif isinstance(change, Break) or (hidden and not tracker.has_moved):
            self._tracker = None

    def _begin(self, view: View) -> None:
        board = view.board()
        if board is None or view.shows_an_end(board) or self._is_covered(view):
            return
        if self._ended_with is None or sum(map(bool, board)) < 3:
            if self._ended_with is not None and not self._route:
                seconds = round(MARGIN * (self._stage.now() - self._since) + 0.5, 1)
                self._route.append(Step("wait", seconds=seconds))
            self._tracker, self._since = tracker_for(self._table, board, None), self._stage.now()

    def _note(self, placed: Placed, view: View, tracker: AnyTracker) -> None:
        is_plain = placed.cell in tracker.legible_cells() and not (tracker.result() or view.is_covered)
        if is_plain and view.cells[placed.cell].seen is not Seen.MARK:
            self._eye.teach(placed.cell, placed.mark)
        if placed.ours:
            self._eye.vouch()
            self._profile.note_side(tracker.side)
            self._in_play = self._in_play or self._frames[-1][0]
        self._table.report(Moved(placed.cell, placed.mark, tracker.board, "your move" if placed.ours else None))

    def _end(self, tracker: AnyTracker, result: Result) -> None:
        self._table.report(Finished(result, tracker.board))
        self._table.report(Notice("now start the next game, and leave it to the bot"))
        self._ended_with, self._tracker, self._route = sum(map(bool, tracker.board)), None, []
        self._since = self._stage.now()

    def _hear(self, press: UserClick | UserKey, view: View) -> None:
        self._heard, tracker = self._stage.now(), self._tracker
        cell = self._cell_at(press.point) if isinstance(press, UserClick) else None
        if tracker and cell is not None and view.is_free(cell) and not self._is_covered(view):
            may_move = tracker.turn is not Turn.THEIRS and (tracker.clicked is None or view.is_free(tracker.clicked))
            if may_move:
                self._eye.aim(cell)
                tracker.side, tracker.clicked = tracker.behind or tracker.side, cell
                return
        if tracker and tracker.has_moved:
            if not (result := tracker.unseen_result()) or (cell is not None and not tracker.strangers(view)):
                return
            self._end(tracker, result)
        if step := self._step_for(press, view, cell):
            (self._lead_in if self._ended_with is None else self._route).append(step)
            self._table.report(Stepped(f"seen: {step}"))
            self._since = self._stage.now()

    def _step_for(self, press: UserClick | UserKey, view: View, cell: Cell | None) -> Step | None:
        seconds = min(self._stage.now() - self._since, NEXT_SCREEN)
        if isinstance(press, UserKey):
            ours = self._stage.desktop.focused() == self._stage.window.owner
            return Step("key", label=checked_key(press.key), seconds=seconds) if ours and press.key != "+" else None
        if cell is not None and not self._is_covered(view) and view.cells[cell].seen is not Seen.INK:
            return Step("board", seconds=seconds) if self._ended_with and not self._tracker else None
        scene = self._frames[-1][0]
        if not scene.area.holds(press.point):
            return None
        point = Rect(*press.point, 1, 1).relative_to(scene.area.corner).corner
        box = scene.on_screen(control_around(scene.image, point))
        step = step_from(Suggestion("press", box), self._table, self._unlit(box), "afterwards", seconds)
        if step is None:
            return Step("board", seconds=seconds) if self._ended_with and not self._tracker else None
        return replace(step, shown=self._when_shown(step, view))

    def _unlit(self, box: Rect) -> Shot:
        """The last frame that shows the control with the pointer still away from it."""
        lit = self._frames[-1][0]
        for scene, pointer in reversed(self._frames):
            if math.dist(pointer, box.center) > box.width and scene.area.covers(box):
                return scene if resembles(lit.part(box).image, scene.part(box).image) else lit
        return lit

    def _when_shown(self, step: Step, view: View) -> Shown:
        assert step.control is not None
        if self._tracker and not any(self._tracker.board) and not self._is_covered(view):
            return "on-empty-board"
        return "always" if self._in_play and find_control(step.control.picture, self._in_play.image) else "afterwards"


def _same(first: Step, second: Step) -> bool:
    if first.control is None or second.control is None:
        return (first.action, first.label) == (second.action, second.label)
    return first.control.place(Point(0, 0)).overlap(second.control.place(Point(0, 0))) > 0.5
