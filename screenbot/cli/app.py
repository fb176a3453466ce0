"""The `screenbot` command. Each command imports what it needs late, so that `--help` is quick."""

import io
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

import typer

from screenbot.cli import doctor, play, practice, profiles, read, recordings, strategies
from screenbot.cli.reporter import notify
from screenbot.errors import ScreenbotError, StoppedError

app = typer.Typer(
    help="Play somebody else's tic-tac-toe app from pixels alone.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
COMMANDS: tuple[Callable[..., None], ...] = (
    *(play.demo, play.play, play.calibrate, read.read, recordings.replay, recordings.report),
    *(strategies.move, strategies.tournament, practice.practice, doctor.doctor),
)
for command in COMMANDS:
    app.command()(command)
app.add_typer(profiles.app, name="profiles")


def _stop(*_: object) -> NoReturn:
    raise KeyboardInterrupt


def main() -> None:
    signal.signal(signal.SIGINT, _stop)
    signal.signal(signal.SIGTERM, _stop)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app(prog_name="screenbot")
    except ScreenbotError as error:
        notify(str(error))
        sys.exit(error.exit_status)
    except KeyboardInterrupt:
        sys.exit(StoppedError.exit_status)
