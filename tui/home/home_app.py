"""What the home screen and its ways need of the app."""

from typing import TYPE_CHECKING, Protocol

from p2pblank.profile import Profile

if TYPE_CHECKING:
    from p2pblank.library.library import Library
    from p2pblank.runner.news import Party, Way
    from p2pblank.runner.saved import Summary


class HomeApp(Protocol):
    profile: Profile
    interface: str | None
    player: str

    @property
    def was_let_in(self) -> bool:
        """At the table that it last tried."""

    async def library(self) -> "Library": ...
    async def sit(self, way: "Way", party: "Party") -> None: ...
    async def replay(self, summary: "Summary") -> None: ...
    def rename(self, name: str) -> None: ...
