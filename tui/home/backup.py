"""Where the profile is, and moving it to another laptop."""

from asyncio import to_thread
from datetime import date

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from p2pblank.games.all import GAMES
from p2pblank.profile import Profile
from p2pblank.runner import backup
from tui.library.screen import LibraryScreen, errand
from tui.plain import plain
from tui.widgets.dialogs import Notice
from tui.widgets.file_picker import FilePicker, where_to_write

_ABOUT = """\
A backup is one file with all your decks, pictures, questions, surprises, preferences and past \
games. Restoring one adds to what is here, and loses nothing.

Your profile is in:
"""


class BackupScreen(LibraryScreen[None]):
    HELP = """\
# Backup
To move to a new laptop, **back up** on the old one and **restore** on the new one.

Each laptop keeps a signing key of its own. So a restored game can be replayed with all that you
saw in it, but an unfinished one comes back closed.
"""
    DEFAULT_CSS = "BackupScreen #about { height: 1fr; padding: 1 1; }"
    BINDINGS = [
        Binding("b", "back_up", "Back up", id="backup.back_up"),
        Binding("r", "restore", "Restore", id="backup.restore"),
    ]

    def __init__(self, profile: Profile) -> None:
        super().__init__("Backup")
        self._profile = profile

    def body(self) -> ComposeResult:
        yield Static(plain(f"{_ABOUT}{self._profile.home}"), id="about")
        with HorizontalGroup(id="buttons"):
            yield Button("Back up…", action="screen.back_up", compact=True)
            yield Button("Restore…", action="screen.restore", compact=True)

    @errand
    async def action_back_up(self) -> None:
        name = f"p2pblank {date.today()}{backup.SUFFIX}"
        if path := await where_to_write(self.ask, name, "Where shall the backup go?"):
            tally = await to_thread(backup.back_up, GAMES, self._profile, path, self.progress())
            await self._report(tally.told_as_written(path))

    @errand
    async def action_restore(self) -> None:
        if path := await self.ask(FilePicker("Which backup?")):
            tally = await to_thread(backup.restore, self._profile, path, self.progress())
            await self._report(tally.told_as_restored())

    async def _report(self, paragraphs: list[str]) -> None:
        self.tell("")
        await self.ask(Notice("\n\n".join(paragraphs)))
