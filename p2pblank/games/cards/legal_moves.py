"""The legal moves of one seat, and who the game is waiting for."""

from collections.abc import Iterator

from p2pblank.games.cards import (
    cancelling,
    consent,
    dares,
    picks,
    places,
    plays,
    routines,
    triggers,
    writing_in,
)
from p2pblank.games.cards import moves as m
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import MENU, is_released
from p2pblank.games.cards.records import Played
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.moves import Move, Pass
from p2pblank.games.contract.rules import Waiting
from p2pblank.games.contract.state import Secrets


def waiting(state: CardsState) -> Waiting:
    if state.winners:
        return Waiting(tuple(p for p in state.present if p not in state.ballots), "vote on cards")
    if state.request:
        return Waiting(consent.undecided(state), "answer")
    if state.picking:
        return Waiting(tuple(p for p in state.present if picks.is_asked(state, p)), "pick")
    if play := state.playing:
        if dares.waiting(state):
            return Waiting((play.player,), "say how the dare went")
        return Waiting((play.player,), "write a card" if play.unwritten else "carry out the card")
    if searchers := tuple(look.viewer for look in state.looks if look.is_search):
        return Waiting(searchers, "finish searching")
    return Waiting((state.turn,), "play")


def is_between_plays(state: CardsState) -> bool:
    searching = any(look.is_search for look in state.looks)
    return not (state.request or state.picking or state.playing or state.due or searching)


def moves(
    state: CardsState, player: str, secrets: Secrets, settings: CardsSettings
) -> Iterator[Move]:
    if state.winners:
        if player not in state.ballots:
            yield m.Box()
        return
    # A choice among cards waits until its maker can see them all.
    can_see = all(slot in secrets.faces or slot in state.faces for slot in state.visible_to(player))
    hand = state.at(places.hand(player))
    is_free = not (state.request or state.picking)
    if player in consent.undecided(state):
        yield from (m.Consent(True), m.Consent(False))
    elif picks.is_asked(state, player) and can_see:
        yield from _picks(state, player)
    elif is_free and can_see and state.playing and state.playing.player == player:
        yield from _carrying_out(state, state.playing)
    elif can_see and _has_the_turn(state, player):
        yield from _turn(hand, state.leftwards(player))
        if state.version > 1:
            yield from (m.Play(card, face_down=True) for card in hand)
    if any(look.viewer == player for look in state.looks):
        yield m.CloseLook()
    if is_free:
        yield from (item.operation for item in MENU if _is_possible(state, player, item.operation))
    if triggers.rules_out(state):
        yield m.Catch()
    if writing_in.is_open(state, settings):
        yield m.Add()
    yield from map(m.TurnUp, state.at(places.down(player)))
    if hand:
        yield m.Interrupt(None, state.answerable.number if state.answerable else None)
    if state.history:
        yield m.Undo(state.history[-1].number)


def _is_possible(state: CardsState, player: str, operation: op.Operation) -> bool:
    match operation:
        case op.Cancel():
            return cancelling.cancellable(state, player) is not None
        case op.SetDare() if not (state.playing and state.playing.player == player):
            return False
        case op.Nothing():
            return False
    return state.version > 1 or is_released(operation)


def _has_the_turn(state: CardsState, player: str) -> bool:
    return is_between_plays(state) and state.turn == player and state.may_play and not state.pause


def _turn(hand: list[int], others: tuple[str, ...]) -> Iterator[Move]:
    yield from (m.Play(card) for card in hand)
    yield from (m.Play(card, other) for card in hand for other in others)
    yield from (m.Discard((card,)) for card in hand)
    if len(hand) > 1:
        yield m.Discard(tuple(hand))
    yield Pass()


def _carrying_out(state: CardsState, play: Played) -> Iterator[Move]:
    if play.unwritten:
        yield m.Write()
    if dare := dares.waiting(state):
        yield from dares.answers(state, dare)
    yield m.Done()
    is_news = play.by_hand or not state.card(play.card).routine
    if is_news and plays.can_remember(state, play):
        yield m.Done(remember=True)
    for step in () if dare else play.steps_left[:1]:
        if role := routines.open_role(step):
            for player in (*state.leftwards(play.player), play.player):
                yield m.Run(routines.cast(step, {role: player, op.ANYONE: player}), player)
        else:
            yield m.Run(step)


def _picks(state: CardsState, player: str) -> Iterator[Move]:
    assert state.picking is not None
    match state.picking.ask.pick:
        case "card":
            yield from (m.Pick(card=card) for card in picks.own_cards(state, player))
        case "player":
            yield from (m.Pick(player=other) for other in state.players)
        case _:
            yield m.Pick(text="")
    yield Pass()
