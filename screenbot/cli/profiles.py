"""The `profiles` command."""

from typing import Annotated

import typer

from screenbot.cli.reporter import notify, printable
from screenbot.errors import BadInputError

RUNS_SHOWN = 10

app = typer.Typer(help="List, show and remove profiles.", rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_profiles()


@app.command("list")
def list_profiles() -> None:
    """Each profile, with its results, its window and its way to the next game."""
    from screenbot.profiles.history import History
    from screenbot.profiles.home import Home

    home = Home.find()
    for name in home.names():
        try:
            profile, score = home.load(name), History(home.root, name).results()
        except BadInputError as error:
            print(printable(f"{name}: {error}"))
            continue
        where = f'window "{profile.title}"' if profile.title else f"region {profile.search_region()}"
        paths = "; ".join(profile.describe_paths()) or "restart: not yet known"
        print(printable(f"{name}: games: {score.games}, {score}; {where}; {paths}"))


@app.command()
def show(name: Annotated[str, typer.Argument()]) -> None:
    """Print a profile's last runs, and its file."""
    from screenbot.profiles.history import History
    from screenbot.profiles.home import Home

    home, name = Home.resolve(name)
    home.load(name)
    path = home.holder_of(name).path_of(name)
    try:
        runs = History(home.root, name).runs()[::-1][:RUNS_SHOWN]
    except BadInputError as error:
        runs = []
        notify(str(error))
    # As comments, so that the output is still the profile's TOML.
    lines = ["# The last runs, newest first:", *(f"# {run}" for run in runs), "#"] * bool(runs)
    print(*map(printable, [*lines, f"# {path}", *path.read_text(encoding="utf-8-sig").splitlines()]), sep="\n")


@app.command()
def remove(name: Annotated[str, typer.Argument()]) -> None:
    """Delete a profile, its pictures and its history."""
    from screenbot.profiles.home import Home

    home, name = Home.resolve(name)
    home.remove(name)
    print(f"removed {name}")
