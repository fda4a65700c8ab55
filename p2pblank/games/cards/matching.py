"""Which cards a filter means. The rules and a seat's page judge by the same test."""

import re
from typing import NamedTuple

from p2pblank.games.cards import places
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import Matching
from p2pblank.games.contract.needs import Slot


class Lying(NamedTuple):
    """A card that is face up."""

    slot: Slot
    card: Card
    place: str
    value: int | None


def in_full(covers: str | Matching) -> Matching:
    if isinstance(covers, Matching):
        return covers
    if covers.startswith("tag:"):
        return Matching(tag=covers.removeprefix("tag:"))
    return Matching() if covers == "all" else Matching(covers)


def has_conditions(wanted: Matching) -> bool:
    return wanted != Matching(wanted.place)


def is_within(wanted: Matching, place: str) -> bool:
    if wanted.place in (places.OUT, places.HOST):
        return places.is_out(place)
    return wanted.place == place


def matches(wanted: Matching, lying: Lying, this: Slot | None, host: Slot | None = None) -> bool:
    """`this` is the card that asks. It does not match for naming the word that it is after."""
    slot, card, place, value = lying
    if slot in wanted.minus or not is_within(wanted, place):
        return False
    labels = (card.title, *card.tags)
    return slot in wanted.plus or (
        (slot == host if wanted.place == places.HOST else True)
        and (not wanted.tag or _is_in(wanted.tag, *labels))
        and (not wanted.word or _is_in(wanted.word, *labels, "" if slot == this else card.text))
        and (not wanted.author or wanted.author.casefold() == card.author.casefold())
        and (not wanted.sign or (value or 0) * int(f"{wanted.sign}1") > 0)
    )


def _is_in(word: str, *texts: str) -> bool:
    return any(_words(word) in _words(text) for text in texts)


def _words(text: str) -> str:
    """Spaced at both ends for matching whole words, and without a plural s."""
    words = re.findall(r"\w+|[^\w\s]", text.casefold())
    return f" {' '.join(word.removesuffix('s') for word in words)} "
