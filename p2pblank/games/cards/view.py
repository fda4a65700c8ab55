"""All that one seat may see of a game of Cards (C9). Nothing reaches a seat by another way."""

from collections import defaultdict
from functools import lru_cache
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from p2pblank.games.cards import dares, epilogue, places, routines, standing, turns, values
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.describing import (
    describe,
    describe_to,
    in_a_row,
    to_be_picked,
)
from p2pblank.games.cards.operations import EVERYONE, WHO, Outcome
from p2pblank.games.cards.records import Attached, Owed
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.standing import Standing
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Slot
from p2pblank.games.contract.state import Secrets
from p2pblank.text import one_line


class Seen(Card, frozen=True, kw_only=True):
    """A card with what the table has put on it."""

    slot: Slot = field(name="card")
    value: int | None = None
    marks: tuple[str, ...] = ()


class PlayView(Struct, frozen=True):
    number: int
    player: str
    on: str | None
    card: Seen
    open: bool
    """Still being carried out."""
    unwritten: bool
    steps: tuple[str, ...]
    """What the card remembers and has yet to do, in words."""
    suggested: bool = False
    """The steps come from its wording instead."""
    learns: bool = False
    """Something has been done that the card could remember."""
    sequel: bool = False
    """The card is not being played: a trigger or a dare has led to these steps."""


class DareView(Struct, frozen=True):
    player: str | None
    """Who is dared. None where that is open, and "everyone" for a contest."""
    judge: str
    task: str
    won: str
    lost: str


class TimerView(Struct, frozen=True):
    number: int
    seconds: int


class LookView(Struct, frozen=True):
    place: str
    cards: tuple[Seen, ...]
    unopened: int


class RequestView(Struct, frozen=True):
    player: str
    wants: str
    """What the player would do, or would have picked."""
    pick: Literal["card", "player", "word"] | None = None
    """What is to be picked. None where it is consent that is wanted."""
    prompt: str = ""
    secret: bool = False


class CardsView(Struct, frozen=True, kw_only=True, tag_field="game", tag="cards"):
    you: str | None = None
    players: tuple[str, ...]
    away: tuple[str, ...]
    scores: dict[str, int]
    target: int | None
    turn: str
    reversed: bool
    owed: dict[str, tuple[str, ...]]
    """For each player: "skip", "turn" or "play", once for each that is still to come."""
    hand: tuple[Seen, ...] = ()
    unopened: int = 0
    """Cards in this hand whose shares are still on their way."""
    hand_sizes: dict[str, int]
    refills_to: dict[str, int]
    face_down: dict[str, int]
    own_face_down: tuple[Seen, ...] = ()
    tables: dict[str, tuple[Seen, ...]]
    centre: tuple[Seen, ...]
    discards: tuple[Seen, ...]
    """The top one last."""
    pile: int
    play: PlayView | None
    request: RequestView | None
    dare: DareView | None
    timer: TimerView | None
    standing: tuple[Standing, ...]
    attached: tuple[tuple[Slot, Slot], ...]
    """Each card with the one that it is attached to."""
    teams: tuple[tuple[str, ...], ...]
    looks: tuple[LookView, ...] = ()
    undo: str | None
    """The line of the story that an undo would take back."""
    pause: str | None
    objectors: tuple[str, ...]
    """Who holds that pause up."""
    stalled: bool
    """The game is getting nowhere, so ending it on the scores is offered (C15)."""
    votes_to_end: tuple[str, ...]
    winners: tuple[str, ...]
    ballot: tuple[Card, ...]
    """The cards that may be voted into the box."""
    question: None = None

    def cards_at(self, place: str) -> tuple[Seen, ...]:
        """Those that this seat can see there."""
        if place == places.hand(self.you or ""):
            return self.hand
        if place == places.down(self.you or ""):
            return self.own_face_down
        known = {places.table(player): cards for player, cards in self.tables.items()}
        known |= {look.place: look.cards for look in self.looks}
        return (known | {places.CENTRE: self.centre, places.DISCARDS: self.discards}).get(place, ())

    def count_at(self, place: str) -> int:
        if (holder := places.holder(place)) is not None:
            counts = self.hand_sizes if place == places.hand(holder) else self.face_down
            return counts.get(holder, 0)
        return self.pile if place.startswith(places.PILE) else len(self.cards_at(place))


