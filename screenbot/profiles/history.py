"""What playing one profile has added up to: its results, its runs, and what its opponent did."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from pydantic import ValidationError

from screenbot.errors import BadInputError
from screenbot.files import explaining, write_atomically
from screenbot.games.score import Score
from screenbot.profiles.runs import LONGEST_REASON, MOST_RUNS, RunLine, RunsFile
from screenbot.strategies.opponent import OpponentModel, parse_replies

FORMAT = 1
LARGEST_FILE = 4_000_000  # bytes; an opponent seen in every position takes 300,000, and a run at most 4,000
LOCK_WAIT = 10.0  # seconds; a save takes milliseconds, unless its run has been suspended

Kept = TypeVar("Kept")


@dataclass(frozen=True)
class History:
    root: Path
    name: str  # of a profile, already checked

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(self.root / "history" / f"{self.name}.{kind}.json" for kind in ("opponent", "results", "runs"))

    @property
    def lock(self) -> FileLock:
        """Held by whoever changes this history or its profile, since several runs may share them."""
        return FileLock(self.root / "history" / f"{self.name}.lock", timeout=LOCK_WAIT)

    def opponent(self) -> OpponentModel:
        return _read(self.paths[0], OpponentModel.from_json) or OpponentModel()

    def save_opponent(self, opponent: OpponentModel) -> None:
        """Add to the file what `opponent` has learned since it was last saved here. A new file gets everything."""
        with explaining(path := self.paths[0]), self.lock:
            write_atomically(path, opponent.to_json(_read(path, parse_replies), opponent.saved.get(path)).encode())
            opponent.saved[path] = opponent.learned.copy()

    def results(self) -> Score:
        return _read(self.paths[1], _parse_results) or Score()

    def add_results(self, more: Score) -> None:
        if more.games:
            with explaining(self.paths[1]), self.lock:
                totals = {key: count + getattr(more, key) for key, count in asdict(self.results()).items()}
                write_atomically(self.paths[1], json.dumps({"format": FORMAT, **totals}).encode())

    def runs(self) -> list[RunLine]:
        """The oldest first."""
        return _read(self.paths[2], _parse_runs) or []

    def save_run(self, run: RunLine) -> None:
        """In place of what was saved of it before."""
        run = run.model_copy(update={"stopped": run.stopped[:LONGEST_REASON]})
        with explaining(self.paths[2]), self.lock:
            runs = sorted([*(r for r in self.runs() if r.started != run.started), run], key=lambda r: r.started)
            lines = ",\n".join(json.dumps(each.model_dump(mode="json")) for each in runs[-MOST_RUNS:])
            write_atomically(self.paths[2], f'{{"format": {FORMAT}, "runs": [\n{lines}\n]}}\n'.encode())


def _read(path: Path, parse: Callable[[str], Kept]) -> Kept | None:
    try:
        if path.exists() and path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE} bytes")
        return parse(path.read_text(encoding="utf-8-sig")) if path.exists() else None
    except (OSError, ValueError) as error:
        raise BadInputError(f"cannot use {path}: {error}. Delete it to start that history anew.") from error


def _parse_results(text: str) -> Score:
    match json.loads(text):
        case {"format": 1, "wins": int(wins), "draws": int(draws), "losses": int(losses), "unknown": int(unknown)}:
            return Score(wins, draws, losses, unknown)
        case _:
            raise ValueError(f"expected results in format {FORMAT}")


def _parse_runs(text: str) -> list[RunLine]:
    try:
        return RunsFile.model_validate(json.loads(text)).runs
    except ValidationError as error:
        raise ValueError(f"expected runs in format {FORMAT}") from error
