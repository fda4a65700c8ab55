"""Saying which cards are meant, and seeing what matches before anything is done to them."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places, routines
from p2pblank.games.cards.choices import card_label
from p2pblank.games.cards.describing import coverage
from p2pblank.games.cards.matching import Lying, is_within, matches
from p2pblank.games.cards.operations import Matching, Operation
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.view import CardsView, Seen
from p2pblank.games.contract.flow import Ask, Asking, Option
from p2pblank.text import checked, counted, one_line

_MOST_OF_A_KIND = 8


def chosen(view: CardsView, place: str = places.OUT) -> Asking[Matching]:
    """The tags and authors on offer are those that lie there."""
    every = Matching(place)
    cards = [card for card, _ in _lying(view, every)]
    tags = list(dict.fromkeys(tag for card in cards for tag in card.tags))[:_MOST_OF_A_KIND]
    authors = list(dict.fromkeys(card.author for card in cards if card.author))[:_MOST_OF_A_KIND]
    options = [
        *(Option(f"“{tag}” cards", replace(every, tag=tag)) for tag in tags),
        *(Option(f"Those by {author}", replace(every, author=author)) for author in authors),
        Option("Positive ones", replace(every, sign="+"), "p"),
        Option("Negative ones", replace(every, sign="-"), "m"),
        Option("Those with a word…", None, "w"),
        Option("All of them", every, "a"),
    ]

    wanted: Matching = (yield Ask("Which cards?", options)) or (
        yield Ask(
            "Which word?", typed=partial(worded, every, "word"), hint="In a title, a text or a tag"
        )
    )
    return wanted


def worded(wanted: Matching, field: str, words: str) -> Matching:
    if not (word := one_line(words).lower().lstrip("#")):
        raise Problem("Type a word.")
    return checked(replace(wanted, **{field: word}), "That word")


def anywhere(view: CardsView) -> Asking[Matching]:
    """For counting, which may also be of cards that nobody can see."""
    found = [*map(places.table, view.players), *map(places.hand, view.players), places.DISCARDS]
    options = [Option(places.as_label(place), place) for place in found]
    place = yield Ask("Count the cards where?", [Option("All tables", places.OUT), *options])
    return Matching(place) if places.is_hidden(place) else (yield from chosen(view, place))


def reviewed(view: CardsView, operation: Operation) -> Asking[Operation]:
    """People have the last word on what matches (C18)."""
    if (wanted := routines.filter_in(operation)) is None:
        return operation
    this = view.play.card.slot if view.play and view.play.open else None
    lying = list(_lying(view, wanted))
    if isinstance(operation, op.Modify):
        lying = [(card, place) for card, place in lying if card.value is not None]
    hits = [c.slot for c, at in lying if matches(wanted, Lying(c.slot, c, at, c.value), this)]
    if not hits:
        options = [Option("Go ahead all the same", False)]
        options += [Option("Tick some by hand…", True)] if lying else []
        if not (yield Ask(f"No card matches: {coverage(wanted)}", options)):
            return operation
    lying.sort(key=lambda each: each[0].slot not in hits)
    ticked = yield Ask(
        f"{counted(len(hits), 'card')} of {len(lying)} · {coverage(wanted)}",
        [Option(_label(card, place), card.slot, shows=face(card)) for card, place in lying],
        ticked=frozenset(range(len(hits))),
    )
    plus, minus = (tuple(sorted({*a} - {*b})) for a, b in ((ticked, hits), (hits, ticked)))
    amended = replace(wanted, plus=plus, minus=minus)
    return routines.with_filter(operation, amended) if plus or minus else operation


def _lying(view: CardsView, wanted: Matching) -> Iterator[tuple[Seen, str]]:
    for place in (*map(places.table, view.players), places.CENTRE, places.DISCARDS):
        if is_within(wanted, place):
            yield from ((card, place) for card in view.cards_at(place))


def _label(card: Seen, place: str) -> str:
    owner = places.owner(place)
    return f"{owner}: {card_label(card)}" if owner else card_label(card)
