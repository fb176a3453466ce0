"""The board, the last move, the score and the progress, redrawn in place on a terminal."""

from rich import box
from rich.console import Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from screenbot.events import Finished, Moved, Stepped
from screenbot.games.classic import EMPTY_BOARD, Mark
from screenbot.games.notation import in_rows
from screenbot.games.score import Score
from screenbot.games.ultimate import CELLS_OF

STYLES = {Mark.EMPTY: "dim", Mark.X: "bold red", Mark.O: "bold blue"}


class LiveView:
    def __init__(self, games: int | None) -> None:
        self._games, self._board, self._cell = games, EMPTY_BOARD, -1
        self._own_move = self._latest = ""
        self._live = Live(refresh_per_second=8)
        self._live.start()

    def show(self, event: Moved | Finished | Stepped, line: str, score: Score) -> None:
        self._latest = line
        if isinstance(event, Moved):
            self._board, self._cell = event.board, event.cell
            self._latest = "waiting for the opponent" if event.reason else f"the opponent took {event.cell}"
            if event.reason:
                self._own_move = f"{event.mark.name} took {event.cell} - {event.reason}"
        progress = ProgressBar(self._games, score.games, width=30) if self._games else Text()
        played = f"{score.games} of {self._games} games" if self._games else f"games: {score.games}"
        lines = (Text(self._own_move, "bold"), Text(self._latest), Text(), Text(str(score)), Text(played))
        layout = Table.grid(padding=(0, 2))
        layout.add_row(self._grid(), Group(Text("Ctrl+C or a screen corner stops", "dim"), *lines, progress))
        self._live.update(layout)

    def stop(self) -> None:
        self._live.stop()

    def _grid(self) -> Table:
        grid = Table(show_header=False, show_lines=True, box=box.ROUNDED)
        cells = [
            Text(mark.symbol, STYLES[mark] + " reverse" * (cell == self._cell)) for cell, mark in enumerate(self._board)
        ]
        if len(cells) > len(EMPTY_BOARD):
            small_boards = (in_rows([cells[cell] for cell in own]) for own in CELLS_OF)
            cells = [Text("\n").join(Text(" ").join(row) for row in rows) for rows in small_boards]
        for row in in_rows(cells):
            grid.add_row(*row)
        return grid
