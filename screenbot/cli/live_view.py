"""The profile, the time, the board, the score and what is awaited, redrawn in place on a terminal."""

import time

from rich import box
from rich.console import Group
from rich.live import Live
from rich.progress_bar import ProgressBar
from rich.table import Table
from rich.text import Text

from screenbot.events import Finished, Moved, Stepped
from screenbot.games.classic import EMPTY_BOARD, Mark
from screenbot.games.notation import in_rows
from screenbot.games.score import Score, as_clock
from screenbot.games.ultimate import CELLS_OF

REFRESHES = 4  # a second; each takes about 2 ms
STYLES = {Mark.EMPTY: "dim", Mark.X: "bold red", Mark.O: "bold blue"}


class LiveView:
    """Drawn by a thread of its own, so that the clock runs while the bot waits."""

    def __init__(self, profile: str, games: int | None) -> None:
        self._profile, self._games, self._began = profile, games, time.monotonic()
        self._board, self._cell, self._score = EMPTY_BOARD, -1, Score()
        self._own_move = self._latest = self._stopped = ""
        self.awaited = "a game to start"
        self._live = Live(get_renderable=self._layout, refresh_per_second=REFRESHES)
        self._live.start()

    def show(self, event: Moved | Finished | Stepped, line: str, score: Score) -> None:
        self._latest, self._score = line, score
        if isinstance(event, Moved):
            self._board, self._cell = event.board, event.cell
            self._latest = "" if event.reason else f"the opponent took {event.cell}"
            if event.reason:
                self._own_move = f"{event.mark.name} took {event.cell} - {event.reason}"

    def stop(self, reason: str) -> None:
        self._stopped = reason
        self._live.stop()

    def _layout(self) -> Table:
        games, score = self._games, self._score
        played = f"{score.games} of {games} games" if games else f"games: {score.games}"
        lines = (
            Text(f"{self._profile}  {as_clock(time.monotonic() - self._began)}", "bold"),
            Text(self._stopped or f"waiting for {self.awaited}", no_wrap=True, overflow="ellipsis"),
            Text(self._own_move, "bold"),
            Text(self._latest),
            Text(f"{played}, {score}"),
            ProgressBar(games, score.games, width=30) if games else Text(),
            Text("Ctrl+C or a screen corner stops", "dim"),
        )
        layout = Table.grid(padding=(0, 2))
        layout.add_row(self._grid(), Group(*lines))
        return layout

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
