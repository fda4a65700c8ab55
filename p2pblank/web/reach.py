"""How browsers reach this laptop, and who has. It is for the laptop's owner alone."""

from dataclasses import dataclass, field
from functools import lru_cache

from p2pblank.web.messages import Knock

STAY_ON_THE_WIFI = "If a phone says that this Wi-Fi has no internet, tell it to stay connected."


@dataclass(frozen=True)
class GuestInfo:
    number: int
    name: str
    role: str
    is_connected: bool


@dataclass(frozen=True, kw_only=True, repr=False)
class Reach:
    address: str = ""
    """For typing. Like `url`, it is empty where no phone could get here."""
    url: str = ""
    table_url: str = ""
    seat_url: str = ""
    own_phone_url: str = ""
    """Opens the owner's seat, once."""
    host: str = ""
    hosts: dict[str, str] = field(default_factory=dict)
    """The addresses to pick from, each with its adapter's name."""
    guests: tuple[GuestInfo, ...] = ()
    knocks: tuple[Knock, ...] = ()
    was_reached: bool = False
    """By any browser on another machine."""
    advice: str = ""
    """For when no phone arrives."""
    trouble: str = ""


@lru_cache(4)
def squares_of(url: str) -> tuple[str, ...]:
    """Its QR code's rows, with 1 for dark."""
    import segno

    return tuple("".join(map(str, row)) for row in segno.make_qr(url, error="L").matrix)
