"""A table operation in words, however much of it has been filled in."""

from collections.abc import Iterable

from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.blanks import MENU, with_players
from p2pblank.games.cards.matching import in_full
from p2pblank.games.cards.operations import Operation
from p2pblank.text import counted, listed, one_line

ROLE_WORDS = {
    op.ME: "its player",
    op.THEM: "a chosen player",
    op.ANYONE: "any player",
    op.LEFT: "the left neighbour",
    op.RIGHT: "the right neighbour",
    op.EACH: "each player",
    op.OTHERS: "each other player",
    op.LEADER: "the leader",
    op.LAST: "the trailing player",
    op.WHO: "that player",
}
EVENT_WORDS: dict[op.Event, str] = {
    "caught": "when somebody is caught",
    "turn_start": "at the start of {} turn",
    "turn_end": "at the end of {} turn",
    "played": "after {} play",
    "leaves": "when this card leaves",
    "time_up": "when its time is up",
    "game_end": "at the end of the game",
}
_WHOSE = {"any": "each", "own": "its holder's", "others": "each other player's"}
_PAIRINGS = {
    "scores": "swap scores",
    "seats": "change seats",
    "team": "become a team",
    "split": "split up",
}
_GAP = "…"


def describe(operation: Operation) -> str:
    """As an order, such as "skip Ben's next turn". It never names a card."""
    named = with_players(operation, lambda player: ROLE_WORDS.get(player, player))
    return _about_cards(named) or _about_later(named) or _about_the_game(named)


def in_a_row(steps: Iterable[Operation] | None) -> str:
    return _GAP if steps is None else ", then ".join(map(_outcome, steps)) or "nothing"


def _outcome(step: Operation) -> str:
    if isinstance(step, op.Adjust) and step.player and step.by:
        verb = "gains" if step.by > 0 else "loses"
        return f"{ROLE_WORDS.get(step.player, step.player)} {verb} {abs(step.by):,}"
    return describe(step)


def describe_to(holder: str, asker: str, operation: Operation) -> str:
    """As it is put to a player whose hand it may open."""
    hand = places.hand(holder)
    match operation:
        case op.MoveCards(source, to, cards, count) if source == hand:
            where = "" if to == places.hand(asker) else f", for {_place(to)}"
            return f"take {_some(cards, count)} from your hand{where}"
        case op.Swap(one, other) if {one, other} == {hand, places.hand(asker)}:
            return "swap hands with you"
        case op.Show(place, to, 0) if place == hand:
            return "look at your hand" if to == asker else f"show your hand to {to}"
    return describe(operation)


def arithmetic(how: str | None, by: int | None) -> str:
    if how == "copy":
        return "the same as another"
    sign = {"set": "exactly ", "multiply": "×", "divide": "÷"}.get(how or "", "")
    return sign + (_GAP if by is None else f"{by:,}" if sign else f"{by:+,}")


def to_be_picked(ask: op.AskToPick) -> str:
    if ask.pick != "card":
        return f"a {ask.pick or _GAP}"
    side = f"the hand on their {ask.to}" if ask.to in ("left", "right") else _place(ask.to)
    return f"a card for {side}"


def coverage(covers: str | op.Matching | None, card: str = "cards") -> str:
    if covers is None:
        return f"the cards on {_GAP}"
    wanted = in_full(covers)
    if wanted.place == places.HOST:
        return "the card that it is attached to"
    kind = {"+": "positive ", "-": "negative ", None: ""}[wanted.sign]
    kind += "".join(f"“{one_line(word)}” " for word in (wanted.tag, wanted.word) if word)
    by = f" by {one_line(wanted.author)}" if wanted.author else ""
    on = "on" if wanted.place.startswith("table:") else "in"
    where = "" if wanted.place == places.OUT else f" {on} {_place(wanted.place)}"
    return f"{'all ' * (card == 'cards')}{kind}{card}{by}{where}"


def counting(per: op.Matching | str) -> str:
    return (
        coverage(per, "card") if isinstance(per, op.Matching) else per.replace("roll", "pip rolled")
    )


def lasting(duration: op.Duration) -> str:
    if duration.count is None or duration.unit is None:
        return f"{_GAP} {duration.unit or ''}".strip()
    return counted(duration.count, duration.unit.removesuffix("s"))


def occasion(event: op.Event, whose: str = "any") -> str:
    return EVENT_WORDS[event].format(_WHOSE[whose])


