"""The `deck` commands that move cards between decks, files and laptops."""

import os
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from p2pblank.errors import Problem
from tui.cli.common import (
    current_interface,
    current_profile,
    everywhere,
    json_option,
    say,
)
from tui.cli.library import (
    FILE,
    current_library,
    deck_argument,
    deck_names,
    finish_merge,
    open_deck,
    paper_option,
    preview_options,
    progress,
    read_options,
    reading_json,
    reading_options,
    tell_reading,
    warn,
)

if TYPE_CHECKING:
    from p2pblank.library.formats.exporting import Paper
    from p2pblank.library.merging.plan import Merge


@click.command("import")
@click.argument("file", type=FILE)
@click.option("--name", help="The deck to make or add to. By default it is named after the file.")
@reading_options
@preview_options
@json_option
@everywhere
def import_deck(
    file: Path, name: str | None, dry_run: bool, yes: bool, as_json: bool, **choices: Any
) -> None:
    """Take cards from a spreadsheet, JSON, text, .zip or .p2pdeck file."""
    from p2pblank.library.imports import CardFile, plan_import

    with progress() as show:
        show(f"Reading {file.name}")
        (cards := CardFile(file)).read(**read_options(**choices))
        name = cards.suggested_name if name is None else name
        merge = plan_import(current_library(), name, [cards], current_profile().name, show)
    if not (as_json or cards.whole):
        tell_reading(cards)
    finish_merge(merge, dry_run, yes, reading_json(cards) if as_json else None)


@click.command()
@click.argument(
    "sources", nargs=-1, required=True, metavar="FILE_OR_DECK...", type=click.Path(readable=False)
)
@click.option(
    "--into",
    required=True,
    metavar="NAME",
    shell_complete=deck_names,
    help="Made if there is no such deck.",
)
@preview_options
@json_option
@everywhere
def merge(sources: tuple[str, ...], into: str, dry_run: bool, yes: bool, as_json: bool) -> None:
    """Merge files or other decks into a deck."""
    from p2pblank.library.imports import CardFile, plan_import

    library, taken = current_library(), list[CardFile | str]()
    with progress() as show:
        for source in sources:
            show(f"Reading {source}")
            # Path's own test raises for a deck's name that no file could have.
            if os.path.isfile(source) or (Path(source).suffix and not library.has(source)):  # noqa: PTH113
                (cards := CardFile(Path(source))).read()
                taken.append(cards)
            else:
                taken.append(source)
        planned = plan_import(library, into, taken, current_profile().name, show, "merge")
    read = [each for each in taken if isinstance(each, CardFile) and not each.whole]
    for cards in () if as_json else read:
        tell_reading(cards)
    files = {str(cards.path): reading_json(cards) for cards in read}
    finish_merge(planned, dry_run, yes, {"files": files} if as_json else None)


@click.command()
@deck_argument
@click.argument("file", type=FILE)
@paper_option
@click.option("--card", "cards", multiple=True, help="Only this one, by id or title. Repeatable.")
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), help="Only those made since that day.")
@click.option("--new", is_flag=True, help="Only those that are new or changed since last printed.")
@everywhere
def export(
    name: str, file: Path, paper: "Paper", cards: tuple[str, ...], since: datetime | None, new: bool
) -> None:
    """Write a deck as .p2pdeck (with history), .zip (with picture files), .csv, .json or .pdf."""
    from p2pblank.library.exports import Selection, export_deck

    opened = open_deck(name) if cards else None
    ids = {opened.find(card, in_box=False).id for card in cards} if opened else None
    with progress() as show:
        show(f"Writing {file.name}")
        selection = Selection(ids, since.date() if since else None, new)
        warnings = export_deck(current_library(), name, file, paper, selection)
    warn(warnings)
    say(f"Wrote {file}.")


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...", shell_complete=deck_names)
@click.option("--code", help="The code on the other laptop. Without it, this one shows a code.")
@click.option("--address", metavar="HOST:PORT", help="Where the other laptop cannot be found.")
@preview_options
@everywhere
def sync(
    names: tuple[str, ...], code: str | None, address: str | None, dry_run: bool, yes: bool
) -> None:
    """Swap the named decks with another laptop, and merge what it sends.

    \b
    On one laptop:  p2pblank deck sync Friday
    On the other:   p2pblank deck sync Friday --code 42-otter-lamp

    Only the named decks leave this laptop, on a dry run too. Name none to receive only.
    """
    import asyncio

    from p2pblank.library.merging.exchange import Exchange
    from p2pblank.network import Code

    if address and not code:
        raise click.UsageError("--address needs --code.")

    def show_code(code: Code, address: str) -> None:
        say(f"On the other laptop, run:  p2pblank deck sync [NAME]... --code {code}")
        say(f"If it cannot find this one, add:  --address {address}")

    async def swap() -> list["Merge"]:
        exchange = Exchange(current_library(), names, current_interface(), show)
        return await (
            exchange.join(Code.parse(code), address) if code else exchange.offer(show_code)
        )

    with progress() as show:
        merges = asyncio.run(swap())
    if names:
        say(f"Sent {', '.join(names)}.")
    for planned in merges:
        finish_merge(planned, dry_run, yes, None)
    if not merges and not names:
        raise Problem("Neither laptop named a deck.", "Try `p2pblank deck sync NAME`.")


COMMANDS = [import_deck, merge, export, sync]
