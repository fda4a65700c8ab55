"""The only ways in which other people's text reaches the screen.

Textual reads a `str` as markup, and passes control characters on to the terminal.
"""

import re
from typing import Any

from rich.text import Text
from textual.app import App
from textual.notifications import SeverityLevel

from p2pblank.text import one_line, printable

_EMOJI_GLUE = re.compile(
    "[\ufe0f\u20e3\U0001f3fb-\U0001f3ff]"  # the emoji form of a sign, a keycap, a skin tone
    "|\u200d(?=[\u2190-\u2bff\U0001f000-\U0001faff])"  # a joiner, but not between letters
)


def steady(text: str) -> str:
    """With its emoji taken apart. Terminals agree on the width of the parts, and not of a whole."""
    return _EMOJI_GLUE.sub("", text)


def plain(text: str, style: str = "") -> Text:
    return Text(steady(printable(text)), style=style)


def plain_line(text: str, style: str = "") -> Text:
    """On one line, cut with an ellipsis where it does not fit."""
    return Text(steady(one_line(text)), style=style, no_wrap=True, overflow="ellipsis")


def toast(
    app: App[Any], text: str, severity: SeverityLevel = "information", seconds: float | None = None
) -> None:
    app.notify(steady(printable(text)), severity=severity, timeout=seconds, markup=False)
