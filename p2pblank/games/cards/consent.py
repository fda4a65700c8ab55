"""Who must agree before an operation is done (C18)."""

from dataclasses import replace
from typing import NamedTuple

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.handling import source_of
from p2pblank.games.cards.records import Request
from p2pblank.games.cards.state import CardsState

LARGEST_FREE_DRAW = 10
"""To take more than this from the pile at once is to look into it."""


class Gate(NamedTuple):
    voters: frozenset[str]
    needed: int


def gates(state: CardsState, request: Request) -> list[Gate]:
    others = frozenset(state.present) - {request.player}
    if isinstance(request.operation, op.EndGame):
        return [Gate(others, len(others))]
    found = []
    for place in _opened_by(state, request.operation):
        holder = places.holder(place)
        if place == places.PILE:
            found.append(Gate(others, min(1, len(others))))
        elif holder in state.away:
            found.append(Gate(others, min(len(others) // 2 + 1, len(others))))
        elif holder is not None and holder != request.player:
            found.append(Gate(frozenset({holder}), 1))
    return found


def _opened_by(state: CardsState, operation: op.Operation) -> list[str]:
    match operation:
        case op.MoveCards(cards=cards, count=count):
            source = source_of(state, operation)
            taken = {"all": op.MAX_CARDS, "blind": count}.get(str(cards), 1)
            is_draw = source == places.PILE and taken <= LARGEST_FREE_DRAW
            return [] if is_draw else [source]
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
