"""The operations that common wordings usually mean. Only suggestions: people decide (C18)."""

import re
from collections.abc import Callable
from itertools import islice

from p2pblank.errors import Problem
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import EACH, EVERYONE, ME, OTHERS, THEM, THIS, Operation
from p2pblank.games.cards.phrases import Phrase, sentences
from p2pblank.text import checked

_POINTS = r"[+-]?\d+ (?:\w+ )?(?:points?|pts?)"
_CARDS = r"(?:(?:an?|another|\d+|the|any|some|all) )(?:\w+ ){0,3}?cards?"
_THIS = r"(?:this(?: card)?|it|me)"
_GIVING = (
    rf"(?:give|pass|hand|gift|donate)s? {_THIS} (?:to|away|on|left|right)"
    rf"|(?:play|put|place)(?:ed)? (?:{_THIS} )?(?:on|against|in front of) "
    r"(?:an?|another|any\w*|some\w+|the (?:player|person|leader))(?! (?:\w+'s )?turn|'s turn)"
    r"|(?:give|given|pass) (?:to|away(?! (?:your|an?|\d)))"
)
_CANCELLING = (
    r"(?:cancel|negate|nullify|nullifie|veto|vetoe|nope)s?"
    r"|(?:counter|block|stop)s? (?:an?|any|the|that|\w+'s) (?:\w+ ){0,2}(?:card|play|effect)"
)
_OUT_OF_TURN = re.compile(
    r"\b(?:out of turn|any ?time|interrupt|in response|(?:on|during) .{0,20}(?:'s|any) turn"
    r"|not your turn)\b"
)


def suggest(card: Card) -> tuple[Operation, ...]:
    """Routine steps, in the order of the text. Whatever it does not give is left blank."""
    steps = _suggested(card.text) or _suggested(card.title)
    return tuple(dict.fromkeys(filter(_is_within_limits, steps)))[: op.MAX_ROUTINE]


def for_play(card: Card, on: str | None) -> tuple[Operation, ...]:
    """A card that was played on somebody has been given already."""
    return tuple(s for s in suggest(card) if not (on and getattr(s, "cards", None) == THIS))


def invites_giving(card: Card) -> bool:
    """Whether it seems to allow being played on another player (C7)."""
    return any(
        isinstance(step, op.MoveCards)
        and step.cards == THIS
        and (step.to or "").startswith("table:")
        and step.to != f"table:{ME}"
        for step in card.routine + suggest(card)
    )


def invites_interrupting(card: Card) -> bool:
    """Whether it seems to allow being played out of turn (C19)."""
    return op.Cancel() in card.routine + suggest(card) or any(
        _OUT_OF_TURN.search(sentence) for sentence in sentences(card.text)
    )


def amounts(card: Card) -> list[int]:
    """The sizes of the numbers in its words, for the player to choose among."""
    words = " ".join(sentences(card.text) + sentences(card.title))
    found = (int(digits) for digits in re.findall(r"\b\d{1,10}\b", words))
    return list(dict.fromkeys(number for number in found if 0 < number <= op.MAX_POINTS))


def _suggested(text: str) -> list[Operation]:
    matches = (match for sentence in sentences(text) for match in _WORDING.finditer(sentence))
    steps: list[Operation] = []
    for match in islice(matches, op.MAX_ROUTINE):
        if not (phrase := Phrase(match)).is_denied:
            steps += _READINGS[(match.lastindex or 1) - 1](phrase)
    return steps


def _is_within_limits(step: Operation) -> bool:
    try:
        checked(step, "A step")
    except Problem:
        return False
    return True


def _take_points(phrase: Phrase) -> list[Operation]:
    gain = -phrase.number() if phrase.match[0].startswith("give") else phrase.number()
    if phrase.match[0].startswith("take") and not phrase.says("from"):
        return [op.Adjust(phrase.doer, gain)]
    return [op.Adjust(phrase.named(), -gain), op.Adjust(ME, gain)]


