"""The rules of both games, taken from their pages in the manual, which the wheel carries."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

_IN_A_CHECKOUT = Path(__file__).parents[1] / "docs"
_LEFT_OUT = ("Keys", "Moves for scripts")
"""F1 lists the keys as they are mapped."""
_LINK = re.compile(r"\[([^][]+)\]\([^)]+\)")


def page_of(game: str) -> Traversable:
    in_a_wheel = files("p2pblank") / "pages"
    return (in_a_wheel if in_a_wheel.is_dir() else _IN_A_CHECKOUT) / f"{game}.md"


def rules_of(game: str) -> str:
    if not (page := page_of(game)).is_file():
        return ""
    sections = page.read_text(encoding="utf-8").split("\n## ")
    return _LINK.sub(r"\1", "\n## ".join(s for s in sections if not s.startswith(_LEFT_OUT)))
