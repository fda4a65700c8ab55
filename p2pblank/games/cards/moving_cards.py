"""The operations that move, show and shuffle cards. Each checks first, and then changes."""

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places, values, witnesses
from p2pblank.games.cards.describing import coverage
from p2pblank.games.cards.records import Look
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Needing, Slot
from p2pblank.text import counted, listed

_MOST_NAMED = 3


def checked_place(state: CardsState, place: str | None, *, destination: bool = False) -> str:
    shared = [places.PILE, places.DISCARDS, places.CENTRE]
    if destination:
        shared += [places.PILE_BOTTOM, places.PILE_SHUFFLED]
    if place is None or not (place in shared or places.owner(place) in state.players):
        raise Refused(
            f"There is no place called {place}.",
            f"Use hand:NAME, table:NAME, {', '.join(shared)}.",
        )
    return place


def this_card(state: CardsState) -> Slot:
    if state.playing is None or state.playing.card not in state.spots:
        raise Refused("No card is being carried out.", "Name the card instead.")
    return state.playing.card


def asking_card(state: CardsState) -> Slot | None:
    return state.playing.card if state.playing else None


def checked_filter(state: CardsState, wanted: op.Matching) -> op.Matching:
    is_open = wanted.place in (places.OUT, places.HOST)
    if not is_open and places.is_hidden(checked_place(state, wanted.place)):
        raise Refused("Only cards that are face up can be matched.", "Choose the cards instead.")
    return wanted


def checked_matches(state: CardsState, wanted: op.Matching) -> list[Slot]:
    if not (cards := values.matched(state, checked_filter(state, wanted), asking_card(state))):
        raise Refused(f"Nothing matches: {coverage(wanted)}.", "Choose the cards instead.")
    return cards


def source_of(state: CardsState, move: op.MoveCards) -> str:
    if move.cards == op.THIS:
        return state.spots[this_card(state)].place
    if isinstance(move.cards, op.Matching):
        return checked_filter(state, move.cards).place
    return places.PILE if move.source == places.PILE_BOTTOM else checked_place(state, move.source)


def move_cards(state: CardsState, player: str, move: op.MoveCards) -> Needing[str]:
    source = source_of(state, move)
    to = checked_place(state, move.to, destination=True)
    if isinstance(move.cards, op.Matching):
        found = checked_matches(state, move.cards)
        yield from state.move(found, to)
        return f"moves {named(state, found, source, to)} to {places.in_words(to)}"
    is_from_below = move.source == places.PILE_BOTTOM
    there = state.at(source)[:: -1 if is_from_below else 1]
    if not there:
        raise Refused(f"There are no cards in {places.in_words(source)}.")
    if source == to != places.PILE:
        raise Refused("The cards are there already.", "Choose another place.")
    if move.cards == "all":
        cards = there
    elif move.cards == "blind" and places.owner(source) is None:
        cards = there[-move.count :]
    elif move.cards == "blind":
        cards = []
        for _ in range(min(move.count, len(there))):
            left = [slot for slot in there if slot not in cards]
            cards.append(left[(yield from state.roll(player, len(left))) if left[1:] else 0])
    else:
        chosen = move.cards if isinstance(move.cards, tuple) else (this_card(state),)
        cards = checked_choice(state, player, source, chosen)
    if source == places.PILE:
        witnesses.count_draws(state, witnesses.drawer(state, player, to), cards)
    yield from state.move(cards, to)
    what = named(state, cards, source, to)
    if source == places.PILE and to == places.hand(player) and move.cards == "blind":
        return f"draws {what}{' from the bottom' if is_from_below else ''}"
    return f"moves {what} from {places.in_words(source)} to {places.in_words(to)}"


def checked_choice(
    state: CardsState, player: str, place: str, cards: tuple[Slot, ...]
) -> list[Slot]:
    if not cards or len(set(cards)) < len(cards):
        raise Refused("Choose at least one card, and each card once.")
    # Before saying where a card is, so that a guess at a slot learns nothing from the refusal.
    if places.is_hidden(place) and not state.visible_to(player).issuperset(cards):
        if place == places.hand(player):
            raise Refused("That card is not in your hand.", "It may have just moved.")
        raise Refused("You can only choose cards that you can see.", "Take blind, or look first.")
    if any(state.place_of(slot) != place for slot in cards):
        raise Refused(
            f"That card has moved: it is not in {places.in_words(place)}.", "Look, and try again."
        )
    return list(cards)


def named(state: CardsState, cards: list[Slot], source: str, to: str) -> str:
    """By title only if everybody saw them leave or land."""
    if (places.is_hidden(source) and places.is_hidden(to)) or len(cards) > _MOST_NAMED:
        return counted(len(cards), "card")
    return listed(map(state.title, cards))


def swap(state: CardsState, move: op.Swap) -> Needing[str]:
    one, other = checked_place(state, move.one), checked_place(state, move.other)
    if one == other:
        raise Refused("A swap needs two different places.")
    from_one, from_other = state.at(one), state.at(other)
    yield from state.move(from_one, other)
    yield from state.move(from_other, one)
    return f"swaps {places.in_words(one)} with {places.in_words(other)}"


def show(state: CardsState, player: str, move: op.Show) -> str:
    place = checked_place(state, move.place)
    if not places.is_hidden(place):
        raise Refused("Everybody can see that already.", "Choose a hand or the pile.")
    viewers = state.present if move.to == op.EVERYONE else (state.seated(move.to),)
    there = state.at(place)[-move.top :] if move.top else state.at(place)
    cards = tuple(reversed(there) if place == places.PILE else there)
    if not cards:
        raise Refused(f"There are no cards in {places.in_words(place)}.")
    is_whole = len(cards) == len(state.at(place)) if state.version > 1 else not move.top
    is_search = place == places.PILE and is_whole
    state.pile_searched |= is_search
    state.looks = (
        *(look for look in state.looks if look.viewer not in viewers or look.place != place),
        *(Look(v, place, cards, is_search) for v in viewers if v != places.holder(place)),
    )
    part = f"{counted(len(cards), 'card')} of " if move.top else ""
    what = part + places.in_words(place)
    return f"looks at {what}" if move.to == player else f"shows {what} to {move.to}"
