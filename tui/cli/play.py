"""The commands that sit down at a table: demo, host, join and resume."""

import gc
import sys
from typing import TYPE_CHECKING, Any

import click

from p2pblank.errors import Problem
from p2pblank.text import checked_name
from tui.cli.common import (
    browser_options,
    current_interface,
    current_profile,
    current_serving,
    everywhere,
    together,
)
from tui.cli.library import deck_names
from tui.cli.questions import sets_option

if TYPE_CHECKING:
    from p2pblank.games.contract.state import Settings
    from p2pblank.runner.news import Way

_GAME_NAMES = click.Choice(["cards", "questions"])
_DEMO_BOTS = 2


_seat_options = together(
    click.option("--name", help="Your name at this table."),
    click.option(
        "--deck",
        "decks",
        multiple=True,
        metavar="NAME",
        shell_complete=deck_names,
        help="Bring a deck; repeatable.",
    ),
    sets_option("Bring only this set of your questions; repeatable."),
    click.option("--headless", is_flag=True, help="JSON lines out and in, in place of the screen."),
    click.option("--auto", is_flag=True, help="A bot plays this seat and casts its votes."),
    click.option(
        "--pace",
        type=click.FloatRange(0, 3600),
        metavar="SECONDS",
        help="A bot's pause for each move: 1, or 0 when headless.",
    ),
    browser_options,
)
_game_options = together(
    click.option("--players", type=click.IntRange(2), help="Start at this many, bots included."),
    click.option("--bots", type=click.IntRange(0), help="How many bots this laptop runs."),
    click.option("--target", type=click.IntRange(1, 10**9), metavar="POINTS", help="Cards only."),
    click.option("--board", type=click.Choice(["standard", "short"]), help="Questions only."),
    click.option("--variant", type=click.Choice(["there-and-back"]), help="Questions only."),
    click.option("--minutes", type=click.IntRange(1, 1440), help="End on the scores after this."),
)
_port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="Listen on this."
)
_watch_option = click.option("--watch", is_flag=True, help="Look on, with no seat.")


@click.command()
@click.argument("game", type=_GAME_NAMES, default="cards")
@_game_options
@_seat_options
@everywhere
def demo(game: str, players: int | None, bots: int | None, **options: Any) -> None:
    """Play against bots at once, with no network."""
    from p2pblank.runner.news import Host

    if players and bots is not None and players != bots + 1:
        raise click.UsageError("--players counts you and the bots. Give one of the two.")
    bots = players - 1 if players else max(1, _DEMO_BOTS if bots is None else bots)
    settings = _settings(game, bots + 1, options)
    _sit_down(Host(settings, bots + 1, offline=True), bots=bots, ready=True, **options)


@click.command()
@click.argument("game", type=_GAME_NAMES)
@_game_options
@_port_option
@_watch_option
@click.option("--wait", is_flag=True, help="Stay in the lobby until this seat says start.")
@_seat_options
@everywhere
def host(game: str, players: int | None, bots: int | None, wait: bool, **options: Any) -> None:
    """Open a table for the laptops in this room."""
    from p2pblank.runner.news import Host

    own = (bots or 0) + (0 if options["watch"] else 1)
    if players and own > players:
        raise click.UsageError(f"--players counts you and the bots, so it must be {own} or more.")
    wanted = players or (max(2, own) if options["headless"] else 0)
    way = Host(_settings(game, max(own, wanted), options), wanted, waits=wait)
    if wait:
        options["ready"] = False  # so that nobody else can start without it
    _sit_down(way, bots=bots or 0, **options)


@click.command()
@click.argument("code", nargs=-1, required=True)
@click.option("--address", metavar="HOST:PORT", help="Go there, and do not search the network.")
@_port_option
@_watch_option
@_seat_options
@everywhere
def join(code: tuple[str, ...], address: str | None, **options: Any) -> None:
    """Sit down at a friend's table, by its code."""
    from p2pblank.runner.news import Join

    _sit_down(Join(" ".join(code), address), **options)


@click.command()
@click.argument("id", default="")
@_port_option
@_seat_options
@everywhere
def resume(id: str, **options: Any) -> None:
    """Go back into the unfinished game."""
    from p2pblank.runner.news import Resume

    _sit_down(Resume(id), **options)


def _settings(game: str, seats: int, options: dict[str, Any]) -> "Settings":
    from p2pblank.games.all import GAMES

    chosen = next(each for each in GAMES if each.settings.__struct_config__.tag == game)
    flags = {name: options.pop(name) for name in ("target", "board", "variant", "minutes")}
    given = {name: value for name, value in flags.items() if value is not None}
    if not given.keys() <= set(chosen.settings.__struct_fields__):
        raise click.UsageError("--target is for cards; --board and --variant are for questions.")
    if seats > chosen.max_seats:
        raise Problem(f"{chosen.title} seats at most {chosen.max_seats}.", "Play in teams.")
    return chosen.settings(**given)


def _sit_down(
    way: "Way", *, name: str | None, headless: bool, pace: float | None, **options: Any
) -> None:
    from p2pblank.runner.news import Party

    profile = current_profile()
    options.setdefault("ready", headless or options["auto"])
    usual_name, usual_pace = (profile.name or "Player", 0.0) if headless else (profile.name, 1.0)
    party = Party(
        name=usual_name if name is None else checked_name(name),
        pace=usual_pace if pace is None else pace,
        unattended=headless,
        interface=current_interface(),
        **options,
    )
    if headless:
        from tui.json_seat import JsonSeat

        JsonSeat(profile, party, way, current_serving()).run()
    else:
        open_app(party=party, way=way)


def open_app(**opening: Any) -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise Problem("The app needs a terminal.", "From a script, play with --headless.")
    # Importing Textual makes many objects and no garbage. Collecting meanwhile slows the start,
    # and going through them again later would stall the screen.
    gc.disable()
    from tui.app import run

    gc.freeze()
    gc.enable()

    run(current_profile(), current_interface(), current_serving(), **opening)
