"""A sentence that says what happens at once: who, and one deed or several."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.wording.deeds import DEEDS
from p2pblank.games.cards.wording.plain import THEY
from p2pblank.games.cards.wording.said import Reading, Said, Steps
from p2pblank.games.cards.wording.statements import STATEMENTS

MUST = r"(?:(?:must|will|shall|may|can|ha(?:s|ve) to|gets? to|each|all|both|then) )*"
_JOINT = re.compile(r",? (?:and then|and|then|but) |, ")
_MOST_JOINTS = 4  # each is tried as the place to split
_DOER = re.compile(
    r"(?:then )?(?:(?:(?:choose|pick|force|make|select|name) (?P<chosen>\$\w+|[2-4] "
    r"(?:other )?players)"
    rf"(?: to|,? who)?|(?P<doer>\$\w+)) )?{MUST}(?P<deed>.+)"
)
_FOR_ONE_ONLY = (op.Pair, op.Swap, op.EndGame, op.Cancel, op.Reverse, op.RollDice, op.FlipCoin)


@lru_cache(maxsize=1024)
def at_once(words: str, who: str = op.ME, they: str = op.THEM) -> tuple[op.Operation, ...]:
    """Nothing, unless all of it is understood. `who` does what has no doer of its own."""
    if len(_JOINT.findall(words)) > _MOST_JOINTS:
        return ()
    if steps := _reading(STATEMENTS, words, who, they):
        return tuple(steps)
    if both := re.fullmatch(r"(\$\w+) and (\$\w+) (.+)", words):
        one, other = (at_once(f"{both[n]} {both[3]}", who, they) for n in (1, 2))
        return one + other if one and other and not isinstance(one[0], _FOR_ONE_ONLY) else ()
    if (parts := _DOER.fullmatch(words)) is None:
        return ()
    doer = parts["chosen"] or parts["doer"] or who
    if doer[0].isdecimal():
        steps = _reading(DEEDS, parts["deed"], op.ANYONE, op.ANYONE)
        return tuple(steps) * int(doer[0]) if len(steps) == 1 else ()
    doer = they if doer == THEY else doer
    meant = they if doer in (op.ME, who) else doer
    steps = _reading(DEEDS, parts["deed"], doer, meant)
    if steps and not (doer in (op.EACH, op.OTHERS) and isinstance(steps[0], _FOR_ONE_ONLY)):
        return tuple(steps)
    for first, rest in _halves(words):
        if (one := at_once(first, who, they)) and (other := at_once(rest, doer, meant)):
            return one + other
    return ()


def _halves(words: str) -> Iterator[tuple[str, str]]:
    return ((words[: joint.start()], words[joint.end() :]) for joint in _JOINT.finditer(words))


def _reading(patterns: Mapping[str, Reading], words: str, who: str, they: str) -> Steps:
    for pattern, reading in patterns.items():
        if (match := re.fullmatch(pattern, words)) and (steps := reading(Said(match, who, they))):
            return steps
    return ()
