"""What a browser and a laptop say to each other. The page's types are generated from these."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from p2pblank.games.contract.image import PhotoHash
from p2pblank.web.limits import MAX_PHOTOS_ASKED

VERSION = 1
UNKNOWN_SECRET, OTHER_VERSION = 4001, 4002
"""Why a socket is closed before its handshake."""
LINE_LABEL = "browser line"

Role = Literal["player", "watcher", "screen"]
Secret = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{22}\Z")]
"""128 bits, as they stand in an address's fragment."""
Words = Annotated[str, Meta(max_length=300)]


class Message(Struct, frozen=True, tag=str.lower):
    def __repr__(self) -> str:
        return f"{type(self).__name__}(...)"  # it may hold a secret, a hand or a guess


class Hello(Message, frozen=True):
    """The first message. A browser makes its key and stores it, so it is one guest in any tab."""

    key: Secret
    tab: Secret


class JoinRequest(Message, frozen=True, tag="join"):
    name: Words
    role: Role
    has_keys: bool = False
    """It runs a device of its own. If not, the laptop hosts its seat."""


class Act(Message, frozen=True):
    """One that was not acknowledged is sent again, and its `number` tells a repeat."""

    number: Annotated[int, Meta(ge=1, le=2**53)]
    id: Words
    value: Any
    seen: Annotated[int, Meta(ge=0, le=2**53)]
    file_name: Annotated[str, Meta(max_length=255)] | None = None
    """An upload, whose bytes follow."""


class Fetch(Message, frozen=True):
    hashes: Annotated[tuple[PhotoHash, ...], Meta(max_length=MAX_PHOTOS_ASKED)]


class Verdict(Message, frozen=True):
    knock: int
    lets_in: bool


class Borrow(Message, frozen=True):
    """A device asks for a watcher's pages from the laptop, which alone can scan paper cards."""

    is_wanted: bool


class Quit(Message, frozen=True):
    """A device has left the table."""


class Plug(Message, frozen=True):
    """In place of Hello, on the second socket of a browser that is a device: its line."""


class Proof(Message, frozen=True):
    """Answers the summons."""

    device: Annotated[bytes, Meta(min_length=32, max_length=32)]
    signature: Annotated[bytes, Meta(min_length=64, max_length=64)]


class Packet(Message, frozen=True):
    """What devices say to each other follows. It goes either way."""


class Again(Message, frozen=True):
    """A device asks the laptop to move on to the rematch."""


class Convert(Message, frozen=True):
    """A file follows that the phone cannot read, and that its guest agreed to send."""

    of_cards: bool


class Beat(Message, frozen=True):
    pass


FromBrowser = (
    Hello
    | JoinRequest
    | Act
    | Fetch
    | Verdict
    | Borrow
    | Quit
    | Plug
    | Proof
    | Packet
    | Again
    | Convert
    | Beat
)


class Door(Message, frozen=True):
    """The browser is not in yet, and is asked who it is."""

    is_invited: bool
    """If not, somebody has to let it in."""
    fault: str = ""


class Knocking(Message, frozen=True):
    """The browser waits for a yes from the laptop's owner."""

    words: str
    check: str
    """The owner's screen shows the same digits."""


class Farewell(Message, frozen=True):
    """The last message. The page shows it, and dials again only when it is asked to."""

    words: str
    keeps_page: bool = False
    """The results stay up in its place."""
    is_final: bool = False
    """There is nothing to join again."""
    is_to_all: bool = False
    """The laptop is leaving, and a device may carry on through another."""


class Invitation(Struct, frozen=True):
    """How a latecomer gets in."""

    address: str
    squares: tuple[str, ...]
    """The QR code's rows, with 1 for dark. It needs a light margin of four squares."""


class Knock(Struct, frozen=True):
    number: int
    question: str
    check: str


class Welcome(Message, frozen=True):
    """The browser is in. It is sent again whenever something in it changes."""

    role: Role | Literal["owner"]
    invitation: Invitation | None = None
    knocks: tuple[Knock, ...] = ()
    has_keys: bool = False
    """It is a device, and makes its own pages."""
    is_moving_in: bool = False
    """It came with a pass, so its seat may follow from another laptop's page."""


class Update(Message, frozen=True):
    patch: Any
    """From the page that this socket last carried (patch.py). None if that still stands."""
    done: int
    """The number of the last act from this socket that the page allows for."""


class Photo(Message, frozen=True):
    """Its bytes follow, or none if it is not to be had yet."""

    hash: str


class Summons(Message, frozen=True):
    """The first message on a line. The device signs all three, under LINE_LABEL."""

    table: bytes
    laptop: bytes
    challenge: bytes
    watches: bool


class Doorways(Message, frozen=True):
    """The pages of the table's other laptops, each with this device's pass."""

    urls: dict[str, str]
    """By their owners' names."""
    own_pass: str = ""
    """For this laptop, should it come back at another address."""


class Converted(Message, frozen=True):
    """What the file held follows, as JSON, unless it could not be read."""

    words: str


FromLaptop = (
    Door
    | Knocking
    | Farewell
    | Welcome
    | Update
    | Photo
    | Beat
    | Summons
    | Packet
    | Doorways
    | Converted
)
