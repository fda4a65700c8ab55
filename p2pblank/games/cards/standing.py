"""What lasts, in words: on each card, and in a list for everybody to see (C21, C22)."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from p2pblank.games.cards import records as r
from p2pblank.games.cards import triggers
from p2pblank.games.cards.card_effects import reached
from p2pblank.games.cards.describing import arithmetic, coverage, describe
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.needs import Slot
from p2pblank.text import counted, listed


class Standing(Struct, frozen=True):
    card: Slot | None
    title: str
    words: str
    left: str = ""
    """How much longer, where that is counted."""
    catchable: bool = False


def marks(state: CardsState) -> dict[Slot, tuple[str, ...]]:
    found: dict[Slot, tuple[str, ...]] = {}
    for _, effect in sorted(state.effects.items()):
        if effect.card is not None and (mark := _in_words(state, effect)):
            found[effect.card] = (*found.get(effect.card, ()), mark)
    return found


def in_force(state: CardsState) -> Iterator[Standing]:
    """One for each card, in the order in which they came."""
    words: defaultdict[Slot | None, list[str]] = defaultdict(list)
    left = {each.card: _in_words(state, each) for _, each in state.each(r.Countdown)}
    for _, effect in sorted(state.effects.items()):
        if isinstance(effect, r.Trigger):
            words[effect.card].append(triggers.wording(state, effect))
        elif isinstance(effect, r.Modifier | r.NewLimit | r.Teamed | r.Reminder):
            words[effect.card].append(_in_words(state, effect))
    rules = triggers.rules_out(state)
    for card in dict.fromkeys((*words, *left)):
        title = "" if card is None else state.title(card)
        told = "; ".join(dict.fromkeys(words[card]))
        yield Standing(card, title, told, "" if card is None else left.get(card, ""), card in rules)


def _in_words(state: CardsState, effect: r.Effect) -> str:
    match effect:
        case r.Counters(_, number):
            return counted(number, "counter")
        case r.Reminder(_, text):
            return text
        case r.Modifier(card, covers, how, by):
            in_vain = "" if reached(state, card, covers) else " (no card matches)"
            return f"{coverage(covers)} {arithmetic(how, by)}{in_vain}"
        case r.Attached(_, host):
            return f"attached to {state.title(host)}"
        case r.Shared(_, player):
            return f"shared with {player}"
        case r.Teamed(_, players):
            return f"{listed(sorted(players))} are a team"
        case r.NewLimit(_, change):
            return describe(change).removeprefix("make ")
        case r.Countdown(_, 0):
            return "ends with this turn"
        case r.Countdown(_, left, seat):
            return f"{counted(left, 'round' if seat else 'turn')} left"
        case r.Trigger(_, _, when):
            return describe(when)
    return ""
