"""What a card says is so, with no doer: "cats are worth double"."""

from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.operations import EACH, EVERYONE, ME, THIS
from p2pblank.games.cards.places import DISCARDS
from p2pblank.games.cards.wording.deeds import THIS_CARD, for_each
from p2pblank.games.cards.wording.kinds import KIND
from p2pblank.games.cards.wording.plain import PLAYER, WHOSE
from p2pblank.games.cards.wording.said import CHANGES, Reading, Said, Steps, arithmetic

_WORTH = (
    r"(?:(?:is|are|becomes?) (?:worth|worthless)|counts?(?: for| as)?|scores?|(?:is|are)(?= \w+d$))"
    r"(?: (?:doubled?|twice(?: as much)?|tripled?|half(?: as much)?|halved|nothing|negative|negated"
    r"|x?(?:an extra )?(?P<n>[+-]?\d+)(?: (?:more|extra|less|fewer|times))?))?"
    r"(?: points?)?(?: (?:more|extra|less|each))?"
)


def _worth(said: Said) -> Steps:
    if not (said["n"] or any(map(said.has, CHANGES))):
        return []
    return [op.Modify(THIS, said.kind(), *arithmetic(said))]


def _limit(said: Said) -> Steps:
    is_down = said.has("down|decreased?|decreases|reduced?|lower(?:ed)?")
    how: op.Arithmetic = "add" if said.has("by") else "set"
    change = (
        arithmetic(said)
        if not said["n"]
        else (how, -said.n if is_down and how == "add" else said.n)
    )
    whose = said.other(EACH).replace(EACH, EVERYONE)
    return [op.Limit("hand_size" if said.has("hand") else "target", *change, whose)]


_LIMIT = (
    rf"(?:the |{WHOSE} )?(?:hand size|target(?: score)?|goal|winning score|score needed to win)"
)
_BY = r"(?:to|by) (?P<n>\d+)(?: points| cards?)?"

STATEMENTS: dict[str, Reading] = {
    rf"(?P<n>[+-]\d+)(?: points)? (?:to|for) {PLAYER}": lambda s: [op.Adjust(s.other(), s.n)],
    rf"(?P<n>\d+) points (?:to|for) {PLAYER}": lambda s: [op.Adjust(s.other(), s.n)],
    r"(?P<n>[+-]\d+)(?: points)?|(?P<bare>\d+) points": lambda s: [
        op.Adjust(s.who, int(s["bare"][:12] or s.n))
    ],
    rf"(?:worth )?(?P<n>[+-]?\d+)(?: points)? (?:for (?:each|every)|per) "
    rf"(?:card in {WHOSE} hand|{KIND})": for_each,
    rf"(?:{WHOSE}|all) (?:scores?|points) (?:(?:is|are) (?:doubled|tripled|halved|negated)"
    r"|(?:(?:is|are)(?: (?:re)?set to)?|becomes?|(?:go(?:es)?|drops?|resets?)(?: back)? to)"
    r" (?P<n>-?\d+)(?: points)?)": lambda s: [op.Score(s.other(EACH), *arithmetic(s))],
    rf"{_LIMIT} (?:is|becomes) (?:doubled|halved|(?P<n>\d+)(?: points| cards)?)": _limit,
    rf"{_LIMIT} (?:goes (?:up|down)|(?:is )?"
    rf"(?:increase|decrease|raise|reduce|lowere?)[sd]?) {_BY}": _limit,
    rf"(?:raise|lower|increase|decrease|reduce|set|change) {_LIMIT} {_BY}": _limit,
    rf"(?:the attached card|that card) {_WORTH}": lambda s: [
        op.Modify(THIS, op.Matching(places.HOST), *arithmetic(s))
    ],
    rf"{KIND} {_WORTH}": _worth,
    rf"(?=all|every){KIND} (?:is|are) (?:destroyed|discarded|removed|killed)": lambda s: [
        op.MoveCards(None, DISCARDS, s.kind())
    ],
    rf"{THIS_CARD} is (?:discarded|destroyed)": lambda _: [op.MoveCards(to=DISCARDS, cards=THIS)],
    r"(?:play|turn order|the (?:order|direction) of play|direction) (?:is reversed|reverses"
    r"|goes the other way|changes direction)": lambda _: [op.Reverse()],
    rf"\$me and {PLAYER} (?:are|become) (?:a team|partners|teammates)": lambda s: [
        op.Pair("team", ME, s.other())
    ],
    r"extra turn": lambda s: [op.ExtraTurn(s.who)],
    r"the game (?:ends|is over)|game over": lambda _: [op.EndGame("highest")],
}
