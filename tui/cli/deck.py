"""`p2pblank deck`: look at decks and look after them."""

import re
from typing import TYPE_CHECKING

import click
import msgspec
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.text import counted, one_line
from tui.cli import deck_merging, deck_pictures
from tui.cli.common import current_profile, everywhere, json_option, say, say_json
from tui.cli.library import current_library, deck_argument, open_deck, say_line

if TYPE_CHECKING:
    from p2pblank.games.cards.card import Card


@click.group(commands=[*deck_merging.COMMANDS, *deck_pictures.COMMANDS])
@everywhere
def deck() -> None:
    """List, import, scan, export, merge and sync your decks."""


@deck.command("list")
@json_option
@everywhere
def list_decks(as_json: bool) -> None:
    """List your decks."""
    decks = map(open_deck, current_library().deck_names())
    rows = [(opened.name, len(opened.cards()), len(opened.conflicts())) for opened in decks]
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

    opened = open_deck(name)
    count_uncounted_plays(GAMES, current_profile(), current_library())
    plays = opened.plays()
    cards = opened.boxed() if box else opened.cards()
    if as_json:
        shown = [_as_json(card) | {"played": plays[card.id]} for card in cards]
        say_json({"name": opened.name, "cards": shown})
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
    opened = open_deck(name)
    opened.remove(ids := {opened.find(card, in_box=False).id for card in cards})
    say(f"Put {counted(len(ids), 'card')} in the box.")


@deck.command()
@deck_argument
@click.argument("cards", nargs=-1, required=True)
@everywhere
def restore(name: str, cards: tuple[str, ...]) -> None:
    """Bring cards back from the box, by id or by title."""
    opened = open_deck(name)
    opened.restore(ids := {opened.find(card, in_box=True).id for card in cards})
    say(f"Brought back {counted(len(ids), 'card')}.")


@deck.command()
@deck_argument
@click.argument("card")
@json_option
@everywhere
def history(name: str, card: str, as_json: bool) -> None:
    """Show every version of a card, by id or by title."""
    from p2pblank.library.wording import credit, line_of

    opened = open_deck(name)
    moments = opened.history(opened.find(card).id)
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
    from p2pblank.library.wording import credit, line_of

    opened = open_deck(name)
    found, pairs = opened.conflicts(), opened.near_twins()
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


def _number_or_id(text: str) -> str:
    if not (named := re.fullmatch(r"\+?0*([1-9][0-9]*|c[0-9a-f]+)", text.strip().lower())):
        raise click.BadParameter("give its number or its id, as `deck conflicts` lists them.")
    return named[1]


@deck.command("resolve")
@deck_argument
@click.argument("conflict", type=_number_or_id)
@click.option("--keep", required=True, metavar="VERSION", help="Its number, or 'all'.")
@everywhere
def resolve_conflict(name: str, conflict: str, keep: str) -> None:
    """Decide a conflict, by its id or its number in `deck conflicts`. Only ids stay the same."""
    opened = open_deck(name)
    found = opened.conflicts()
    look = f'`p2pblank deck conflicts "{name}"` lists them.'
    named = {key: one for number, one in enumerate(found, 1) for key in (str(number), one.id)}
    if (chosen := named.get(conflict)) is None:
        raise Problem(f'"{name}" has {counted(len(found), "conflict")}, and not that one.', look)
    places = {str(place + 1): place for place in range(len(chosen.sides))}
    if keep not in ("all", *places):
        raise Problem(f"That conflict has {len(places)} versions.", look)
    opened.decide(chosen, place := places.get(keep))
    left = len(opened.conflicts())
    say(f"Decided. {chosen.outcome(None if place is None else chosen.sides[place])}")
    say(f"{counted(left, 'conflict')} left." + " Their numbers shift; their ids stay." * bool(left))


def _as_json(card: "Card") -> dict[str, object]:
    size = {"width": card.image.width, "height": card.image.height} if card.image else None
    return {**msgspec.to_builtins(replace(card, image=None)), "image": size}
