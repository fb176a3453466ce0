import shlex
import time

import pytest

from screenbot.geometry import Rect
from tests.support.screen import SCREENBOT, read_log, wait_for


class Practice:
    """The practice game on a private screen, with its own log as the truth."""

    def __init__(self, screen, log, options):
        self._screen, self._log = screen, log
        title = options[options.index("--title") + 1] if "--title" in options else "practice"
        self.process = screen.start([*SCREENBOT, "practice", "--log", log, "--seed", 1, *options])
        screen.window(title)
        wait_for(lambda: (screen.grab() == (0xEE, 0xE3, 0xDD)).all(axis=2).any(), "the game's buttons")
        time.sleep(0.3)
        self.window = screen.window(title)

    def events(self, *kinds):
        return [entry for entry in read_log(self._log) if entry["event"] in kinds]

    @property
    def results(self):
        return [{"X": "win", "O": "loss", None: "draw"}[entry["winner"]] for entry in self.events("result")]

    @property
    def board(self):
        """Found by the colour of its grid, since the height of the status line depends on the fonts."""
        grid = (self._screen.grab() == (0x55, 0x41, 0x33)).all(axis=2)
        top = int((grid.sum(axis=1) > 400).argmax())
        return Rect(int(grid[top].argmax()), top, 452, 452)

    @property
    def reset_button(self):
        return self.board.x + 80, self.board.bottom + 50

    def click_cell(self, cell):
        self._screen.click(self.board.x + 78 + cell % 3 * 148, self.board.y + 78 + cell // 3 * 148)

    def check(self, run, games):
        """The run ended well, and tells the same story as the game."""
        assert run.status == 0, run.err
        assert [game["result"] for game in run.of_kind("game")] == self.results[-games:]
        assert (run.events[-1]["event"], run.events[-1]["games"]) == ("summary", games)
        assert "loss" not in self.results[-games:]
        assert self.events("illegal", "abandoned") == []


@pytest.fixture
def practice(screen, tmp_path):
    return lambda options="": Practice(screen, tmp_path / "practice.log", shlex.split(options))
