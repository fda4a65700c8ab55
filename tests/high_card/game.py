"""High card: everybody shows one of their hidden cards, and the highest takes the trick."""

from dataclasses import dataclass, field
from functools import partial

from msgspec import Struct, msgpack

from p2pblank.errors import Refused
from p2pblank.games.contract.flow import Ask, Call, Offer, Option
from p2pblank.games.contract.game import Deal, Game
from p2pblank.games.contract.moves import Move, SharedMove
from p2pblank.games.contract.needs import Reveal, Shuffle
from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.page.tabletop import CardTable, Heap, Player, Tabletop
from p2pblank.games.contract.playing import PlayPages
from p2pblank.games.contract.rules import Rules, Waiting
from p2pblank.games.contract.state import Settings, State

HAND, PACK = 3, 12


class HighCardSettings(Settings, frozen=True, tag="high-card"):
    pass


class Show(Move, frozen=True, tag="show"):
    slot: int


@dataclass(kw_only=True)
class HighCardState(State):
    hands: dict[str, tuple[int, ...]]
    tricks: dict[str, int]
    shown: dict[str, int] = field(default_factory=dict)


class View(Struct):
    tricks: dict[str, int]
    hand: dict[int, int]
    """The rank in each of this player's slots."""


class HighCardRules(Rules):
    title = "High Card"
    max_seats = PACK // HAND
    move_type = SharedMove | Show

    def scores(self, state):
        return state.tricks

    def view(self, state, player, secrets):
        opened = [slot for slot in state.hands.get(player, ()) if slot in secrets.faces]
        return View(state.tricks, {slot: msgpack.decode(secrets.faces[slot]) for slot in opened})

    def granted(self, state):
        return [(player, slot) for player, hand in state.hands.items() for slot in hand]

    def _set_up(self, players, first, slots):
        pack = yield Shuffle(slots)
        hands = {name: tuple(pack[HAND * at :][:HAND]) for at, name in enumerate(players)}
        return HighCardState(players=players, hands=hands, tricks=dict.fromkeys(players, 0))

    def _move(self, state, player, move):
        if move not in self._moves(state, player, None):
            raise Refused("You cannot show that now.")
        [face] = yield Reveal((move.slot,))
        state.hands[player] = tuple(slot for slot in state.hands[player] if slot != move.slot)
        state.shown[player] = msgpack.decode(face)
        state.tell(f"{player} shows {state.shown[player]}.")

    def _proceed(self, state):
        if state.shown and not self._waiting(state).players:
            state.tricks[max(state.shown, key=state.shown.get)] += 1
            state.shown = {}
            state.new_scene()
        if not any(state.hands[player] for player in state.present):
            self._finish(state)
        yield from ()

    def _moves(self, state, player, secrets):
        return [] if player in state.shown else [*map(Show, state.hands[player])]

    def _waiting(self, state):
        return Waiting(tuple(p for p in state.present if p not in state.shown), "show a card")

    def _seat(self, state, player):
        raise Refused("The cards are dealt.", "Join the next game.")

    def _stand(self, state):
        yield from ()


class HighCardDeal(Deal):
    def faces(self, settings, deck, table):
        return [msgpack.encode(rank) for rank in range(1, PACK + 1)]


class HighCardPlay(PlayPages):
    def tabletop(self, scene):
        players = (Player(name=name, score=won) for name, won in scene.view.tricks.items())
        hand = (Face(id=str(slot), title=f"Rank {rank}") for slot, rank in scene.view.hand.items())
        pile = Heap(place="pile", label="The pack", count=0)
        return Tabletop(players=tuple(players), cards=CardTable(hand=tuple(hand), pile=pile))

    def moves(self, scene):
        if scene.each(Show) and len(scene.each(Show)) == len(scene.view.hand):
            yield Call("Your card?", (Offer("play", "Show one", partial(self._pick, scene)),))

    def has_secret(self, scene):
        return bool(scene.own.hand)

    def _pick(self, scene):
        hand = scene.view.hand
        return (yield Ask("Which?", [Option(f"Rank {hand[slot]}", Show(slot)) for slot in hand]))


def first_card(view, moves, random):
    return next((move for move in moves if isinstance(move, Show)), None)


HIGH_CARD = Game(
    settings=HighCardSettings,
    rules=HighCardRules,
    pages=HighCardPlay,
    bot=first_card,
    deal=HighCardDeal(),
)
