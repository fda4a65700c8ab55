"""The targets that read what another device wrote.

A cheat can mend checksums and sign what it likes, so these do too. Otherwise no input would get
as far as the parser behind them.
"""

import hashlib
import struct
import zlib
from collections.abc import Iterable
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.library import deck_file
from p2pblank.library.deck import Deck
from p2pblank.library.deck.history import history
from p2pblank.table.log import entries, statements
from scripts.fuzz.files import CARDS
from sync import gossip, handshake, wire
from sync.changes import outline
from sync.identity import Identity
from sync.replica import Replica, change_for, key_of

_DEVICE = Identity(bytes(32))
_TABLE = bytes(16)
_STEPS = (
    wire.Greeting("table", _TABLE, "7", _DEVICE.id),
    handshake._Introduction(bytes(64), needs_code=True),
    handshake._Share(bytes(33)),
    handshake._Confirmation(bytes(32)),
    handshake._Verdict(("The table is full.", "Watch instead.")),
)


def _deck() -> Deck:
    deck = Deck()
    cat, tax = deck.add(CARDS)
    deck.edit(replace(cat, title="Big cat", picture="2f" * 256))
    deck.edit(replace(tax, text="Pay up"), live=True)
    deck.remove([tax.id])
    return deck


def _read_all_of(deck: Deck) -> None:
    for card in deck.cards() + deck.boxed():
        history(deck, card.id)
    Deck(deck.changes())


def change_bodies() -> list[bytes]:
    """Without the magic, checksum, kind and length that come before them."""
    changes = _deck().changes()
    return [raw[next(n for n in range(9, 19) if raw[n] < 0x80) + 1 :] for raw in changes]


def _change(body: bytes) -> bytes:
    length, left = bytearray(), len(body)
    while left >= 0x80:
        length.append(left & 0x7F | 0x80)
        left >>= 7
    chunk = b"\x01" + length + bytes([left]) + body
    return bytes.fromhex("856f4a83") + hashlib.sha256(chunk).digest()[:4] + chunk


def outline_change(body: bytes) -> None:
    outline(_change(body), max_operations=10_000)


def apply_change(body: bytes) -> None:
    deck = Deck()
    deck.add(CARDS)
    before = deck.cards()
    try:
        deck.apply([_change(body)])
    except Problem:
        assert deck.cards() == before
        raise
    _read_all_of(deck)


def deck_files() -> list[bytes]:
    deck = deck_file.DeckFile("Ours", _deck().changes())
    return [deck_file.pack(deck), msgspec.msgpack.encode(deck)]


def open_deck_file(data: bytes) -> None:
    """A whole file, or the content to pack in one."""
    if not deck_file.is_deck_file(data):
        body = zlib.compress(data) + msgspec.msgpack.encode([])
        start = deck_file.pack(deck_file.DeckFile("", []))[:12]
        data = start + struct.pack(">Q", len(body)) + hashlib.sha256(body).digest() + body
    _read_all_of(Deck(deck_file.unpack(data).changes))


def entry_bodies() -> list[bytes]:
    presence = statements.Presence(1, 1, "Ana", (statements.Player(0, "Ana"),))
    game, at = bytes(32), statements.Position(1, 2)
    note = statements.Note(game, 3, statements.Act("Ana", 4, b"move"))
    step = statements.Step(game, at, game, notes=(game,))
    chat, deck = (
        statements.Chat(2, "Ana", "Hello", 0),
        statements.DeckChanges(2, "Ours", (b"change",)),
    )
    return _encoded([presence, chat, deck, note, step, statements.JoinTerm(game, 2, at, game)])


def read_entry(body: bytes) -> None:
    with suppress(Problem):
        entries.verified(_TABLE, body)
    entries.verified(_TABLE, entries.signed(_TABLE, _DEVICE, msgspec.Raw(body)))


def gossip_messages() -> list[bytes]:
    keys, changes = [key_of(b"one")], [change_for(b"two")]
    near = gossip.Near({_DEVICE.id: 2})
    return _encoded([gossip.Changes(changes), gossip.Have(keys, True), gossip.Want(keys), near])


class _Nowhere:
    def append(self, document: str, changes: Iterable[bytes]) -> None:
        pass

    def changes(self, document: str) -> list[bytes]:
        return []


def receive_gossip(message: bytes) -> None:
    replica = Replica(_Nowhere())
    replica.add(b"one")

    def offer(peer: bytes, record: bytes, change: bytes, is_pushed: bool) -> None:
        replica.add(record, change)

    device = gossip.Gossip(bytes(32), replica, lambda *_: None, offer)
    device.linked(_DEVICE.id)
    device.received(_DEVICE.id, message)
    device.flush(now=1)


def handshake_steps() -> list[bytes]:
    return _encoded(_STEPS)


def hear_step(data: bytes) -> None:
    """Garbled is how the wire refuses: it hangs up."""
    heard = []
    for step in _STEPS:
        with suppress(wire.Garbled):
            heard.append(wire.decode(data, type(step)))
    if not heard:
        raise Problem("It is no step of the handshake.")


def _encoded(messages: Iterable[object]) -> list[bytes]:
    return [msgspec.msgpack.encode(message) for message in messages]
