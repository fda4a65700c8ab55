"""What a game tells the presenter about its lobby, and about writing for it at any time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Asking, Deed, Offer
from p2pblank.games.contract.page.lobby import Supplies
from p2pblank.games.contract.page.tabletop import Shape
from p2pblank.games.contract.playing import Scene
from p2pblank.games.contract.state import Settings
from p2pblank.games.contract.workshop import Writer
from p2pblank.text import counted

S = TypeVar("S", bound=Settings)

_MAX_MINUTES = 1440


class Number(NamedTuple):
    """A value that is typed. Left empty, it is the `usual` one."""

    least: int
    most: int
    usual: int | None

    def read(self, text: str) -> int | None:
        digits = text.strip().replace(",", "").replace(" ", "")
        if not digits:
            return self.usual
        if digits.isdecimal() and len(digits) < 20 and self.least <= int(digits) <= self.most:
            return int(digits)
        raise Problem(f"Type a whole number from {self.least} to {self.most:,}, or nothing.")


class Setting(NamedTuple):
    field: str
    label: str
    value: str
    next: Any
    """What picking it changes it to, or the Number to ask for."""
    meaning: str
    in_short: str = ""
    """For the lobby. Empty where it is as usual."""
    is_house_rule: bool = False


def switch(field: str, label: str, on: bool, meaning: str) -> Setting:
    value, in_short = ("on", label.lower()) if on else ("off", "")
    return Setting(field, label, value, not on, meaning, in_short, is_house_rule=True)


def time_limit(settings: Settings, *, is_house_rule: bool = False) -> Setting:
    minutes = counted(settings.minutes, "minute") if settings.minutes else ""
    meaning = "After this many minutes the game ends on the scores. Leave it empty for no limit."
    number = Number(1, _MAX_MINUTES, None)
    return Setting(
        "minutes", "Time limit", minutes or "none", number, meaning, minutes, is_house_rule
    )


class Person(NamedTuple):
    name: str
    brings: int
    is_here: bool
    """At the screen that this page is for."""
    is_ready: bool


class LobbyTable(Protocol):
    """The table as it stands now, for one screen."""

    deck: Any
    """A game that uses it states what it needs of it as a protocol."""

    @property
    def sets(self) -> tuple[str, ...]:
        """The only ones that this screen's first player brings. None means all."""

    @property
    def settings(self) -> Any: ...
    @property
    def people(self) -> Sequence[Person]: ...
    @property
    def suggested_target(self) -> int | None: ...
    @property
    def surprises(self) -> int: ...
    def writer(self, name: str | None = None) -> Writer: ...
    def choose_writer(self, question: str = ...) -> Asking[Writer]: ...
    def change(self, **settings: Any) -> None: ...
    def use_starters(self, wanted: bool) -> None: ...
    def bring_sets(self, sets: tuple[str, ...]) -> None: ...


class LobbyPages(Generic[S]):
    """One for each presenter and game, all night. As it stands, nothing is written or brought."""

    motto: ClassVar[str] = ""

    def __init__(self, table: LobbyTable) -> None:
        self.table = table

    @property
    def settings(self) -> S:
        settings: S = self.table.settings
        return settings

    @classmethod
    def for_a_first_night(cls, usual: S) -> S:
        return usual

    def begin(self) -> None:
        """A lobby has opened."""

    def options(self) -> Iterable[Setting]:
        return [time_limit(self.settings)]

    def supplies(self) -> Supplies | None:
        return None

    def offers(self) -> Iterable[Offer]:
        """They are shown with the supplies."""
        return ()

    def next_step(self) -> str:
        """What the people at this screen had better do before Start."""
        return ""

    def before_ready(self) -> Asking[str | None]:
        """The name of an offer to take up in place of getting ready, if the player prefers."""
        yield from ()
        return None

    def pawns(self) -> dict[str, Shape]:
        return {}

    def choose_pawn(self, name: str) -> Deed:
        return None

    def renamed(self, old: str, new: str) -> dict[str, Any]:
        """The settings that know a player by name, as they should be from now on."""
        return {"first": new} if self.settings.first == old else {}

    def write_in_game(self, scene: Scene[Any]) -> Deed:
        return None

    def while_waiting(self, scene: Scene[Any]) -> Iterator[Offer]:
        yield from ()

    def afterwards(self) -> Iterable[Offer]:
        return ()
