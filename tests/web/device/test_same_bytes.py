"""The stand-ins in a real worker, held to the laptop's libraries and to the stored vectors."""

import json
from base64 import b64decode
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import msgspec

from p2pblank.games.cards.card import Card
from p2pblank.key import sodium
from p2pblank.library.deck import Deck
from sync.document import Document
from sync.signing import Signer, seal_to
from tests.support.callers import until
from tests.sync import test_signing as edge
from tests.web.device import same_bytes
from tests.web.device.same_bytes import SEED, Inputs

ROOT = Path(__file__).parents[3]
IN_PLACE_OF_THE_PHONE = """
import msgspec, same_bytes
given = msgspec.json.decode({given!r}, type=same_bytes.Inputs)
both = same_bytes.outcomes(given), same_bytes.made_here(given)
print("Outcomes", msgspec.json.encode(both).decode())
Phone = None
"""


def signatures():
    good = Signer(SEED).public_key, Signer(SEED).sign(edge.MESSAGE)
    twisted = sodium.add(edge.KEY, edge.OF_ORDER_TWO)
    nonces = [edge.scalar(bytes([attempt])) for attempt in range(8)]
    pairs = [
        good,
        (good[0][:31], good[1]),
        (good[0], good[1][:63]),
        (edge.KEY, edge.signed_by_hand(edge.KEY, edge.NEUTRAL, bytes(32))),
        *((edge.KEY, signature) for signature in edge.other_spellings()),
        *((twisted, edge.signed_by_hand(twisted, edge.times_base(n), n)) for n in nonces),
    ]
    return [(key, signature, edge.MESSAGE) for key, signature in pairs]


def inputs():
    (deck := Deck()).add([Card(id="cat", title=same_bytes.TEXT, points=1), Card(title="Dog")])
    deck.edit(msgspec.structs.replace(deck.card("cat"), title="A 🐈 on a hat"), live="table")
    odd = [edge.NEUTRAL, edge.OF_ORDER_TWO, sodium.add(edge.KEY, edge.OF_ORDER_TWO), b"\xff" * 32]
    return Inputs(
        proofs=json.loads((ROOT / "tests/p2pblank/key/vectors.json").read_text()),
        entries=json.loads((ROOT / "tests/p2pblank/table/format-1-entries.json").read_text()),
        signatures=signatures(),
        points=[edge.KEY, *odd, *(edge.scalar(bytes([n])) for n in range(40))],
        sealed=seal_to(Signer(SEED).public_key, b"from a laptop"),
        deck=deck.changes(),
    )


async def in_a_worker(table, browsers, given):
    async def with_the_checks(route):
        served, patched = ZipFile(BytesIO(await (await route.fetch()).body())), BytesIO()
        with ZipFile(patched, "w") as archive:
            for name in served.namelist():
                if "worker/phone.py" not in name:
                    archive.writestr(name, served.read(name))
            script = IN_PLACE_OF_THE_PHONE.format(given=msgspec.json.encode(given))
            archive.writestr("p2pblank/web/worker/phone.py", script)
            archive.writestr("scripts/__init__.py", "")
            archive.write(ROOT / "scripts/vectors.py", "scripts/vectors.py")
            archive.write(same_bytes.__file__, "same_bytes.py")
        await route.fulfill(body=patched.getvalue())

    phone, said = await browsers.device(has_keys=True), []
    await phone.context.route("**/p2pblank.zip", with_the_checks)
    phone.context.on("console", lambda message: said.append(message.text))
    await phone.open(table.reach.url)
    word, _, outcomes = (await until(lambda: said))[0].partition(" ")
    assert word == "Outcomes", said
    return json.loads(outcomes)


async def test_a_browser_and_a_laptop_make_and_accept_the_same_bytes(table, browsers):
    given = inputs()
    theirs, made = await in_a_worker(table, browsers, given)
    ours = json.loads(msgspec.json.encode(same_bytes.outcomes(given)))
    for what, outcome in ours.items():
        assert theirs[what] == outcome, what
    assert theirs["proofs made"] == given.proofs
    assert theirs["verified"] == [True] + [False] * (len(given.signatures) - 1)

    assert Signer(SEED).unseal(b64decode(made["sealed"])) == b"from a phone"
    (document := Document()).apply(map(b64decode, made["text"]))
    assert document.text("title") == "A 🐕 sat on a 🛋 mat"
    titles = {card.title for card in Deck(map(b64decode, made["deck"])).cards()}
    assert titles == {"A 🐈 on a hat", "Dog", "From a phone 📱"}
