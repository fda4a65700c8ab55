"""The `deck` commands that take pictures in from paper, and out to a file."""

from pathlib import Path

import click

from p2pblank.errors import Problem
from p2pblank.text import counted
from tui.cli.common import current_profile, everywhere, json_option, say
from tui.cli.library import (
    FILE,
    can_ask,
    current_library,
    deck_argument,
    deck_names,
    finish_merge,
    open_deck,
    preview_options,
    progress,
    warn,
)


@click.command()
@click.argument("photos", nargs=-1, required=True, metavar="PHOTO...", type=FILE)
@click.option(
    "--name", required=True, shell_complete=deck_names, help="The deck to make or add to."
)
@preview_options
@json_option
@everywhere
def scan(photos: tuple[Path, ...], name: str, dry_run: bool, yes: bool, as_json: bool) -> None:
    """Take paper cards from photos, or from folders of photos.

    Lay up to about 20 cards on a table, a finger apart, and photograph them from above.
    """
    from p2pblank.library.scan_review import ScanReview

    library = current_library()
    name, is_made = library.spelling(name), False
    review = ScanReview.into(library, name)
    try:
        with progress() as show:
            faults = review.add_files(photos, show)
        if faults and not (review.found or review.repeats):
            raise Problem("\n".join(faults))
        notes = faults + review.repeat_notes()
        warn(() if as_json else notes)
        if is_reviewed := bool(review.found) and not (yes or dry_run or as_json) and can_ask():
            from tui.library.scanning import review_alone

            if not review_alone(review, current_profile()):
                return say("Nothing was changed.")
        doubts = [] if is_reviewed else review.doubts()
        if not as_json:
            for photo, count in review.counts().items():
                say(f"{photo}: {counted(count, 'card')} found.")
            warn(doubts)
        about: dict[str, object] = {"found": review.counts(), "warnings": notes + doubts}
        merge = review.planned(library, name)
        is_made = finish_merge(merge, dry_run, yes=True, json=about if as_json else None)
    finally:
        review.close(is_kept=is_made)


@click.command()
@deck_argument
@click.argument("card")
@click.argument("file", type=FILE)
@everywhere
def picture(name: str, card: str, file: Path) -> None:
    """Write one card's picture at full size, as .png or .jpg."""
    from p2pblank.library.exports import export_picture

    warn(export_picture(current_library().photos, open_deck(name).find(card), file))
    say(f"Wrote {file}.")


COMMANDS = [scan, picture]
