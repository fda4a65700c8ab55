"""`p2pblank deck`: look at decks and look after them."""

from typing import TYPE_CHECKING

import click
import msgspec
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.text import counted, one_line
from tui.cli import deck_merging, deck_pictures
from tui.cli.common import current_profile, everywhere, json_option, say, say_json
from tui.cli.library import card_id, current_library, deck_argument, say_line

if TYPE_CHECKING:
    from p2pblank.games.cards.card import Card
    from p2pblank.library.deck import Deck


@click.group(commands=[*deck_merging.COMMANDS, *deck_pictures.COMMANDS])
@everywhere
def deck() -> None:
    """List, import, scan, export, merge and sync your decks."""


@deck.command("list")
@json_option
@everywhere
def list_decks(as_json: bool) -> None:
    """List your decks."""
    from p2pblank.library.merging.conflicts import conflicts

    library = current_library()
    rows = []
    for name in library.deck_names():
        opened = library.deck(name)
        rows.append((name, len(opened.cards()), len(conflicts(opened))))
    if as_json:
        say_json([dict(zip(("name", "cards", "conflicts"), row, strict=True)) for row in rows])
        return
    width = max((len(name) for name, _, _ in rows), default=0)
    for name, cards, undecided in rows:
        note = f", {counted(undecided, 'conflict')} to decide" if undecided else ""
        say(f"{name:{width}}  {counted(cards, 'card')}{note}")
    if not rows:
        say("You have no decks yet. Try `p2pblank deck import FILE` or `deck show starter`.")


@deck.command()
@deck_argument
@click.option("--box", is_flag=True, help="Show the removed cards instead.")
@json_option
@everywhere
def show(name: str, box: bool, as_json: bool) -> None:
    """Show a deck's cards."""
    from p2pblank.games.all import GAMES
    from p2pblank.library.wording import line_of
    from p2pblank.runner.past import count_uncounted_plays

    library = current_library()
    opened = library.deck(name)
    count_uncounted_plays(GAMES, current_profile(), library)
    plays = library.plays.of(opened)
    cards = opened.boxed() if box else opened.cards()
    if as_json:
        shown = [_as_json(card) | {"played": plays[card.id]} for card in cards]
        say_json({"name": library.spelling(name), "cards": shown})
        return
    width = max((len(card.id) for card in cards), default=0)
    for card in cards:
        played = f" (played {counted(plays[card.id], 'time')})" if plays[card.id] else ""
        say_line(f"{one_line(card.id):{width}}  {line_of(card)}{played}")
    say(counted(len(cards), "card"))


@deck.command()
@click.argument("name")
@everywhere
def create(name: str) -> None:
    """Make an empty deck."""
    say(f'Made "{current_library().create(name)}".')


@deck.command()
@deck_argument
@click.argument("new_name")
@everywhere
def rename(name: str, new_name: str) -> None:
    """Give a deck another name."""
    say(f'It is now called "{current_library().rename(name, new_name)}".')


@deck.command()
@deck_argument
@everywhere
def delete(name: str) -> None:
    """Delete a deck. `undelete` brings it back."""
    current_library().delete(name)
    say(f'Deleted. `p2pblank deck undelete "{name}"` brings it back.')


@deck.command()
@click.argument("name")
@everywhere
def undelete(name: str) -> None:
    """Bring back a deleted deck."""
    say(f'It is back as "{current_library().undelete(name)}".')


@deck.command()
@deck_argument
@everywhere
def undo(name: str) -> None:
    """Take back a deck's latest merge or import."""
    say(f"Undid {current_library().undo(name)}.")


@deck.command()
@deck_argument
@click.argument("cards", nargs=-1, required=True)
@everywhere
def remove(name: str, cards: tuple[str, ...]) -> None:
    """Put cards in the box, by id or by title."""
    library, opened = current_library(), _to_edit(name)
    ids = {card_id(opened, card, in_box=False) for card in cards}
    opened.remove(ids)
    library.keep(name, opened.take_new())
    say(f"Put {counted(len(ids), 'card')} in the box.")


