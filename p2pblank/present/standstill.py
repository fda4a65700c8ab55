"""A table without its majority: waiting, carrying on, ending, or going over to the others."""

from collections.abc import Iterator, Sequence
from functools import partial

from p2pblank.games.contract.flow import Ask, Asking, Call, Deed, Offer, Option
from p2pblank.present.context import Context
from p2pblank.runner.commands import Decide, Rejoin
from p2pblank.table import OtherGame, Standstill
from p2pblank.text import listed


def choices(context: Context) -> Iterator[Offer]:
    if (stuck := context.snapshot.standstill) is None:
        return
    if stuck.wish or not context.snapshot.stranded:
        yield Offer("wait", "Take that back" if stuck.wish else "Wait", partial(_wait, context))
    if stuck.can_carry_on and stuck.wish != "carry on":
        carry_on = partial(_carry_on, context, stuck)
        yield Offer("carry_on", "Carry on…", carry_on, about=stuck.left_out)
    if stuck.can_end and stuck.wish != "end":
        yield Offer("end_here", "End on the scores…", partial(_end, context))


def choose(choices: Sequence[Offer]) -> Asking[Deed]:
    options = [Option(offer.label, offer.does) for offer in choices]
    deed: Deed = (yield Ask("Too few phones are here to play on. What now?", options))()
    return deed


def wishes(stuck: Standstill) -> str:
    """Empty until somebody has chosen."""
    said = [
        f"{listed(names)} would {what}."
        for names, what in ((stuck.would_carry_on, "carry on"), (stuck.would_end, "end it"))
        if names
    ]
    rest = f"Waiting for {listed(stuck.undecided)}." if stuck.undecided else "All must agree."
    return " ".join([*said, rest]) if said else ""


def invitation(context: Context, other: OtherGame) -> Call:
    who, label = listed(other.players), "Take your seat there"
    if other.is_over:
        words, label = f"{who} finished the game without you.", "Take that result"
    elif other.is_earlier:
        words = f"The game goes on with {who}, who have a majority."
    else:
        words = f"{who} carried on without you."
    rejoin = Offer("rejoin", f"{label}…", partial(_rejoin, context, other, label), about=other)
    return Call(words, (rejoin,), "good")


def _wait(context: Context) -> None:
    if (stuck := context.snapshot.standstill) and stuck.wish:
        context.send(Decide(""))
    context.toast("The game goes on by itself once enough are back.")


def _carry_on(context: Context, stuck: Standstill) -> Asking[None]:
    without = f" without {listed(stuck.left_out)}" if stuck.left_out else ""
    hint = (
        "The scores and all that is face up stay. Any hidden cards are dealt again.\n"
        "Whoever comes back gets their seat, unless they left for good."
    )
    if (yield _asking(f"Carry on{without}?", "Carry on", hint)):
        context.send(Decide("carry on"))


def _end(context: Context) -> Asking[None]:
    if (yield _asking("End the game here?", "End it", "The highest score wins.")):
        context.send(Decide("end"))


def _rejoin(context: Context, other: OtherGame, label: str) -> Asking[None]:
    lost = "" if other.costs_nothing else "What was played here since the table split is dropped."
    if (yield _asking(f"Go over to the game of {listed(other.players)}?", label, lost)):
        context.wants_results = False
        context.send(Rejoin())


def _asking(question: str, yes: str, hint: str) -> Ask:
    return Ask(question, [Option(yes, True, "y"), Option("Not yet", False, "n")], hint=hint)
