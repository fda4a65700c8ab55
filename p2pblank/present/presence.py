"""What concerns the people rather than the game: who is here, talking, ending and leaving."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from p2pblank.games.contract.flow import Ask, Asking, Call, Deed, Offer, Option
from p2pblank.games.contract.moves import EndNow
from p2pblank.games.contract.playing import ending_label
from p2pblank.present import standstill
from p2pblank.present.context import Context
from p2pblank.present.headline import progress_of
from p2pblank.runner import commands
from p2pblank.table import SeatInfo
from p2pblank.text import listed, one_line, remark

_IF_A_GUEST_LEAVES = "The others can play on without you."


class Presence:
    def __init__(self, context: Context, player: str | None) -> None:
        self._context, self._send, self._player = context, context.send, player
        self._snapshot = snapshot = context.snapshot
        self._is_owner = context.user.role == "owner"
        self._number = context.user.seat if context.user.role == "guest" else None
        """That of a hosted guest's seat. An owner speaks for the device."""
        laptops_own = [s for s in snapshot.seats if s.mine and s.device != "hosted"]
        self._own = laptops_own if self._is_owner else context.people
        self._has_a_vote = bool(self._own) or (self._is_owner and bool(snapshot.sights))
        self._can_seat = snapshot.phase == "playing" and snapshot.has_room

    def calls(self) -> Iterator[Call]:
        snapshot, status = self._snapshot, self._context.status
        if status and status.trouble:
            yield Call(status.trouble, tone="bad")
        if snapshot.other_game:
            invitation = standstill.invitation(self._context, snapshot.other_game)
            yield invitation if self._is_owner or self._own else replace(invitation, offers=())
        stuck = snapshot.standstill
        decides = stuck and stuck.has_a_vote and (self._is_owner or self._own)
        choices = tuple(standstill.choices(self._context)) if decides else ()
        wishes = standstill.wishes(stuck) if stuck else ""
        if snapshot.is_being_set:
            yield Call(snapshot.paused, tone="")
        elif snapshot.paused:
            leave = Offer("leave", "Leave…", self._leaving)
            yield Call(f"{snapshot.paused} {wishes}".strip(), (*choices, leave), "bad")
        elif wishes:
            yield Call(f"Too few phones are awake. {wishes}", choices, "warn")
        elif snapshot.phase == "dealing":
            yield Call(progress_of(snapshot) or "Getting ready…", tone="")
        elif snapshot.phase == "playing":
            yield from self._absences()
        if snapshot.wake_call and not (snapshot.paused or wishes):
            asleep = [seat for seat in snapshot.seats if seat.name in snapshot.to_wake]
            away = Offer("away", "Mark away, and play on", partial(self._mark_away, asleep))
            helps = self._has_a_vote and set(snapshot.to_wake) <= set(snapshot.waiting.players)
            # A phone that sleeps is no crisis, so all three choices lie behind one.
            gone = Offer("carry_on", "Gone home…", partial(standstill.choose, choices))
            yield Call(snapshot.wake_call, (away,) * helps + (gone,) * bool(choices), "warn")

    def offers(self) -> Iterator[Offer]:
        if self._player is None and self._can_seat:
            as_a_guest = commands.AddGuest(self._context.user.name, True, self._number)
            sit = commands.TakeSeat() if self._is_owner else as_a_guest
            yield Offer("sit", "Take a seat", partial(self._send, sit))
        yield Offer("talk", "Talk", self._talk)
        yield Offer("say", "", self._say, listed=False, takes=str)

    def menu(self, others: Sequence[Option]) -> Asking[Deed]:
        options, status = list(others), self._context.status
        sight = self._snapshot.sights.get(self._player or "")
        if self._has_a_vote and self._snapshot.phase == "playing":
            options.append(Option("Mark somebody away…", self._choose_away))
        if self._can_seat and self._is_owner and not self._context.user.is_in_browser:
            options.append(Option("Add a friend here…", self._add_friend))
        for move in sight.moves if sight else ():
            if isinstance(move, EndNow) and not self._snapshot.standstill:
                options.append(Option(ending_label(move), move))
        options.append(Option("Leave…", self._leaving))
        notes = list(self._snapshot.warnings)
        if status and status.code and self._is_owner:
            notes.insert(0, f"To join: code {status.code}, address {status.address}")
        if watching := [member.name for member in self._snapshot.spectators if member.online]:
            notes.append(f"Watching: {listed(watching)}")
        chosen = yield Ask("The table", options, hint="\n".join(notes))
        deed: Deed = chosen() if callable(chosen) else chosen
        return deed

    def _absences(self) -> Iterator[Call]:
        seats = self._snapshot.seats
        if any(seat.away for seat in self._own):
            back = Offer("back", "I'm back", partial(self._send, commands.ComeBack(self._number)))
            yield Call("You are marked away, so your turns are skipped.", (back,), "warn")
        elif offline := [seat for seat in seats if seat.is_unreachable]:
            names = listed(seat.name for seat in offline)
            away = Offer("away", "Mark away, and play on", partial(self._mark_away, offline))
            yield Call(f"{names} cannot be reached.", (away,) if self._has_a_vote else (), "warn")
        elif voted := [s for s in seats if s.votes_for_away and not (s.away or s in self._own)]:
            away = Offer("away", "I agree", partial(self._mark_away, voted))
            words = f"There is a vote to mark {listed(seat.name for seat in voted)} away."
            yield Call(words, (away,) if self._has_a_vote else (), "warn")

    def _talk(self) -> Asking[None]:
        self._say((yield Ask("Say to the table", typed=remark)))

    def _say(self, words: str) -> None:
        if words := remark(words):
            self._send(commands.Chat(self._player or self._context.user.name, words))

    def _add_friend(self) -> Asking[None]:
        if name := (yield Ask("Who will share this laptop?", typed=one_line, hint="Their name")):
            self._send(commands.AddGuest(name))

    def _choose_away(self) -> Asking[None]:
        devices: dict[tuple[str, int | None], list[SeatInfo]] = {}
        for seat in self._snapshot.seats:
            if not seat.away:
                devices.setdefault(_absentee(seat), []).append(seat)
        options = [Option(_device(seats), seats) for seats in devices.values()]
        hint = "Their turns are skipped. For anybody else who is still there, most must agree."
        self._mark_away((yield Ask("Who is away?", options, hint=hint)))

    def _mark_away(self, seats: Sequence[SeatInfo]) -> None:
        for seat in {_absentee(seat): seat for seat in seats}.values():
            self._send(commands.MarkAway(seat.member, seat.number, self._number))

    def _leaving(self) -> Asking[None]:
        for_good = "Close the game as unfinished" if self._snapshot.paused else "Leave for good"
        options = [Option("Leave for now, and keep my seat", False), Option(for_good, True)]
        if self._snapshot.phase == "stopped":
            del options[0]
        hint = self._snapshot.if_this_device_leaves
        if not self._is_owner:
            hint = _IF_A_GUEST_LEAVES if self._own and not self._snapshot.paused else ""
        self._context.leave((yield Ask("Leave the table?", options, hint=hint)))


def _absentee(seat: SeatInfo) -> tuple[str, int | None]:
    """A hosted guest goes away alone. All others go with their device."""
    return seat.member, seat.number if seat.device == "hosted" else None


def _device(seats: Sequence[SeatInfo]) -> str:
    names = listed(seat.name for seat in seats)
    return f"{names} (this laptop)" if seats[0].mine and seats[0].device == "laptop" else names
