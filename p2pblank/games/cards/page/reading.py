"""Reading any card that one may see, in full."""

from p2pblank.games.cards import places
from p2pblank.games.cards.choices import card_label
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.view import CardsView
from p2pblank.games.contract.flow import Ask, Asking, Option


def readable(view: CardsView) -> list[str]:
    found = [
        *(look.place for look in view.looks),
        *map(places.table, view.players),
        *(places.CENTRE, places.DISCARDS, places.hand(view.you or "")),
        places.down(view.you or ""),
    ]
    return [place for place in found if view.cards_at(place)]


def read(view: CardsView, place: str | None = None) -> Asking[None]:
    """Goes on until the player backs out."""
    if place is None:
        found = {p: f"{places.as_label(p)} ({len(view.cards_at(p))})" for p in readable(view)}
        place = yield Ask("Read the cards where?", [Option(found[p], p) for p in found])
    cards = view.cards_at(place)[::-1] if place == places.DISCARDS else view.cards_at(place)
    options = [Option(card_label(card), at, shows=face(card)) for at, card in enumerate(cards)]
    at = 0
    while options:
        at = yield Ask(places.as_label(place), options, hint="; ".join(cards[at].marks), start=at)
