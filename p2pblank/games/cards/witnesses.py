"""Whose word counts when a player wants more than their own cards, and what needs none (C18)."""

from collections.abc import Iterable

from p2pblank.games.cards import places
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Slot

FREE_DRAWS = 10
"""To draw more than this in a turn is to look into the pile."""


def witnesses(state: CardsState, player: str) -> frozenset[str]:
    """The people at other devices, or else the others at this one, whether or not they are away."""
    people = {name for name in state.remaining if not state.occupants[name].bot} - {player}
    return frozenset(people - _same_device(state, player) or people)


def side(state: CardsState, player: str) -> frozenset[str]:
    """The seats whose cards this player could read with nobody the wiser."""
    return _same_device(state, player) - witnesses(state, player)


def is_alone(state: CardsState, player: str) -> bool:
    """Whether they play only against their own bots."""
    return side(state, player).issuperset(state.remaining)


def drawer(state: CardsState, player: str, to: str) -> str:
    """Who answers for cards that go there from the pile. A bot shows its hand to all who ask."""
    holder = places.holder(to)
    return holder if holder in state.occupants and not state.occupants[holder].bot else player


def draws_left(state: CardsState, player: str) -> int:
    drawn = sum(len(state.drawn.get(seat, ())) for seat in side(state, player))
    return max(0, FREE_DRAWS - drawn)


def count_draws(state: CardsState, player: str, cards: Iterable[Slot]) -> None:
    state.drawn[player] = state.drawn.get(player, frozenset()).union(cards)


def renew_draws(state: CardsState, taking_turn: str) -> None:
    """Only somebody else's turn renews them, since players can give themselves any number."""
    state.drawn = {p: cards for p, cards in state.drawn.items() if taking_turn in side(state, p)}


def _same_device(state: CardsState, player: str) -> frozenset[str]:
    device = state.occupants[player].device if player in state.occupants else None
    return frozenset(name for name, other in state.occupants.items() if other.device == device)
