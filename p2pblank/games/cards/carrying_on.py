"""The same game at a new table, whose slots have other numbers and another key (C23)."""

import dataclasses
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from typing import Any

from p2pblank.games.cards import places
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.records import Spot
from p2pblank.games.cards.state import CardsState, card_on, face_of
from p2pblank.games.contract.needs import Action, Slot

_HOLD_SLOTS = frozenset({"card", "cards", "host", "to", "plus", "minus"})
_NO_CARD = -1


def hidden_faces(state: CardsState, dealt: Sequence[bytes]) -> list[bytes]:
    """All that is not face up, but for unplayed surprises. It tells nobody where any of it lay."""
    known = Counter((*dealt, *state.joined))
    surprises = set(state.faces.values()).difference(known, state.also_seen)
    face_up = Counter(state.faces[slot] for slot in _face_up(state))
    taken_back = (face_of(card_on(face)) for face in surprises.difference(face_up))  # if it opens
    return sorted([*(known - face_up).elements(), *taken_back])


def is_unplayed(state: CardsState, surprise: bytes) -> bool:
    return surprise not in (*state.faces.values(), *state.also_seen)


def deal_again(state: CardsState, slots: Sequence[Slot], table: bytes) -> Action:
    face_up = {slot: (state.faces[slot], state.spots[slot]) for slot in _face_up(state)}
    holders = Counter(places.holder(spot.place) for spot in state.spots.values())
    lost = len(state.spots) - len(face_up) - len(slots)
    state.also_seen = tuple(dict.fromkeys((*state.also_seen, *state.faces.values())))
    state.spots = {slot: Spot(places.PILE, state.next_serial()) for slot in slots}
    state.faces, state.joined = {}, ()
    for number in range(lost):  # the surprises of those who are missing
        blank = face_of(Card(id=f"{table.hex()[:16]}c{number:04x}"))
        yield from state.bring_in(blank, Spot(places.PILE, state.next_serial()))
    yield from state.shuffle()
    pile = state.at(places.PILE)
    for player in state.players:
        for _ in range(holders[player]):
            state.spots[pile.pop()] = Spot(places.hand(player), state.next_serial())
    renewed = {}
    for old, (face, spot) in face_up.items():
        renewed[old] = yield from state.bring_in(face, spot)
        state.faces[renewed[old]] = face
    _clear(state, renewed)
    state.effects = {key: _renumbered(effect, renewed) for key, effect in state.effects.items()}
    state.open_plays = _renumbered(state.open_plays, renewed)
    state.due = _renumbered(state.due, renewed)
    state.tell("Hands and pile are shuffled together, and dealt again.")


def _face_up(state: CardsState) -> list[Slot]:
    return sorted(slot for slot, spot in state.spots.items() if not places.is_hidden(spot.place))


def _clear(state: CardsState, face_up: Container[Slot]) -> None:
    """All that could reach back to a card of the old table."""
    state.history, state.looks, state.parts, state.drawn = (), (), (), {}
    state.latest = state.request = state.picking = state.timer = None
    state.pile_searched = False
    state.open_plays = tuple(
        dataclasses.replace(play, answers=None, cut_short=None, changes=(), running=False)
        for play in state.open_plays
        if play.card in face_up
    )
    state.due = tuple(due for due in state.due if due.trigger.card in face_up)


def _renumbered(value: Any, renewed: Mapping[Slot, Slot], is_slot: bool = False) -> Any:
    """Through records and operations alike, which give the same names to their cards."""
    if isinstance(value, int) and is_slot:
        return renewed.get(value, _NO_CARD)
    if isinstance(value, tuple):
        return tuple(_renumbered(item, renewed, is_slot) for item in value)
    names = getattr(value, "__struct_fields__", None) or getattr(value, "__dataclass_fields__", ())
    slots = _HOLD_SLOTS | {"by"} if getattr(value, "how", None) == "copy" else _HOLD_SLOTS
    fields = {name: _renumbered(getattr(value, name), renewed, name in slots) for name in names}
    return type(value)(**fields) if fields else value
