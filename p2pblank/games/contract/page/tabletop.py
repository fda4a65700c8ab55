"""What lies on the table during a game. A game fills in the parts that it has."""

from typing import Literal

from msgspec import Struct

from p2pblank.games.contract.image import Image
from p2pblank.games.contract.page.common import Face

Shape = Literal["circle", "triangle", "square", "star", "diamond", "cross"]
Absence = Literal["", "away", "offline", "asleep"]


class Note(Struct, frozen=True):
    words: str
    short: str = ""
    """For where the words have no room."""


class Player(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: str
    score: int
    has_turn: bool = False
    holds: int = 0
    """How many cards or questions they have that nobody else can see."""
    cards: tuple[Face, ...] = ()
    """On the table in front of them."""
    place: str = ""
    """`act("read", place)` goes through those cards."""
    notes: tuple[Note, ...] = ()
    absence: Absence = ""
    pawn: Shape | None = None
    space: int = 0
    """Where the pawn stands, from 1 at the outer end. 0 is off the board, by the start."""
    is_homeward: bool = False


class Heap(Struct, frozen=True, kw_only=True):
    """Cards that are nobody's."""

    place: str
    label: str
    count: int
    cards: tuple[Face, ...] = ()
    """Those that are in sight, with the top one last."""


class Spotlight(Struct, frozen=True, kw_only=True):
    """The card that was played last. It is shown large until the next."""

    number: int
    card: Face
    player: str
    on: str | None = None
    is_urgent: bool = False
    """It may not wait for the play before it to be read."""


class Reading(Struct, frozen=True):
    card: Face
    caption: str


class CardTable(Struct, frozen=True, kw_only=True):
    """`act("choose", card.id)` picks a card of the hand, and `act("peek", card.id)` any other."""

    hand: tuple[Face, ...] = ()
    chosen: str | None = None
    pile: Heap
    discards: Heap | None = None
    centre: Heap | None = None
    spotlight: Spotlight | None = None
    reading: Reading | None = None
    """The card that this player is looking at, in place of the spotlight."""
    standing: tuple[str, ...] = ()
    """Rules and lasting effects that everybody must keep in mind."""
    is_reversed: bool = False


class Space(Struct, frozen=True, array_like=True):
    column: int
    row: int
    shapes: tuple[Shape, ...]
    """Two in the centre."""


class Walk(Struct, frozen=True):
    """A roll of the die, and the spaces that a pawn then steps on."""

    serial: int
    player: str
    die: int
    start: int
    path: tuple[int, ...]


class Board(Struct, frozen=True, kw_only=True):
    side: int
    spaces: tuple[Space, ...]
    """In the order of the path. The first is space 1."""
    walk: Walk | None = None
    is_homeward: bool = False
    """Whether the arrows point outwards."""


class Attempt(Struct, frozen=True, kw_only=True):
    player: str
    words: str
    """What follows the name: ": an emu", or " answered aloud"."""
    right: bool | None = None
    challenged: bool = False


class Answer(Struct, frozen=True, kw_only=True):
    text: str
    also: tuple[str, ...] = ()
    is_secret: bool = False
    """Only this seat has it."""
    is_exact: bool = False

    def __repr__(self) -> str:
        return "Answer(...)"


class Asked(Struct, frozen=True, kw_only=True):
    number: int
    caption: str
    text: str
    image: Image | None = None
    answer: Answer | None = None
    attempts: tuple[Attempt, ...] = ()
    awards: tuple[tuple[str, int], ...] = ()
    is_void: bool = False


class Quiz(Struct, frozen=True, kw_only=True):
    asked: Asked | None = None
    before: Asked | None = None
    """The one that it replaced, which people may still be reading."""
    welcome: str = ""
    """Shown until the first question."""


class Curtain(Struct, frozen=True):
    """A shared laptop is on its way to this player. The action "cover" lifts it."""

    player: str


class Tabletop(Struct, frozen=True, kw_only=True):
    players: tuple[Player, ...] = ()
    goal: int | None = None
    cards: CardTable | None = None
    board: Board | None = None
    quiz: Quiz | None = None
    curtain: Curtain | None = None
    is_paused: bool = False
    is_over: bool = False
    """The action "results" leads on. A screen takes it up by itself after a last look."""
