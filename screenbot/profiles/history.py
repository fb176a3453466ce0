"""What playing one profile has added up to: its results, and what its opponent did."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from screenbot.errors import BadInputError
from screenbot.files import explaining, write_atomically
from screenbot.games.score import Score
from screenbot.strategies.opponent import OpponentModel, parse_replies

FORMAT = 1
LARGEST_FILE = 2_000_000  # bytes; an opponent seen in every position takes 300,000
LOCK_WAIT = 10.0  # seconds; a save takes milliseconds, unless its run has been suspended

Kept = TypeVar("Kept")


@dataclass(frozen=True)
class History:
    root: Path
    name: str  # of a profile, already checked

    @property
    def paths(self) -> tuple[Path, Path]:
        folder = self.root / "history"
        return folder / f"{self.name}.opponent.json", folder / f"{self.name}.results.json"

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
