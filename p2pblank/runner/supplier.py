"""What a device brings to a table from its library, and what it takes home."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from msgspec.structs import replace

from p2pblank.errors import Refused
from p2pblank.games.contract.game import Bringer, Selection, Supplies
from p2pblank.games.contract.image import Image
from p2pblank.games.contract.moves import Move
from p2pblank.library.deck import Deck
from p2pblank.library.deck.names import MAX_DECK_NAME, STARTER
from p2pblank.library.deck.undo import without
from p2pblank.table import Player, Seat, Table

_JOINER = " + "


class PlayCounts(Protocol):
    def note(self, night: str, played: Sequence[str], /) -> None: ...


class VisitorShelves(Protocol):
    def at(self, night: str, seat: int, /) -> object: ...
    def night_of(self, table: str, /) -> str: ...
    def note(self, table: str, night: str, /) -> None: ...


class Selections(Protocol):
    def at(self, table: str, /) -> dict[int, Selection]: ...
    def choose(self, table: str, seat: int, sets: tuple[str, ...], /) -> None: ...
    def hand_on(self, table: str, rematch: str, /) -> None: ...


class Home(Protocol):
    """A library's decks. Each game's supplies get it too, and say what else they need."""

    @property
    def plays(self) -> PlayCounts: ...

    @property
    def visitors(self) -> VisitorShelves: ...

    @property
    def selections(self) -> Selections: ...

    def changes(self, name: str, /) -> list[bytes]: ...

    def take_home(self, name: str, deck: Deck, night: str, owner: str, /) -> str:
        """Returns the name that it is kept under."""


def home_name(brought: Sequence[str]) -> str:
    """One deck grows. Several make a new one, and are themselves left as they were."""
    parts = dict.fromkeys(part for name in brought for part in name.split(_JOINER))
    return _JOINER.join(sorted(parts, key=str.casefold))[:MAX_DECK_NAME] or "Our deck"


class Supplier:
    def __init__(self, table: Table, library: Home, *, is_networked: bool) -> None:
        self._table, self._library = table, library
        self._is_networked = is_networked
        self._selections = library.selections.at(table.id.hex())
        self.night = library.visitors.night_of(table.id.hex())
        self._of_visitors: dict[tuple[int, str], Supplies] = {}
        self._by_game = {game.name: game.supplies(library) for game in table.catalogue.games}
        self._taken_home = 0
        self.kept_as = ""
        self.restocked = 0
        self.wants_starters: dict[int | None, bool] = {None: False}
        """By a seat's number, and under None for the seats that have not said."""
        table.supply = self._supply

    @property
    def _supplies(self) -> Supplies:
        chosen = self._table.chosen
        return self._by_game[chosen.game.name] if chosen else Supplies(self._library)

    def _supplies_of(self, seat: Seat | Player) -> Supplies:
        """A guest in a browser brings nothing from the laptop's library."""
        if not (seat.hosted and (chosen := self._table.chosen)):
            return self._supplies
        if (key := (seat.number, chosen.game.name)) not in self._of_visitors:
            self._library.visitors.note(self._table.id.hex(), self.night)
            visitor = self._library.visitors.at(self.night, seat.number)
            self._of_visitors[key] = chosen.game.supplies(visitor)
        return self._of_visitors[key]

    @property
    def _all_supplies(self) -> list[Supplies]:
        here = (s for s in self._table.seats if s.device == self._table.me)
        return [*dict.fromkeys([self._supplies, *map(self._supplies_of, here)])]

    def follow(self, last: "Supplier") -> None:
        self.wants_starters, self.night = last.wants_starters, last.night
        self._library.selections.hand_on(last._table.id.hex(), self._table.id.hex())
        self._selections = last._selections

    @property
    def sets(self) -> dict[int, tuple[str, ...]]:
        """By a seat's number, the only ones that it brings."""
        return {number: selection.sets for number, selection in self._selections.items()}

    def choose_sets(self, number: int, sets: tuple[str, ...]) -> None:
        self._library.selections.choose(self._table.id.hex(), number, sets)
        self._selections = self._library.selections.at(self._table.id.hex())

    @property
    def _is_with_friends(self) -> bool:
        """On other devices, or sharing this one."""
        return self._is_networked or sum(not seat.bot for seat in self._table.seats) > 1

    @property
    def _deck(self) -> Deck:
        assert isinstance(self._table.deck, Deck)
        return self._table.deck

    def bring_deck(self, name: str) -> None:
        self._table.share_deck(name, self._library.changes(name))

    def take_deck_back(self, name: str) -> None:
        """What was written at the table since may depend on it, and is written again."""
        if self._table.has_begun:
            raise Refused("The game has begun, with that deck in it.")
        rest = Deck(self._table.deck_changes_without(name))
        left, stranded = set(rest.changes()), rest.stranded()
        whole = rest.changes()[: len(left) - len(stranded)]
        gone = [change for change in self._deck.changes() if change not in left]
        redone = without([*whole, *gone, *stranded], len(whole), len(whole) + len(gone))
        self._table.withdraw_deck(name)
        self._table.share_deck("", [change for change in redone if change not in left])

    def bring_starter_if_empty(self) -> None:
        table = self._table
        needs_deck = table.chosen and table.chosen.game.deal.uses_deck and table.wants_start
        if needs_deck and table.is_full and not table.deck_names and not table.deck.cards():
            self.bring_deck(STARTER)

    def restock(self) -> None:
        """After something was written in the library. A surprise is not spent on bots alone."""
        self.restocked += 1
        every = self._all_supplies if self._is_with_friends else ()
        self._table.restock([face for supplies in every for face in supplies.surprises()])

    def counted(self, player: Player) -> Player:
        """With the number of things that it would bring."""
        chosen = self._table.chosen
        supplies, bringer = self._supplies_of(player), self._bringer(player)
        count = supplies.count(chosen.settings, bringer) if chosen else 0
        return replace(player, questions=count)

    def secret_images(self) -> list[Image]:
        table, images = self._table, list[Image]()
        for seat in table.seats:
            if table.chosen and seat.device == table.me and not seat.bot:
                supplies, bringer = self._supplies_of(seat), self._bringer(seat)
                images += supplies.secret_images(table.chosen.settings, bringer)
        return images

    def shown_images(self) -> Iterable[Image]:
        return self._supplies.shown_images(self._table.state) if self._table.state else ()

    def remember(self) -> None:
        if state := self._table.state:
            for seat in self._table.seats:
                if seat.device == self._table.me:
                    self._supplies_of(seat).remember(state, seat.name, self._table.secrets)

    def take_home(self) -> None:
        """The table's deck, with all that the game has added to it so far."""
        table, state = self._table, self._table.state
        if state:
            self._supplies.harvest(state, fork := self._deck.fork())
            table.share_deck("", fork.take_new())
        if len(table.deck_changes) != self._taken_home and self._deck.lineages():
            if self._is_with_friends or {*table.deck_changes} != {*self._library.changes(STARTER)}:
                name, night = home_name(table.deck_names), table.id.hex()
                owner = table.own_presence.name if table.own_presence else ""
                self.kept_as = self._library.take_home(name, self._deck, night, owner)
            self._taken_home = len(table.deck_changes)
        if state:
            self._library.plays.note(table.id.hex(), self._supplies.played(state))
            for supplies in self._all_supplies:
                supplies.spend(state)  # only now, so that a crash in between loses no card

    def _supply(self, seat: Seat, game: bytes) -> Move | None:
        assert self._table.chosen is not None
        settings, position = self._table.chosen.settings, self._table.seats.index(seat)
        return self._supplies_of(seat).bring(settings, self._bringer(seat), game, position)

    def _bringer(self, seat: Seat | Player) -> Bringer:
        key = self._table.me, seat.number
        return Bringer(
            bot=seat.bot,
            owner=seat.name if seat.number and not seat.hosted else "",
            others=tuple(s.name for s in self._table.seats if not s.bot and s.key != key),
            wants_starters=self.wants_starters.get(
                seat.number, self.wants_starters[None] and not seat.hosted
            ),
            selection=self._selections.get(seat.number, Selection()),
        )
