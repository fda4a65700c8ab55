"""Where a card can be."""

from typing import Final

PILE: Final = "pile"
PILE_BOTTOM: Final = "pile:bottom"
PILE_SHUFFLED: Final = "pile:shuffled"
DISCARDS: Final = "discards"
CENTRE: Final = "centre"
IN_PLAY: Final = "in play"
"""A card that is being carried out, and will then be discarded."""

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


def owner(place: str) -> str | None:
    kind, _, player = place.partition(":")
    return player if kind in ("hand", "table") else None


def holder(place: str) -> str | None:
    """Whose hand it is, if it is one."""
    return owner(place) if place.startswith("hand:") else None


def is_hidden(place: str) -> bool:
    return place.startswith(("hand:", PILE))


def is_out(place: str) -> bool:
    """Whether a card here can have a changed value, counters, a pin or a modifier."""
    return place.startswith("table:") or place in (CENTRE, IN_PLAY)


def as_label(place: str) -> str:
    return in_words(place) if owner(place) else in_words(place).capitalize()


def in_words(place: str) -> str:
    if (player := owner(place)) is None:
        return _WORDS.get(place, place)
    return f"{player}'s {place.partition(':')[0]}"
