"""The `profiles` command."""

from typing import Annotated

import typer

from screenbot.cli.reporter import printable
from screenbot.errors import BadInputError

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
    """Print a profile's file."""
    from screenbot.profiles.home import Home

    home = Home.find()
    home.load(name)
    path = home.holder_of(name).path_of(name)
    print(f"# {path}", *map(printable, path.read_text(encoding="utf-8-sig").splitlines()), sep="\n")


@app.command()
def remove(name: Annotated[str, typer.Argument()]) -> None:
    """Delete a profile, its pictures and its history."""
    from screenbot.profiles.home import Home

    Home.find().remove(name)
    print(f"removed {name}")
