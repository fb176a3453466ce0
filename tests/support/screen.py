"""A private X display with a window manager, and the programs that run on it."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

SCREENBOT = [sys.executable, "-m", "screenbot"]
PATIENCE = 240  # seconds; only a hang takes this long


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def events(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def of_kind(self, kind):
        return [event for event in self.events if event["event"] == kind]


def run_screenbot(*arguments, env=None, stdin="", timeout=PATIENCE):
    """With no display, unless `env` gives one."""
    env = env or {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [*SCREENBOT, *map(str, arguments)]
    done = subprocess.run(command, env=env, input=stdin, capture_output=True, encoding="utf-8", timeout=timeout)
    assert "Traceback" not in done.stderr, done.stderr
    return Run(done.returncode, done.stdout, done.stderr)


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.05)
    return found


def read_log(path):
    """The whole lines of a game's own log."""
    text = path.read_text() if path.exists() else ""
    return [json.loads(line) for line in text.split("\n")[:-1]]


class Screen:
    def __init__(self, stack):
        self._stack, self._variables = stack, {}

    @property
    def env(self):
        return {"XAUTHORITY": os.devnull} | os.environ | self._variables

    def open(self, size):
        reader, writer = os.pipe()
        server = ["Xvfb", "-displayfd", writer, "-screen", "0", "{}x{}x24".format(*size), "-noreset"]
        self.start(server, pass_fds=[writer])
        os.close(writer)
        with os.fdopen(reader) as pipe:
            self._variables["DISPLAY"] = f":{pipe.readline().strip()}"
        self.manager = self.start(["openbox"])
        with self.windows() as system:
            assert system.wait_for_manager(PATIENCE)

    def start(self, command, **options):
        options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "env": self.env} | options
        process = subprocess.Popen([str(word) for word in command], start_new_session=True, **options)
        self._stack.enter_context(process)
        self._stack.callback(_end, process)
        return process

    def screenbot(self, *arguments, **options):
        return run_screenbot(*arguments, env=self.env, **options)

    def start_screenbot(self, *arguments):
        return self.start([*SCREENBOT, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.env, capture_output=True, text=True).stdout

    def window(self, title):
        """Wait for a window, and give the place of its contents: x, y, width, height."""
        with self.windows() as system:
            return wait_for(lambda: [w.area for w in system.windows() if title in w.title], f"window {title}")[-1]

    @contextmanager
    def windows(self):
        from screenbot.desktop.x11 import X11Windows

        system = X11Windows(self._variables["DISPLAY"])
        try:
            yield system
        finally:
            system.close()

    def click(self, x, y):
        """As a person would: arrive, press for a moment, and stay."""
        self.xdotool("mousemove", x, y, "sleep", 0.25, "mousedown", 1, "sleep", 0.08, "mouseup", 1)

    def grab(self):
        import mss
        import numpy as np

        with mss.MSS(display=self._variables["DISPLAY"]) as screen:
            return np.asarray(screen.grab(screen.monitors[0]))[:, :, :3].copy()


@contextmanager
def private_screen(size=(1280, 800)):
    with ExitStack() as stack:
        screen = Screen(stack)
        screen.open(size)
        yield screen


def _end(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        process.wait(5)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
