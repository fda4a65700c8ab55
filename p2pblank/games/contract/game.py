"""A game as one object. The entry point hands a list of them down to the runner and the table."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from p2pblank.errors import Problem
from p2pblank.games.contract.image import Image
from p2pblank.games.contract.lobby import LobbyPages
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.playing import PlayPages
from p2pblank.games.contract.retelling import Retelling
from p2pblank.games.contract.rules import Rules
from p2pblank.games.contract.state import Secrets, Settings

MAX_PILE = 5_000
RESERVED_NAMES = (
    *("everyone", "$me", "$them", "$anyone", "$left", "$right"),
    *("$each", "$others", "$leader", "$last", "$who"),
)
"""No seat is given one of these, so rules may use them where a player's name would stand."""


class Deal:
    """What a game makes of the cards at the table. Every device must come to the same.

    As it stands, it is that of a game without cards.
    """

    uses_deck = False
    """Whether the table's deck and its players' surprises go into the pile."""

    def in_play(self, settings: Any, deck: Sequence[Any]) -> Sequence[Any]:
        """Without those that are left out tonight. The other methods are given only these."""
        return deck

    def shortfall(
        self, settings: Any, deck: Sequence[Any], surprises: int, seats: int
    ) -> Problem | None:
        """Why the game cannot start with these cards."""
        return None

    def suggested_target(self, settings: Any, deck: Sequence[Any], seats: int) -> int | None:
        return None

    def settled(self, settings: Any, deck: Sequence[Any], seats: int) -> Any:
        """The settings, with whatever the lobby left open filled in."""
        return settings

    def faces(self, settings: Any, deck: Sequence[Any], table: bytes) -> Sequence[bytes]:
        """One MessagePack value for each slot that the rules begin with, but for surprises."""
        return ()

    def carried_faces(self, state: Any, dealt: Sequence[bytes]) -> Sequence[bytes]:
        """What `faces` is to a first table, for one that carries on from this state.

        `dealt` are the faces that the state's own table began with.
        """
        return ()

    def is_unplayed(self, state: Any, surprise: bytes) -> bool:
        """Whether its author must bring this one again, to a table that carries on."""
        return False

    def blank(self, id: str) -> bytes:
        """The face for a surprise that its author threw away after it was counted."""
        return b""


@dataclass(frozen=True)
class Selection:
    """The only sets to bring. None means all."""

    sets: tuple[str, ...] = ()
    made_ns: int = 0
    """What is written after that moment, and put in no set, is for this table too."""


@dataclass(frozen=True, kw_only=True)
class Bringer:
    """A seat on this device, as its supplies see it."""

    bot: bool
    owner: str
    """Whose things in the library it brings: a guest's name, or none for the profile's owner."""
    others: tuple[str, ...]
    """The other people at the table."""
    wants_starters: bool
    selection: Selection = field(default_factory=Selection)


class Supplies:
    """What a device brings from its library to one game, and what it takes home.

    As it stands, nothing. A game states what it needs of the library as a protocol of its own.
    """

    def __init__(self, library: Any) -> None:
        self.library = library

    def surprises(self) -> Sequence[bytes]:
        """Faces that go into the pile unseen."""
        return ()

    def count(self, settings: Any, seat: Bringer) -> int:
        """How many things `bring` would hold, for the lobby to show."""
        return 0

    def bring(self, settings: Any, seat: Bringer, game: bytes, position: int) -> Move | None:
        """The move with which a seat hands in what it has brought."""
        return None

    def secret_images(self, settings: Any, seat: Bringer) -> Iterable[Image]:
        """Those on what the seat brings unseen. Their photos go to everybody, sealed."""
        return ()

    def shown_images(self, state: Any) -> Iterable[Image]:
        """Those that everybody has seen, and that may go into the deck."""
        return ()

    def remember(self, state: Any, player: str, secrets: Secrets) -> None:
        """Notes in the library what has become of this player's things so far."""

    def harvest(self, state: Any, deck: Any) -> None:
        """Writes into the table's deck what the game has added to it."""

    def played(self, state: Any) -> Sequence[str]:
        """The id of the deck's card in each play so far."""
        return ()

    def spend(self, state: Any) -> None:
        """Drops from the library what the harvest, which is now saved, has put in a deck."""


@dataclass(frozen=True, kw_only=True)
class Game:
    settings: type[Settings]
    rules: type[Rules[Any]]
    pages: type[PlayPages[Any]]
    bot: Callable[[Any, Sequence[Move], Any], Move | None]
    """From a seat's view, its legal moves and a `random.Random`."""
    deal: Deal = field(default_factory=Deal)
    supplies: type[Supplies] = Supplies
    lobby: type[LobbyPages[Any]] = LobbyPages
    retelling: type[Retelling[Any]] = Retelling
    reading_time: Mapping[type[Move], int] = field(default_factory=dict)
    """In a bot's paces, for the moves that replace something that people are still reading."""

    @property
    def name(self) -> str:
        """As the command line and the signed settings spell it."""
        return str(self.settings.__struct_config__.tag)

    @property
    def title(self) -> str:
        return self.rules.title

    @property
    def first_settings(self) -> Settings:
        settings: Settings = self.lobby.for_a_first_night(self.settings())
        return settings

    @property
    def max_seats(self) -> int:
        return self.rules.max_seats


def game_of(games: Sequence[Game], settings: Settings) -> Game:
    return next(game for game in games if isinstance(settings, game.settings))
