"""The app. Until its first screen is up it imports little, and the rest is loaded meanwhile."""

import asyncio
import importlib
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict, Unpack

from textual import work
from textual.binding import Binding
from textual.screen import Screen

from p2pblank.errors import Problem
from p2pblank.profile import Profile
from p2pblank.web.serving import TURNED_OFF, Serving
from tui.home.home import HomeScreen
from tui.home.welcome import WelcomeScreen
from tui.shell.shell import Shell
from tui.widgets import graphics

if TYPE_CHECKING:
    from p2pblank.library.library import Library
    from p2pblank.runner.news import Party, Way
    from p2pblank.runner.saved import Summary
    from tui.editors.library import LibraryWriting
    from tui.night.table_screens import TableScreens

_USUAL = Serving()
_LOADED_LATE = (
    "tui.game.cards.screen",
    "tui.game.questions.screen",
    "tui.home.ways",
    "tui.night.replay",
    "tui.night.table_screens",
    "tui.phones.screen",
    "tui.shell.help",
)


class Opening(TypedDict, total=False):
    """Where the command line asks to go at once: to a table, or into a replay."""

    party: "Party | None"
    way: "Way | None"
    replay: "Summary | None"


def run(
    profile: Profile, interface: str | None, serving: Serving = _USUAL, **opening: Unpack[Opening]
) -> None:
    """Raises the Problem that ended what was asked for here, or the report of a crash."""
    graphics.prepare()
    app = BlankApp(profile, interface, serving, **opening)
    try:
        app.run()
    finally:
        app.put_away()
    if app.problem:
        raise app.problem
    if app.at_table and (effect := app.at_table.effect_of_quitting):
        print(effect, "`p2pblank resume` takes you back to your seat.")


class BlankApp(Shell):
    BINDINGS = [
        Binding("ctrl+l", "phones", "Phones", show=False, priority=True, id="app.phones"),
        Binding(
            "ctrl+o", "browser", "Open in the browser", show=False, priority=True, id="app.browser"
        ),
    ]

    def __init__(
        self,
        profile: Profile,
        interface: str | None,
        serving: Serving = _USUAL,
        **opening: Unpack[Opening],
    ) -> None:
        super().__init__(profile)
        self.interface, self.serving = interface, serving
        party = opening.get("party")
        self.player = profile.name or (party.name if party else "")
        self.at_table: TableScreens | None = None
        self._writing: LibraryWriting | None = None
        self._opening = opening
        self._library: Library | None = None
        self._loading = asyncio.Lock()

    @property
    def game(self) -> str:
        settings = self.at_table and self.at_table.snapshot.settings
        return str(settings.__struct_config__.tag) if settings else super().game

    @property
    def was_let_in(self) -> bool:
        return bool(self.at_table and self.at_table.status)

    def get_default_screen(self) -> Screen[None]:
        self.home = HomeScreen(self)
        self.home.set_class(any(self._opening.values()), "-passing-through")
        return self.home

    async def on_mount(self) -> None:
        if self.player or self._opening.get("replay"):
            self.call_after_refresh(self._begin)
        else:
            await self.push_screen(WelcomeScreen(), self._welcome)
        self.call_after_refresh(self._warm_up)

    def _welcome(self, name: str | None) -> None:
        self.rename(name or "")
        self._begin()

    def _begin(self) -> None:
        self.home.attend_to(self._do_as_asked)

    async def _do_as_asked(self) -> None:
        party, way = self._opening.get("party"), self._opening.get("way")
        try:
            if party and way:
                await self.sit(way, party)
            elif summary := self._opening.get("replay"):
                await self.replay(summary)
        except Problem as problem:
            self.problem = problem
            self.exit()
        self.home.remove_class("-passing-through")

    @work
    async def _warm_up(self) -> None:
        with suppress(Problem):  # it is told to whoever needs the library
            await self.library()
        self.check_keys()

    async def library(self) -> "Library":
        """Once this has returned, the rest of the app can be imported without a wait."""
        async with self._loading:
            return self._library or await asyncio.to_thread(self._load)

    def _load(self) -> "Library":
        from p2pblank.library.library import Library

        for module in _LOADED_LATE:
            importlib.import_module(module)
        self._library = Library(self.profile)
        return self._library

    async def sit(self, way: "Way", party: "Party") -> None:
        """Until the player is home again. Raises the Problem that ended it, if one did."""
        library = await self.library()
        from tui.night.table_screens import TableScreens

        party = replace(party, name=party.name or self.player, interface=self.interface)
        self.at_table = TableScreens(self, self.profile, library, party, way, self.rename)
        await self.at_table.run()

    async def replay(self, summary: "Summary") -> None:
        await self.library()
        from tui.night.replay import Replaying

        await Replaying(self, self.profile, summary).run()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_seated = self.at_table is not None and self.at_table.phones.is_open
        if action == "browser":
            return is_seated or self._writing is not None
        return is_seated or action != "phones"

    def on_library_writing_changed(self, message: "LibraryWriting.Changed") -> None:
        self._writing = message.writing

    async def action_phones(self) -> None:
        from tui.phones.screen import PhonesScreen

        if isinstance(self.screen, PhonesScreen):
            self.screen.dismiss()
        elif self.at_table and not any(isinstance(s, PhonesScreen) for s in self.screen_stack):
            self.at_table.phones.hosting.open()
            await self.push_screen(PhonesScreen(self.at_table.phones))

    @work
    async def action_browser(self) -> None:
        if not self.serving.is_on:
            self.notify_of(Problem(*TURNED_OFF))
        elif self._writing:
            await self._writing.open_in_browser()
        elif self.at_table:
            await self.at_table.phones.open_seat()

    def put_away(self) -> None:
        """After the last screen has closed."""
        if self.at_table:
            self.at_table.put_away()
        if self._library:
            self._library.close()

    def rename(self, name: str) -> None:
        self.player = name
        self.remember("name", name)
        self.home.greet()
