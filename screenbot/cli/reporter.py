"""Show a run as it goes: a live view on a terminal, plain lines in a pipe, or JSON."""

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING

from screenbot.errors import stop_reason
from screenbot.events import (
    Abandoned,
    Aimed,
    Ended,
    Event,
    Finished,
    Help,
    Moved,
    Notice,
    Started,
    Stepped,
    Waiting,
    Withheld,
)
from screenbot.games.notation import as_rows, format_board
from screenbot.games.score import Score

if TYPE_CHECKING:
    from screenbot.cli.live_view import LiveView


def printable(text: str) -> str:
    """Titles and labels are other people's text, which must not steer the terminal."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in text)


def notify(text: str) -> None:
    print(f"screenbot: {printable(text)}", file=sys.stderr, flush=True)


def _print_event(fields: dict[str, object]) -> None:
    print(json.dumps(fields | {"time": datetime.now().astimezone().isoformat(timespec="milliseconds")}), flush=True)


class Reporter:
    def __init__(self, *, as_json: bool, games: int | None, may_be_live: bool = True) -> None:
        self.score, self._as_json, self._games = Score(), as_json, games
        self._is_live = may_be_live and not as_json and sys.stdout.isatty()
        self._view: LiveView | None = None
        self._aim: Aimed | None = None
        self._abandoned, self.stopped = 0, "done"

    def __call__(self, event: Event) -> None:
        aim = self._aim
        self._aim = event if isinstance(event, Aimed) else aim if isinstance(event, Waiting) else None
        if isinstance(event, Notice):
            notify(event.text)
        elif isinstance(event, Started) and self._is_live:
            from screenbot.cli.live_view import LiveView

            self._view = LiveView(printable(event.profile), self._games)
        elif isinstance(event, Waiting) and self._view:
            self._view.awaited = event.what
        elif isinstance(event, Ended):
            self.stopped = event.reason
        elif isinstance(event, Help):
            notify(event.reason)
            if self._as_json:
                _print_event({"event": "help", "reason": event.reason})
        elif isinstance(event, Abandoned):
            self._abandoned += event.counts
        elif isinstance(event, Withheld):
            self._show_withheld(event.action, aim)
        elif isinstance(event, Moved | Finished | Stepped):
            self._show(event)

    def _show_withheld(self, action: str, aim: Aimed | None) -> None:
        if self._as_json:
            facts = aim and {"cell": aim.cell, "mark": aim.mark.name, "reason": aim.reason, "board": as_rows(aim.board)}
            _print_event({"event": "would", "action": action, **(facts or {})})
        else:
            why = f"  {aim.mark.name} takes {aim.cell} in {format_board(aim.board)}  {aim.reason}" if aim else ""
            print(printable(f"would {action}{why}"), flush=True)

    def _show(self, event: Moved | Finished | Stepped) -> None:
        if isinstance(event, Finished):
            self.score.add(event.result)
        if self._as_json:
            fates = None if isinstance(event, Stepped) else event.fates
            _print_event(self._fields(event) | ({"boards": as_rows(fates)} if fates else {}))
        elif self._view:
            self._view.show(event, self._line(event), self.score)
        else:
            print(self._line(event), flush=True)

    def finish(self) -> None:
        if self._view is not None:
            self._view.stop(printable(self.stopped))
        summary = {"event": "summary", "games": self.score.games, **asdict(self.score), "abandoned": self._abandoned}
        line = f"games: {self.score.games}, {self.score}" + f"; abandoned: {self._abandoned}" * bool(self._abandoned)
        if self._as_json:
            _print_event(summary | {"stopped": self.stopped})
        else:
            print(line, flush=True)

    def _fields(self, event: Moved | Finished | Stepped) -> dict[str, object]:
        match event:
            case Moved(cell, mark, board, reason):
                kind = "move" if reason else "reply"
                return {
                    "event": kind,
                    "cell": cell,
                    "mark": mark.name,
                    "reason": reason,
                    "board": as_rows(board),
                }
            case Finished(result, board):
                return {"event": "game", "game": self.score.games, "result": result, "board": as_rows(board)}
            case Stepped(step):
                return {"event": "step", "step": step}

    def _line(self, event: Moved | Finished | Stepped) -> str:
        match event:
            case Moved(cell, mark, board, reason):
                return f"{format_board(board)}  {mark.name} takes {cell}  {reason or '(opponent)'}"
            case Finished(result, _):
                goal = f" of {self._games}" if self._games else ""
                return f"game {self.score.games}{goal}: {result}  ({self.score})"
            case Stepped(step):
                return printable(step)


@contextmanager
def reporting(
    *, as_json: bool, games: int | None, summary: bool = True, may_be_live: bool = True
) -> Iterator[Reporter]:
    """However the run ends, the summary is printed."""
    reporter = Reporter(as_json=as_json, games=games, may_be_live=may_be_live)
    try:
        yield reporter
    except BaseException as error:
        reporter.stopped = stop_reason(error)
        raise
    finally:
        if summary:
            reporter.finish()
