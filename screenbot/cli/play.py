"""The commands that drive a game: play, calibrate and demo."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from screenbot.cli import options
from screenbot.cli.reporter import reporting
from screenbot.errors import BadInputError
from screenbot.games.classic import Mark
from screenbot.strategies.base import THINK_MS

if TYPE_CHECKING:
    from screenbot.cli.target import Target
    from screenbot.vision.text import TextReader


def demo(
    games: Annotated[int | None, typer.Option(min=1, metavar="N", help="Default: 5; for Ultimate, 1.")] = None,
    ultimate: options.Ultimate = False,
    strategy: options.Strategy = None,
    think_ms: options.ThinkMs = THINK_MS,
    as_json: options.Json = False,
) -> None:
    """Open the practice game, calibrate on it and play."""
    games = games or (1 if ultimate else 5)
    with reporting(as_json=as_json, games=games) as report, _text_reader(needed=True) as reader:
        from screenbot.cli import playing
        from screenbot.loop.states import Orders

        playing.demo(playing.Settings(strategy, think_ms, Orders(games)), report, reader, ultimate=ultimate)


def play(
    name: Annotated[
        str | None, typer.Argument(help="A profile. Without one, the game is recognised or learned.")
    ] = None,
    window: options.Window = None,
    region: options.Region = None,
    launch: options.Launch = None,
    show: options.Show = False,
    games: Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop after this many games.")] = None,
    minutes: Annotated[float | None, typer.Option(min=0, metavar="M", help="Stop after this long.")] = None,
    strategy: options.Strategy = None,
    think_ms: options.ThinkMs = THINK_MS,
    side: options.OwnSide = None,
    press: Annotated[
        list[str] | None, typer.Option(metavar="LABEL", help="A label to choose on a menu, such as Hard.")
    ] = None,
    when_stuck: Annotated[
        options.WhenStuck | None,
        typer.Option(help="Ask to be shown the way, or exit. Default: ask, with a terminal and a visible screen."),
    ] = None,
    record: Annotated[Path | None, typer.Option(metavar="DIR", help="Keep a recording here, of up to 200 MB.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the next click instead of making it.")] = False,
    as_json: options.Json = False,
) -> None:
    """Play game after game, until a limit or a stop."""
    with reporting(as_json=as_json, games=games) as report, _text_reader(needed=name is None) as reader:
        from screenbot.cli import playing
        from screenbot.loop.states import Orders

        if record and dry_run:
            raise BadInputError("expected --record or --dry-run, not both: a dry run does nothing to record")
        if not all(any(map(str.isalnum, label)) for label in press or ()):
            raise BadInputError("--press: expected the words on a control. For an icon, use `calibrate --watch`.")
        target = _target(window, region, launch, show=show)
        may_ask = (when_stuck is options.WhenStuck.ASK if when_stuck else target.is_attended()) and not dry_run
        orders = Orders(games, minutes, Mark[side] if side else None, may_ask=may_ask)
        run = playing.Settings(strategy, think_ms, orders, record, dry_run, tuple(press or ()))
        playing.play(name, target, run, report, reader)


def calibrate(
    name: Annotated[str, typer.Argument(help="The profile to make.")],
    images: Annotated[list[Path] | None, typer.Argument(help="The screenshots, for --from.")] = None,
    window: options.Window = None,
    region: options.Region = None,
    launch: options.Launch = None,
    show: options.Show = False,
    watch: Annotated[bool, typer.Option("--watch", help="Learn by watching you play.")] = False,
    manual: Annotated[bool, typer.Option("--manual", help="Point things out on a screenshot.")] = False,
    saved: Annotated[bool, typer.Option("--from", help="Learn from IMAGES, the empty board first.")] = False,
    board: Annotated[str | None, typer.Option(metavar="X,Y,W,H", help="A box round the board.")] = None,
    restart: Annotated[
        list[str] | None,
        typer.Option(metavar="STEP", help="press:X,Y[,W,H], board, key:NAME or wait:SECONDS; repeat for each step."),
    ] = None,
    indicator: Annotated[str | None, typer.Option(metavar="X,Y,W,H", help="A box round the turn indicator.")] = None,
    side: options.OwnSide = None,
    as_json: options.Json = False,
) -> None:
    """Make a profile for a game, by playing it unless told otherwise."""
    from screenbot.cli import calibrating
    from screenbot.profiles.home import checked_name
    from screenbot.profiles.profile import Profile

    if watch + saved + bool(manual or board or restart or indicator) > 1:
        raise BadInputError("expected one of --watch, --from and --manual (or its flags), but got more")
    if saved != bool(images):
        raise BadInputError("--from and screenshots go together: calibrate NAME --from EMPTY.png LATER.png ...")
    target = _target(window, region, launch, show=show or (launch is not None and (watch or manual)))
    profile = Profile(checked_name(name), target.title, target.region)
    pointed = calibrating.Pointed(
        options.parse_box(board, "--board"),
        [calibrating.parse_step(step) for step in restart or []],
        options.parse_box(indicator, "--indicator"),
        Mark[side] if side else None,
    )
    with reporting(as_json=as_json, games=None, summary=not saved) as report:
        if images:
            calibrating.from_screenshots(profile, images, report)
            return
        with _text_reader(needed=True) as reader:
            if watch:
                calibrating.by_watching(profile, target, report, reader)
            else:
                calibrating.by_playing(profile, target, pointed, report, reader, interactive=manual and board is None)


def _target(window: str | None, region: str | None, launch: str | None, *, show: bool) -> "Target":
    from screenbot.cli.target import Target

    if show and launch is None:
        raise BadInputError("--show goes with --launch COMMAND")
    return Target(options.checked_title(window), options.parse_box(region, "--region"), launch, show)


@contextmanager
def _text_reader(*, needed: bool) -> Iterator["TextReader"]:
    """Started first of all when it will be needed, because its models are the slowest thing to load."""
    from screenbot.vision.text import TextReader

    reader = TextReader()
    try:
        if needed:
            reader.warm_up()
        yield reader
    finally:
        reader.rest()
