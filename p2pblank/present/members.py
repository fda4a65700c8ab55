"""Who is in the lobby, and what can be done about each of them."""

from collections.abc import Callable, Iterator
from functools import partial

from p2pblank.games.contract.flow import Ask, Asking, Deed, Option
from p2pblank.games.contract.page.lobby import Device, Member
from p2pblank.present.context import Context
from p2pblank.present.tableside import Tableside
from p2pblank.runner import commands
from p2pblank.table import MemberInfo, SeatInfo
from p2pblank.text import checked_name

_DEVICES: dict[str, Device] = {"browser": "phone", "hosted": "hosted"}


class Members:
    def __init__(self, context: Context, table: Tableside) -> None:
        self._context, self._table, self._user = context, table, context.user
        self._is_owner = context.user.role == "owner"

    def title(self) -> str:
        snapshot = self._context.snapshot
        watching = f", {len(snapshot.spectators)} watching" if snapshot.spectators else ""
        return f"Players: {len(snapshot.seats)} of {snapshot.max_seats}{watching}"

    def listed(self, *, with_states: bool) -> Iterator[Member]:
        snapshot, pawns = self._context.snapshot, self._table.pages.pawns()
        for place, seat in enumerate(snapshot.seats, 1):
            is_you = self._user.plays(seat) and (not self._is_owner or not seat.number)
            notes = (
                "you" if is_you else _role(seat),
                "starts" if seat.name == self._table.settings.first else "",
                _state(seat) if with_states else "",
            )
            yield Member(
                id=_id(seat),
                name=seat.name,
                place=place,
                device=_DEVICES.get(seat.device, "laptop"),
                pawn=pawns.get(seat.name),
                notes=tuple(filter(None, notes)),
                is_you=is_you,
                is_ready=seat.ready,
            )
        for member in snapshot.spectators:
            is_you = member.mine and self._is_owner
            note = "you watch" if is_you else "watching" if member.online else "offline"
            yield Member(id=_id(member), name=member.name, notes=(note,), is_you=is_you)

    def menu(self, id: str) -> Asking[Deed]:
        snapshot = self._context.snapshot
        everybody: list[SeatInfo | MemberInfo] = [*snapshot.seats, *snapshot.spectators]
        if (one := next((each for each in everybody if _id(each) == id), None)) is None:
            return None
        options = [Option(*each) for each in self._deeds(one)]
        deed: Deed = (yield Ask(one.name, options))() if options else None
        return deed

    def _deeds(self, one: SeatInfo | MemberInfo) -> Iterator[tuple[str, Callable[[], Deed]]]:
        send = self._context.send
        if isinstance(one, SeatInfo):
            yield from self._for_seat(one)
        elif one.mine and self._is_owner:
            yield "Take a seat", partial(send, commands.TakeSeat())
        if self._is_owner and not (one.mine or self._user.is_in_browser):
            device = "phone" if isinstance(one, SeatInfo) and one.device == "browser" else "laptop"
            remove = commands.Remove(one.member, barred=True)
            yield f"Remove their {device} from this table", partial(send, remove)
            if not one.online:
                skip = commands.Remove(one.member, barred=False)
                yield "Start without them; they may return", partial(send, skip)

    def _for_seat(self, seat: SeatInfo) -> Iterator[tuple[str, Callable[[], Deed]]]:
        seats, table, is_yours = self._context.snapshot.seats, self._table, self._user.plays(seat)
        is_in_charge = is_yours or (seat.mine and (seat.bot or self._is_owner))
        if is_yours or (seat.mine and seat.bot):
            yield "Change name", partial(self._rename, seat)
            if seat.name in table.pages.pawns():
                yield "Choose a pawn", partial(table.pages.choose_pawn, seat.name)
        if table.settings.first == seat.name:
            yield "Let the dice pick who goes first", partial(table.change, first=None)
        else:
            yield "Go first", partial(table.change, first=seat.name)
        if seat != seats[0]:
            yield "Move up", partial(self._move, seat, -1)
        if seat != seats[-1]:
            yield "Move down", partial(self._move, seat, 1)
        remove_guest = self._context.remove_guest
        if remove_guest and is_in_charge and seat.device == "hosted":
            yield "Remove, and change the QR code", partial(remove_guest, seat.number)
        elif is_in_charge:
            is_own = is_yours and (not self._is_owner or not seat.number)
            give_up = partial(self._context.send, commands.GiveUpSeat(seat.number))
            yield "Give up your seat, and watch" if is_own else "Remove", give_up

    def _move(self, seat: SeatInfo, by: int) -> None:
        seats = list(self._context.snapshot.seats)
        if _id(seat) in (ids := [*map(_id, seats)]):
            at = ids.index(_id(seat))
            seats.insert(min(max(at + by, 0), len(seats) - 1), seats.pop(at))
            self._context.send(commands.OrderSeats(seats))

    def _rename(self, seat: SeatInfo) -> Asking[None]:
        name = yield Ask("The new name", typed=checked_name, text=seat.name)
        kept = self._table.pages.renamed(seat.name, name)
        self._context.send(commands.Rename(seat.number, name))
        if kept:
            self._table.change(**kept)
        if seat.number == (self._context.hosted_number or 0):
            self._user.name = name
            self._context.renamed(name)


def _id(one: SeatInfo | MemberInfo) -> str:
    return f"{one.member} {one.number}" if isinstance(one, SeatInfo) else one.member


def _role(seat: SeatInfo) -> str:
    if seat.bot:
        return "bot"
    return {"hosted": "hosted", "browser": "phone"}.get(seat.device, "friend" * bool(seat.number))


def _state(seat: SeatInfo) -> str:
    """A bot or a friend is as ready as the laptop that they share."""
    if not seat.online:
        return "asleep" if seat.asleep else "offline"
    if seat.number and seat.device != "hosted":
        return ""
    return "✓ ready" if seat.ready else "not ready"
