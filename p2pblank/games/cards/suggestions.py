"""The operations that a card's words seem to ask for. Only suggestions: people decide (C18).

A wrong one is worse than none. So a card gets one only if each of its sentences is either
understood whole, or has nothing to do with the game.
"""

import re
from functools import lru_cache

from p2pblank.errors import Problem
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import players_in
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import ME, THIS, Operation, Routine
from p2pblank.games.cards.wording import dares, later
from p2pblank.games.cards.wording.clauses import at_once
from p2pblank.games.cards.wording.plain import THEY, last_named, sentences, with_roles
from p2pblank.games.cards.wording.said import Steps
from p2pblank.text import checked

_LONGEST_TEXT, _LONGEST_SENTENCE = 500, 200
_ANY_TIME = r"out of turn|(?:at )?any ?time|in response|(?:on|during) \$\w+'s turn"
_HOW_TO_PLAY = (
    r"(?:\$me (?:may|can) )?"
    r"(?:(?:this(?: card)? )?(?:can|may) be played|play(?: this(?: card)?| it)?)"
    rf" (?:{_ANY_TIME})"
)
_SAYS_NOTHING = re.compile(
    rf"{_HOW_TO_PLAY}|(?:choose|pick|select|name|point (?:at|to)) \$them|keep(?: this(?: card)?)?"
    r"(?: in front of \$me| in play)?|interrupt|instant|new rule"
)
_QUALIFIES = re.compile(
    r"^(?:if|on an?|\d|odds?|evens?|or|otherwise|else|but|only|except|unless|until|when"
    r"|whenever|repeat|do (?:this|it))\b"
    r"|\b(?:instead|double[sd]?|twice|immune|exempt)\b"
)
_GIVING = re.compile(
    r"\b(?:(?:give|pass|hand|gift|donate) (?:this(?: card)?|it|me) (?:to|away|on)"
    r"|(?:play|put|place)(?:ed)? (?:this(?: card)? |it )?"
    r"(?:on|against|in front of) \$(?!me)\w+\b(?!'s turn))"
)
_SEVERAL = re.compile(r"\b(?:players|people|opponents|teams?)\b")
_SECONDS = {"s": 1, "m": 60}


def suggest(card: Card) -> Routine:
    """Routine steps, in the order of the text. Whatever it does not give is left blank."""
    words = card.text if card.text.strip() else card.title
    steps = _read(words) if len(words) <= _LONGEST_TEXT else ()
    # "+5" on a card that is worth 5 is its value, said again.
    return tuple(s for s in steps if card.points is None or s != op.Adjust(ME, card.points))


def for_play(card: Card, on: str | None) -> Routine:
    """A card that was played on somebody has been given already."""
    return tuple(step for step in suggest(card) if not (on and _gives_this(step)))


def invites_giving(card: Card) -> bool:
    """Whether it seems to allow being played on another player (C7)."""
    return any(map(_gives_this, card.routine)) or any(map(_GIVING.search, _with_roles(card.text)))


def invites_interrupting(card: Card) -> bool:
    """Whether it seems to allow being played out of turn (C19)."""
    return op.Cancel() in card.routine + suggest(card) or any(
        re.search(rf"\b(?:{_ANY_TIME}|interrupt|not \$me's turn)\b", sentence)
        for sentence in _with_roles(card.text)
    )


def amounts(card: Card) -> list[int]:
    """The sizes of the numbers in its words, for the player to choose among."""
    words = " ".join(sentences(card.text) + sentences(card.title))
    found = (int(digits) for digits in re.findall(r"\b\d{1,10}\b(?! (?:sec|min))", words))
    return list(dict.fromkeys(number for number in found if 0 < number <= op.MAX_POINTS))


def seconds(card: Card) -> int | None:
    """The time that it names."""
    words = " ".join(sentences(card.text)).replace("half a minute", "30 seconds")
    found = re.search(r"\b(\d{1,4}|a(?= (?:full )?min))[ -]?(?:full |whole )?(sec|min|s\b)", words)
    time = int(found[1].replace("a", "1")) * _SECONDS[found[2][0]] if found else 0
    return time if 0 < time <= op.MAX_SECONDS else None


def _gives_this(step: Operation) -> bool:
    is_moved = isinstance(step, op.MoveCards) and step.cards == THIS
    return is_moved and getattr(step, "to", "") in (f"table:{r}" for r in op.ROLES if r != ME)


@lru_cache(maxsize=1024)
def _with_roles(text: str) -> tuple[str, ...]:
    return tuple(with_roles(each[: _LONGEST_SENTENCE + 1]) for each in sentences(text)[:20])


@lru_cache(maxsize=1024)
def _read(text: str) -> Routine:
    steps: list[Operation] = []
    task = ""
    for words in _with_roles(text):
        words = re.sub(rf"^{_HOW_TO_PLAY},? (?:to|and) |^new rule[:,] ", "", words)
        if _SAYS_NOTHING.fullmatch(words):
            continue
        last = steps[-1] if steps else None
        if len(words) > _LONGEST_SENTENCE or (THEY in words and _SEVERAL.search(task)):
            return ()
        if (found := _penalty(words, task)) or (
            not task and (found := later.sentence(words, _they(last, task)))
        ):
            steps += found
        elif found := dares.after(words, "a toss" if last == op.FlipCoin() else task, last):
            steps[len(steps) - isinstance(last, op.SetDare) :] = found
        elif (
            found := later.sentence(words, _they(last, task))
            or dares.in_one(words)
            or dares.priced(words, is_first=not (task or steps))
        ):
            steps += found
        elif later.span_in(words) and not later.GAME_WORDS.search(_without_span(words)):
            task = words
        elif later.GAME_WORDS.search(words) or (steps and _QUALIFIES.search(words)):
            return ()
        else:
            task = f"{task} {words}".strip()
    return _if_sound(steps)


def _penalty(words: str, task: str) -> Steps:
    """What it costs to break a duty that goes on: "No pointing. Whoever does loses 5"."""
    span = later.span_in(task)
    if not (span or re.match(r"nobody (?:may|can|is allowed)|no \w+ing|\$each must always", task)):
        return ()
    breach = r"(?:(?:if|(?:each|every) time) [^,]+|penalty|otherwise)[,:] (?P<deed>.+)"
    found = re.fullmatch(breach, words)
    steps = at_once(found["deed"], op.WHO, op.WHO) if found else later.after_task(words, 1)
    if not (steps and dares.is_loss(steps)):
        return ()
    return [*later.rule(steps), *(later.duration(span) if span else ())]


def _without_span(words: str) -> str:
    return words.replace(span[0], "") if (span := later.span_in(words)) else words


def _they(last: Operation | None, task: str) -> str:
    named = [role for role in players_in(last) if role != ME] if last else []
    return named[0] if named else last_named(task)


def _if_sound(steps: Steps) -> Routine:
    inner = (
        s for step in steps for field in ("won", "lost", "then") for s in getattr(step, field, ())
    )
    if not {role for step in (*steps, *inner) for role in players_in(step)} <= {*op.ROLES}:
        return ()
    try:
        return checked(Card(routine=tuple(steps)), "A suggestion").routine
    except Problem:
        return ()
