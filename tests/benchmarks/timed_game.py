"""The practice game with an opponent that takes its time, and a stopwatch: timed_game LOG SECONDS"""

import json
import sys
import time
from pathlib import Path
from random import Random

from screenbot.games.classic import Mark
from screenbot.practice import TITLE
from screenbot.practice.game import PracticeGame
from screenbot.practice.window import PracticeWindow
from screenbot.strategies.minimax import Minimax


class TimedWindow(PracticeWindow):
    def __init__(self, file, delay):
        super().__init__(TITLE, lambda _: PracticeGame(None, "player", file.write), False, ultimate=False)
        self._file, self._delay, self._rng, self._shown = file, delay, Random(0), None

    def _click(self, cell):
        pressed = time.time()
        if self._game.position.turn is not Mark.X or cell not in self._game.position.legal_moves():
            return
        reaction, self._shown = self._shown and pressed - self._shown, None
        super()._click(cell)
        print(json.dumps({"event": "press", "time": pressed, "reaction": reaction}), file=self._file)
        if not self._game.is_over:
            reply = Minimax().choose(self._game.position).cell
            # Uneven, so that no bot's polling can fall into step with it.
            self.after(round(1000 * self._delay * self._rng.uniform(0.8, 1.2)), self._reply, reply)

    def _reply(self, cell):
        super()._click(cell)
        self.update_idletasks()
        self.winfo_pointerxy()  # returns once the server has drawn the mark
        self._shown = None if self._game.is_over else time.time()


with Path(sys.argv[1]).open("a", buffering=1) as log:
    TimedWindow(log, float(sys.argv[2])).mainloop()
