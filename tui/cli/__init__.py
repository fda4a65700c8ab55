"""The `p2pblank` command. Commands import what they need when they run, to start quickly."""

import sys

import click

from p2pblank.errors import Problem
from tui.cli.backup import backup, restore
from tui.cli.common import browser_options, everywhere, say
from tui.cli.deck import deck
from tui.cli.doctor import doctor
from tui.cli.games import games
from tui.cli.play import demo, host, join, open_app, resume
from tui.cli.questions import questions
from tui.cli.streams import prepare_streams


@click.group(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="p2pblank", prog_name="p2pblank")
@browser_options
@everywhere
def cli() -> None:
    """Two party games that the players write themselves. With no command, opens the app."""
    if click.get_current_context().invoked_subcommand is None:
        open_app()


for command in (demo, host, join, resume, deck, questions, games, backup, restore, doctor):
    cli.add_command(command)


def main() -> None:
    prepare_streams()
    try:
        cli(prog_name="p2pblank")
    except Problem as problem:
        say(str(problem), err=True)
        sys.exit(1)
    except Exception as error:
        from p2pblank import crash

        say(str(crash.report(error)), err=True)
        sys.exit(1)
