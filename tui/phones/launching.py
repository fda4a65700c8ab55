"""Opens a page in this laptop's own browser."""

import asyncio
import webbrowser
from typing import Any

from textual.app import App

from tui.plain import toast

_COPYING_SECONDS = 30


async def open_in_browser(app: App[Any], url: str) -> None:
    if await asyncio.to_thread(webbrowser.open, url):
        toast(app, "It is open in your browser, and in step with this screen.")
    else:
        app.copy_to_clipboard(url)
        toast(app, f"No browser would open. In one, go to\n{url}", "warning", _COPYING_SECONDS)
