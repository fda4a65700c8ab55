"""Whose turn it is, and drawing (C2 to C4)."""

from p2pblank.errors import Refused
from p2pblank.games.cards import places, triggers, values
from p2pblank.games.cards.records import Owed, Spot
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import CardsState
from p2pblank.text import counted

_TURNS_IN_A_RUT = 100


def refill(state: CardsState, player: str, settings: CardsSettings) -> int:
    hand_size = values.hand_size(state, settings, player)
    missing = max(0, hand_size - len(state.at(places.hand(player))))
    drawn = state.at(places.PILE)[::-1][:missing]
    for slot in drawn:
        state.put(slot, Spot(places.hand(player), state.next_serial()))
    return len(drawn)


def begin(state: CardsState, player: str, settings: CardsSettings) -> None:
    state.turn, state.is_turn_wound_up = player, False
    _offer_a_play(state)
    if (drawn := refill(state, player, settings)) and not state.has_pile:
        state.tell(f"{player} draws the last {counted(drawn, 'card').removeprefix('1 ')}.")
    triggers.count_turn(state)
    triggers.happen(state, "turn_start", player)


def wind_up(state: CardsState) -> None:
    state.is_turn_wound_up = True
    triggers.happen(state, "turn_end", state.turn)
    triggers.expire(state)


def spend(state: CardsState, player: str) -> None:
    if player != state.turn or not state.may_play:
        raise Refused(f"It is {state.turn}'s turn.", "Wait for yours.")
    state.may_play = False


def take_extra_play(state: CardsState) -> bool:
    granted = state.turn not in state.away and _collect(state, Owed("play", state.turn))
    if granted:
        _offer_a_play(state)
    return granted


def is_exhausted(state: CardsState, settings: CardsSettings) -> bool:
    """Whether the game ends with this turn for want of cards (C11, C15, C20)."""
    if settings.play_on and any(state.at(places.hand(player)) for player in state.present):
        return False
    return not state.has_pile


def pass_on(state: CardsState, settings: CardsSettings) -> None:
    player = state.turn
    able = [p for p in state.present if state.has_pile or state.at(places.hand(p))]
    if not (player in able and _collect(state, Owed("turn", player))):
        step = -1 if is_reversed(state) else 1
        while True:
            player = state.players[(state.players.index(player) + step) % len(state.players)]
            triggers.count_round(state, player)
            if player in able and not _collect(state, Owed("skip", player)):
                break
            if player in able:
                state.tell(f"{player} misses a turn.")
    begin(state, player, settings)


def is_stalled(state: CardsState) -> bool:
    """After an idle round (C15), or when cards only go round and the pile never shrinks."""
    since = state.lowest_pile[1] if state.lowest_pile else 0
    return state.idle_turns >= len(state.present) or state.turn_number - since > _TURNS_IN_A_RUT


def is_reversed(state: CardsState) -> bool:
    return Owed("reverse") in state.effects.values()


def _offer_a_play(state: CardsState) -> None:
    state.may_play = True
    state.turn_number += 1
    pile = len(state.at(places.PILE)), state.turn_number
    state.lowest_pile = min(pile, state.lowest_pile or pile)
    state.new_scene()


def _collect(state: CardsState, owed: Owed) -> bool:
    key = next((key for key, effect in state.each(Owed) if effect == owed), None)
    if key is not None:
        del state.effects[key]
    return key is not None
