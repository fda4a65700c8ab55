"""A sentence about what lasts or waits: a standing rule, a trigger, a length of time (C22)."""

import re
from typing import Any

from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.operations import ME, THIS, WHO
from p2pblank.games.cards.wording.clauses import MUST, at_once
from p2pblank.games.cards.wording.deeds import THIS_CARD
from p2pblank.games.cards.wording.kinds import KIND, kind_of
from p2pblank.games.cards.wording.said import Steps

GAME_WORDS = re.compile(
    r"\b(?:(?<!who )points|(?<=a )point|cards?|pile|discard\w*|scores?|worth|game|rounds?"
    r"|skip\w*|steals?|dic?e)\b"
    r"|(?:an?|'s|next|\d|extra|another|each|every|of|this) turns?\b|(?<!\w)[+-]\d"
    r"|\b(?:all|every) .*(?:on the table|in play)|face[ -](?:down|up)|(?:keep|play) this|"
    r"(?:reveals?|takes) (?:this|it)\b"
    r"|\b(?:gain|lose|draw|get|win|pay)s? \d|(?:swap|show|reveal|look|pass).* hands?\b"
)
"""Words that make a sentence more than a joke or a task, so that it has to be understood."""

_SPAN = (
    r"(?:for (?:the next |(?P<own>\$me's next ))?(?P<count>\d\d?|an?)? ?(?:full |whole )?"
    r"(?P<unit>turn|round)s?|(?P<round>until \$me's next turn|this round)"
    rf"|from now on|for the rest of the game|until the (?:end of the game|game ends)"
    rf"|(?:while|as long as) {THIS_CARD} is (?:out|in play|on the table|in front of \$me)|new rule)"
)
_LASTING = (op.Modify, op.When, op.Limit, op.Pair)
_ANYBODY = r"(?:whoever|\$them (?:who|that|caught)|\$each (?:who|that)|(?:any )?players who)"
_EVER = r"(?:whenever|(?:every|each|any) time|when|if)"
STATE = r"(?:is|are|has|have|was|were|owns?|can|did|likes?|knows?|lives?|\w+ed)\b"
_EVERY_TURN = r"(?<!of )(?:each|every) (?:turn|round)\b"
_TURN = r"(?:each of |every 1 of )?(?:(?P<own>\$me's)|each|every|\$each's|\$them's) turns?"

# Each says when. With the words that are left they make a sentence, before them or after.
_OCCASIONS: dict[str, op.Event] = {
    r"(?:at the end of the game|when the game (?:ends|is over)|at game end)": "game_end",
    rf"(?:(?:at the (?:start|beginning) of|on) {_TURN}|(?:each|every) "
    r"(?:turn|round))": "turn_start",
    rf"(?:at the end of|after) {_TURN}": "turn_end",
    rf"(?:when|if) {THIS_CARD} "
    r"(?:leaves(?: play| the table)?|is (?:destroyed|discarded|removed))": ("leaves"),
    r"(?:in|after) (?P<count>\d\d?) (?P<unit>turn|round)s?": "time_up",
    rf"(?:whenever|(?:every|each) time|when) (?:(?P<player>\$\w+) plays? an? {KIND}"
    rf"|an? {KIND.replace('<kind>', '<played>')} is played)": "played",
}


def sentence(words: str, they: str = op.THEM) -> Steps:
    if steps := at_once(words, ME, they) or _waiting(words):
        return steps
    for span, rest in _split(_SPAN, words):
        steps = at_once(rest, ME, they) or _waiting(rest) or _duty(rest)
        if steps and all(isinstance(step, _LASTING) for step in steps):
            return [*steps, *duration(span)]
    if (within := span_in(words)) and (steps := _duty(words.replace(f" {within[0]}", ""))):
        return [*steps, *duration(within)]
    return ()


def duration(span: re.Match[str]) -> Steps:
    found = span.groupdict()
    if not (found["unit"] or found.get("round")):
        return []
    count = int(found["count"]) if (found["count"] or "").isdecimal() else 1
    is_turns = found["unit"] == "turn" and not found.get("own")
    return [op.Duration(THIS, "turns" if is_turns else "rounds", count)]


