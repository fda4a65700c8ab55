"""The state of a game of Cards, and the few primitive changes that all rules are made of."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from p2pblank.errors import Refused
from p2pblank.games.cards import places
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.records import (
    Attached,
    CardMoved,
    Change,
    Due,
    Effect,
    EffectChanged,
    Look,
    Picking,
    Played,
    Request,
    ScoreAdjusted,
    SeatsSwapped,
    Spot,
    Trigger,
)
from p2pblank.games.contract.needs import Action, Make, Needing, Reveal, Roll, Shuffle, Slot
from p2pblank.games.contract.state import State
from p2pblank.text import one_line

E = TypeVar("E", bound=Effect)


@dataclass(frozen=True)
class Undoable:
    number: int
    story: str
    before: "CardsState"


@dataclass(kw_only=True)
class CardsState(State):
    turn: str
    turn_number: int = 0
    may_play: bool = False
    idle_turns: int = 0
    lowest_pile: tuple[int, int] | None = None
    """The fewest cards that a turn has begun with, and the number of the first such turn."""
    spots: dict[Slot, Spot] = field(default_factory=dict)
    effects: dict[int, Effect] = field(default_factory=dict)
    adjustments: dict[str, int] = field(default_factory=dict)
    open_plays: tuple[Played, ...] = ()
    """Those still being carried out. The last has interrupted the others."""
    latest: Played | None = None
    """The last one closed, while a cancel can still answer it."""
    request: Request | None = None
    parts: tuple[Request, ...] = ()
    """What is left of an operation for several players."""
    due: tuple[Due, ...] = ()
    is_turn_wound_up: bool = False
    """Whether all that waited for the end of this turn has been set off."""
    last_roll: int = 0
    joined: tuple[bytes, ...] = ()
    """The faces in this game that its table did not deal."""
    timer: tuple[int, int] | None = None
    """Its number, and its seconds."""
    picking: Picking | None = None
    looks: tuple[Look, ...] = ()
    last_actor: str | None = None
    ballots: dict[str, frozenset[str]] = field(default_factory=dict)
    boxed: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    """The id of the card of each play so far."""
    rolls_made: dict[tuple[str, bytes], int] = field(default_factory=dict)
    """By player, and by the face of the card that they were for."""

    # What an undo leaves as it is.
    faces: dict[Slot, bytes] = field(default_factory=dict)
    """Those that everybody has seen."""
    amended: dict[bytes, Card] = field(default_factory=dict)
    """Blanks that were written and cards that learnt, by face, which a shuffle keeps."""
    pile_searched: bool = False
    drawn: dict[str, frozenset[Slot]] = field(default_factory=dict)
    """What each player has had from the pile this turn, refills apart."""
    rolled: dict[tuple[str, bytes, int, int], int] = field(default_factory=dict)
    """How each of `rolls_made` fell, by its number and its sides."""
    also_seen: tuple[bytes, ...] = ()
    """Public faces that no slot shows: those written into the pile, or seen before a cut."""
    written_in: int = 0
    serial: int = 0
    history: tuple[Undoable, ...] = ()

    def next_serial(self) -> int:
        self.serial += 1
        return self.serial

    def at(self, place: str) -> list[Slot]:
        """From the bottom to the top."""
        here = [slot for slot, spot in self.spots.items() if spot.place == place]
        return sorted(here, key=self.spots.__getitem__)

    @property
    def has_pile(self) -> bool:
        return any(spot.place == places.PILE for spot in self.spots.values())

    def place_of(self, slot: Slot) -> str | None:
        return spot.place if (spot := self.spots.get(slot)) else None

    def read(self, face: bytes) -> Card:
        return self.amended.get(face) or card_on(face)

    def card(self, slot: Slot) -> Card:
        return self.read(self.faces[slot])

    def title(self, slot: Slot) -> str:
        card = self.card(slot)
        title = one_line(card.title or card.text)[:60]
        return f"“{title}”" if title else "a blank card" if card.is_blank else "a nameless card"

    def each(self, kind: type[E]) -> Iterator[tuple[int, E]]:
        """Oldest first."""
        for key in sorted(self.effects):
            if isinstance(effect := self.effects[key], kind):
                yield key, effect

    def visible_to(self, player: str) -> set[Slot]:
        """The hidden cards that this player may see now (C9)."""
        shown = (slot for look in self.looks if look.viewer == player for slot in self.shown(look))
        return {*self.at(places.hand(player)), *self.at(places.down(player)), *shown}

    def shown(self, look: Look) -> list[Slot]:
        return [slot for slot in look.cards if self.place_of(slot) == look.place]

    def seated(self, player: str | None) -> str:
        if player is None or player not in self.players:
            raise Refused(f"Nobody here is called {player}.", "Name a player at this table.")
        return player

    @property
    def playing(self) -> Played | None:
        return self.open_plays[-1] if self.open_plays else None

    @property
    def in_play(self) -> Played | None:
        """The last open play that is no sequel."""
        return next((play for play in reversed(self.open_plays) if not play.is_sequel), None)

    @property
    def answerable(self) -> Played | None:
        """The play that was made last, whether or not it is closed (C19)."""
        plays = (play for play in (self.in_play, self.latest) if play)
        return max(plays, key=lambda play: play.number, default=None)

    def update_play(self, **changes: Any) -> None:
        self.open_plays = (*self.open_plays[:-1], replace(self.open_plays[-1], **changes))

    def record(self, change: Change) -> None:
        if self.playing:
            self.update_play(changes=(*self.playing.changes, change))

    def put(self, slot: Slot, spot: Spot) -> None:
        """What is attached to the card goes with it. Moved on its own, it comes off its host."""
        for key, attached in list(self.each(Attached)):
            if attached.card == slot and self.place_of(attached.host) != spot.place:
                self.set_effect(key, None)
        self._carry(slot, spot)

    def _carry(self, slot: Slot, spot: Spot) -> None:
        stays_out = places.is_out(spot.place)
        for follower in [each.card for _, each in self.each(Attached) if each.host == slot]:
            place = spot.place if stays_out else places.DISCARDS
            self._carry(follower, Spot(place, self.next_serial()))
        if not stays_out and self.effects:
            self.set_off("leaves", slot)
            self.strip(slot)
        self.record(CardMoved(slot, self.spots[slot], spot))
        self.spots[slot] = spot

    def strip(self, slot: Slot) -> None:
        for key, effect in list(self.effects.items()):
            if effect.card == slot:
                self.set_effect(key, None)

    def drop_dangling_effects(self) -> None:
        """A cancel may bring one back whose card has since gone elsewhere."""
        for key, effect in list(self.effects.items()) if self.version > 1 else ():
            place = self.place_of(effect.card) if effect.card is not None else places.CENTRE
            is_loose = isinstance(effect, Attached) and self.place_of(effect.host) != place
            if is_loose or not places.is_out(place or ""):
                self.set_effect(key, None)

    def holder_of(self, trigger: Trigger) -> str:
        return places.owner(self.place_of(trigger.card) or "") or trigger.player

    def set_off(self, event: str, card: Slot, who: str | None = None) -> None:
        """The triggers of one card. Unless told, it is about whoever has that."""
        for _, trigger in self.each(Trigger):
            if (trigger.card, trigger.when.event) == (card, event):
                holder = self.holder_of(trigger)
                self.due += (Due(trigger, holder, who or holder),)

    def swap_seats(self, one: str, other: str) -> None:
        self.record(SeatsSwapped(one, other))
        self.players = tuple({one: other, other: one}.get(p, p) for p in self.players)

    def set_effect(self, key: int, effect: Effect | None) -> None:
        self.record(EffectChanged(key, self.effects.pop(key, None), effect))
        if effect:
            self.effects[key] = effect

    def adjust(self, player: str, by: int) -> None:
        self.record(ScoreAdjusted(player, by))
        self.adjustments[player] = self.adjustments.get(player, 0) + by

    def move(self, slots: Sequence[Slot], to: str) -> Action:
        """Cards that land in the open are turned face up."""
        unseen = tuple(slot for slot in slots if slot not in self.faces)
        if unseen and not places.is_hidden(to):
            self.faces.update(zip(unseen, (yield Reveal(unseen)), strict=True))
        place = places.PILE if to.startswith(places.PILE) else to
        direction = -1 if to == places.PILE_BOTTOM else 1
        for slot in slots:
            self.put(slot, Spot(place, direction * self.next_serial()))
        if to == places.PILE_SHUFFLED:
            yield from self.shuffle()

    def bring_in(self, face: bytes, spot: Spot) -> Needing[Slot]:
        slot: Slot = yield Make(face)
        self.spots[slot] = spot
        self.joined += (face,)
        return slot

    def roll(self, player: str, sides: int) -> Needing[int]:
        """From 0. A roll for a card falls as it did before, if it is undone and made again."""
        if self.version == 1 or self.playing is None:
            fresh: int = yield Roll(sides)
            return fresh
        cause = player, self.faces[self.playing.card]
        self.rolls_made[cause] = self.rolls_made.get(cause, 0) + 1
        key = (*cause, self.rolls_made[cause], sides)
        if key not in self.rolled:
            self.rolled[key] = yield Roll(sides)
        return self.rolled[key]

    def shuffle_in_if_new(self, pile_before: Sequence[Slot]) -> Action:
        """Cards that were put back may have been seen, so nobody may know where they lie."""
        if self.version > 1 and not set(pile_before).issuperset(self.at(places.PILE)):
            yield from self.shuffle()

    def shuffle(self) -> Action:
        old = tuple(self.at(places.PILE))
        if len(old) > 1:
            new = yield Shuffle(old)
            for slot in old:
                del self.spots[slot]
            for slot in new:
                self.spots[slot] = Spot(places.PILE, self.next_serial())


def face_of(card: Card) -> bytes:
    return msgspec.msgpack.encode(card)


@lru_cache(maxsize=4096)
def card_on(face: bytes) -> Card:
    try:
        return msgspec.msgpack.decode(face, type=Card)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return Card()  # a face that does not open is a blank
