"""The targets that read what a browser sent. A guest has the channel's key, so these skip Noise."""

import asyncio
import tempfile
import zlib
from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.state import Settings
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.profile import Profile
from p2pblank.runner import commands
from p2pblank.runner.device import Device
from p2pblank.runner.news import Party, Status
from p2pblank.table import Catalogue, Jobs, Table
from p2pblank.web import messages
from p2pblank.web.channel import HEADER, Channel
from scripts.fuzz.files import CARDS
from sync.identity import Identity
from sync.store import Store

_SECRET = "a" * 22
_MESSAGES = (
    messages.Hello(_SECRET, _SECRET),
    messages.JoinRequest("Ben", "player", has_keys=True),
    messages.Act(1, "title", {"was": "", "now": "Cat"}, 0, "cards.csv"),
    messages.Fetch(("0" * 64,)),
    messages.Verdict(1, lets_in=True),
    messages.Proof(bytes(32), bytes(64)),
    messages.Convert(of_cards=True),
)
# An act a line: its id, and its value as JSON. "?" answers the open prompt.
_CARD_ACTS = (
    'write\ntitle {"was": "", "now": "Cat"}\npoints {"was": "", "now": "-2"}\n'
    'text {"was": "", "now": "Draw 2 cards.", "count": 1}\npicture\n'
    "stroke [0, 4, [10, 10, 90, 90]]\ndone\nsurprise true\ndone\n",
    'start\ntalk\n? "Hello"\nadjust\n? 0\n? "3"\nundo\ndiscard\n? [0]\nmenu\n? 1\npass\n',
)
_QUESTION_ACTS = (
    'write\nquestion {"was": "", "now": "Who hoots?"}\nanswer {"was": "", "now": "Owl"}\ndone\n',
)
_MOST_ACTS = 40
_GUEST = 100


class _Clear(Channel):
    def __init__(self, data: bytes) -> None:
        self._chunks = [data]

    async def _chunk(self) -> bytes:
        if not self._chunks:
            raise Problem("The rest never came.")
        return self._chunks.pop()

    async def message(self) -> object:
        return await self.rest_of(await self.announcement())


def message_texts() -> list[bytes]:
    return [*map(msgspec.json.encode, _MESSAGES)]


def hear_message(text: bytes) -> None:
    with suppress(Problem):
        asyncio.run(_Clear(text).message())
    asyncio.run(_Clear(HEADER.pack(len(text), 0) + text).message())


class _HostedGuest:
    """At a real table, beside the laptop's owner."""

    def __init__(self, settings: Settings, library: Library, store: Store) -> None:
        table = Table(
            bytes(16), Identity(bytes(32)), Catalogue(GAMES, Deck), store, lambda *_: None, Jobs()
        )
        self._device = Device(table, library, Party(name="Ana", ready=True), is_networked=False)
        self._commands: list[commands.Command] = []
        self._presenter = Presenter(
            GAMES, Context(User("guest", "Ben", _GUEST), self, str, library)
        )
        self._presenter.take(Status(id="0", code="", address=""))
        table.set_up(settings)
        (deck := Deck()).add(replace(CARDS[n % 2], id=f"c{n}") for n in range(16))
        library.save("Ours", deck.changes())
        self._device.arrive(["Ours"] if isinstance(settings, CardsSettings) else [])
        self.send(commands.AddGuest("Ben", hosted=True, number=_GUEST))
        self._settle()

    def send(self, command: commands.Command) -> None:
        self._commands.append(command)

    def play_again(self) -> None:
        pass

    def act(self, id: str, value: object) -> None:
        """An id that is not on offer would be ignored, so it stands for one that is."""
        page = self._presenter.page()
        offered = [*(action.id for action in page.actions), "close"]
        if id == "?" and page.prompt:
            id = page.prompt.id
        elif id not in offered:
            id = offered[zlib.crc32(id.encode()) % len(offered)]
        self._presenter.act(id, value, page.seen)
        self._settle()

    def _settle(self) -> None:
        while self._commands:
            with suppress(Problem):
                self._commands.pop(0).apply(self._device)
            while self._device.step(now=0):
                pass
            self._device.table.take_refusals()
            self._presenter.take(self._device.look(now=0))
        msgspec.json.encode(self._presenter.page())


def acts() -> list[bytes]:
    """Each after a letter that says which game it is."""
    scripts = (*(f"C{each}" for each in _CARD_ACTS), *(f"Q{each}" for each in _QUESTION_ACTS))
    return [*map(str.encode, scripts)]


def take_acts(script: bytes) -> None:
    try:
        lines = [line.partition(" ") for line in script[1:].decode().split("\n") if line]
        read = [(id, msgspec.json.decode(value or "null")) for id, _, value in lines[:_MOST_ACTS]]
    except (ValueError, RecursionError):
        raise Problem("It would not have got past the channel.") from None
    settings = QuestionsSettings() if script[:1] == b"Q" else CardsSettings(first="Ben")
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Library(Profile(Path(folder)))) as library,
        closing(Store(Path(folder, "game"))) as store,
    ):
        guest = _HostedGuest(settings, library, store)
        for id, value in read:
            guest.act(id, value)
