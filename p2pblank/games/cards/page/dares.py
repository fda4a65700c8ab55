"""What the program cannot see or hear, and so has to be told: dares and catches (C21)."""

from collections.abc import Iterator, Sequence
from functools import partial

from p2pblank.games.cards import moves as m
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import suggestions
from p2pblank.games.cards.choices import cards_out
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.page.filling import player_options
from p2pblank.games.cards.view import CardsView, DareView
from p2pblank.games.contract.flow import Ask, Asking, Call, Offer, Option
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.playing import player_option
from p2pblank.text import counted, shortened


def in_words(dare: DareView) -> str:
    who = {None: "A dare", op.EVERYONE: "A contest"}.get(dare.player, f"A dare for {dare.player}")
    cases = "If done", "If failed"
    if _is_question(dare):
        who, cases = f"Is it so for {dare.player or 'them'}?", ("If so", "If not")
    if dare.player == op.EVERYONE:
        cases = "The one", "The rest"
    stakes = zip(cases, (dare.won, dare.lost), strict=True)
    return " ".join(
        [f"{who}.", *(f"{case}: {what}." for case, what in stakes if what != "nothing")]
    )


def verdict(view: CardsView, dare: DareView, answers: Sequence[m.Dare]) -> list[Offer]:
    offers = []
    for did, label in zip((True, False), _labels(dare), strict=True):
        fitting = [answer for answer in answers if answer.did == did]
        does = fitting[0] if len(fitting) == 1 else partial(_who, view, fitting)
        offers.append(Offer("yes" if did else "no", label, does, about=dare))
    return offers


def timer(view: CardsView, moves: Sequence[Move]) -> Iterator[Offer]:
    """For the time that the card names."""
    seconds = view.play and suggestions.seconds(view.play.card)
    if seconds and op.Timer() in moves and view.timer is None:
        yield Offer("timer", f"Time {counted(seconds, 'second')}", op.Timer(seconds))


def countdown(view: CardsView) -> Iterator[Call]:
    if view.timer:
        yield Call("The timer is running.", tone="warn", seconds=view.timer.seconds)


def catch(view: CardsView) -> Asking[Move]:
    rules = [rule for rule in view.standing if rule.catchable]
    rule = rules[0]
    if len(rules) > 1:
        faces = {card.slot: face(card) for card in cards_out(view)}
        options = [Option(r.title, r, shows=faces.get(r.card or 0)) for r in rules]
        rule = yield Ask("Which rule was broken?", options)
    question = f"Who was caught? · {shortened(rule.words, 60)}"
    return m.Catch(rule.card, (yield Ask(question, player_options(view))))


def _is_question(dare: DareView) -> bool:
    return dare.task.endswith("?")


def _labels(dare: DareView) -> tuple[str, str]:
    if dare.player == op.EVERYONE:
        return "Say who", "Nobody"
    return ("Yes", "No") if _is_question(dare) else ("Did it", "Failed")


def _who(view: CardsView, answers: Sequence[m.Dare]) -> Asking[Move]:
    by_name = {answer.player: answer for answer in answers}
    options = [player_option(view.players, p, by_name[p]) for p in view.players if p in by_name]
    answer: Move = yield Ask("Who?", options)
    return answer
