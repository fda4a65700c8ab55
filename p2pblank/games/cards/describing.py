"""A table operation in words, however much of it has been filled in."""

from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.blanks import MENU, with_players
from p2pblank.games.cards.operations import Operation
from p2pblank.text import counted, listed

ROLE_WORDS = {
    op.ME: "its player",
    op.THEM: "a chosen player",
    op.ANYONE: "any player",
    op.LEFT: "the left neighbour",
    op.RIGHT: "the right neighbour",
    op.EACH: "each player",
    op.OTHERS: "each other player",
}
_GAP = "…"


def describe(operation: Operation) -> str:
    """As an order, such as "skip Ben's next turn". It never names a card."""
    named = with_players(operation, lambda player: ROLE_WORDS.get(player, player))
    return _about_cards(named) or _about_the_game(named)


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


def coverage(covers: str | None) -> str:
    if covers and covers.startswith("tag:"):
        return f"all “{covers.removeprefix('tag:')}” cards"
    return "all cards" if covers == "all" else f"the cards on {_place(covers)}"


def _about_cards(operation: Operation) -> str:
    match operation:
        case op.MoveCards(_, to, op.THIS):
            return f"move this card to {_place(to)}"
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
        case op.ShufflePile():
            return "shuffle the pile"
    return ""


def _about_the_game(operation: Operation) -> str:
    match operation:
        case op.AskToPick(player):
            return f"ask {player or _GAP} to pick {to_be_picked(operation)}"
        case op.Adjust(player, by):
            return f"adjust {player or _GAP}'s score by {arithmetic('add', by)}"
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


def _some(cards: op.Slots | str | None, count: int) -> str:
    if cards == "all":
        return "all cards"
    what = counted(len(cards) if isinstance(cards, tuple) else count, "card")
    return f"{what} blind" if cards == "blind" else what


def _place(place: str | None) -> str:
    return places.in_words(place) if place else _GAP


def _card(card: op.CardRef | None) -> str:
    return "this card" if card == op.THIS else "a card"