def _gain(phrase: Phrase) -> list[Operation]:
    by = -phrase.number() if "-" in phrase.match[0] else phrase.number()
    return [op.Adjust(phrase.doer, by)]


def _award(phrase: Phrase) -> list[Operation]:
    is_loss = phrase.match.string[: phrase.match.end()].endswith(f"-{phrase.match[0]}")
    by = -phrase.number() if is_loss or phrase.says("minus") else phrase.number()
    return [op.Adjust(phrase.named(ME), by)]


def _take_cards(phrase: Phrase) -> list[Operation]:
    hand, other = f"hand:{phrase.doer}", phrase.named()
    if phrase.says("discards|discard pile|discarded"):
        return [op.MoveCards("discards", hand)]
    if phrase.says("deck|pile"):
        return [op.MoveCards("pile", hand, "blind", phrase.number())]
    from_hand = op.MoveCards(f"hand:{other}", hand, "blind", phrase.number())
    from_table = op.MoveCards(f"table:{other}", f"table:{phrase.doer}")
    if phrase.says("front|table|in play|played"):
        return [from_table]
    return [from_hand] if phrase.says("hands?|random") else [from_table, from_hand]


def _discard(phrase: Phrase) -> list[Operation]:
    doer = phrase.doer
    if phrase.says("front|table|in play") and doer == ME:
        return [op.MoveCards(f"table:{phrase.named(ME)}", "discards")]
    if phrase.says("random"):
        return [op.MoveCards(f"hand:{phrase.named(doer)}", "discards", "blind", phrase.number())]
    return [op.AskToPick(EVERYONE if doer == EACH else doer, "card")]  # their choice of place (C8)


def _multiply(phrase: Phrase) -> list[Operation]:
    if phrase.says("half|halves?|halved"):
        return _change_values(phrase, "divide", 2)
    if phrase.says("nothing|worthless"):
        return _change_values(phrase, "set", 0)
    return _change_values(phrase, "multiply", 3 if phrase.says("triple[sd]?") else phrase.number(2))


def _add_value(phrase: Phrase) -> list[Operation]:
    by = phrase.number() * (-1 if phrase.says("less|fewer") or "-" in phrase.match[0] else 1)
    is_relative = phrase.says("more|less|fewer|extra") or "+" in phrase.match[0]
    return _change_values(phrase, "add" if is_relative else "set", by)


def _change_values(phrase: Phrase, how: op.Arithmetic, by: int) -> list[Operation]:
    sentence = phrase.match.string
    if phrase.says(r"(?:an?|any|1) (?:\w+ )?card"):
        return [op.Revalue(None, how, by)]
    if phrase.says(r"your (?:\w+ )?(?:cards|points|score)"):
        return [op.Modify(THIS, f"table:{ME}", how, by)]
    if phrase.says(r"(?:their|\w+'s) (?:cards|points|score)"):
        return [op.Modify(THIS, f"table:{THEM}", how, by)]
    if phrase.says("(?:all|every) (?:the |other |point )?(?:cards?|points|values)|everything"):
        return [op.Modify(THIS, "all", how, by)]
    kind = re.search(r"\b(?:all|every|each) (?:the |your )?(\w+)|(\w+)(?<!card)s are\b", sentence)
    kind = kind or re.search(r"\b(\w+) cards are\b", sentence)
    if kind:
        word = re.sub(r"(?<!s)s$", "", kind[kind.lastindex or 1])
        return [op.Modify(THIS, f"tag:{word}", how, by)]
    return [op.Revalue(THIS if phrase.says("this|it") else None, how, by)]


def _look(phrase: Phrase) -> list[Operation]:
    if phrase.says("deck|pile"):
        return [op.Show("pile", ME, phrase.number() if phrase.says("top|next") else 0)]
    return [op.Show(f"hand:{phrase.named()}", ME)]


def _roll(phrase: Phrase) -> list[Operation]:
    if dice := re.search(r"\b(\d{0,2})d(\d{1,4})\b", phrase.match.string):
        return [op.RollDice(int(dice[2]), int(dice[1] or 1))]
    return [op.RollDice(count=phrase.number())]


