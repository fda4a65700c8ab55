"""What a snapshot says of carrying on: the choices, the other half's game, and leaving."""

from collections.abc import Iterable
from typing import Any

from p2pblank.table.attendance import Attendance
from p2pblank.table.log.statements import Wish
from p2pblank.table.snapshot import OtherGame, Standstill
from p2pblank.table.table import Table
from p2pblank.table.transcript import StartedGame
from p2pblank.text import listed
from sync.identity import DeviceId


def fields(table: Table, game: StartedGame, attendance: Attendance) -> dict[str, Any]:
    fields: dict[str, Any] = {"if_this_device_leaves": _if_it_leaves(table, game, attendance)}
    if table.holds_still:
        back = _names(table, attendance.returned)
        doing = f"Dealing {listed(back)} in again" if back else "Setting the table again"
        return fields | {"paused": f"{doing}…", "stranded": False, "is_being_set": True}
    if table.me in attendance.returned and not attendance.lacks_laptops:
        fields["paused"] = "The others carried on. You are dealt in once they can all be reached."
    if table.is_stuck:
        fields["standstill"] = _standstill(table, game, attendance)
    return fields | {"other_game": other_game(table, attendance)}


def other_game(table: Table, attendance: Attendance) -> OtherGame | None:
    if (there := attendance.elsewhere) is None:
        return None
    return OtherGame(
        players=_names(table, there.devices),
        is_over=there.is_over,
        is_earlier=there.is_earlier,
        costs_nothing=there.costs_nothing,
    )


def _standstill(table: Table, game: StartedGame, attendance: Attendance) -> Standstill:
    def wishing(*wishes: Wish) -> tuple[str, ...]:
        return _names(table, (d for d in attendance.voters if attendance.wish_of(d) in wishes))

    seating, wish = game.referee.seating, attendance.wish_of(table.me)
    playing = (seat for seat in seating.seats.values() if seat.key not in seating.missing)
    return Standstill(
        has_a_vote=table.me in attendance.voters,
        can_carry_on=attendance.can_carry_on,
        can_end=attendance.ending is not None,
        wish="carry on" if wish == "carry on" else "end" if wish == "end" else "",
        would_carry_on=wishing("carry on"),
        would_end=wishing("end"),
        undecided=wishing("", "welcome"),
        left_out=tuple(seat.name for seat in playing if seat not in attendance.seats),
    )


def _if_it_leaves(table: Table, game: StartedGame, attendance: Attendance) -> str:
    proposal, me = game.proposal, table.me
    seats = game.referee.seating.seats.values()
    rest = [seat for seat in attendance.seats if seat.device != me]
    guests = [seat.name for seat in attendance.seats if seat.device == me and seat.hosted]
    phones = [seat.name for seat in seats if seat.browser and seat.device != me]
    sentences = []
    if guests:
        sentences.append(f"{listed(guests)} cannot play without this laptop.")
    staying = attendance.reach - game.leavers - {me}
    holders = set(proposal.holders) - game.leavers - {me}
    others = listed(seat.name for seat in rest)
    if phones and staying.isdisjoint(proposal.orderers) and all(seat.browser for seat in rest):
        sentences.append(f"The game stops for {listed(phones)}: phones need a laptop.")
    elif not rest:
        pass
    elif game.order.has_majority_in(staying) and len(holders) >= proposal.key.threshold:
        sentences.append(f"{others} can play on without you.")
    elif len(rest) == 1:
        sentences.append(f"The game stops for {others}, who can wait, or end it on the scores.")
    else:
        sentences.append(
            f"The game stops for {others}. They can wait, end it on the scores, or carry on "
            "without you."
        )
    return " ".join(sentences)


def _names(table: Table, devices: Iterable[DeviceId]) -> tuple[str, ...]:
    return tuple(table.transcript.name_of(device).removesuffix(" (no seat)") for device in devices)
