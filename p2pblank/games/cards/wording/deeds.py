"""What a card tells a player to do, such as "draw 2 cards". Each pattern is a whole clause."""

import re

from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.operations import EACH, EVERYONE, ME, OTHERS, THEM, THIS, Operation
from p2pblank.games.cards.places import DISCARDS, PILE, hand, table
from p2pblank.games.cards.wording.kinds import KIND
from p2pblank.games.cards.wording.plain import PLAYER, THEY, WHOSE
from p2pblank.games.cards.wording.said import Reading, Said, Steps, arithmetic

POINTS = r"(?:an? (?:extra|bonus) |another )?(?P<n>[+-]?\d+|a(?= point))(?: (?:\w+ )?points?)?"
COUNT = r"(?P<n>\d+|an?|another|any(?: 1)?)"
CARDS = rf"{COUNT} (?:(?:more|extra|new|random|other|additional) )?cards?"
THIS_CARD = r"(?:this(?: card)?|it)"
SOME_CARD = r"(?:an?|any|1|another|any 1|any other) card"
OUT = r"(?: (?:in play|on the table|that is out))"
_CHOICE = r"(?: of \$\w+'s (?:choice|choosing))?"
_OWN = r"\$(?:me|they)'s"
_GAIN = r"(?:gain|get|score|earn|win|receive|take|collect|add|have)s?"
_LOSE = r"(?:lose|subtract|deduct|forfeit|pay|drop|give up|(?:is|are|be) fined)s?"
_TAKE = r"(?:steal|take|grab|snatch|pinch|nick)e?s?"
_SWAP = r"(?:swap|trade|exchange|switch|change)e?s?"
_DESTROY = r"(?:destroy|discard|remove|kill|banish|burn|eliminate|trash)e?s?"
_FROM_THE_PILE = r"(?: (?:from|off) (?:the top of )?the pile)?"
_IN_FRONT = rf"(?:in front of {PLAYER}|(?:on |from )?(?P<whose>\$\w+)'s (?:table|side))"
_PLAY = (
    r"(?:the |an?y? ?|that )(?:last |latest |previous |most recent )?"
    r"(?:card|play|move|action|effect)"
)


def _transfer(payer: str, payee: str, points: int) -> Steps:
    if OTHERS not in (payer, payee) and EACH not in (payer, payee):
        return [op.Adjust(payer, -points), op.Adjust(payee, points)]
    payer, payee = (OTHERS if role == EACH else role for role in (payer, payee))
    mine = op.Score(ME, "add", points if payee == ME else -points, "opponent")
    return [op.Adjust(OTHERS, -points if payee == ME else points), mine]


def _gives_up(player: str, to: str = DISCARDS) -> Operation:
    return op.AskToPick(EVERYONE if player == EACH else player, "card", to)  # from either (C8)


def _discard(said: Said) -> Steps:
    if said.has("random"):
        return [op.MoveCards(hand(said.who), DISCARDS, "blind", said.n)]
    if said.has("hand") and said.who == ME:
        return [op.MoveCards(hand(ME), DISCARDS) for _ in said.times]
    return [_gives_up(said.who) for _ in said.times]


def _table(said: Said) -> str:
    owner = said["whose"] or said.other()
    return table(said.they if owner == THEY else owner)


def for_each(said: Said) -> Steps:
    by = -abs(said.n) if re.match(_LOSE, said.match[0]) else said.n
    if said.has("in \\S+ hand|holds?"):
        return [op.Score(said.who, "add", by, op.Matching(hand(said.other(said.who))))]
    return [op.Score(said.who, "add", by, said.kind())]


def _rescore(said: Said) -> Steps:
    return [op.Score(said.other(said.who), *arithmetic(said))]


_CHANGE = r"(?:double|triple|halve|negate|invert)s?"

