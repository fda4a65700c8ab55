"""What a device shows of its table. Screens, bots and scripts get this, and nothing else."""

from typing import Any, Literal

from msgspec import Struct

from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.rules import Waiting
from p2pblank.games.contract.state import Settings

GameView = Any
"""What the game's own `Rules.view` makes."""
DeviceKind = Literal["laptop", "browser", "hosted"]
"""A browser holds its own keys. A laptop holds those of a hosted seat."""
Phase = Literal["lobby", "dealing", "playing", "over", "stopped"]


class SeatInfo(Struct, frozen=True, kw_only=True):
    name: str
    member: str
    """The device that runs it."""
    number: int
    bot: bool
    mine: bool
    online: bool
    device: DeviceKind = "laptop"
    ready: bool = True
    questions: int = 0
    away: bool = False
    votes_for_away: int = 0
    asleep: bool = False
    """It is not online, but only as a phone with a locked screen is not."""

    @property
    def is_unreachable(self) -> bool:
        """Its laptop is missed, and has not been marked away yet."""
        return not (self.online or self.asleep or self.away)


class MemberInfo(Struct, frozen=True, kw_only=True):
    name: str
    member: str
    mine: bool
    online: bool


class LobbyView(Struct, frozen=True, kw_only=True):
    seats_wanted: int = 0
    suggested_target: int | None = None
    surprises: int = 0
    lacks: tuple[str, ...] = ()
    """What keeps the game from starting, each with its next step."""
    deck_trouble: str = ""
    """The one among those that is about the size of the deck."""
    unready: str = ""
    """The one that names who is not ready."""
    awaited: tuple[str, ...] = ()
    """Somebody has pressed Start, and these have yet to answer."""
    failure: str = ""
    """Why the last Start came to nothing."""


class Secrecy(Struct, frozen=True, kw_only=True):
    threshold: int = 1
    """How many devices would have to collude to read a hand or foresee a roll."""
    holders: int = 1
    least: int = 1
    can_be_raised: bool = False
    """Whether the lobby may set any threshold from `least` to `holders`."""

    @property
    def words(self) -> str:
        if self.threshold == 1:
            return "One laptop holds the whole table key, and could read every hand."
        some = "both" if self.holders == 2 else f"{self.threshold} of the {self.holders}"
        return f"To read a hand that is not theirs, {some} devices would have to collude."


class DeckView(Struct, frozen=True, kw_only=True):
    names: tuple[str, ...] = ()
    """Of the decks that were brought."""
    cards: tuple[Any, ...] = ()
    changes: tuple[bytes, ...] = ()
    """For an editor's own replica. It shrinks only when a deck is taken back."""
    conflicts: int = 0


class Sight(Struct, frozen=True, kw_only=True):
    """One seat's view and its legal moves."""

    view: GameView
    moves: tuple[Move, ...]
    pending: tuple[Move, ...] = ()
    handed_in: int = 0
    """How many moves the table has had from this seat, so a screen knows when its own is in."""
    busy: bool = False
    """An earlier move, a roll or a shuffle is under way, so the view is about to change."""

    def __repr__(self) -> str:
        return "Sight(...)"


class Line(Struct, frozen=True):
    text: str
    speaker: str = ""
    """Empty for the story, and a name for chat."""


class Progress(Struct, frozen=True):
    doing: str
    done: int = 0
    total: int = 1


class Standstill(Struct, frozen=True, kw_only=True):
    """Too few are there to play. What all who are there wish, happens."""

    has_a_vote: bool = False
    can_carry_on: bool = False
    can_end: bool = False
    wish: Literal["", "carry on", "end"] = ""
    """This device's."""
    would_carry_on: tuple[str, ...] = ()
    would_end: tuple[str, ...] = ()
    undecided: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    """The players whom the game would be carried on without."""


class OtherGame(Struct, frozen=True, kw_only=True):
    """The table has split, and this device may go over to the others."""

    players: tuple[str, ...]
    is_over: bool
    is_earlier: bool
    """It is the game that this device carried on from, and it still has its majority."""
    costs_nothing: bool
    """If not, what was played here since the split is lost."""


class Result(Struct, frozen=True):
    scores: dict[str, int]
    winners: tuple[str, ...]
    digest: str


class Snapshot(Struct, frozen=True, kw_only=True):
    phase: Phase = "lobby"
    game: str = ""
    """The name of the game, once one is chosen."""
    title: str = ""
    max_seats: int = 0
    settings: Settings | None = None
    seats: tuple[SeatInfo, ...] = ()
    spectators: tuple[MemberInfo, ...] = ()
    lobby: LobbyView = LobbyView()
    deck: DeckView = DeckView()
    step: int = 0
    seen: int = 0
    """Sent back with a move, to say what its author was looking at."""
    public: GameView | None = None
    sights: dict[str, Sight] = {}
    """For each of this device's seats."""
    waiting: Waiting = Waiting((), "")
    progress: Progress | None = None
    lines: tuple[Line, ...] = ()
    """The latest of the story and the chat."""
    story: tuple[str, ...] = ()
    """All of it, once the game is over."""
    paused: str = ""
    """Why nothing can happen: who must return, or who stopped the game."""
    stranded: bool = False
    """So many have left for good that the pause will never end."""
    is_being_set: bool = False
    """The pause is only that in which a continuation is made."""
    standstill: Standstill | None = None
    other_game: OtherGame | None = None
    if_this_device_leaves: str = ""
    """What that would do to the others."""
    to_wake: tuple[str, ...] = ()
    """The players whose sleeping phones hold the table up."""
    wake_call: str = ""
    """The same as a sentence, which says so if only some of them are needed."""
    secrecy: Secrecy = Secrecy()
    warnings: tuple[str, ...] = ()
    result: Result | None = None
    gone_to_rematch: tuple[str, ...] = ()
    others_have_it_all: bool = False

    @property
    def has_room(self) -> bool:
        """For another seat."""
        return not self.settings or len(self.seats) < self.max_seats

    def __repr__(self) -> str:
        return f"Snapshot({self.phase}, step {self.step})"
