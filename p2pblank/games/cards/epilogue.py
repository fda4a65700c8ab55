"""What a game leaves to its deck (C12, C20)."""

from collections import Counter

from p2pblank.errors import Refused
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import Routine
from p2pblank.games.cards.state import CardsState, card_on
from p2pblank.text import counted


def seen_cards(state: CardsState) -> list[Card]:
    """All that everybody has seen, with what was written on them and what they learnt."""
    cards = (state.read(face) for face in dict.fromkeys((*state.faces.values(), *state.also_seen)))
    return [card for card in cards if card.id and not card.is_blank]


def lessons(state: CardsState) -> list[tuple[Card, Routine]]:
    """Each card that has learnt something, with the routine that it was dealt with."""
    dealt = ((card, card_on(face).routine) for face, card in state.amended.items())
    return [(card, routine) for card, routine in dealt if card.routine != routine]


def vote(state: CardsState, player: str, cards: tuple[str, ...]) -> None:
    if not state.winners or player in state.ballots:
        raise Refused("There is no vote on cards for you now.")
    state.ballots[player] = frozenset(cards)


def settle(state: CardsState) -> None:
    if any(player not in state.ballots for player in state.present):
        return
    votes = Counter(card for ballot in state.ballots.values() for card in ballot)
    voted_out = (card for card in seen_cards(state) if 2 * votes[card.id] > len(state.ballots))
    state.boxed = tuple(card.id for card in voted_out)
    state.tell(f"The table votes {counted(len(state.boxed), 'card')} into the box.")
    state.over = True