DEEDS: dict[str, Reading] = {
    # Points
    rf"(?:{_GAIN}|{_LOSE}) {POINTS} (?:for (?:each|every)|per) "
    rf"(?:card (?:in {WHOSE} hand|\$me hold)|{KIND})": for_each,
    rf"(?:{_GAIN}|{_LOSE}) (?:that (?:many|number of) points|(?:points equal to )?the "
    r"(?:result|number rolled|roll|total)(?: in points)?)": lambda s: [
        op.Score(s.who, "add", -1 if re.match(_LOSE, s.match[0]) else 1, "roll")
    ],
    rf"{_GAIN} {POINTS}(?: to {_OWN} score)?(?: each)?": lambda s: [op.Adjust(s.who, s.n)],
    rf"{_LOSE} {POINTS}(?: from {_OWN} score)?(?: each)?": lambda s: [op.Adjust(s.who, -abs(s.n))],
    rf"(?:{_TAKE}|collects?) {POINTS} from {PLAYER}": lambda s: _transfer(s.other(), s.who, s.n),
    rf"steals? {POINTS}": lambda s: _transfer(THEM, s.who, s.n),
    r"(?:pay|donate|give|hand over)s? (?P<n>\d+) "
    rf"(?:of {_OWN} score|points) to {PLAYER}": lambda s: _transfer(s.who, s.other(), s.n),
    rf"(?:pay|give|owe)s? {PLAYER} (?P<n>\d+)(?: points?| of {_OWN} score)?": lambda s: _transfer(
        s.who, s.other(), s.n
    ),
    rf"(?:award|give)s? (?P<n>[+-]?\d+) points to {PLAYER}": lambda s: [op.Adjust(s.other(), s.n)],
    rf"(?:deduct|subtract|remove)s? {POINTS} from {PLAYER}(?:'s score)?": lambda s: [
        op.Adjust(s.other(), -abs(s.n))
    ],
    rf"{_CHANGE} {WHOSE} (?:score|points)": _rescore,
    rf"loses? (?:half|all) (?:of )?{_OWN} score": _rescore,
    rf"(?:set|reset)s? {WHOSE} (?:score|points) to (?P<n>-?\d+)": _rescore,
    rf"(?:multiply|multiplies|divides?) {WHOSE} (?:score|points) by (?P<n>-?\d+)": _rescore,
    r"go(?:es)? back to (?P<n>0)(?: points)?": _rescore,
    rf"{_SWAP} (?:{_OWN} )?(?:scores?|points) with {PLAYER}(?:'s)?|{_SWAP} scores": lambda s: [
        op.Pair("scores", s.who, s.other())
    ],
    # Turns
    rf"(?:lose|miss|skip|forfeit|sit)e?s? (?:out )?(?:(?:{_OWN}|the) )?(?:next )?(?:{COUNT} )?"
    r"(?:turns?|go)": lambda s: [op.Skip(s.who) for _ in s.times],
    r"(?:is|are) skipped": lambda s: [op.Skip(s.who)],
    rf"skips? {PLAYER}(?:'s (?:next )?turn)?": lambda s: [op.Skip(s.other())],
    rf"(?:take|get|has|have)s? (?:another|{COUNT} (?:extra|more|second|additional|bonus)) "
    r"(?:turns?|go)|go(?:es)? again": lambda s: [op.ExtraTurn(s.who) for _ in s.times],
    rf"plays? (?:again|(?:another|{COUNT} (?:extra|more|second|additional)) cards?)"
    r"(?: this turn)?": (lambda s: [op.ExtraPlay(s.who) for _ in s.times]),
    rf"{_SWAP} (?:seats|places|chairs) with {PLAYER}": lambda s: [
        op.Pair("seats", s.who, s.other())
    ],
    rf"(?:teams? up|forms? a team|join forces) with {PLAYER}": lambda s: [
        op.Pair("team", s.who, s.other())
    ],
    r"wins? the game|wins?": lambda s: [op.EndGame((s.who,))] if s.who in (ME, THEM) else [],
    # Drawing and discarding
    rf"(?:draw|pick up|picks up)s? (?:{CARDS}|(?P<bare>\d+)(?: more)?){_FROM_THE_PILE}": lambda s: [
        op.MoveCards(PILE, hand(s.who), "blind", int(s["bare"][:12] or s.n))
    ],
    rf"takes? {CARDS} from the pile": lambda s: [op.MoveCards(PILE, hand(s.who), "blind", s.n)],
    rf"(?:draw|take)s? (?:{CARDS} from the bottom|the bottom card)(?: of the pile)?": lambda s: [
        op.MoveCards(places.PILE_BOTTOM, hand(s.who), "blind", s.n)
    ],
    rf"(?:draw|take|retrieve|return)s? {CARDS}{_CHOICE} from the discards"
    rf"(?: (?:in)?to {_OWN} hand)?": lambda s: [
        op.MoveCards(DISCARDS, hand(s.who)) for _ in s.times
    ],
    r"(?:draw|take)s? the top card (?:of|from) the discards": lambda s: [
        op.MoveCards(DISCARDS, hand(s.who), "blind")
    ],
    r"takes? (?:all (?:of )?)?the (?:whole |entire )?discards": lambda s: [
        op.MoveCards(DISCARDS, hand(s.who), "all")
    ],
    rf"(?:discard|lose|throw)s? (?:away )?{_OWN} (?:whole |entire )?hands?": lambda s: [
        op.MoveCards(hand(s.who), DISCARDS, "all")
    ],
    rf"(?:discard|lose|sacrifice)s? {CARDS}{_CHOICE}(?: at random)?(?: from {_OWN} hands?)?"
    r"(?: at random)?|discards? \d(?<=1)": _discard,
    r"discards? the top (?:(?P<n>\d+) )?cards? (?:of|from) the pile": lambda s: [
        op.MoveCards(PILE, DISCARDS, "blind", s.n)
    ],
    rf"(?:{_DESTROY}|loses?) {THIS_CARD}": lambda _: [op.MoveCards(to=DISCARDS, cards=THIS)],
    rf"{_DESTROY} (?:{SOME_CARD}{_CHOICE} (?:from )?{_IN_FRONT})": lambda s: [
        op.MoveCards(_table(s), DISCARDS)
    ],
    rf"{_DESTROY} 1 of {WHOSE} cards{OUT}?": lambda s: [op.MoveCards(_table(s), DISCARDS)],
    rf"(?:destroys? {SOME_CARD}{_CHOICE}{OUT}?|{_DESTROY} {SOME_CARD}{_CHOICE}"
    rf"(?:{OUT}| from play))": (lambda _: [op.MoveCards(table(THEM), DISCARDS)]),
    rf"{_DESTROY} (?=all|every){KIND}": lambda s: [op.MoveCards(None, DISCARDS, s.kind())],
    # Other players' cards
    rf"{_TAKE} {CARDS} (?:from )?{_IN_FRONT}": lambda s: [
        op.MoveCards(_table(s), table(s.who)) for _ in s.times
    ],
    rf"{_TAKE} {SOME_CARD}{OUT}": lambda s: [op.MoveCards(table(THEM), table(s.who))],
    rf"(?:{_TAKE}|draws?) {CARDS}(?: at random)? from {PLAYER}(?:'s hand)?(?: at random)?"
    rf"|steals? (?:an?|1) (?:random )?card": lambda s: [
        op.MoveCards(hand(s.other().replace(EACH, OTHERS)), hand(s.who), "blind", s.n)
    ],
    rf"{_TAKE} (?=all|every){KIND}": lambda s: [op.MoveCards(None, table(s.who), s.kind())],
    rf"(?:give|pass)e?s? (?:{CARDS}|1 of {_OWN} cards)"
    rf"(?: from {_OWN} hand)? to {PLAYER}": lambda s: [
        _gives_up(s.who, hand(s.other())) for _ in s.times
    ],
    rf"gives? {PLAYER} (?:{CARDS}|1 of {_OWN} cards){_CHOICE}(?: from {_OWN} hand)?": lambda s: [
        _gives_up(s.who, hand(s.other())) for _ in s.times
    ],
    rf"pass(?:es)? (?:an?|1) card (?:to (?:the|{_OWN}) )?(?P<side>left|right)": lambda s: [
        _gives_up(s.who, s["side"])
    ],
    rf"{_SWAP} (?:{_OWN} )?(?:entire )?hands?(?: with {PLAYER}(?:'s(?: hand)?)?)?": lambda s: [
        op.Swap(hand(s.who), hand(s.other()))
    ],
    rf"{_SWAP} tables with {PLAYER}": lambda s: [op.Swap(table(s.who), table(s.other()))],
    rf"(?:look|peek)s? at {WHOSE} (?:hands?|cards)|sees? (?P<whose>\$\w+)'s hand": lambda s: [
        op.Show(hand(s["whose"] or s.other().replace(EACH, OTHERS)), s.who)
    ],
    rf"shows? {_OWN} (?:hand|cards) to (?P<p>\$(?!each)\w+)": lambda s: [
        op.Show(hand(s.who), s.other())
    ],
    rf"(?:reveal|show)s? (?:{PLAYER} )?{_OWN} hands?(?: to (?:\$each|the table))?": lambda s: [
        op.Show(hand(s.who), s.other(EACH).replace(EACH, EVERYONE))
    ],
    r"(?:look|peek)s? at the (?:top|next) (?:(?P<n>\d+) )?cards?"
    r"(?: (?:of|in) the pile)?": lambda s: [op.Show(PILE, s.who, s.n)],
    rf"search(?:es)? (?:through )?the pile (?:for|and take) {SOME_CARD}{_CHOICE}"
    rf"(?: and (?:put|add) it (?:in|to|into) {_OWN} hand)?": lambda s: [
        op.Show(PILE, s.who),
        op.MoveCards(PILE, hand(s.who)),
    ],
    # This card, and values
    rf"(?:give|pass|hand|gift|donate)e?s? {THIS_CARD} (?:away|(?:on )?to {PLAYER})"
    rf"|(?:play|put|place) (?:{THIS_CARD} )?(?:on|against|in front of) (?P<whose>\$\w+)"
    r"|give to \$them": lambda s: [op.MoveCards(to=_table(s), cards=THIS)],
    rf"(?:get|take|keep)s? {THIS_CARD}": lambda s: [op.MoveCards(to=table(s.who), cards=THIS)],
    rf"(?:play|put|place|leave) (?:{THIS_CARD} )?(?:in|to|into) the centre": lambda _: [
        op.MoveCards(to=places.CENTRE, cards=THIS)
    ],
    rf"(?:shuffle|put|return) {THIS_CARD} (?:back )?(?:in|into|to) the pile": lambda _: [
        op.MoveCards(to=places.PILE_SHUFFLED, cards=THIS)
    ],
    rf"attach (?:{THIS_CARD} )?to {SOME_CARD}{OUT}?": lambda _: [op.Attach(THIS)],
    rf"shares? {THIS_CARD}(?:'s points)? with {PLAYER}": lambda s: [op.Share(THIS, s.other())],
    rf"{_CHANGE} (?:the (?:value|points) (?:of|on) )?{SOME_CARD}(?:'s (?:value|points))?{OUT}?": (
        lambda s: [op.Revalue(None, *arithmetic(s))]
    ),
    rf"{_CHANGE} (?:the (?:value|points) (?:of|on) )?(?=all|every){KIND}": lambda s: [
        op.Modify(THIS, s.kind(), *arithmetic(s))
    ],
    rf"cop(?:y|ies) the (?:value|points) of {SOME_CARD}{OUT}?": lambda _: [
        op.Revalue(THIS, "copy")
    ],
    rf"(?:put|add|place) {COUNT} (?:\w+ )?(?:counter|token)s? (?:on|to) {THIS_CARD}": lambda s: [
        op.Counter(THIS, s.n)
    ],
    # The table
    rf"(?:cancel|negate|nullify|veto|counter|block|undo|stop)s? (?:that|{_PLAY}"
    r"(?: that was| as it is)?(?: played)?)": lambda _: [op.Cancel()],
    r"reverses?(?: (?:the )?(?:(?:turn |play |playing )?(?:order|direction)(?: of (?:play|turns))?"
    r"|play))?|(?:change|switch) (?:the )?direction(?: of play)?": lambda _: [op.Reverse()],
    r"shuffle the discards (?:back )?(?:in|into) the pile": lambda _: [
        op.MoveCards(DISCARDS, places.PILE_SHUFFLED, "all")
    ],
    r"(?:re)?shuffle the pile": lambda _: [op.ShufflePile()],
    r"(?:roll|throw)s? (?:the |(?P<n>\d+|an?) ?)?(?:dic?e|d(?P<sides>\d{1,4}))": lambda s: [
        op.RollDice(int(s["sides"] or 6), s.n)
    ],
    r"(?:flip|toss)e?s? a coin": lambda _: [op.FlipCoin()],
    r"end the game": lambda _: [op.EndGame("highest")],
}
