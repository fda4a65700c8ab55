"""The parts that every stage's page is made of."""

from typing import Literal

from msgspec import Struct

from p2pblank.games.contract.image import Image
from p2pblank.text import shortened, wordless

Tone = Literal["", "bold", "good", "warn", "bad", "faint"]
CLOSE = "close"
"""The id that backs out of the prompt."""
_LONGEST_LABEL = 80


class Face(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A card as it is drawn."""

    id: str = ""
    """The same for as long as the card is on the page, wherever it moves."""
    title: str = ""
    text: str = ""
    points: int | None = None
    """As written on it."""
    value: int | None = None
    """What it is worth now."""
    is_kept: bool = False
    picture: str = ""
    """32 by 16 pixels, row by row, as hex digits of the palette. An image comes before it."""
    image: Image | None = None
    tags: tuple[str, ...] = ()
    author: str = ""
    marks: tuple[str, ...] = ()
    """What the table has put on it."""
    is_face_down: bool = False

    @property
    def label(self) -> str:
        """For a list, where the card has one line."""
        words = shortened(self.title or self.text, _LONGEST_LABEL)
        return words or wordless(has_picture=bool(self.picture or self.image))

    def __repr__(self) -> str:
        return "Face(...)"


class Action(Struct, frozen=True, omit_defaults=True):
    """`act(id)` takes it up."""

    id: str
    label: str
    detail: str = ""
    listed: bool = True
    """Whether it deserves a button. The others are shortcuts, or belong to a thing on the page."""
    is_move: bool = False
    """It has to wait while the page `is_sending`."""
    is_typed: bool = False
    """It asks for a line, and a player who just starts typing means this one."""


class Callout(Struct, frozen=True, omit_defaults=True):
    """Something that wants the player's attention, with the ids of the actions that answer it."""

    words: str
    tone: Tone = "bold"
    actions: tuple[str, ...] = ()
    seconds: int = 0
    """A countdown, from when the callout is first drawn."""


class Choice(Struct, frozen=True, omit_defaults=True):
    label: str
    key: str = ""
    """Empty takes the next free one. Under a typed line, a letter works until typing begins."""
    card: Face | None = None
    action: str = ""
    """The id of the action that does the same, whose key it then has."""


class Prompt(Struct, frozen=True, kw_only=True):
    """`act(id, value)` answers with a choice's index, a list of them, or the typed line."""

    id: str
    """Another for each prompt, so that a late answer meets no other question."""
    question: str
    choices: tuple[Choice, ...] = ()
    takes_text: bool = False
    text: str = ""
    """What the line holds at first."""
    hint: str = ""
    fault: str = ""
    """What was wrong with the last answer."""
    ticked: tuple[int, ...] | None = None
    """Not None where several can be chosen."""
    start: int | None = None
    """The choice to point at first."""


class Remark(Struct, frozen=True, omit_defaults=True):
    text: str
    speaker: str = ""
    """Empty for the story, and a name for chat."""


class Toast(Struct, frozen=True):
    number: int
    words: str
    tone: Tone = ""
