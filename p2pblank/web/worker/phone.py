"""A guest's own device, with its presenter. Messages go in, and messages come out."""

import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from p2pblank.errors import NeedsLaptop, Problem
from p2pblank.games.all import GAMES
from p2pblank.games.contract.flow import Asking, confirm
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.form import File
from p2pblank.games.contract.workshop import Errand
from p2pblank.library.library import Library
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.profile import Profile
from p2pblank.runner.commands import Command
from p2pblank.runner.device import Device
from p2pblank.runner.news import Party, Status
from p2pblank.runner.saved import ID_LENGTH
from p2pblank.web.messages import (
    LINE_LABEL,
    Act,
    Again,
    Convert,
    Converted,
    Fetch,
    Packet,
    Photo,
    Proof,
    Summons,
    Update,
)
from p2pblank.web.patch import patch
from p2pblank.web.worker.messages import FromPhone, Left, Renamed, ToPhone, Unplugged
from p2pblank.web.worker.session import PhoneSession

TICK_SECONDS = 0.2
_FAREWELL_SECONDS = 1.5
_DECODER: msgspec.json.Decoder[ToPhone] = msgspec.json.Decoder(ToPhone)
_ASK_FIRST = (
    "Only the laptop can read this kind of file, and it would see all that is in it. "
    "To keep that to yourself, save the file as CSV or xlsx. Send it to the laptop?"
)


class Phone:
    """The worker stores what was written in a step before it lets out what was posted."""

    def __init__(self, name: str, post: Callable[[str, bytes], None]) -> None:
        self._post = post
        self._library = Library(Profile(Path("/home/phone")))
        self._user = User("owner", name, is_in_browser=True)
        self._presenter = Presenter(
            GAMES,
            Context(self._user, self, self._leave, self._library, self._run_errand, self._renamed),
        )
        self._session: PhoneSession | None = None
        self._device: Device | None = None
        self._commands: deque[Command] = deque()
        self._errands: list[tuple[float, Errand]] = []
        self._upload: tuple[str, File] | None = None
        self._is_linked = self._wants_rematch = self._is_stale = False
        self._leaving: tuple[float, Left] | None = None
        self._page: Page | None = None
        self._done = 0

    def take(self, json: str, data: Any) -> None:
        message, body = _DECODER.decode(json), bytes(data.to_bytes())
        match message:
            case Summons():
                self._answer(message)
            case Packet() if self._session:
                self._session.received(body, time.monotonic())
            case Unplugged() if self._session:
                self._session.link(None)
                self._is_linked = False
            case Act():
                value = message.value
                if message.file_name is not None:
                    self._upload = message.id, (value := File(message.file_name, body))
                self._done, self._is_stale = message.number, True
                self._presenter.act(message.id, value, message.seen)
                self._catch_up(time.monotonic())
            case Converted():
                self._take_converted(message, body)
            case Fetch():
                for hash in message.hashes:
                    self._say(Photo(hash), self._library.photos.get(hash) or b"")

    def step(self) -> float:
        """Returns how long it may rest if nothing arrives."""
        if (session := self._session) is None:
            return TICK_SECONDS
        now, table = time.monotonic(), session.table
        is_more_due = session.step(now)
        if session.device is None and table.is_caught_up:
            self._device, is_more_due = session.arrive(self._device), True
        elif device := session.device:
            self._follow(device)
        is_more_due |= self._catch_up(now)
        if removal := table.removal:
            self._say(Left(keeps_seat=False, words=removal.cause))
        elif self._leaving and not is_more_due and (table.is_settled or now > self._leaving[0]):
            self._say(self._leaving[1])
        elif self._is_stale and self._presenter.context.status:
            old, self._page, self._is_stale = self._page, self._presenter.page(), False
            self._say(Update(None if old == self._page else patch(old, self._page), self._done))
        return 0 if is_more_due else table.rest_after(now, TICK_SECONDS)

    def send(self, command: Command) -> None:
        self._commands.append(command)

    def play_again(self) -> None:
        """The laptop moves on, and its phones follow it."""
        self._wants_rematch = True
        self._say(Again())

    def _answer(self, summons: Summons) -> None:
        if self._session is None or self._session.table.id != summons.table:
            party = Party(name=self._user.name, watch=summons.watches)
            self._session = PhoneSession(
                summons.table, GAMES, self._library, party, self._send_packet
            )
            self._wants_rematch = False
        identity = self._session.table.identity
        signature = identity.sign(LINE_LABEL, summons.table, summons.laptop, summons.challenge)
        self._say(Proof(identity.id, signature))
        self._session.link(summons.laptop)
        self._is_linked = True
        if self._wants_rematch:
            self._say(Again())

    def _follow(self, device: Device) -> None:
        context = self._presenter.context
        id = device.table.id.hex()[:ID_LENGTH]
        status = Status(id=id, code="", address="", sets=device.supplier.sets)
        if status != context.status:
            self._tell(status)
        device.tell_refusals(self._tell)
        if device.snapshot is not context.snapshot:
            self._tell(device.snapshot)

    def _catch_up(self, now: float) -> bool:
        """Does what the presenter asked for. Returns whether there was anything."""
        was_busy = False
        while due := next((each for each in self._errands if each[0] <= now), None):
            self._errands = [each for each in self._errands if each is not due]
            self._finish(due[1])
        while self._commands and self._device:
            was_busy = True
            try:
                self._commands.popleft().apply(self._device)
            except Problem as problem:
                self._tell(problem)
        return was_busy

    def _run_errand(self, errand: Errand) -> None:
        self._errands.append((errand.delay and time.monotonic() + errand.delay, errand))

    def _finish(self, errand: Errand) -> None:
        errand.run()
        self._tell(errand)
        if self._upload and isinstance(errand.error or errand.result, NeedsLaptop):
            self._presenter.begin(self._ask_the_laptop(self._upload[1]))

    def _ask_the_laptop(self, file: File) -> Asking[None]:
        form = self._presenter.page().form
        if (yield confirm(_ASK_FIRST, "Send it")):
            if not self._is_linked:
                raise Problem("The laptop cannot be reached.", "Try again when it is back.")
            self._say(Convert(of_cards=not form or form.kind != "import"), file.data)

    def _take_converted(self, converted: Converted, data: bytes) -> None:
        if converted.words:
            self._tell(Problem(converted.words))
        if self._upload and data:
            (id, file), self._upload, self._is_stale = self._upload, None, True
            self._presenter.act(id, File(file.name, data))

    def _leave(self, for_good: bool) -> None:
        self._presenter.close()
        if device := self._device:
            keeps_seat = device.snapshot.phase in ("dealing", "playing") and not for_good
            keeps_seat &= bool(device.attendance.players)
            if keeps_seat:
                device.table.mark_away(device.table.me)
            elif device.snapshot.phase != "over":
                device.table.leave()
            words = "Your seat is kept for you." if keeps_seat else "You have left the table."
            self._leaving = time.monotonic() + _FAREWELL_SECONDS, Left(keeps_seat, words)

    def _renamed(self, name: str) -> None:
        self._say(Renamed(name))

    def _tell(self, news: Any) -> None:
        self._presenter.take(news)
        self._is_stale = True

    def _send_packet(self, laptop: bytes, message: bytes) -> None:
        self._say(Packet(), message)

    def _say(self, message: FromPhone, body: bytes = b"") -> None:
        self._post(msgspec.json.encode(message).decode(), body)
