"""The operations that work on scores and seats."""

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places, values
from p2pblank.games.cards.card_effects import cause_of, check_divisor, put_on
from p2pblank.games.cards.describing import counting
from p2pblank.games.cards.matching import has_conditions
from p2pblank.games.cards.moving_cards import asking_card, checked_filter, checked_place
from p2pblank.games.cards.records import Teamed
from p2pblank.games.cards.state import CardsState


def score(state: CardsState, move: op.Score) -> str:
    assert move.by is not None
    player, times = state.seated(move.player), _times(state, move.per)
    check_divisor(move.how, move.by * times)
    old = values.scores(state)[player]
    new = values.applied(old, move.how, move.by * times)
    state.adjust(player, new - old)
    how_often = f" ({times:,} × {counting(move.per)})" if move.per else ""
    return f"takes {player}'s score from {old:,} to {new:,}{how_often}"


def pair(state: CardsState, actor: str, move: op.Pair) -> str:
    one, other = state.seated(move.player), state.seated(move.other)
    if one == other:
        raise Refused("That needs two different players.")
    both = frozenset({one, other})
    match move.how:
        case "scores":
            scores = values.scores(state)
            state.adjust(one, scores[other] - scores[one])
            state.adjust(other, scores[one] - scores[other])
            return f"swaps the scores of {one} ({scores[one]:,}) and {other} ({scores[other]:,})"
        case "seats":
            state.swap_seats(one, other)
            return f"has {one} and {other} change seats"
        case "team":
            put_on(state, None, Teamed(cause_of(state, actor), both))
            return f"makes {one} and {other} a team, with one score"
    if not (ties := [key for key, teamed in state.each(Teamed) if teamed.players == both]):
        raise Refused(f"{one} and {other} did not team up.", "Name the two who did.")
    for key in ties:
        state.set_effect(key, None)
    return f"splits up {one} and {other}"


def _times(state: CardsState, per: op.Matching | str | None) -> int:
    if per == "opponent":
        return len(state.present) - 1
    if not isinstance(per, op.Matching):
        if per and not state.last_roll:
            raise Refused("No die has been rolled.", "Roll one first.")
        return state.last_roll if per else 1
    if places.is_hidden(per.place) and not has_conditions(per):
        return len(state.at(checked_place(state, per.place)))
    return len(values.matched(state, checked_filter(state, per), asking_card(state)))
