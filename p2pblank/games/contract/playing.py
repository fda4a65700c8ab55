"""What a game tells the presenter about a seat's page while it is being played."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Generic, TypeVar

from p2pblank.games.contract.flow import Call, Deed, Offer, Option
from p2pblank.games.contract.moves import Accept, EndNow, Move, Object
from p2pblank.games.contract.page.tabletop import Absence, Tabletop
from p2pblank.text import listed

V = TypeVar("V")
M = TypeVar("M", bound=Move)


@dataclass(frozen=True, kw_only=True, repr=False)
class Scene(Generic[V]):
    """The game as one seat has it, or a spectator."""

    player: str | None
    public: V
    own: V
    """With this seat's secrets in it."""
    moves: Sequence[Move] = ()
    is_covered: bool = False
    """Others may be looking."""
    is_replay: bool = False
    pending: Move | None = None
    bots: frozenset[str] = frozenset()
    absences: Mapping[str, Absence] = field(default_factory=dict)
    pause_seconds: int = 0

    @property
    def view(self) -> V:
        """With secrets in it only while they may be shown."""
        return self.public if self.is_covered else self.own

    def each(self, kind: type[M]) -> list[M]:
        return [move for move in self.moves if isinstance(move, kind)]


class PlayPages(ABC, Generic[V]):
    """One for each presenter and game, so it may keep what its player has half finished."""

    rules_in_short: ClassVar[str] = ""

    def __init__(self, write: Callable[..., Deed] | None = None) -> None:
        self.write = write
        """Opens the game's editor."""

    @abstractmethod
    def tabletop(self, scene: Scene[V]) -> Tabletop: ...

    @abstractmethod
    def moves(self, scene: Scene[V]) -> Iterable[Call | Offer]:
        """In order of need."""

    @abstractmethod
    def has_secret(self, scene: Scene[V]) -> bool:
        """Whether the player has something to look at alone."""

    def for_onlookers(self, scene: Scene[V]) -> Iterable[Call]:
        """What one with no seat is told, the table view above all."""
        return ()

    def browsing(self, scene: Scene[V]) -> Iterable[Offer]:
        """What anybody may do at any time, since it is only looking."""
        return ()

    def wanted(self, waiting: Sequence[str], here: Mapping[str, Scene[V]]) -> Sequence[str]:
        """Who should be at a screen now. `here` has the people whom this presenter plays."""
        return waiting

    def is_opening(self, scene: Scene[V]) -> bool:
        """Whether secrets are still on their way to this seat."""
        return False

    def doing(self, scene: Scene[V]) -> str:
        """The headline, where the game has a better one than whose move it is."""
        return ""

    def decided(self, move: Move, offer: str) -> None:
        """The player has made this move, by way of that offer."""

    def unprompted(self, scene: Scene[V], offers: Mapping[str, Offer]) -> Deed:
        """What opens by itself, when the table is at rest and no question is open."""
        return None


def player_option(players: Sequence[str], name: str, value: object, label: str = "") -> Option:
    """A player has the same number in every menu."""
    return Option(label or name, value, str(players.index(name) + 1))


def pause_call(scene: Scene[V], reason: str, objectors: Sequence[str]) -> Call:
    """The pause before a win."""
    answers = [Offer("accept", "Let it stand", Accept()), Offer("object", "Wait!", Object())]
    open_to = tuple(offer for offer in answers if offer.does in scene.moves)
    if holding := [name for name in objectors if scene.absences.get(name) != "away"]:
        who = "you" if scene.player in holding else listed(holding)
        return Call(f"{reason}. The table waits for {who}.", open_to, "warn")
    words = f"{reason}. It stands unless somebody objects."
    return Call(words, open_to, "warn", scene.pause_seconds)


def ending_calls(scene: Scene[V], votes: Sequence[str], *, stalled: bool = False) -> Iterator[Call]:
    """The vote to end on the scores."""
    for move in scene.each(EndNow) if votes or stalled else ():
        words = f"{listed(votes)} would end now." if votes else "The game is getting nowhere."
        yield Call(words, (Offer("end_now", ending_label(move), move),), "")


def ending_label(move: EndNow) -> str:
    return "End now on the scores" if move.agree else "Play on after all"
