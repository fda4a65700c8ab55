"""What a page and its worker say to each other, beside what is passed on to or from the laptop."""

from p2pblank.web.messages import (
    Act,
    Again,
    Convert,
    Converted,
    Fetch,
    Message,
    Packet,
    Photo,
    Proof,
    Summons,
    Update,
)


class Unplugged(Message, frozen=True):
    """The line to the laptop is down."""


class Renamed(Message, frozen=True):
    name: str


class Left(Message, frozen=True):
    """The last message."""

    keeps_seat: bool
    words: str


ToPhone = Summons | Packet | Converted | Unplugged | Act | Fetch
FromPhone = Proof | Packet | Again | Convert | Update | Photo | Renamed | Left
