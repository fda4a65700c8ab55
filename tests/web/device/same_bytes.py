"""Run once on a laptop and once in a browser's worker, on the same inputs. Both must agree."""

import hashlib
import json

import msgspec

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.key import envelope, proofs, shuffle, sodium
from p2pblank.key.group import Cipher
from p2pblank.library.deck import Deck
from p2pblank.table.log import entries
from scripts.vectors import vectors
from sync.document import Document, common_change
from sync.replica import change_for, records_of
from sync.signing import Signer, seal_to, verifies

SEED = bytes(range(32))
TEXT = "A 🐈 on a mät"


class Inputs(msgspec.Struct):
    proofs: dict
    entries: dict[str, str]
    signatures: list[tuple[bytes, bytes, bytes]]
    points: list[bytes]
    sealed: bytes
    deck: list[bytes]


def attempt(work, *arguments):
    try:
        return work(*arguments)
    except (sodium.Malformed, Problem) as error:
        return type(error).__name__


def proven(case, check, **types):
    return check(*(msgspec.convert(case[field], kind) for field, kind in types.items()))


def outcomes(given):
    signer, one = Signer(SEED), sodium.base_times(SEED[::-1])
    boxes = [envelope.seal(SEED, secret) for secret in (b"", b"\x80\0", bytes(511), bytes(512))]
    changes = [change_for(bytes(n % 251 for n in range(size))) for size in (1, 127, 128, 70_000)]
    logarithm = {
        "context": bytes,
        "proof": proofs.Proof,
        "public": bytes,
        "also": list[proofs.Pair],
    }
    mix = {"context": bytes, "key": bytes, "pile": list[Cipher], "proof": shuffle.ProvenShuffle}
    cut = given.deck[0][:-1]
    return {
        "proofs made": json.loads(json.dumps(vectors())),
        "logarithms": [
            proven(c, proofs.is_proven, **logarithm) for c in given.proofs["logarithms"]
        ],
        "shuffles": [proven(c, shuffle.is_proven, **mix) for c in given.proofs["shuffles"]],
        "points": [
            [
                sodium.is_valid(point),
                sodium.from_uniform(point),
                attempt(sodium.times, SEED[::-1], point),
                attempt(sodium.add, one, point),
                attempt(sodium.subtract, one, point),
            ]
            for point in given.points
        ],
        "boxes": boxes,
        "boxes opened": [envelope.unseal(SEED, b[:end]) for b in boxes for end in (None, -1, 40)],
        "key": signer.public_key,
        "signed": [signer.sign(message) for message in (b"", b"a move")],
        "verified": [verifies(*case) for case in given.signatures],
        "unsealed": [signer.unseal(given.sealed[:end]) for end in (None, -1, 10)],
        "entries": {
            name: msgspec.msgpack.encode(entries.verified(b"table", bytes.fromhex(record)).body)
            for name, record in given.entries.items()
        },
        "changes": [hashlib.sha256(change).digest() for change in changes],
        "records": [len(record) for record in records_of(changes)],
        "common change": common_change({"k": b"v"}, {"title": TEXT}),
        "deck": Deck(given.deck).cards(),
        "damaged deck": attempt(Deck, [cut]),
    }


def made_here(given):
    """What is random, and so must be read by the other side."""
    document = Document()
    document.apply([common_change({}, {"title": TEXT})])
    for text in ("A 🐈🐕 on a mät", "A 🐕 sat on a 🛋 mat"):
        document.write({}, {"title": text})
    deck = Deck(given.deck)
    deck.add([Card(title="From a phone 📱", points=3)])
    return {
        "sealed": seal_to(Signer(SEED).public_key, b"from a phone"),
        "text": document.changes(),
        "deck": deck.changes(),
    }
