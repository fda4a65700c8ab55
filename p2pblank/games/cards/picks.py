"""Asking one player to pick, or everybody at once and in secret (C8)."""

from collections import Counter
from dataclasses import replace

import msgspec

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.describing import to_be_picked
from p2pblank.games.cards.moves import Pick
from p2pblank.games.cards.moving_cards import checked_place, named
from p2pblank.games.cards.records import Picking
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Action, Reveal, Slot
from p2pblank.text import listed, one_line


def ask(state: CardsState, player: str, move: op.AskToPick) -> str:
    pickers = state.present if move.player == op.EVERYONE else (state.seated(move.player),)
    if move.player in state.away:
        raise Refused(f"{move.player} is away, and cannot pick.", "Take a card blind instead.")
    if move.pick == "card":
        if move.to not in ("left", "right"):
            checked_place(state, move.to, destination=True)
        pickers = tuple(picker for picker in pickers if own_cards(state, picker))
        if not pickers:
            raise Refused("There is no card to pick, in hand or on the table.")
    state.picking = Picking(player, move, pickers)
    state.new_scene()
    prompt = f" ({one_line(move.prompt)})" if move.prompt else ""
    return f"asks {move.player} to pick {to_be_picked(move)}{prompt}"


def own_cards(state: CardsState, player: str) -> list[Slot]:
    return state.at(places.hand(player)) + state.at(places.table(player))


def is_asked(state: CardsState, player: str) -> bool:
    return state.picking is not None and player in state.picking.undecided


def check(state: CardsState, player: str, pick: Pick) -> None:
    if state.picking is None or not is_asked(state, player):
        raise Refused("Nobody is asking you to pick.")
    if not _fits(state, player, state.picking.ask, pick):
        wanted = {"card": "one of your cards", "player": "a player", "word": "a word"}
        raise Refused(f"Pick {wanted[state.picking.ask.pick or 'word']}.")


def answer(state: CardsState, player: str, pick: Pick | Slot | None) -> None:
    """None declines to pick."""
    if isinstance(pick, Pick):
        check(state, player, pick)
    if (picking := state.picking) is None or not is_asked(state, player):
        raise Refused("Nobody is asking you to pick.")
    if pick is None:
        state.tell(f"{player} picks nothing.")
    state.picking = replace(
        picking,
        undecided=tuple(other for other in picking.undecided if other != player),
        picks=picking.picks if pick is None else (*picking.picks, (player, pick)),
    )


def settle(state: CardsState) -> Action:
    """Once all have picked, opens the secret picks together and carries them out."""
    picking = state.picking
    if picking is None or set(picking.undecided) - state.away:
        return
    state.picking = None
    state.new_scene()
    sealed = tuple(pick for _, pick in picking.picks if isinstance(pick, int))
    opened = dict(zip(sealed, (yield Reveal(sealed)), strict=True)) if sealed else {}
    picks = {}
    for player, made in picking.picks:
        pick = _decode(opened[made]) if isinstance(made, int) else made
        if _fits(state, player, picking.ask, pick):
            picks[player] = pick
        else:
            state.tell(f"{player}'s pick does not count.")
    if picking.ask.pick == "card":
        yield from _pass_cards(state, picking.ask, picks)
    else:
        _announce(state, {p: one_line(pick.player or pick.text or "") for p, pick in picks.items()})


def _pass_cards(state: CardsState, ask: op.AskToPick, picks: dict[str, Pick]) -> Action:
    for player, pick in picks.items():
        assert pick.card is not None and ask.to is not None
        neighbours = state.leftwards(player) or (player,)
        to = {
            "left": places.hand(neighbours[0]),
            "right": places.hand(neighbours[-1]),
            places.PILE_SHUFFLED: places.PILE,
        }.get(ask.to, ask.to)
        source = state.spots[pick.card].place
        yield from state.move([pick.card], to)
        what = named(state, [pick.card], source, to)
        state.tell(f"{player} gives up {what}, to {places.in_words(to)}.")
    if ask.to == places.PILE_SHUFFLED:
        yield from state.shuffle()


def _announce(state: CardsState, picks: dict[str, str]) -> None:
    for player, pick in picks.items():
        state.tell(f"{player} picks {pick}.")
    votes = Counter(picks.values())
    if (most := max(votes.values(), default=0)) > 1:
        state.tell(f"Most picked: {listed(p for p in votes if votes[p] == most)} ({most}).")


def _fits(state: CardsState, player: str, ask: op.AskToPick, pick: Pick) -> bool:
    match ask.pick:
        case "card":
            return pick.card in own_cards(state, player)
        case "player":
            return pick.player in state.players
    return pick.player is None and bool(one_line(pick.text or ""))


def _decode(face: bytes) -> Pick:
    try:
        return msgspec.json.decode(face, type=Pick)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return Pick()