def _give_this(phrase: Phrase) -> list[Operation]:
    side = op.LEFT if phrase.says("left") else op.RIGHT if phrase.says("right") else THEM
    return [op.MoveCards(to=f"table:{side}", cards=THIS)]


def _skip(phrase: Phrase) -> list[Operation]:
    return [op.Skip(phrase.named() if phrase.doer == ME else phrase.doer)]


# At each place in a sentence the first wording that fits is taken, so narrow ones come first.
_WORDINGS: dict[str, Callable[[Phrase], list[Operation]]] = {
    _CANCELLING: lambda _: [op.Cancel()],
    r"(?:lose|miss|skip|forfeit)e?s? (?:an?|\d|your|their|his|her|the) (?:next )?(?:turns?|go)"
    r"|sits? out": lambda phrase: [op.Skip(phrase.doer)],
    r"skips?(?! around)|is skipped": _skip,
    r"(?:take|get|ha[sv]e?)s? (?:an extra|another|a second|1 more) (?:turn|go)|(?:go|goes) again"
    r"|extra turn": lambda phrase: [op.ExtraTurn(phrase.doer)],
    r"plays? (?:again|(?:another|an extra|a second|1 more|2) cards?)": lambda phrase: [
        op.ExtraPlay(phrase.doer)
    ],
    r"reverse[sd]?|(?:change|switch)e?s? (?:the )?direction|(?:other|opposite) direction": (
        lambda _: [op.Reverse()]
    ),
    rf"(?:steal|take|give)s? (?:\w+ ){{0,2}}{_POINTS}": _take_points,
    rf"(?:gain|get|score|earn|win|add|receive)s? (?:an extra )?{_POINTS}|gains? \d+": _gain,
    rf"(?:lose|subtract|deduct|pay)s? (?:{_POINTS}|\d+(?! card))": lambda phrase: [
        op.Adjust(THEM if phrase.says("votes?") else phrase.doer, -phrase.number())
    ],
    r"(?:(?<=[+-])|plus |minus )\d+ (?:points?|pts?) (?:to|for|if)": _award,
    rf"(?:play|put|place|leave)s? (?:{_THIS} )?(?:in|to|into) the (?:centre|center|middle)": (
        lambda _: [op.MoveCards(to="centre", cards=THIS)]
    ),
    rf"(?:shuffle|put|return)s? {_THIS} (?:back )?(?:in|into|to) the (?:deck|pile)": lambda _: [
        op.MoveCards(to="pile:shuffled", cards=THIS)
    ],
    _GIVING: _give_this,
    rf"pass(?:es)? {_CARDS} .{{0,30}}?(?:left|right)|pass(?:es)? {_CARDS} (?:left|right)": (
        lambda phrase: [op.AskToPick(EVERYONE, "card", "left" if phrase.says("left") else "right")]
    ),
    rf"gives? you {_CARDS}": lambda phrase: [op.AskToPick(phrase.doer, "card", f"hand:{ME}")],
    rf"gives? (?:\w+ ){{0,2}}{_CARDS}": lambda phrase: [
        op.MoveCards(f"hand:{ME}", f"hand:{phrase.named()}")
    ],
    r"(?:swap|trade|exchange|switch)e?s? (?:\S+ ){0,2}hands?": lambda phrase: [
        op.Swap(f"hand:{ME}", f"hand:{phrase.named()}")
    ],
    r"(?:swap|trade|exchange|switch)e?s? (?:\S+ ){0,2}(?:scores?|points|tables?|places|seats)": (
        lambda phrase: [op.Swap(f"table:{ME}", f"table:{phrase.named()}")]
    ),
    rf"(?:swap|trade|exchange)s? {_CARDS}": lambda phrase: [
        op.MoveCards(f"table:{phrase.named()}", f"table:{ME}"),
        op.MoveCards(f"table:{ME}", f"table:{phrase.named()}"),
    ],
    rf"draws? (?:{_CARDS}|\d+|again)": lambda phrase: [
        op.MoveCards("discards", f"hand:{phrase.doer}")
        if phrase.says("from the discards?")
        else op.MoveCards("pile", f"hand:{phrase.doer}", "blind", phrase.number())
    ],
    r"takes? (?:all (?:of )?)?the (?:whole )?discards?": lambda phrase: [
        op.MoveCards("discards", f"hand:{phrase.doer}", "all")
    ],
    rf"(?:steal|take|grab|snatch)e?s? (?:{_CARDS}|\d+(?= from))|steals?": _take_cards,
    r"(?:discard|lose|throw)s? (?:away )?(?:your|their) (?:whole |entire )?hands?": lambda phrase: [
        op.MoveCards(f"hand:{phrase.doer}", "discards", "all")
    ],
    rf"discards? {_THIS}": lambda _: [op.MoveCards(to="discards", cards=THIS)],
    rf"(?:discard|lose|sacrifice|give)s? (?:up )?{_CARDS}|discards? \d+": _discard,
    r"(?:destroy|discard|remove)s? (?:all|every)(?:thing)?": lambda phrase: [
        op.MoveCards(f"table:{phrase.named(EACH)}", "discards", "all")
    ],
    rf"destroys?|(?:remove|kill|banish)e?s? {_CARDS}": lambda phrase: [
        op.MoveCards(f"table:{phrase.named()}", "discards")
    ],
    r"(?:worth|counts?) (?:double|twice|triple|half|nothing|\d+ times)|worthless"
    r"|(?:double|triple|halve)[sd]?|multipl(?:y|ied) .{0,30}?by \d+|x\d+": _multiply,
    r"worth (?:an extra )?[+-]?\d+": _add_value,
    r"cop(?:y|ies) (?:\S+ ){0,4}?(?:value|points|card)": lambda _: [op.Revalue(THIS, "copy")],
    r"search(?:es)? (?:through )?the (?:deck|pile)": lambda _: [
        op.Show("pile", ME),
        op.MoveCards("pile", f"hand:{ME}"),
    ],
    r"(?:look|peek|see)s? (?:\S+ ){0,6}?(?:hands?|cards?|deck|pile)": _look,
    r"(?:reveal|show)s? (?:\S+ ){0,3}?hands?": lambda phrase: [
        op.Show(f"hand:{phrase.doer}", ME if phrase.says("shows? you") else EVERYONE)
    ],
    r"shuffles? the discards?": lambda _: [op.MoveCards("discards", "pile:shuffled", "all")],
    r"(?:re)?shuffles?": lambda _: [op.ShufflePile()],
    r"(?:roll|throw)s? (?:an? |the |\d+ )?(?:\S+ )?(?:dic?e|\d*d\d+)"
    r"|^roll(?! (?:over|your|around))": _roll,
    r"(?:flip|toss)e?s? a coin|coin (?:flip|toss)|heads or tails": lambda _: [op.FlipCoin()],
    r"votes?": lambda _: [op.AskToPick(EVERYONE, "player")],
    r"rock\W+paper\W+scissors|secretly (?:pick|choose|write)s?": lambda _: [
        op.AskToPick(EVERYONE, "word")
    ],
    r"(?:put|add|place)s? (?:an?|\d+) (?:\w+ )?(?:counter|token)s?": lambda phrase: [
        op.Counter(THIS, phrase.number())
    ],
    r"(?:lowest|fewest|least|last place) (?:\w+ )?wins": lambda _: [op.EndGame("lowest")],
    r"(?:highest|most) (?:\w+ )?wins|ends? the game|game (?:ends|is over)|game over": lambda _: [
        op.EndGame("highest")
    ],
    r"wins? the game|you win$": lambda phrase: [
        op.EndGame(None if phrase.doer in (EACH, OTHERS) else (phrase.doer,))
    ],
}
_WORDING = re.compile("|".join(rf"\b({wording})(?!\w)" for wording in _WORDINGS))
_READINGS = tuple(_WORDINGS.values())
