"""`p2pblank questions`: the profile's own, private questions."""

from pathlib import Path
from typing import Any

import click
import msgspec

from p2pblank.errors import Problem
from p2pblank.text import counted, listed, one_line
from tui.cli.common import everywhere, json_option, say, say_json
from tui.cli.library import (
    FILE,
    current_library,
    goes_ahead,
    preview_options,
    progress,
    read_options,
    reading_json,
    reading_options,
    require_items,
    say_line,
    tell_reading,
    warn,
)

_PREVIEWED = 5


@click.group()
@everywhere
def questions() -> None:
    """List, import and export your questions."""


@questions.command("list")
@click.option("--box", is_flag=True, help="Show the removed questions instead.")
@json_option
@everywhere
def list_questions(box: bool, as_json: bool) -> None:
    """List your questions, with their answers."""
    own = current_library().questions
    found = own.boxed() if box else own.all()
    if as_json:
        say_json(
            [
                msgspec.to_builtins(kept.question)
                | {"id": kept.id, "made": kept.made, "heard_by": kept.heard_by}
                | {"set": kept.question.set or None, "notes": kept.question.notes or None}
                for kept in found
            ]
        )
        return
    for kept in found:
        heard = f"  (heard by {listed(kept.heard_by)})" if kept.heard_by else ""
        say(f"{kept.id}  {one_line(kept.question.question)}")
        say(f"  {one_line(kept.question.answer) or '(no answer yet)'}{heard}")
    say(counted(len(found), "question"))


@questions.command("import")
@click.argument("file", type=FILE)
@reading_options
@preview_options
@json_option
@everywhere
def import_questions(file: Path, dry_run: bool, yes: bool, as_json: bool, **choices: Any) -> None:
    """Take questions from a spreadsheet, trivia, flashcard or quiz file."""
    from p2pblank.library.disk import read_file
    from p2pblank.library.files import read_questions

    own = current_library().questions
    with progress() as show:
        show(f"Reading {file.name}")
        reading = read_questions(read_file(file), read_options(**choices))
        require_items(file, reading, "question")
        new = own.new_among(reading.items)
    known = len(reading.items) - len(new)
    if not as_json:
        tell_reading(file, reading, "question")
        for question in new[:_PREVIEWED]:
            say_line(one_line(f"+ {question.question} → {question.answer}"))
        say(f"{counted(len(new), 'new question')}; {known:,} that you have already.")
    is_made = goes_ahead(dry_run=dry_run, ask=bool(new) and not (yes or as_json))
    if is_made:
        with progress() as show:
            show("Saving")
            own.take_in(reading.items, f"the import of {file.name}")
    if as_json:
        say_json({"dry_run": dry_run, "added": len(new), "known": known} | reading_json(reading))
    elif is_made and new:
        say("Done. `p2pblank questions undo` takes it back.")
    else:
        say("Nothing was changed.")


@questions.command()
@everywhere
def undo() -> None:
    """Take back the latest import, but for questions that were since edited or asked."""
    say(f"Undid {current_library().questions.undo()}.")


@questions.command()
@click.argument("file", type=FILE)
@everywhere
def export(file: Path) -> None:
    """Write your questions and their answers as .csv or .json."""
    from p2pblank.library.files import export_questions

    warn(export_questions(current_library(), file))
    say(f"Wrote {file}. It shows the answers, so keep it from those who will play.")


@questions.command()
@click.argument("ids", nargs=-1, required=True)
@everywhere
def remove(ids: tuple[str, ...]) -> None:
    """Put questions in the box, by id."""
    own = current_library().questions
    for id in _among(ids, {kept.id for kept in own.all()}, "questions list"):
        own.remove(id)
    say(f"Put {counted(len(set(ids)), 'question')} in the box.")


@questions.command()
@click.argument("ids", nargs=-1, required=True)
@everywhere
def restore(ids: tuple[str, ...]) -> None:
    """Bring questions back from the box, by id."""
    own = current_library().questions
    for id in _among(ids, {kept.id for kept in own.boxed()}, "questions list --box"):
        own.restore(id)
    say(f"Brought back {counted(len(set(ids)), 'question')}.")


def _among(ids: tuple[str, ...], known: set[str], listing: str) -> tuple[str, ...]:
    if unknown := [id for id in ids if id not in known]:
        raise Problem(f"No such question: {listed(unknown)}.", f"`p2pblank {listing}` shows ids.")
    return ids
