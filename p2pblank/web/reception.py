"""Who gets in at a table, and whose pages they are shown."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import count

from p2pblank.errors import Problem
from p2pblank.present.context import User
from p2pblank.runner import commands
from p2pblank.text import checked_name
from p2pblank.web import limits
from p2pblank.web.devices import Devices
from p2pblank.web.feed import Feed
from p2pblank.web.guest_book import NUMBERS, Guest, GuestBook, new_secret
from p2pblank.web.guests import OWNER, SCREEN, Guests
from p2pblank.web.messages import (
    Borrow,
    Door,
    Farewell,
    FromBrowser,
    Invitation,
    JoinRequest,
    Knock,
    Knocking,
    Quit,
    Verdict,
    Welcome,
)
from p2pblank.web.visit import Visit
from sync.addresses import is_loopback

NO_SECRET = ""
"""Known to everybody. It gets a browser as far as knocking."""

_WISHES = {"player": "play", "watcher": "watch", "screen": "show the table"}
_REMOVED = "You were removed from the table."
_MOVED = "Your seat has moved to another browser."
_LEFT = "You have left the table. Thanks for playing!"
_KEYS_LOST = "This browser has lost the keys to its seat. Join again for a new one."
_KEPT = "Your seat is kept for you."
_TOO_MANY_TABS = "The game is open in other tabs of this browser."
_TOO_MANY_SCREENS = f"The table is shown on {limits.MAX_SCREENS} other screens. Close one first."


@dataclass(frozen=True)
class _Caller:
    knock: Knock
    visit: Visit
    wish: JoinRequest
    seat: int | None
    """The one that they ask to have back."""


class Reception:
    """Whatever changes, `review` then works out afresh where each visit stands."""

    def __init__(
        self, guests: Guests, book: GuestBook, owner: Feed | None, changed: Callable[[], None]
    ) -> None:
        self._guests, self._book, self._owner, self._changed = guests, book, owner, changed
        self.night = book.tonight
        self.photos, self.uploads = guests.library.photos, asyncio.Semaphore(limits.MAX_UPLOADS)
        self.visits: dict[Visit, str] = {}
        """The oldest first, each with what was wrong with its last wish to join."""
        self.invitation: Invitation | None = None
        self.handover: str | None = None
        """Opens the owner's seat to the first browser that brings it."""
        self.was_reached = False
        self.trouble = ""
        self._callers: dict[int, _Caller] = {}
        self._knock_numbers = count(1)
        self.devices = Devices(guests, self.night, self.uploads, self._is_theirs)
        self._borrowers: set[str] = set()

    @property
    def knocks(self) -> tuple[Knock, ...]:
        return tuple(caller.knock for caller in self._callers.values())

    def secrets(self, host: str) -> Iterator[str]:
        yield from (guest.key for guest in self.night.guests)
        yield from (self.night.invitation, self.night.screen, NO_SECRET)
        yield from self.devices.passes()
        if self.handover:
            yield self.handover
        if is_loopback(host):
            yield self.night.seat

    def guest_of(self, visit: Visit) -> Guest | None:
        if visit.secret == self.night.seat:
            return Guest(key=visit.secret, name="", role="owner", number=OWNER)
        if visit.secret == self.night.screen:
            return Guest(key=visit.secret, name="", role="screen", number=SCREEN)
        return next((guest for guest in self.night.guests if guest.key == visit.key), None)

    def arrived(self, visit: Visit) -> None:
        self.was_reached |= not is_loopback(visit.host)
        if visit.secret == self.handover:
            self.handover = None
            self._forget(lambda old: old.key == visit.key or old.role == "owner", _MOVED)
            self.night.guests.append(Guest(key=visit.key, name="", role="owner", number=OWNER))
            self.save()
        elif device := self.devices.passes().get(visit.secret):
            self._move_in(visit, device)
        self.visits[visit] = ""
        if guest := self.guest_of(visit):
            is_screen = guest.number == SCREEN
            most = limits.MAX_SCREENS if is_screen else limits.MAX_TABS
            for oldest in self._visits_of(guest)[:-most]:
                oldest.place(Farewell(_TOO_MANY_SCREENS if is_screen else _TOO_MANY_TABS))
        self.review()

    def left(self, visit: Visit) -> None:
        self.visits.pop(visit, None)
        self.review()

    def heard(self, visit: Visit, message: FromBrowser) -> None:
        guest = self.guest_of(visit)
        match message:
            case JoinRequest() if isinstance(visit.standing, Door):
                self._try(visit, partial(self._consider, visit, message))
            case Verdict() if guest and guest.role == "owner":
                self.answer(message.knock, message.lets_in)
            case Borrow() if guest and guest.has_keys:
                self._guests.dismiss(guest.number)
                self._borrowers -= {guest.key}
                self._borrowers |= {guest.key} if message.is_wanted else set()
                self.review()
            case Quit() if guest and guest.has_keys and guest not in self.devices.barred():
                self._strike_off(guest, _LEFT)

    def answer(self, knock: int, lets_in: bool) -> None:
        if caller := self._callers.pop(knock, None):
            self._try(caller.visit, partial(self._let_in if lets_in else _turn_away, caller))

    def remove(self, number: int) -> None:
        """They may have kept the QR code, or passed it on, so it changes."""
        self.night.invitation = new_secret()
        self.devices.bar(number)
        self._forget(lambda guest: guest.number == number, _REMOVED)
        self._guests.dismiss(number)
        self.save()
        self.review()

    def shut_out_barred(self) -> None:
        """Any laptop at the table may have removed a device."""
        for guest in self.devices.barred():
            self.remove(guest.number)

    def review(self) -> None:
        self._callers = {
            number: caller
            for number, caller in self._callers.items()
            if caller.visit in self.visits and not self.guest_of(caller.visit)
        }
        self.devices.review()
        self._changed()
        waiting = {caller.visit: caller for caller in self._callers.values()}
        for visit, fault in self.visits.items():
            if guest := self.guest_of(visit):
                has_feed = not guest.has_keys or guest.key in self._borrowers
                visit.place(self._welcome(guest, visit), self._feed(guest) if has_feed else None)
            elif caller := waiting.get(visit):
                words = "Ask whoever has the laptop to let you in."
                visit.place(Knocking(words, caller.knock.check))
            else:
                visit.place(Door(visit.secret == self.night.invitation, fault))

    def save(self) -> None:
        try:
            self._book.save()
            self.trouble = ""
        except Problem as problem:
            self.trouble = f"After a restart, guests would have to be let in again. {problem}"

    def is_connected(self, guest: Guest) -> bool:
        return bool(self._visits_of(guest))

    def _visits_of(self, guest: Guest) -> list[Visit]:
        staying = (visit for visit in self.visits if not isinstance(visit.standing, Farewell))
        return [visit for visit in staying if self.guest_of(visit) == guest]

    def _try(self, visit: Visit, step: Callable[[], None]) -> None:
        try:
            step()
            self.visits[visit] = ""
        except Problem as problem:
            self.visits[visit] = str(problem)
        self.review()

    def _consider(self, visit: Visit, wish: JoinRequest) -> None:
        name = "A screen" if wish.role == "screen" else checked_name(wish.name)
        wish = JoinRequest(name, wish.role, wish.has_keys)
        gone = self.night.numbers_used - {guest.number for guest in self.night.guests}
        seats = [seat for seat in self._guests.seats.values() if seat.number not in gone]
        theirs = [s for s in seats if wish.role == "player" and s.name.lower() == name.lower()]
        if not theirs:
            self._check_has_room(wish)
            if visit.secret == self.night.invitation:
                self._admit(visit.key, wish)
                return
        # One knock from each address, or a single stranger could crowd everybody else out.
        others = {n: one for n, one in self._callers.items() if one.visit.host != visit.host}
        if len(others) >= limits.MAX_KNOCKS:
            raise Problem("Others are waiting to be let in.", "Try again in a moment.")
        wants = "have their seat back" if theirs else _WISHES[wish.role]
        check = f"{secrets.randbelow(10_000):04}"
        knock = Knock(next(self._knock_numbers), f"{name} ({check}) asks to {wants}.", check)
        caller = _Caller(knock, visit, wish, theirs[0].number if theirs else None)
        self._callers = others | {knock.number: caller}

    def _check_has_room(self, wish: JoinRequest) -> None:
        if len(self.night.guests) >= limits.MAX_GUESTS:
            raise Problem(
                f"One laptop takes at most {limits.MAX_GUESTS} browsers.",
                "Ask its owner to remove one, or scan another laptop's code.",
            )
        if wish.role == "player" and not self._guests.snapshot.has_room:
            raise Problem("Every seat is taken.", "You can watch, or share a friend's phone.")

    def _let_in(self, caller: _Caller) -> None:
        key, number = caller.visit.key, caller.seat
        if number is None or number not in self._guests.seats:
            self._check_has_room(caller.wish)
            self._admit(key, caller.wish)
            return
        self._forget(lambda guest: guest.number == number, _MOVED)
        self.night.numbers_used.add(number)
        self.night.guests.append(
            Guest(key=key, name=caller.wish.name, role="player", number=number)
        )
        self.save()

    def _admit(self, key: str, wish: JoinRequest) -> None:
        if not (free := {*NUMBERS} - self.night.numbers_used - {*self._guests.seats}):
            raise Problem("Too many have come and gone at this table.", "Host a new one.")
        self.night.numbers_used.add(number := secrets.choice([*free]))
        has_keys = wish.has_keys and wish.role != "screen"
        self.night.guests.append(
            Guest(key=key, name=wish.name, role=wish.role, number=number, has_keys=has_keys)
        )
        self.save()
        if wish.role == "player" and not has_keys:
            self._guests.runner.send(commands.AddGuest(wish.name, True, number), number)

    def _move_in(self, visit: Visit, device: bytes) -> None:
        """With a pass, from another laptop's page."""
        if (known := self.guest_of(visit)) and known.device == device:
            return
        self._forget(lambda old: old.key == visit.key or old.device == device, _MOVED)
        self._admit(visit.key, JoinRequest(self.devices.name_of(device), "player", has_keys=True))
        self._is_theirs(self.night.guests[-1], device)

    def _is_theirs(self, guest: Guest, device: bytes) -> bool:
        """A guest is one device all night, or one invitation would be many shares of the key."""
        if not guest.device:
            guest.device = device
            self.save()
            self.shut_out_barred()
        elif guest.device != device:
            self._strike_off(guest, _KEYS_LOST)
        return guest in self.night.guests

    def _strike_off(self, guest: Guest, words: str) -> None:
        self.devices.strike_off(guest)
        self._forget(guest.__eq__, words)
        self.save()
        self.review()

    def _leave(self, number: int, for_good: bool) -> None:
        """Unless it is for good, they stay in the book, and can come back to what they wrote."""
        is_kept = self._guests.leave(number, for_good=for_good)
        part = self._forget if for_good else self._see_off
        part(lambda guest: guest.number == number, _KEPT if is_kept else _LEFT)
        self.save()

    def _forget(self, is_meant: Callable[[Guest], bool], words: str) -> None:
        self._see_off(is_meant, words)
        self.night.guests = [guest for guest in self.night.guests if not is_meant(guest)]

    def _see_off(self, is_meant: Callable[[Guest], bool], words: str) -> None:
        for guest in filter(is_meant, self.night.guests):
            for visit in self._visits_of(guest):
                visit.place(Farewell(words))

    def _welcome(self, guest: Guest, visit: Visit) -> Welcome:
        if guest.has_keys:
            return Welcome(
                guest.role,
                has_keys=True,
                is_moving_in=visit.secret != guest.key and visit.secret in self.devices.passes(),
            )
        invitation = self.invitation if guest.role in ("owner", "screen") else None
        return Welcome(guest.role, invitation, self.knocks if guest.role == "owner" else ())

    def _feed(self, guest: Guest) -> Feed:
        if guest.role == "owner":
            return self._owner or self._guests.owners_feed(self.remove)
        user = User("screen") if guest.role == "screen" else User("guest", guest.name, guest.number)
        return self._guests.feed(guest.number, user, partial(self._leave, guest.number))


def _turn_away(caller: _Caller) -> None:
    if caller.seat is None:
        raise Problem("You were not let in.", "Scan the QR code on the laptop, or ask again.")
    name = caller.wish.name
    raise Problem("That seat stays where it is.", f"If you are another {name}, add an initial.")
