"""`p2pblank questions`: the profile's own, private questions."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import click
import msgspec

from p2pblank.errors import Problem
from p2pblank.text import counted, listed, one_line
from tui.cli.common import everywhere, json_option, say, say_json
from tui.cli.library import (
    FILE,
    current_library,
    goes_ahead,
    paper_option,
    preview_options,
    progress,
    read_options,
    reading_json,
    reading_options,
    say_line,
    tell_reading,
    warn,
)

_PREVIEWED = 5


def _set_names(context: click.Context, _: click.Parameter, typed: str) -> list[str]:
    """For shell completion."""
    with context, suppress(Problem):
        return [
            one.name for one in current_library().questions.sets() if one.name.startswith(typed)
        ]
    return []


def sets_option(help: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    return click.option(
        "--set", "sets", multiple=True, metavar="NAME", shell_complete=_set_names, help=help
    )


@click.group()
@everywhere
def questions() -> None:
    """List, import and export your questions."""


@questions.command("list")
@click.option("--box", is_flag=True, help="Show the removed questions instead.")
@sets_option("Only this set; repeatable.")
@json_option
@everywhere
def list_questions(box: bool, sets: tuple[str, ...], as_json: bool) -> None:
    """List your questions, with their answers."""
    listing = current_library().questions.listing("", sets if box else _known(sets), in_box=box)
    found, twice = listing.kept, listing.twice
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
        asked = kept.question
        heard = f"  (heard by {listed(kept.heard_by)})" if kept.heard_by else ""
        marks = f"[{one_line(asked.set)}] " * bool(asked.set) + "(twice) " * (kept.id in twice)
        say(f"{kept.id}  {marks}{one_line(asked.question)}")
        say(f"  {one_line(asked.answer) or '(no answer yet)'}{heard}")
        if asked.notes:
            say(f"  Notes: {one_line(asked.notes)}")
    again = f", and {len(twice):,} entered twice" if twice else ""
    say(counted(len(found) - len(twice), "question") + again)


@questions.command("sets")
@json_option
@everywhere
def list_sets(as_json: bool) -> None:
    """List the sets that your questions are filed in."""
    found = current_library().questions.sets()
    if as_json:
        say_json(msgspec.to_builtins(found))
        return
    for one in found:
        size = counted(one.questions, "question")
        say(f"{one_line(one.name)}: {size}, {one.fresh:,} that nobody has heard")
    say(counted(len(found), "set") if found else "No sets. `questions import --set` makes one.")


@questions.command("rename-set")
@click.argument("name", shell_complete=_set_names)
@click.argument("new_name")
@everywhere
def rename_set(name: str, new_name: str) -> None:
    """Rename a set. A name that is taken joins the two, and "" leaves its questions in none."""
    own = current_library().questions
    name = own.set_named(name)
    own.rename_set(name, new_name)
    place = f'"{one_line(new_name)}"' if one_line(new_name) else "no set"
    say(f'The questions of "{one_line(name)}" are in {place}.')


@questions.command("import")
@click.argument("file", type=FILE)
@click.option("--set", "set_name", metavar="NAME", help="File them all in this set.")
@reading_options
@preview_options
@json_option
@everywhere
def import_questions(
    file: Path, set_name: str | None, dry_run: bool, yes: bool, as_json: bool, **choices: Any
) -> None:
    """Take questions from a spreadsheet, trivia, flashcard or quiz file."""
    from p2pblank.library.imports import QuestionFile

    own = current_library().questions
    with progress() as show:
        show(f"Reading {file.name}")
        (source := QuestionFile(file, set_name)).read(**read_options(**choices))
        read = source.reading.items
        new, filed = own.new_among(read), own.unfiled_among(read)
    known = len(read) - len(new)
    if not as_json:
        tell_reading(source)
        for question in new[:_PREVIEWED]:
            say_line(one_line(f"+ {question.question} → {question.answer}"))
        say(f"{counted(len(new), 'new question')}; {known:,} that you have already.")
        if sets := list(dict.fromkeys(f'"{q.set}"' for q in read if q.set)):
            say_line(f"In {counted(len(sets), 'set')}: {listed(sets)}.")
        if filed:
            say(f"Of those that you have, {filed:,} will get a set or notes.")
    is_made = goes_ahead(dry_run=dry_run, ask=bool(new or filed) and not (yes or as_json))
    if is_made:
        with progress() as show:
            show("Saving")
            source.add_to(own)
    if as_json:
        counts = {"added": len(new), "known": known, "filed": filed}
        say_json({"dry_run": dry_run} | counts | reading_json(source))
    elif is_made and new:
        say("Done. `p2pblank questions undo` takes it back.")
    else:
        say("Done." if is_made and filed else "Nothing was changed.")


@questions.command()
@everywhere
def undo() -> None:
    """Take back the latest import, but for questions that were since edited or asked."""
    say(f"Undid {current_library().questions.undo()}.")


@questions.command()
@click.argument("file", type=FILE)
@sets_option("Only this set; repeatable.")
@paper_option
@click.option("--cards", is_flag=True, help="A PDF of cards to cut out, not a quizmaster's sheet.")
@everywhere
def export(file: Path, sets: tuple[str, ...], paper: Literal["a4", "letter"], cards: bool) -> None:
    """Write your questions and their answers as .csv, .json or .pdf."""
    from p2pblank.library.exports import export_questions

    warn(export_questions(current_library(), file, sets=_known(sets), paper=paper, as_cards=cards))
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


def _known(sets: tuple[str, ...]) -> list[str]:
    return [current_library().questions.set_named(name) for name in sets]


def _among(ids: tuple[str, ...], known: set[str], listing: str) -> tuple[str, ...]:
    if unknown := [id for id in ids if id not in known]:
        raise Problem(f"No such question: {listed(unknown)}.", f"`p2pblank {listing}` shows ids.")
    return ids
