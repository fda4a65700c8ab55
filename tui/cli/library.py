"""What the `deck` and `questions` commands share: the library, progress, and reading a file."""

import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click
import msgspec

from p2pblank.errors import Problem
from p2pblank.text import counted, one_line
from tui.cli.common import current_profile, say, say_json, together

if TYPE_CHECKING:
    from p2pblank.library.imports import ImportedFile
    from p2pblank.library.library import Library
    from p2pblank.library.merging.plan import Merge
    from p2pblank.library.open_deck import OpenDeck

FILE = click.Path(path_type=Path, readable=False)
_SKIPS_SHOWN = 50
_LINES_OF_A_KIND = 8


def current_library() -> "Library":
    from p2pblank.library.library import Library

    context = click.get_current_context()
    if context.obj is None:
        context.obj = context.with_resource(closing(Library(current_profile())))
    return cast(Library, context.obj)


def open_deck(name: str) -> "OpenDeck":
    from p2pblank.library.open_deck import OpenDeck

    return OpenDeck(current_library(), name, current_profile().name)


def deck_names(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    """For shell completion."""
    with context, suppress(Problem):
        return [name for name in current_library().deck_names() if name.startswith(typed)]
    return []


deck_argument = click.argument("name", shell_complete=deck_names)
paper_option = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="For a PDF.",
)
preview_options = together(
    click.option("--dry-run", is_flag=True, help="Show what it would do, and change nothing."),
    click.option("--yes", "-y", is_flag=True, help="Do not ask first."),
)
reading_options = together(
    click.option(
        "--column",
        multiple=True,
        metavar="FIELD=COLUMN",
        help="Take a field from this header or column number, or from 'none'. Repeatable.",
    ),
    click.option("--header/--no-header", default=None, help="Whether a row names the columns."),
    click.option("--encoding", metavar="NAME", help="Such as utf-8 or cp1252."),
    click.option("--separator", metavar="TEXT", help="Such as ';' or 'tab'."),
    click.option("--format", metavar="NAME", help="Where the content leaves it open."),
)


def read_options(column: Sequence[str], **others: Any) -> dict[str, Any]:
    columns = {}
    for choice in column:
        field, _, name = choice.partition("=")
        if not (field.strip() and name):
            raise click.BadParameter("write FIELD=COLUMN, such as title=2.", param_hint="--column")
        columns[field.strip().lower()] = name
    return {"columns": columns, **others}


def reading_json(file: "ImportedFile[Any]") -> dict[str, object]:
    reading = file.reading
    counts = {"read": len(reading.items), "columns": file.columns()} if reading.items else {}
    skipped = [skipped._asdict() for skipped in reading.skipped]
    return {"format": reading.format, **counts, "skipped": skipped, "warnings": reading.warnings}


def tell_reading(file: "ImportedFile[Any]") -> None:
    reading = file.reading
    say(f"{file.path.name}: {counted(len(reading.items), file.noun)}, read as {reading.format}.")
    for field, index in sorted(reading.mapping.items(), key=lambda pair: pair[1]):
        say_line(f'  {field} from column {index + 1}, "{reading.columns[index]}"')
    for line, reason in reading.skipped[:_SKIPS_SHOWN]:
        say(f"Skipped line {line}: {reason}", err=True)
    if (more := len(reading.skipped) - _SKIPS_SHOWN) > 0:
        say(f"Skipped {more:,} more, which --json lists.", err=True)
    warn(reading.warnings)


def warn(warnings: Sequence[str]) -> None:
    for warning in warnings:
        say(warning, err=True)


def say_line(text: str) -> None:
    """On a terminal it is cut to fit; a pipe gets all of it."""
    width = shutil.get_terminal_size().columns
    say(f"{text[: width - 1]}…" if sys.stdout.isatty() and len(text) > width else text)


def goes_ahead(*, dry_run: bool, ask: bool) -> bool:
    if dry_run:
        return False
    return click.confirm("Go ahead?", default=True) if ask and can_ask() else True


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def finish_merge(merge: "Merge", dry_run: bool, yes: bool, json: dict[str, object] | None) -> bool:
    """Shows a merge, and makes it unless somebody says no. Success is told once it is saved."""
    ask = not yes and json is None and can_ask()
    if json is None:
        for line in merge.details(1_000 if dry_run else _LINES_OF_A_KIND):
            say_line(line)
        if ask or dry_run or not merge.has_news:
            say(f'"{merge.name}": {merge.summary(is_made=False)}.')
    if is_made := merge.has_news and goes_ahead(dry_run=dry_run, ask=ask):
        with progress() as show:
            show("Saving")
            merge.make(current_library())
    if json is not None:
        counts = {kind: len(getattr(merge, kind)) for kind in ("added", "changed", "removed")}
        review = {"conflicts": merge.conflicts, "near_twins": merge.near_twins}
        about = {"name": merge.name, "dry_run": dry_run, "cards": len(merge.deck.cards())}
        say_json(about | counts | msgspec.to_builtins(review) | json)
    elif is_made:
        say(f'"{merge.name}": {merge.summary()}.')
        say(f'Done. `p2pblank deck undo "{merge.name}"` takes it back.')
        if merge.conflicts or merge.near_twins:
            say(f'`p2pblank deck conflicts "{merge.name}"` shows what is left to decide.')
    else:
        say("Nothing was changed.")
    return is_made


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """One line on a terminal that names the stage of the work, and is wiped afterwards."""
    width = min(shutil.get_terminal_size().columns - 1, 70)

    def show(stage: str) -> None:
        if sys.stderr.isatty():
            line = f"{one_line(stage)}…" if stage else ""
            click.echo(f"\r{line[:width]:{width}}\r", err=True, nl=False)

    try:
        yield show
    finally:
        show("")
