"""run_python.py TRUTH.py SCRIPT ARG...: runs a game, and logs each change of `board(game)` in TRUTH.py."""

import gc
import json
import os
import runpy
import sys
import threading
import time
import types
from pathlib import Path

POLL_SECONDS = 0.005
SEARCH_SECONDS = 0.5  # between walks of the heap, which would slow the game if made at every poll


class Game:
    """What a truth function may look at."""

    def __init__(self, main):
        self.main, self._found = main, {}

    def module(self, name):
        return vars(sys.modules[name])

    def instances(self, class_name):
        when, found = self._found.get(class_name, (0, []))
        if time.time() - when > SEARCH_SECONDS:
            found = [thing for thing in gc.get_objects() if type(thing).__name__ == class_name]
            self._found[class_name] = time.time(), found
        return found

    def local(self, function_name, name):
        frame = sys._current_frames()[threading.main_thread().ident]
        while frame.f_code.co_name != function_name:
            frame = frame.f_back
        return frame.f_locals[name]


def watch(board_of, game):
    last = ""
    while True:
        try:
            board, error = board_of(game), None
        except Exception as not_yet_there:  # noqa: BLE001
            board, error = None, repr(not_yet_there)
        if board != last:
            with Path(os.environ["TRUTH_LOG"]).open("a") as log:
                print(json.dumps({"board": board, "error": error, "time": time.time()}), file=log)
        last = board
        time.sleep(POLL_SECONDS)


if __name__ == "__main__":
    board_of, script = runpy.run_path(sys.argv[1])["board"], Path(sys.argv[2]).resolve()
    sys.argv, sys.path[0] = sys.argv[2:], str(script.parent)
    launcher, main = sys.modules["__main__"], types.ModuleType("__main__")
    main.__file__, sys.modules["__main__"] = str(script), main
    threading.Thread(target=watch, args=(board_of, Game(vars(main))), daemon=True).start()
    exec(compile(script.read_bytes(), script, "exec"), vars(main))
