"""The `screenbot` command. Each command imports what it needs late, so that `--help` is quick."""

import sys

import typer

from screenbot.errors import ScreenbotError

app = typer.Typer(
    help="Play somebody else's tic-tac-toe app from pixels alone.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    try:
        app(prog_name="screenbot")
    except ScreenbotError as error:
        print(f"screenbot: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
