"""A clause that fits a pattern, and the numbers, players and arithmetic in it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.operations import THEM, Operation
from p2pblank.games.cards.wording.kinds import kind_of
from p2pblank.games.cards.wording.plain import THEY

Steps = Sequence[Operation]


@dataclass(frozen=True)
class Said:
    match: re.Match[str]
    who: str
    """Who is to do it."""
    they: str

    def __getitem__(self, group: str) -> str:
        return self.match.groupdict().get(group) or ""

    def has(self, words: str) -> bool:
        """Outside the name of a kind of card."""
        return (
            re.search(rf"\b(?:{words})\b", self.match[0].replace(self["kind"], "", 1)) is not None
        )

    @property
    def n(self) -> int:
        return int(self["n"][:12]) if self["n"].lstrip("+-").isdecimal() else 1

    @property
    def times(self) -> range:
        return range(min(self.n, op.MAX_ROUTINE + 1))

    def other(self, otherwise: str = THEM) -> str:
        return self.they if self["p"] == THEY else self["p"] or otherwise

    def kind(self) -> op.Matching:
        return kind_of(self["kind"], self.they)


Reading = Callable[[Said], Steps]
"""One that gives no steps does not fit after all."""


def arithmetic(said: Said) -> tuple[op.Arithmetic, int]:
    for words, change in CHANGES.items():
        if said.has(words):
            return change
    if said.has(r"multipl\w+|times|x\d+"):
        return "multiply", said.n
    if said.has("divided?"):
        return "divide", said.n
    if said.has("less|fewer"):
        return "add", -abs(said.n)
    is_relative = said.has("more|extra|additional") or said["n"].startswith("+")
    return "add" if is_relative else "set", said.n


CHANGES: dict[str, tuple[op.Arithmetic, int]] = {
    "doubl(?:e|es|ed)|twice": ("multiply", 2),
    "tripl(?:e|es|ed)": ("multiply", 3),
    "half|halve[sd]?": ("divide", 2),
    "negate[sd]?|invert(?:s|ed)?|negative|opposite": ("multiply", -1),
    "nothing|worthless|all (?:of )?\\S+ score": ("set", 0),
}
