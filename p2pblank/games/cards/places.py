"""Where a card can be."""

from typing import Final

PILE: Final = "pile"
PILE_BOTTOM: Final = "pile:bottom"
PILE_SHUFFLED: Final = "pile:shuffled"
DISCARDS: Final = "discards"
CENTRE: Final = "centre"
IN_PLAY: Final = "in play"
"""A card that is being carried out, and will then be discarded."""
OUT: Final = "out"
HOST: Final = "host"
"""These two are only for matching: all that is face up in play, and what a card is attached to."""

_WORDS = {
    PILE: "the pile",
    PILE_BOTTOM: "the bottom of the pile",
    PILE_SHUFFLED: "the pile, shuffled in",
    DISCARDS: "the discards",
    CENTRE: "the centre",
    IN_PLAY: "play",
}


def hand(player: str) -> str:
    return f"hand:{player}"


def table(player: str) -> str:
    return f"table:{player}"


def down(player: str) -> str:
    """Face down in front of them."""
    return f"down:{player}"


def owner(place: str) -> str | None:
    kind, _, player = place.partition(":")
    return player if kind in ("hand", "table", "down") else None


def holder(place: str) -> str | None:
    """Who alone may see the cards there."""
    return owner(place) if is_hidden(place) else None


def is_hidden(place: str) -> bool:
    return place.startswith(("hand:", "down:", PILE))


def is_out(place: str) -> bool:
    """Whether a card here can have a changed value, counters, a pin or a modifier."""
    return place.startswith("table:") or place in (CENTRE, IN_PLAY)


def as_label(place: str) -> str:
    return in_words(place) if owner(place) else in_words(place).capitalize()


def in_words(place: str) -> str:
    if (player := owner(place)) is None:
        return _WORDS.get(place, place)
    kind = place.partition(":")[0]
    return f"{player}'s {'face-down cards' if kind == 'down' else kind}"
