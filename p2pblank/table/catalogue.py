"""All that a table is told of games and decks. It imports neither."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Any, Protocol

import msgspec
from msgspec import Raw

from p2pblank.games.contract.game import Game, game_of
from p2pblank.games.contract.state import Settings


class SharedDeck(Protocol):
    """The deck that a table's members write together."""

    def apply(self, changes: Iterable[bytes]) -> None:
        """All of them, or else it raises a Problem."""

    def cards(self) -> Sequence[Any]: ...

    def contested(self) -> int: ...


@dataclass(frozen=True)
class ChosenGame:
    game: Game
    settings: Settings


class Catalogue:
    def __init__(self, games: Sequence[Game], new_deck: Callable[[], SharedDeck]) -> None:
        self.games, self.new_deck = games, new_deck
        self._decoder = msgspec.msgpack.Decoder(reduce(or_, (game.settings for game in games)))

    def choose(self, signed_settings: Raw) -> ChosenGame | None:
        """None for settings that are past a limit, or are of no game here."""
        try:
            settings = self._decoder.decode(signed_settings)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return None
        return ChosenGame(game_of(self.games, settings), settings)