def span_in(words: str) -> re.Match[str] | None:
    return re.search(rf"\b{_SPAN}\b", words)


def rule(steps: Any, *, once: bool = False) -> Steps:
    return [op.When(THIS, "caught", tuple(steps), once=once)] if steps else []


def _split(phrase: str, words: str) -> list[tuple[re.Match[str], str]]:
    shapes = (rf"{phrase}[,:]? (?P<rest>.+)", rf"(?P<rest>.+?),? {phrase}")
    return [(found, found["rest"]) for shape in shapes if (found := re.fullmatch(shape, words))]


def _waiting(words: str) -> Steps:
    for phrase, event in _OCCASIONS.items():
        for found, rest in _split(phrase, words):
            if steps := _trigger(event, found, rest):
                return steps
    return _catching(words)


def _trigger(event: op.Event, found: re.Match[str], rest: str) -> Steps:
    parts = found.groupdict()
    rest = re.sub(rf"^whoever (?:has|holds|owns) {THIS_CARD}|^its (?:owner|holder)", ME, rest)
    rest = re.sub(r"^(?:its player|the (?:current|active) player|whoever played it)", WHO, rest)
    is_own = parts.get("own") or parts.get("player") == ME
    if event.startswith("turn") and rest.startswith(op.EACH) and not is_own:
        rest = rest.replace(op.EACH, WHO, 1)
    elif event.startswith("turn") and re.search(_EVERY_TURN, found[0]):
        is_own = rest.startswith(ME) or not rest.startswith(
            "$"
        )  # "gain 1 each turn" is said to its holder
    then: Any = at_once(rest, ME, WHO)
    kind = parts.get("kind") or parts.get("played")
    wanted = kind_of(kind, WHO) if kind else op.Matching()
    when = op.When(THIS, event, then, "own" if is_own else "any")
    if parts.get("player") == op.OTHERS or "another" in found[0]:
        when = replace(when, whose="others")
    when = replace(when, matching=wanted) if wanted != op.Matching() else when
    return [when, *(duration(found) if event == "time_up" else ())] if then else []


def _catching(words: str) -> Steps:
    """What no program can notice: "whoever says 'um' loses 10"."""
    once = re.match(r"(?:the )?next (?:player|person|1) (?:to|who|that) ", words)
    if once or re.match(rf"{_ANYBODY} (?!{STATE})", words):
        return rule(after_task(words, 2), once=bool(once))
    if re.match(rf"{_EVER} \$(?:them|each) (?!{STATE})|(?:whenever|(?:every|each) time) ", words):
        cause, _, rest = words.partition(", ")
        if rest:
            return () if GAME_WORDS.search(cause) else rule(at_once(rest, ME, WHO))
        return rule(after_task(words, 3, r"\$(?:they|me) "))
    for found, rest in _split(r"(?:whenever|(?:every|each) time) (?P<cause>.+)", words):
        if not GAME_WORDS.search(found["cause"]):
            return rule(at_once(rest, ME, WHO))
    if re.match(r"(?:nobody (?:may|can|is allowed to)|no \w+ing) (?!.*(?:second|minute))", words):
        return _duty(words)
    return ()


def _duty(words: str) -> Steps:
    """ "Everyone must whisper or lose 5", where that goes on for a while."""
    found = re.fullmatch(
        rf"(?P<task>.+?),? or (?:else )?(?:\$they |\$me )?{MUST}(?P<deed>.+)", words
    )
    if found is None or GAME_WORDS.search(found["task"]):
        return ()
    return rule(at_once(found["deed"], WHO, WHO))


def after_task(words: str, least: int, doer: str = "") -> Steps:
    """The deed that ends the sentence, where the words before it are for people alone."""
    spaces = [space.end() for space in re.finditer(" ", words)]
    for at in spaces[least - 1 :]:
        if GAME_WORDS.search(words[:at]):
            break
        if re.match(doer or r"(?!\$)", words[at:]) and (steps := at_once(words[at:], WHO, WHO)):
            return steps
    return ()
