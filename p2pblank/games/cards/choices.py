"""What a seat may put in a blank, going by its view. The screen and the bots both ask here."""

from collections.abc import Iterator
from typing import NamedTuple

from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.blanks import Blank, Kind
from p2pblank.games.cards.describing import EVENT_WORDS, occasion
from p2pblank.games.cards.view import CardsView, Seen


class Choice(NamedTuple):
    label: str
    value: object


BY_SCORE = tuple(Choice(f"The {which} score", which) for which in ("highest", "lowest"))
PICKS = tuple(Choice(f"A {kind}", kind) for kind in ("card", "player", "word"))
NEIGHBOURS = tuple(Choice(f"The hand on their {side}", side) for side in ("left", "right"))


def _worded(**labels: str) -> tuple[Choice, ...]:
    return tuple(Choice(label, value) for value, label in labels.items())


_OUTCOMES: dict[str, op.Outcome] = {
    "Nothing": (),
    "They miss a turn": (op.Skip(op.WHO),),
    "They draw a card": (op.MoveCards(places.PILE, places.hand(op.WHO), "blind"),),
    "They discard a card": (op.AskToPick(op.WHO, "card"),),
    "They get this card": (op.MoveCards(to=places.table(op.WHO), cards=op.THIS),),
    "This card is discarded": (op.MoveCards(to=places.DISCARDS, cards=op.THIS),),
}
FIXED: dict[Kind, tuple[Choice, ...]] = {
    "pick": PICKS,
    "pairing": _worded(
        scores="Swap scores", seats="Change seats", team="Become a team", split="Split up"
    ),
    "limit": _worded(target="The target", hand_size="The hand size"),
    "unit": _worded(turns="Some turns", rounds="Some rounds"),
    "count": tuple(Choice(str(count), count) for count in range(1, 6)),
    "seconds": tuple(Choice(f"{seconds} seconds", seconds) for seconds in (5, 10, 15, 30, 60)),
    "event": tuple(Choice(occasion(event).capitalize(), event) for event in EVENT_WORDS),
    "steps": tuple(Choice(*outcome) for outcome in _OUTCOMES.items()),
}
"""For the blanks whose usual choices are the same at any table, and in the editor."""
TYPED_NUMBERS: dict[Kind, int] = {"count": 99, "seconds": op.MAX_SECONDS}
"""The most that these take."""


def choices(view: CardsView, operation: op.Operation, blank: Blank) -> list[Choice]:
    """Empty for points and text, which are typed, and where nothing would fit."""
    players = [Choice(player, player) for player in view.players]
    match blank.kind:
        case "player":
            return players
        case "audience":
            everyone = (
                "Everyone, with a winner" if isinstance(operation, op.SetDare) else "Everyone"
            )
            return [*players, Choice(everyone, op.EVERYONE)]
        case "winners":
            return [*(Choice(player, (player,)) for player in view.players), *BY_SCORE]
        case "cards":
            assert isinstance(operation, op.MoveCards)
            return list(_cards(view, operation.source or ""))
        case "card":
            return [Choice(card_label(card), card.slot) for card in cards_out(view)]
        case "covers":
            return list(_covers(view))
        case kind if kind in FIXED:
            return list(FIXED[kind])
        case "how":
            return ways_to_change(operation)
        case "points" | "text":
            return []
    return list(_places(view, operation, blank))


def ways_to_change(operation: op.Operation) -> list[Choice]:
    ways = [Choice(way.title(), way) for way in ("add", "multiply", "divide", "set")]
    copy = Choice("Worth the same as another card", "copy")
    return [*ways, copy] if isinstance(operation, op.Revalue) else ways


def cards_out(view: CardsView) -> list[Seen]:
    """The one that is being carried out first."""
    out = [card for cards in (*view.tables.values(), view.centre) for card in cards]
    if view.play is None or not view.play.open:
        return out
    this = view.play.card
    return [this, *(card for card in out if card.slot != this.slot)]


def card_label(card: Seen) -> str:
    return card.label if card.value is None else f"{card.label} ({card.value:+,})"


def _places(view: CardsView, operation: op.Operation, blank: Blank) -> Iterator[Choice]:
    if blank.kind == "passing":
        yield from NEIGHBOURS
    found = [*map(places.hand, view.players), places.PILE]
    found += [place for place in map(places.down, view.players) if view.count_at(place)]
    if blank.kind != "hidden place":
        found += [*map(places.table, view.players), places.DISCARDS, places.CENTRE]
    if blank.kind in ("destination", "passing"):
        found += [places.PILE_BOTTOM, places.PILE_SHUFFLED]
    elif not isinstance(operation, op.Swap):
        found = [place for place in found if view.count_at(place)]
    taken = getattr(operation, "source", None) or getattr(operation, "one", None)
    for place in found:
        if place != taken or place == places.PILE:
            yield Choice(places.as_label(place), place)


def _cards(view: CardsView, source: str) -> Iterator[Choice]:
    yield from (Choice(card_label(card), (card.slot,)) for card in view.cards_at(source))
    if view.count_at(source):
        yield Choice("One, blind" if places.owner(source) else "The top card", "blind")
        yield Choice("All of them", "all")


def _covers(view: CardsView) -> Iterator[Choice]:
    tags = dict.fromkeys(tag for card in cards_out(view) for tag in card.tags)
    yield from (Choice(f"All “{tag}” cards", f"tag:{tag}") for tag in tags)
    yield from (Choice(f"{player}'s cards", places.table(player)) for player in view.players)
    yield Choice("All cards", "all")
