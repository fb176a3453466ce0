"""The `screenbot` command. Each command imports what it needs late, so that `--help` is quick."""

import errno
import io
import signal
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import typer

from screenbot.cli import calibrate, capture, doctor, play, practice, profiles, read, recordings, strategies
from screenbot.cli.reporter import notify
from screenbot.desktop.interrupts import stop_signals
from screenbot.errors import BadInputError, ScreenbotError, StoppedError

app = typer.Typer(
    help="Play somebody else's tic-tac-toe app from pixels alone.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
COMMANDS: tuple[Callable[..., None], ...] = (
    *(play.demo, play.play, calibrate.calibrate, read.read, capture.capture, recordings.replay, recordings.report),
    *(strategies.move, strategies.tournament, practice.practice, doctor.doctor),
)
for command in COMMANDS:
    app.command()(command)
app.add_typer(profiles.app, name="profiles")
_STOPS = {"SIGINT": "stopped by the user", "SIGTERM": "stopped by SIGTERM", "SIGHUP": "the terminal was closed"}


class _Output(io.FileIO):
    """Drops what is written to a closed terminal and, after a stop, to a pipe that was closed with it.

    Standard output that cannot be written, as on a full disk, fails once; a lost notice is no reason to fail.
    """

    is_stopping = has_failed = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EIO or self.is_stopping or self.has_failed:
                return len(data)
            if isinstance(error, BrokenPipeError):
                raise
            self.has_failed = True
            if self.fileno() == sys.stderr.fileno():
                return len(data)
            raise BadInputError(f"cannot write standard output: {error.strerror}") from error


def _stop(number: int, _: object) -> NoReturn:
    _Output.is_stopping = True
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the shell sends another, which would cut the clean-up short
    raise KeyboardInterrupt(_STOPS[signal.Signals(number).name])


def _is_out_of_memory(error: Exception) -> bool:
    """OpenCV has an exception of its own, and two ways to say so."""
    return isinstance(error, MemoryError) or any(words in str(error) for words in ("Insufficient memory", "bad_alloc"))


def main() -> None:
    for stop in stop_signals():
        signal.signal(stop, _stop)
    for name in ("stdout", "stderr"):
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            if sys.platform != "win32" or not stream.isatty():  # a Windows console is no plain file
                stream = io.TextIOWrapper(io.BufferedWriter(_Output(stream.fileno(), "w", closefd=False)))
                setattr(sys, name, stream)
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    try:
        app(prog_name="screenbot")
    except ScreenbotError as error:
        notify(str(error))
        sys.exit(error.exit_status)
    except Exception as error:
        if not _is_out_of_memory(error):
            raise
        notify("there is not enough memory. Crop the screenshot, or make the game's window smaller.")
        sys.exit(BadInputError.exit_status)
    except KeyboardInterrupt:
        sys.exit(StoppedError.exit_status)
