"""Who must agree before an operation is done (C18)."""

from dataclasses import replace
from typing import NamedTuple

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.moving_cards import source_of
from p2pblank.games.cards.records import Request
from p2pblank.games.cards.state import CardsState
from p2pblank.games.cards.witnesses import FREE_DRAWS, drawer, draws_left, is_alone, witnesses


class Gate(NamedTuple):
    voters: frozenset[str]
    needed: int


def gates(state: CardsState, request: Request) -> list[Gate]:
    asker = request.player
    others = frozenset(state.present) - {asker}
    # Version 1 let anybody speak for the absent, and did without where nobody could.
    voters = others if state.version == 1 else witnesses(state, asker) - state.away
    fewest = min(1, len(others)) if state.version == 1 else 1
    is_free = state.version > 1 and is_alone(state, asker)
    if isinstance(request.operation, op.EndGame):
        return [Gate(others, len(others)), Gate(voters, 0 if is_free else fewest)]
    found = []
    for place in _opened_by(state, request):
        holder = places.holder(place)
        if place == places.PILE:
            found.append(Gate(voters, 0 if is_free else fewest))
        elif holder in state.away:
            found.append(Gate(voters, len(voters) // 2 + 1 if voters else fewest))
        elif holder is not None and holder != asker:
            found.append(Gate(frozenset({holder}), 1))
        if request.is_set_off and places.is_hidden(place) and holder not in others:
            found.append(_askers_word(state, asker, place))
    return found


def _askers_word(state: CardsState, asker: str, place: str) -> Gate:
    """Or whoever sets a trigger off could ask in its player's name, and agree in their own."""
    if places.holder(place) == asker or not state.occupants[asker].bot:
        return Gate(frozenset({asker}), 1)
    people = frozenset(name for name in state.present if not state.occupants[name].bot)
    return Gate(people, len(people))


def _opened_by(state: CardsState, request: Request) -> list[str]:
    match request.operation:
        case op.MoveCards(to=to, cards=cards, count=count) as move:
            source = source_of(state, move)
            taken = {"all": op.MAX_CARDS, "blind": count}.get(str(cards), 0)
            drawing = drawer(state, request.player, to or "")
            free = FREE_DRAWS if state.version == 1 else draws_left(state, drawing)
            return [] if source == places.PILE and taken <= free else [source]
        case op.Swap(str(one), str(other)):
            return [one, other]
        case op.Show(str(place)):
            return [place]
    return []


def undecided(state: CardsState) -> tuple[str, ...]:
    """Those whose answer could still settle the request."""
    if (request := state.request) is None:
        return ()
    unmet = [gate.voters for gate in gates(state, request) if not _is_met(gate, request)]
    waiting = frozenset().union(*unmet) - request.agreed - request.declined
    return tuple(player for player in state.players if player in waiting)


def is_granted(state: CardsState, request: Request) -> bool:
    return all(_is_met(gate, request) for gate in gates(state, request))


def is_denied(state: CardsState, request: Request) -> bool:
    return any(len(gate.voters - request.declined) < gate.needed for gate in gates(state, request))


def answer(state: CardsState, player: str, give: bool) -> None:
    if (request := state.request) is None or player not in undecided(state):
        raise Refused("Nobody is asking for your consent.")
    if give:
        state.request = replace(request, agreed=request.agreed | {player})
    else:
        state.request = replace(request, declined=request.declined | {player})
        state.tell(f"{player} says no.")


def _is_met(gate: Gate, request: Request) -> bool:
    return len(gate.voters & request.agreed) >= gate.needed
