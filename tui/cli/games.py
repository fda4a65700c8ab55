"""`p2pblank games`: the games of past nights."""

import sys
from pathlib import Path

import click

from p2pblank.errors import Problem
from p2pblank.text import counted, listed
from tui.cli.common import current_profile, everywhere, json_option, say, say_json
from tui.cli.play import open_app


@click.group()
@everywhere
def games() -> None:
    """List, replay, check and export past games."""


@games.command("list")
@json_option
@everywhere
def list_games(as_json: bool) -> None:
    """The latest first."""
    from p2pblank.runner import saved

    found = saved.summaries(current_profile())
    if as_json:
        fields = ("id", "started", "status", "title", "players", "scores", "winners")
        say_json([{field: getattr(game, field) for field in fields} for game in found])
        return
    for game in found:
        outcome = f"won by {listed(game.winners)}" if game.winners else game.status
        when = game.started[:16].replace("T", " ")
        say(f"{game.id}  {when}  {game.title}: {listed(game.players)} ({outcome})")
    if not found:
        say("No games yet. `p2pblank demo` plays one against bots.")


@games.command()
@json_option
@everywhere
def standings(as_json: bool) -> None:
    """Who has won how often, for each game."""
    import msgspec

    from p2pblank.runner import saved, standings

    tables = standings.standings(saved.summaries(current_profile()))
    if as_json:
        say_json(msgspec.to_builtins(tables))
        return
    for title, rows in tables.items():
        say(title)
        for place, row in enumerate(rows, 1):
            record = f"{counted(row.wins, 'win')} in {counted(row.games, 'game')}"
            say(f"{place:3}. {row.name}: {record}, {counted(row.points, 'point')}")
    if not tables:
        say("No game has been finished yet.")


@games.command()
@click.argument("id")
@everywhere
def replay(id: str) -> None:
    """Step through a game, seeing what was public and what was your own."""
    from p2pblank.games.all import GAMES
    from p2pblank.runner import past, saved

    summary = saved.find(current_profile(), id)
    if sys.stdout.isatty():
        open_app(replay=summary)
    else:
        say("\n".join(past.verify_saved(GAMES, current_profile(), summary).account.story))


@games.command()
@click.argument("id_or_file", type=click.Path(readable=False))
@json_option
@everywhere
def verify(id_or_file: str, as_json: bool) -> None:
    """Check every signature, public proof and rule of a game. It needs no secret."""
    import msgspec

    from p2pblank.games.all import GAMES
    from p2pblank.library.disk import read_file
    from p2pblank.runner import past, saved

    try:
        if Path(id_or_file).suffix or Path(id_or_file).exists():
            verdict = past.verify_file(GAMES, read_file(Path(id_or_file), past.MAX_FILE_BYTES))
        else:
            profile = current_profile()
            verdict = past.verify_saved(GAMES, profile, saved.find(profile, id_or_file))
    except Problem as problem:
        if as_json:
            say_json({"ok": False, "reason": str(problem)})
        raise
    account = verdict.account
    if as_json:
        report = msgspec.to_builtins(verdict)
        say_json({"ok": True, **report.pop("account"), **report})
        return
    outcome = f"won by {listed(account.winners)}" if account.finished else "unfinished"
    say(f"{account.game}, {outcome}, verifies. Digest {account.digest}")
    say(f"Checked {verdict.entries:,} signed entries, {counted(account.steps, 'step')}")
    say(f"and {counted(verdict.shares, 'share')}, with every shuffle and rule.")
    if verdict.continuations:
        say(f"It was carried on under a new key {counted(verdict.continuations, 'time')}.")
    for line in verdict.refused:
        say(f"Refused during the game: {line}")


@games.command()
@click.argument("id")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@everywhere
def export(id: str, file: Path) -> None:
    """Write a game's story and signed log as JSON, for anybody to verify."""
    from p2pblank.games.all import GAMES
    from p2pblank.library.disk import write_file
    from p2pblank.runner import past, saved

    profile = current_profile()
    write_file(file, past.export(GAMES, profile, saved.find(profile, id)))
    say(f"Wrote {file}.")


@games.command()
@click.argument("id")
@everywhere
def close(id: str) -> None:
    """Give up an unfinished game, so that it is no longer offered for resuming."""
    from p2pblank.games.all import GAMES
    from p2pblank.runner import past, saved

    profile = current_profile()
    past.close(GAMES, profile, saved.find(profile, id))
    say("The game is closed.")
