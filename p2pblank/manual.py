"""The rules of both games, taken from their pages in the manual, which the wheel carries."""

import re
from pathlib import Path

_IN_A_WHEEL = Path(__file__).with_name("pages")
_IN_A_CHECKOUT = Path(__file__).parents[1] / "docs"
_LEFT_OUT = ("Keys", "Moves for scripts")
"""F1 lists the keys as they are mapped."""
_LINK = re.compile(r"\[([^][]+)\]\([^)]+\)")


def rules_of(game: str) -> str:
    folder = _IN_A_WHEEL if _IN_A_WHEEL.is_dir() else _IN_A_CHECKOUT
    if not (page := folder / f"{game}.md").is_file():
        return ""
    sections = page.read_text(encoding="utf-8").split("\n## ")
    return _LINK.sub(r"\1", "\n## ".join(s for s in sections if not s.startswith(_LEFT_OUT)))
