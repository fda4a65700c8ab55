"""A table's site and reception, and the addresses that lead to them."""

from collections.abc import Callable
from functools import partial

from p2pblank.profile import Profile
from p2pblank.runner.news import News, Status
from p2pblank.table import Snapshot
from p2pblank.web.background import until
from p2pblank.web.checkup import advice
from p2pblank.web.feed import Feed
from p2pblank.web.guest_book import GuestBook, new_secret
from p2pblank.web.guests import Guests
from p2pblank.web.limits import LAST_WORDS_SECONDS
from p2pblank.web.messages import Farewell, Invitation, Welcome
from p2pblank.web.reach import GuestInfo, Reach, squares_of
from p2pblank.web.reception import Reception
from p2pblank.web.serving import Serving
from p2pblank.web.site import Site
from p2pblank.web.visit import answer
from sync.addresses import LOOPBACK, NO_NETWORK, adapters

_OFFLINE = "This game uses no network, so phones cannot join. Host a table for them."


class Venue:
    def __init__(
        self,
        profile: Profile,
        interface: str | None,
        serving: Serving,
        guests: Guests,
        owner: Feed | None,
        publish: Callable[[Reach], None],
    ) -> None:
        assert guests.status
        self._guests, self._publish = guests, publish
        self._is_networked = bool(guests.status.code)
        self._interface = interface if self._is_networked else LOOPBACK
        book = GuestBook(profile.guests_path, guests.status.id)
        self._night = book.tonight
        self._site = Site(self._interface, serving.ports(self._night.port))
        self._night.port = self._site.port
        self._hosts: dict[str, str] = {}
        self._seated: object = None
        self.reception = Reception(guests, book, owner, self._describe)

    async def open(self) -> None:
        assert self._guests.status
        self._night.table = ""
        self.follow(self._guests.status)
        await self._site.open(partial(answer, self.reception, plug=self.reception.devices.plug))

    def follow(self, news: News) -> None:
        self.reception.shut_out_barred()
        match news:
            case Status():
                self._hosts = hosts_of(self._interface)
                if news.id != self._night.table:
                    self._night.table = news.id
                    self.reception.save()
                self.reception.review()
            case Snapshot() if (seated := self._guests.seats) != self._seated:
                self._seated = seated
                self.reception.review()

    def use(self, host: str) -> None:
        self._night.host = host
        self.reception.save()
        self.reception.review()

    def offer_own_seat(self, is_offered: bool) -> None:
        self.reception.handover = new_secret() if is_offered else None
        self.reception.review()

    async def close(self, *, for_good: bool, linger: float) -> None:
        visits, is_over = self.reception.visits, self._guests.snapshot.result is not None
        if is_over:
            self._guests.show_results()
            await until(lambda: not any(isinstance(v.standing, Welcome) for v in visits), linger)
        await until(lambda: all(visit.is_up_to_date for visit in visits), LAST_WORDS_SECONDS)
        if for_good or is_over:
            for visit in visits:
                visit.place(
                    Farewell("The laptop has left the table.", keeps_page=is_over, is_to_all=True)
                )
            await until(lambda: not visits, LAST_WORDS_SECONDS)
        await self._site.close()

    def _describe(self) -> None:
        night, reception, seats = self._night, self.reception, self._guests.seats
        host = night.host if night.host in self._hosts else next(iter(self._hosts), "")
        address = f"{host}:{night.port}" if host and self._is_networked else ""
        url = address and f"http://{address}/#{night.invitation}"
        handover = address and reception.handover and f"http://{address}/seat#{reception.handover}"
        loopback = f"{self._site.loopback}:{night.port}"
        no_address = str(NO_NETWORK) if self._is_networked else _OFFLINE
        reception.invitation = Invitation(address, squares_of(url)) if url else None
        reception.devices.announce(address)
        self._guests.note_awake({g.number for g in night.guests if reception.is_connected(g)})
        guests = (
            GuestInfo(
                guest.number,
                seats[guest.number].name
                if guest.number in seats
                else reception.devices.name_of(guest.device) or guest.name,
                guest.role,
                reception.is_connected(guest),
            )
            for guest in night.guests
        )
        self._publish(
            Reach(
                address=address,
                url=url,
                table_url=f"http://{address or loopback}/table#{night.screen}",
                seat_url=f"http://{loopback}/seat#{night.seat}",
                own_phone_url=handover or "",
                host=host,
                hosts=self._hosts,
                guests=tuple(guests),
                knocks=reception.knocks,
                was_reached=reception.was_reached,
                advice=advice(night.port, was_reached=reception.was_reached),
                trouble=reception.trouble if address else no_address,
            )
        )


def hosts_of(interface: str | None) -> dict[str, str]:
    """With their adapters' names, and the likeliest to be the room's first."""
    return {interface: ""} if interface else adapters()
