"""Tells what the night did to the deck at home, and asks about cards that others removed."""

from asyncio import to_thread
from typing import Any

from textual.app import App

from p2pblank.library.library import Library
from p2pblank.library.merging.conflicts import Conflict
from p2pblank.library.merging.homecoming import answer_removals, homecoming
from p2pblank.library.wording import name_of
from tui.plain import toast
from tui.widgets.dialogs import Choose

_READING_SECONDS = 15


async def go_home(app: App[Any], library: Library, deck: str, night: str) -> None:
    """Call it in a worker."""
    news = await to_thread(homecoming, library, deck, night)
    if news.removals_to_decide:
        await _decide(app, library, deck, news.removals_to_decide)
        news = await to_thread(homecoming, library, deck, night)
    toast(app, news.report(), seconds=_READING_SECONDS)


async def _decide(app: App[Any], library: Library, deck: str, left: list[Conflict]) -> None:
    while left:
        remover = left[0].sides[1].by or "somebody"
        question = f'"{name_of(left[0].card)}" was removed by {remover}. Does it stay in "{deck}"?'
        options = [("Keep it", (1, False)), ("Remove it from my deck too", (1, True))]
        if (count := len(left)) > 1:
            options += [(f"Keep all {count}", (count, False)), ("Remove them all", (count, True))]
        if (choice := await app.push_screen_wait(Choose(question, options))) is None:
            return  # they stay, as conflicts under Decks
        (count, agreed), ids = choice, [conflict.id for conflict in left]
        await to_thread(answer_removals, library, deck, ids[:count], agreed=agreed)
        left = left[count:]