def public_view(state: CardsState, settings: CardsSettings) -> CardsView:
    worth, marks = values.values(state), standing.marks(state)
    at: defaultdict[str, list[Slot]] = defaultdict(list)
    dealt = [(spot, slot) for slot, spot in state.spots.items() if spot.place != places.PILE]
    for spot, slot in sorted(dealt):
        at[spot.place].append(slot)

    def seen(slots: list[Slot]) -> tuple[Seen, ...]:
        return tuple(_seen(state.card(slot), slot, worth, marks) for slot in slots)

    return CardsView(
        players=state.players,
        away=tuple(p for p in state.players if p in state.away),
        scores=values.scores(state, worth),
        target=values.target(state, settings),
        turn=state.turn,
        reversed=turns.is_reversed(state),
        owed={
            p: tuple(o.kind for _, o in state.each(Owed) if o.player == p) for p in state.players
        },
        hand_sizes={p: len(at[places.hand(p)]) for p in state.players},
        refills_to={p: values.hand_size(state, settings, p) for p in state.players},
        face_down={p: len(at[places.down(p)]) for p in state.players},
        tables={p: seen(at[places.table(p)]) for p in state.players},
        centre=seen(at[places.CENTRE]),
        discards=seen(at[places.DISCARDS]),
        pile=len(state.spots) - len(dealt),
        play=_play(state, worth, marks),
        request=_request(state, None),
        dare=_dare(state),
        timer=TimerView(*state.timer) if state.timer else None,
        standing=tuple(standing.in_force(state)),
        attached=tuple((each.card, each.host) for _, each in state.each(Attached)),
        teams=tuple(
            tuple(p for p in state.players if p in team)
            for team in values.teams(state)
            if len(team) > 1
        ),
        undo=state.history[-1].story if state.history else None,
        pause=state.pause.reason if state.pause else None,
        objectors=tuple(p for p in state.players if state.pause and p in state.pause.objectors),
        stalled=turns.is_stalled(state),
        votes_to_end=tuple(p for p in state.players if p in state.votes_to_end),
        winners=state.winners,
        ballot=tuple(epilogue.seen_cards(state)) if state.winners and not state.over else (),
    )


def seat_view(public: CardsView, state: CardsState, player: str, secrets: Secrets) -> CardsView:
    """The public view, with what only this player may see."""

    def look_at(place: str, slots: list[Slot]) -> LookView:
        faces = ((slot, state.faces.get(slot, secrets.faces.get(slot))) for slot in slots)
        opened = tuple(_seen(state.read(f), slot, {}, {}) for slot, f in faces if f is not None)
        return LookView(place, opened, len(slots) - len(opened))

    hand = look_at(places.hand(player), state.at(places.hand(player)))
    looks = (look for look in state.looks if look.viewer == player)
    return replace(
        public,
        you=player,
        hand=hand.cards,
        unopened=hand.unopened,
        own_face_down=look_at(places.down(player), state.at(places.down(player))).cards,
        request=_request(state, player),
        looks=tuple(look_at(look.place, state.shown(look)) for look in looks),
    )


def _seen(
    card: Card, slot: Slot, worth: dict[Slot, int | None], marks: dict[Slot, tuple[str, ...]]
) -> Seen:
    return _as_seen(card, slot, worth.get(slot, card.points), marks.get(slot, ()))


@lru_cache(maxsize=4096)
def _as_seen(card: Card, slot: Slot, value: int | None, marks: tuple[str, ...]) -> Seen:
    return Seen(**asdict(card), slot=slot, value=value, marks=marks)


def _dare(state: CardsState) -> DareView | None:
    if (dare := dares.waiting(state)) is None or state.playing is None:
        return None
    judge, who = state.playing.player, None if routines.open_role(dare) else dare.player

    def told(steps: Outcome | None) -> str:
        named = who if who in state.players else WHO
        return in_a_row(routines.steps_for(steps or (), judge, state.leftwards(judge), who=named))

    return DareView(who, judge, one_line(dare.task), told(dare.won), told(dare.lost))


def _play(
    state: CardsState, worth: dict[Slot, int | None], marks: dict[Slot, tuple[str, ...]]
) -> PlayView | None:
    if (play := state.playing or state.latest) is None:
        return None
    is_open = state.playing is not None
    return PlayView(
        play.number,
        play.player,
        play.on,
        _seen(state.card(play.card), play.card, worth, marks),
        is_open,
        is_open and play.unwritten,
        tuple(map(describe, play.steps_left)) if is_open else (),
        play.is_suggested,
        bool(play.operations),
        play.is_sequel,
    )


def _request(state: CardsState, viewer: str | None) -> RequestView | None:
    if request := state.request:
        wants = describe_to(viewer or "", request.player, request.operation)
        return RequestView(request.player, wants)
    if picking := state.picking:
        ask = picking.ask
        is_secret = ask.player == EVERYONE
        return RequestView(picking.player, to_be_picked(ask), ask.pick, ask.prompt, is_secret)
    return None
