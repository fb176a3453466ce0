"""`expected.json`: what each screenshot in a folder should read as."""

import json
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, ValidationError, model_validator

from screenbot.errors import BadInputError
from screenbot.files import write_atomically
from screenbot.step import Step

EXPECTED = "expected.json"
LARGEST_FILE = 20_000_000  # bytes; 60,000 boards of Ultimate


class Expectation(BaseModel):
    """Other keys are the user's own, such as a comment."""

    image: str = Field(min_length=1)  # from the folder
    board: list[list[Literal[0, 1, 2]]] | None  # None where no board should be read
    mark: Literal["X", "O"] | None = None  # the side to move
    cell: int | None = Field(None, ge=0, le=80)

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        if self.board is not None and [len(row) for row in self.board] not in ([3] * 3, [9] * 9):
            raise ValueError("expected a board of 3 rows of 3, or 9 of 9")
        return self

    def difference(self, step: Step) -> str | None:
        if step.board != self.board:
            found = f"read {as_text(step.board)}" if step.board else f"it is unsure: {step.reason}"
            return f"expected {as_text(self.board) if self.board else 'no board'}, but {found}{self._where(step)}"
        if self.mark not in (None, step.mark):
            return f"expected {self.mark} to move, but {f'it is {step.mark} to move' if step.mark else step.reason}"
        if self.cell not in (None, step.cell):
            return f"expected cell {self.cell}, but chose {'none' if step.cell is None else step.cell} ({step.reason})"
        return None

    def _where(self, step: Step) -> str:
        wanted, found = as_text(self.board or []), as_text(step.board or [])
        if len(wanted) != len(found):
            return ""
        return f" (cell {', '.join(str(cell) for cell in range(len(found)) if wanted[cell] != found[cell])})"


def as_text(rows: list[list[int]] | list[list[Literal[0, 1, 2]]]) -> str:
    return "".join(".OX"[mark] for row in rows for mark in row)


def load_expectations(folder: Path) -> list[Expectation]:
    path = folder / EXPECTED
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise ValueError(f"it is larger than {LARGEST_FILE // 10**6} MB")
        return TypeAdapter(list[Expectation]).validate_python(json.loads(path.read_bytes()))
    except ValidationError as error:
        fault = error.errors()[0]
        place = [f"entry {part + 1}" if isinstance(part, int) else part for part in fault["loc"][:2]]
        raise BadInputError(f"cannot use {path}: {', '.join(place) or 'as a whole'}: {fault['msg']}") from error
    except (OSError, ValueError, RecursionError) as error:
        raise BadInputError(f"cannot use {path}: {getattr(error, 'strerror', None) or error}") from error


def save_expectations(folder: Path, expectations: list[Expectation]) -> None:
    """One a line, so that they are easy to edit and to compare."""
    lines = (f"  {json.dumps(each.model_dump(exclude_none=True))}" for each in expectations)
    write_atomically(folder / EXPECTED, ("[\n" + ",\n".join(lines) + "\n]\n").encode())