def _about_cards(operation: Operation) -> str:
    match operation:
        case op.MoveCards(_, to, op.THIS):
            return f"move this card to {_place(to)}"
        case op.MoveCards(_, to, op.Matching() as wanted):
            return f"move {coverage(wanted)} to {_place(to)}"
        case op.MoveCards(places.PILE, str(to), "blind", count) if places.holder(to):
            return f"draw {counted(count, 'card')} into {_place(to)}"
        case op.MoveCards(source, to, cards, count):
            return f"move {_some(cards, count)} from {_place(source)} to {_place(to)}"
        case op.Swap(one, other):
            return f"swap {_place(one)} with {_place(other)}"
        case op.Revalue(card, how, by):
            return f"make {_card(card)} worth {arithmetic(how, by)}"
        case op.Modify(card, covers, how, by):
            return f"make {coverage(covers)} worth {arithmetic(how, by)} while {_card(card)} is out"
        case op.Show(place, to, top):
            part = f"the top {counted(top, 'card')} of " if top else ""
            return f"show {part}{_place(place)} to {to or _GAP}"
        case op.Counter(card, by):
            return f"put {counted(by, 'counter')} on {_card(card)}"
        case op.Pin(card, reminder):
            return f"pin “{reminder or _GAP}” to {_card(card)}"
        case op.Attach(card, to):
            return f"attach {_card(card)} to {_card(to)}"
        case op.Share(card, player):
            return f"let {_card(card)} count for {player or _GAP} too"
        case op.ShufflePile():
            return "shuffle the pile"
    return ""


def _about_later(operation: Operation) -> str:
    match operation:
        case op.SetDare(player, won, lost):
            outcomes = (("if done", won), ("if not", lost))
            told = "".join(f"; {case}, {in_a_row(s)}" for case, s in outcomes if s != ())
            return f"dare {player or _GAP}{told}"
        case op.When(_, event, then, whose, wanted, once):
            when = occasion(event, whose) if event else f"when {_GAP}"
            when += f" of a {coverage(wanted, 'card')}" if wanted else ""
            does = in_a_row(then) if then != () else "it ends" if once else "remind"
            return f"{when}{', once' if once and then else ''}, {does}"
        case op.Duration(card):
            return f"let {_card(card)} last {lasting(operation)}"
        case op.Timer(int(seconds)):
            return f"start a timer for {counted(seconds, 'second')}"
        case op.Nothing():
            return "nothing: it is only to be read"
    return ""


def _about_the_game(operation: Operation) -> str:
    match operation:
        case op.AskToPick(player):
            return f"ask {player or _GAP} to pick {to_be_picked(operation)}"
        case op.Adjust(player, by):
            return f"adjust {player or _GAP}'s score by {arithmetic('add', by)}"
        case op.Score(player, how, by, per):
            each = f" for each {counting(per)}" if per else ""
            return f"make {player or _GAP}'s score {arithmetic(how, by)}{each}"
        case op.Pair(str(how), player, other):
            return f"have {player or _GAP} and {other or _GAP} {_PAIRINGS[how]}"
        case op.Limit(str(which), how, by, player):
            whose = "the" if player == op.EVERYONE or which == "target" else f"{player}'s"
            return f"make {whose} {which.replace('_', ' ')} {arithmetic(how, by)}"
        case op.Skip(player):
            return f"skip {player or _GAP}'s next turn"
        case op.ExtraTurn(player):
            return f"give {player or _GAP} an extra turn"
        case op.ExtraPlay(player):
            return f"give {player or _GAP} an extra play"
        case op.RollDice(sides, count):
            return f"roll {count} {sides}-sided dice" if count > 1 else f"roll a {sides}-sided die"
        case op.Cancel():
            return "cancel the latest play"
        case op.EndGame(winners):
            who = listed(winners) if isinstance(winners, tuple) else f"the {winners or _GAP} score"
            return f"end the game with a win for {who}"
    return next(item.label.lower() for item in MENU if type(item.operation) is type(operation))


def _some(cards: object, count: int) -> str:
    if cards == "all":
        return "all cards"
    what = counted(len(cards) if isinstance(cards, tuple) else count, "card")
    return f"{what} blind" if cards == "blind" else what


def _place(place: str | None) -> str:
    return places.in_words(place) if place else _GAP


def _card(card: op.CardRef | op.Matching | None) -> str:
    if isinstance(card, op.Matching):
        return coverage(card)
    return "this card" if card == op.THIS else "a card"
