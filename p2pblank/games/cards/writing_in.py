"""The house rule by which a card that is written during the game joins its pile (C20)."""

from msgspec.structs import replace

from p2pblank.errors import Refused
from p2pblank.games.cards import places
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.records import Spot
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import CardsState, face_of
from p2pblank.games.contract.needs import Action

MAX_ADDED = 200


def is_open(state: CardsState, settings: CardsSettings) -> bool:
    return settings.write_in and state.written_in < MAX_ADDED and not state.pile_searched


def add(state: CardsState, player: str, card: Card | None, settings: CardsSettings) -> Action:
    if not settings.write_in:
        raise Refused("New cards do not join this pile.", "Keep it for the next game.")
    if not is_open(state, settings):
        why = "Somebody is searching the pile." if state.pile_searched else "The pile has enough."
        raise Refused(why, "Add it later, or keep it for the next game.")
    if card is None or card.is_blank:
        raise Refused("The card is still blank.", "Give it a title or some text.")
    face = face_of(replace(card, author=card.author or player))
    yield from state.bring_in(face, Spot(places.PILE, state.next_serial()))
    state.also_seen += (face,)
    state.written_in += 1
    yield from state.shuffle()
    state.tell(f"{player} shuffles a new card into the pile.")
