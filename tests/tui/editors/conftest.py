from contextlib import asynccontextmanager, closing

import pytest
from textual.widgets import Static

from p2pblank.library.library import Library
from tests.support.alone import alone
from tui.editors.library import LibraryWriting


@pytest.fixture
def library(profile):
    with closing(Library(profile)) as library:
        yield library


@pytest.fixture
def writing(library):
    """Opens an editor as the library's screens do. It has a result once all is saved."""

    @asynccontextmanager
    async def writing(open, size=(80, 24), owner=""):
        async def write():
            player.results.append(await open(player.writing))

        async with alone(Static(), size) as player:
            player.writing = LibraryWriting(player.app, library, "Ana", owner)
            player.app.run_worker(write())
            await player.until(lambda: "as you type" in player.words or "Card 1" in player.words)
            yield player

    return writing
