"""`p2pblank backup` and `restore`."""

from pathlib import Path

import click

from tui.cli.common import current_profile, everywhere, json_option, say, say_json

_file = click.argument("file", type=click.Path(dir_okay=False, path_type=Path))


@click.command()
@_file
@everywhere
def backup(file: Path) -> None:
    """Write all decks, pictures, questions, surprises, preferences and past games to one file."""
    from p2pblank.games.all import GAMES
    from p2pblank.runner.backup import back_up

    tally = back_up(GAMES, current_profile(), file, lambda stage: None)
    say("\n".join(tally.told_as_written(file)))


@click.command()
@_file
@json_option
@everywhere
def restore(file: Path, as_json: bool) -> None:
    """Merge a backup into this profile. Nothing that is here is lost."""
    import msgspec

    from p2pblank.runner import backup

    tally = backup.restore(current_profile(), file, lambda stage: None)
    if as_json:
        say_json(msgspec.to_builtins(tally))
    else:
        say("\n".join(tally.told_as_restored()))
