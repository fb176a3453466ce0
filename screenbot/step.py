"""What a reading or a replay gives for each board. It is public, as `screenbot.Step`."""

from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Step:
    """One board that was read, and the answer to it."""

    image: Path  # `Path()` for a picture that was given in memory
    board: list[list[int]] | None  # rows of 0 (empty), 1 (O) and 2 (X); None if unsure
    cell: int | None  # the one chosen, from 0, row by row; None if there is no move to make
    reason: str  # for the move, or for there being none
    # The side to move, "X" or "O"; None with no move. Not part of `==`, so a Step of four values still compares.
    mark: str | None = field(default=None, compare=False)
