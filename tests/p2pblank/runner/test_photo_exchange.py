"""Photos among real tables and libraries. Only the wires and the clock are simulated."""

from contextlib import ExitStack, closing

import msgspec
import pytest

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.library.library import Library
from p2pblank.library.photos import Photos, hash_of
from p2pblank.profile import Profile
from p2pblank.runner.photo_exchange import MARK, PATIENCE_SECONDS, PhotoExchange, Pictures
from p2pblank.runner.supplier import Supplier
from p2pblank.runner.table_pictures import TablePictures
from scripts.simulation.room import Room
from tests.support.pictures import bitmap, photo_cards, saved

HAVE, WANT, GIVE = range(3)
JPEG = saved(bitmap())
HASH = hash_of(JPEG)


class Wires:
    """A message takes one round."""

    def __init__(self, folder):
        self.folder, self.now = folder, 0.0
        self.photos, self.exchanges, self.sent, self._under_way = {}, {}, [], []

    def join(self, name, links=None, photos=None):
        self.folder.joinpath(name).mkdir(parents=True, exist_ok=True)
        self.photos[name] = photos or Photos(self.folder / name)
        exchange = PhotoExchange(self.photos[name], lambda to, data: self._send(name, to, data))
        for other in self.exchanges if links is None else links:
            exchange.linked(other)
            self.exchanges[other].linked(name)
        self.exchanges[name] = exchange
        return exchange

    def _send(self, sender, to, data):
        self.sent.append((self.now, sender, to, *msgspec.msgpack.decode(data[1:])))
        self._under_way.append((sender, to, data))

    def run(self, rounds):
        for _ in range(rounds):
            self.now += 0.25
            arriving, self._under_way = self._under_way, []
            for sender, to, data in arriving:
                if to in self.exchanges:
                    self.exchanges[to].received(sender, data)
            for exchange in self.exchanges.values():
                exchange.step(self.now)

    def said(self, sender, kind):
        return [rest for _, by, _, tag, *rest in self.sent if (by, tag) == (sender, kind)]


def message(*parts):
    return MARK + msgspec.msgpack.encode(parts)


@pytest.fixture
def wires(tmp_path):
    return Wires(tmp_path)


def night(folder, seed):
    """Returns the deck, Ben's first hand, whether photos were missing then, and the wires."""
    room, wires, first_hand = Room(seed, 3, pace=1), Wires(folder), None
    with ExitStack() as stack:
        homes = [stack.enter_context(closing(Library(Profile(folder / n)))) for n in "ABC"]
        room.open(CardsSettings(target=100), photo_cards(homes[0].photos, 30))
        followed = {}
        for laptop, home in zip(room.laptops, homes, strict=True):
            pictures = TablePictures(laptop.table, Supplier(laptop.table, home, is_networked=True))
            followed[wires.join(laptop.name, photos=home.photos)] = pictures
        for _ in range(80):
            room.run_for(0.25)
            for exchange, pictures in followed.items():
                exchange.follow(pictures.news() or Pictures())
            wires.run(1)
            if (sight := room.laptops[1].snapshot.sights.get("Ben")) and sight.view.hand:
                hand = [card.image.photo for card in sight.view.hand if card.image]
                drawn = homes[1].photos.get_all(hand)  # as a screen would
                first_hand = first_hand or (set(hand), len(drawn) < len(hand))
        return room.laptops[1].snapshot.deck.cards, *first_hand, wires


def test_what_a_device_fetches_and_when_does_not_depend_on_its_hand(tmp_path):
    deck, hand, was_waiting, wires = night(tmp_path / "one", seed=1)
    _, other_hand, _, other_wires = night(tmp_path / "two", seed=2)
    assert hand != other_hand and was_waiting
    assert wires.sent == other_wires.sent
    wanted = [name for (name,) in wires.said("Ben", WANT)]
    assert wanted == [c.image.thumbnail for c in deck] + [c.image.photo for c in deck]
    assert all(wires.photos["Cy"].has(hash) for hash in wanted)
    assert all(exchange.is_settled for exchange in wires.exchanges.values())


def test_only_this_table_s_photos_are_served_and_each_once(wires):
    ana = wires.join("Ana")
    private, secret = (wires.photos["Ana"].put(saved(bitmap(c))) for c in ("blue", "green"))
    ana.follow(Pictures(full=(wires.photos["Ana"].put(JPEG),), secret=(secret,)))
    ana.linked("Ben")
    wires.run(1)
    for hash in (private, secret, HASH, HASH):
        ana.received("Ben", message(WANT, hash))
    assert [data for _, data in wires.said("Ana", GIVE)] == [b"", b"", JPEG, b""]


def test_a_secret_photo_reaches_all_sealed_and_opens_only_with_its_hash(wires):
    ana = wires.join("Ana")
    wires.join("Ben")
    wires.join("Cy", links=["Ben"])
    jpegs = [JPEG, saved(bitmap(size=(1000, 610)))]
    ana.follow(Pictures(secret=tuple(map(wires.photos["Ana"].put, jpegs))))
    wires.run(10)
    everything = msgspec.msgpack.encode(wires.sent)
    assert HASH.encode() not in everything and JPEG[-300:] not in everything
    assert len({len(jpeg) for jpeg in jpegs}) == 2
    assert len({len(data) for _, data in wires.said("Ana", GIVE)}) == 1
    assert wires.photos["Cy"].get(HASH) == JPEG and not wires.photos["Cy"].has(HASH)
    wires.exchanges["Cy"].follow(Pictures(full=(HASH,)))  # it was played, and is in the deck
    wires.run(1)
    assert wires.photos["Cy"].has(HASH) and [HASH] not in wires.said("Cy", WANT)


@pytest.mark.parametrize("answer", [b"", JPEG[:-9], saved(bitmap("blue")), None], ids=range(4))
def test_a_false_or_missing_answer_is_asked_of_another(wires, answer):
    ben = wires.join("Ben")
    ben.linked("Mal")
    ben.follow(Pictures(full=(HASH,)))
    ben.received("Mal", message(HAVE, [HASH]))
    wires.run(1)
    if answer is not None:
        ben.received("Mal", message(GIVE, HASH, answer))
    assert list((wires.folder / "Ben").iterdir()) == []
    wires.join("Ana").follow(Pictures(full=(wires.photos["Ana"].put(JPEG),)))
    wires.now += PATIENCE_SECONDS if answer is None else 0
    wires.run(4)
    assert wires.photos["Ben"].get(HASH) == JPEG


def test_what_is_no_photo_was_not_asked_for_or_is_garbled_is_not_kept(wires):
    ben, png, sealed = wires.join("Ben"), saved(bitmap(), "PNG"), "sealed-" + "0" * 64
    ben.linked("Mal")
    ben.follow(Pictures(full=(hash_of(png),)))
    ben.received("Mal", message(HAVE, [hash_of(png), sealed]))
    wires.run(1)
    assert len(wires.said("Ben", WANT)) == 2
    for parts in [
        (GIVE, hash_of(png), png),
        (GIVE, sealed, JPEG),
        (GIVE, HASH, JPEG),
        (WANT, ".."),
    ]:
        ben.received("Mal", message(*parts))
    ben.received("Mal", MARK + b"\x91" * 9999)
    wires.run(1)
    assert list((wires.folder / "Ben").iterdir()) == []
    assert len(wires.said("Ben", WANT)) == 2
