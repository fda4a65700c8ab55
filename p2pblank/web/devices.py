"""The guests whose browsers are devices: their lines, and their passes to the other laptops."""

import asyncio
import base64
from collections.abc import Callable

from p2pblank.runner import commands
from p2pblank.runner.relay import Doorway
from p2pblank.web.channel import Channel
from p2pblank.web.guest_book import Guest, Night
from p2pblank.web.guests import Guests
from p2pblank.web.line import Line
from p2pblank.web.messages import Doorways
from sync.hashing import digest
from sync.identity import DeviceId


class Devices:
    def __init__(
        self,
        guests: Guests,
        night: Night,
        uploads: asyncio.Semaphore,
        is_theirs: Callable[[Guest, DeviceId], bool],
    ) -> None:
        self._guests, self._runner, self._night = guests, guests.runner, night
        self.uploads, self._is_theirs = uploads, is_theirs
        self._lines: dict[str, Line] = {}
        """By their guests' keys."""

    async def plug(self, channel: Channel) -> None:
        guest, relay = self._with_key(channel.secret), self._runner.relay
        if guest is None or relay is None:
            return
        line = Line(channel, relay, self)
        device = await line.identify(watches=guest.role == "watcher")
        if self._with_key(guest.key) and self._is_theirs(guest, device):
            if old := self._lines.get(guest.key):
                old.hang_up()
            self._lines[guest.key] = line
            await line.run(device)

    def review(self) -> None:
        for key in [key for key in self._lines if not self._with_key(key)]:
            self._lines.pop(key).hang_up()

    def announce(self, address: str) -> None:
        if address and (relay := self._runner.relay):
            relay.call(relay.announce, Doorway(address, self._night.passes))

    def passes(self) -> dict[str, DeviceId]:
        """Those that this laptop honours: one for each browser at the table."""
        relay = self._runner.relay
        return {_pass(self._night.passes, d): d for d in (relay.browsers if relay else ())}

    def doorways(self, device: DeviceId) -> Doorways:
        ways = relay.doorways if (relay := self._runner.relay) else {}
        urls = {name: f"http://{w.address}/seat#{_pass(w.key, device)}" for name, w in ways.items()}
        return Doorways(urls, _pass(self._night.passes, device))

    def name_of(self, device: DeviceId) -> str:
        return relay.browsers.get(device, "") if (relay := self._runner.relay) else ""

    def barred(self) -> list[Guest]:
        barred = relay.barred if (relay := self._runner.relay) else ()
        return [guest for guest in self._night.guests if guest.device in barred]

    def bar(self, number: int) -> None:
        """In a game it is also this laptop's vote to play on without them."""
        for guest in self._night.guests:
            if guest.number == number and guest.device and guest not in self.barred():
                self._runner.send(commands.Remove(guest.device.hex(), barred=True))
                if self._guests.snapshot.phase in ("dealing", "playing"):
                    self._runner.send(commands.MarkAway(guest.device.hex()), number)

    def strike_off(self, guest: Guest) -> None:
        """From the lobby's list, since they may not be able to say so themselves."""
        if guest.device and self._guests.snapshot.phase == "lobby":
            self._runner.send(commands.Remove(guest.device.hex(), barred=False))

    def play_again(self) -> None:
        if self._guests.snapshot.result:
            self._runner.play_again()

    def _with_key(self, key: str) -> Guest | None:
        return next((g for g in self._night.guests if g.key == key and g.has_keys), None)


def _pass(key: str, device: DeviceId) -> str:
    secret = digest("browser pass", key.encode(), device, size=16)
    return base64.urlsafe_b64encode(secret).decode().rstrip("=")
