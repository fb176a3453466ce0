"""The user's own x.png, o.png and empty.png, as the templates of a board."""

from dataclasses import dataclass, replace
from pathlib import Path

from screenbot.errors import BadInputError
from screenbot.games.classic import SIDES, Mark
from screenbot.vision.board_templates import BoardTemplates, templates_from_marks, templates_of_empty_board
from screenbot.vision.candidates import BoardCandidate
from screenbot.vision.given_pictures import given_cell, given_sample
from screenbot.vision.images import Image, digest, load_image
from screenbot.vision.reader import Seen
from screenbot.vision.ultimate_reader import reader_for

FILES = {Mark.X: "x.png", Mark.O: "o.png", Mark.EMPTY: "empty.png"}
LARGEST_CUT = 1.5  # times the cell; one cut along the outside of thick lines has 1.3
SMALLEST_CUT = 4  # pixels


@dataclass(frozen=True)
class OwnTemplates:
    folder: Path
    pictures: dict[Mark, Image]  # BGRA

    @classmethod
    def load(cls, folder: Path) -> "OwnTemplates":
        if missing := [name for name in FILES.values() if not (folder / name).is_file()]:
            raise BadInputError(
                f"--templates: expected x.png, o.png and empty.png in {folder}, but {missing[0]} is not there"
            )
        pictures = {mark: load_image(folder / name, alpha=True) for mark, name in FILES.items()}
        if tiny := [FILES[mark] for mark, picture in pictures.items() if min(picture.shape[:2]) < SMALLEST_CUT]:
            raise BadInputError(f"--templates: expected {tiny[0]} to be at least {SMALLEST_CUT} pixels each way")
        if len(set(map(digest, pictures.values()))) < len(FILES):
            raise BadInputError(f"--templates: expected three different pictures in {folder}, but two are the same")
        return cls(folder.absolute(), pictures)

    def files_in(self, templates: BoardTemplates) -> dict[str, Path]:
        """For `Profile.own_files`."""
        used = [(sample.mark, sample.image) for sample in templates.samples if sample.is_given]
        return {
            digest(image): self.folder / FILES[mark] for mark, image in [*used, (Mark.EMPTY, self.pictures[Mark.EMPTY])]
        }

    def templates_of(self, image: Image, candidate: BoardCandidate, known: BoardTemplates | None) -> BoardTemplates:
        """From one picture of the board, in any position. Raises BadInputError if they do not fit it.

        `known` has the board's empty picture, if that has been seen.
        """
        board = templates_of_empty_board(image, candidate.cells)
        self._check_sizes(board)
        blank = known or replace(board, picture=board.picture.copy())
        for cell in range(0 if known else len(board.cells)):
            blank.empty(cell)[:] = given_cell(self.pictures[Mark.EMPTY], board.empty(cell))
        readings, legible = reader_for(self._with_samples(blank)).read(board.picture), candidate.legible_marks()
        marks = [look.mark if look.seen in (Seen.MARK, Seen.SHAPE, Seen.EMPTY) else None for look in readings]
        if unread := [cell for cell, mark in enumerate(marks) if mark is None and legible[cell] is not Mark.EMPTY]:
            raise BadInputError(
                f"expected each cell to match x.png, o.png or empty.png in {self.folder}, but cell {unread[0]} matches "
                "none. Cut them from a screenshot of the game at this size."
            )
        # A decided small board is neither free nor a mark.
        taken = [cell for cell, mark in enumerate(marks) if mark or candidate.is_in_decided_board(cell)]
        is_best = known or len(taken) == len(marks)
        return self._with_samples(blank if is_best else templates_from_marks(image, candidate.cells, (), taken))

    def _with_samples(self, board: BoardTemplates) -> BoardTemplates:
        empty = board.empty(len(board.cells) // 2)
        samples = tuple(given_sample(side, self.pictures[side], empty) for side in SIDES)
        return replace(board, samples=samples, given_empty=self.pictures[Mark.EMPTY])

    def _check_sizes(self, board: BoardTemplates) -> None:
        cell = board.cells[len(board.cells) // 2]
        for mark, picture in self.pictures.items():
            if picture.shape[1] > LARGEST_CUT * cell.width or len(picture) > LARGEST_CUT * cell.height:
                raise BadInputError(
                    f"expected {self.folder / FILES[mark]} to fit a cell of {cell.width}x{cell.height} pixels, but "
                    f"it is {picture.shape[1]}x{len(picture)}. Cut it from a screenshot of the game at this size."
                )