@deck.command()
@deck_argument
@click.argument("cards", nargs=-1, required=True)
@everywhere
def restore(name: str, cards: tuple[str, ...]) -> None:
    """Bring cards back from the box, by id or by title."""
    library, opened = current_library(), _to_edit(name)
    ids = {card_id(opened, card, in_box=True) for card in cards}
    opened.restore(ids)
    library.keep(name, opened.take_new())
    say(f"Brought back {counted(len(ids), 'card')}.")


@deck.command()
@deck_argument
@click.argument("card")
@json_option
@everywhere
def history(name: str, card: str, as_json: bool) -> None:
    """Show every version of a card, by id or by title."""
    from p2pblank.library.deck.history import history
    from p2pblank.library.wording import credit, line_of

    opened = current_library().deck(name)
    moments = history(opened, card_id(opened, card))
    if as_json:
        say_json(msgspec.to_builtins(moments))
        return
    for moment in moments:
        say(f"{moment.what.capitalize()}  {credit(moment.by, moment.day)}".rstrip())
        say(f"  {line_of(moment.card)}")


@deck.command("conflicts")
@deck_argument
@json_option
@everywhere
def list_conflicts(name: str, as_json: bool) -> None:
    """Show what merges have left to decide, and near-twins."""
    from p2pblank.library.merging.conflicts import conflicts
    from p2pblank.library.merging.near_twins import near_twins
    from p2pblank.library.wording import credit, line_of

    library = current_library()
    opened = library.deck(name)
    found, pairs = conflicts(opened), near_twins(opened.cards(), library.told_apart.all())
    if as_json:
        say_json(msgspec.to_builtins({"conflicts": found, "near_twins": pairs}))
        return
    for number, conflict in enumerate(found, 1):
        say(f"Conflict {number} ({conflict.id}): {conflict.question()}")
        for version, side in enumerate(conflict.sides, 1):
            say(f"  {version}. {conflict.words(side)}  ({credit(side.by, side.day) or 'undated'})")
    for pair in pairs:
        say("Near-twins:")
        for card in (pair.one, pair.other):
            say_line(f"  {one_line(card.id)}  {line_of(card)}")
    if found:
        say(f'Decide with `p2pblank deck resolve "{name}" {found[0].id} --keep VERSION`.')
    elif not pairs:
        say("There is nothing to decide.")


@deck.command("resolve")
@deck_argument
@click.argument("conflict")
@click.option("--keep", required=True, metavar="VERSION", help="Its number, or 'all'.")
@everywhere
def resolve_conflict(name: str, conflict: str, keep: str) -> None:
    """Decide a conflict, by its id or its number in `deck conflicts`. Only ids stay the same."""
    from p2pblank.library.merging.conflicts import conflicts, keep_all, resolve

    library, opened = current_library(), _to_edit(name)
    found = conflicts(opened)
    look = f'`p2pblank deck conflicts "{name}"` lists them.'
    named = {key: one for number, one in enumerate(found, 1) for key in (str(number), one.id)}
    if (chosen := named.get(conflict.lower().lstrip("0"))) is None:
        raise Problem(f'"{name}" has {counted(len(found), "conflict")}, and not that one.', look)
    sides = {str(number): side for number, side in enumerate(chosen.sides, 1)}
    if keep == "all":
        keep_all(opened, chosen)
    elif keep in sides:
        resolve(opened, chosen, sides[keep])
    else:
        raise Problem(f"That conflict has {len(sides)} versions.", look)
    library.keep(name, opened.take_new())
    left = len(conflicts(opened))
    say(f"Decided. {chosen.outcome(sides.get(keep))}")
    say(f"{counted(left, 'conflict')} left." + " Their numbers shift; their ids stay." * bool(left))


def _as_json(card: "Card") -> dict[str, object]:
    size = {"width": card.image.width, "height": card.image.height} if card.image else None
    return {**msgspec.to_builtins(replace(card, image=None)), "image": size}


def _to_edit(name: str) -> "Deck":
    opened = current_library().deck(name)
    opened.editor = current_profile().name
    return opened
