import asyncio
import random

import pytest

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.library.merging.exchange import Exchange
from p2pblank.network import Code
from sync.addresses import LOOPBACK
from tests.support.decks import CAT, DOG, OWL, deck_of, titles
from tests.support.pictures import photo_cards


async def offering(library, names):
    shown = asyncio.get_running_loop().create_future()
    exchange = Exchange(library, names, LOOPBACK)
    offer = asyncio.create_task(exchange.offer(lambda *where: shown.set_result(where)))
    return offer, *await shown


async def sync(ana, hers, ben, his, by_address=True):
    offer, code, address = await offering(ana, hers)
    joining = Exchange(ben, his, LOOPBACK).join(code, address if by_address else None)
    for library, merges in zip((ana, ben), await asyncio.gather(offer, joining), strict=True):
        for merge in merges:
            merge.make(library)


async def test_one_deck_each_merges_whatever_their_names(library, other_library):
    library.save("Friday", deck_of(CAT, DOG).changes())
    library.save("Private", deck_of(Card(title="Mine alone")).changes())
    other_library.save("Monday", deck_of(OWL, CAT).changes())
    await sync(library, ["Friday"], other_library, ["Monday"], by_address=False)
    assert library.deck("Friday").cards() == other_library.deck("Monday").cards()
    assert titles(library.deck("Friday")) == ["Cat", "Dog", "Owl"]
    assert other_library.deck_names() == ["Monday"]


async def test_a_large_deck_arrives_beside_an_unchosen_one_of_its_name(library, other_library):
    chance = random.Random(1)
    large = deck_of(*(Card(text=chance.randbytes(2000).hex()) for _ in range(400)))
    library.save("Friday", large.changes())
    other_library.save("Friday", deck_of(OWL).changes())
    for _ in range(2):
        await sync(library, ["Friday"], other_library, [])
    assert other_library.deck_names() == ["Friday", "Friday 2"]
    assert other_library.deck("Friday 2").cards() == library.deck("Friday").cards() == large.cards()


async def test_a_wrong_code_gets_nothing_and_the_right_one_still_works(library, other_library):
    library.save("Friday", deck_of(CAT).changes())
    offer, code, address = await offering(library, ["Friday"])
    wrong = Code(code.public, ("lamp" if code.words[0] == "otter" else "otter", code.words[1]))
    with pytest.raises(Problem, match="code"):
        await Exchange(other_library, [], LOOPBACK).join(wrong, address)
    [merge] = await Exchange(other_library, [], LOOPBACK).join(code, address)
    assert (titles(merge.deck), await offer) == (["Cat"], [])


async def test_the_photos_of_a_named_deck_come_along_and_no_others(library, other_library):
    *cards, private = photo_cards(library.photos, 3)
    library.save("Paper", deck_of(*cards).changes())
    await sync(library, ["Paper"], other_library, [])
    assert [card.image for card in other_library.deck("Paper").cards()] == [c.image for c in cards]
    assert all(other_library.photos.has(hash) for card in cards for hash in card.image.hashes)
    assert not other_library.photos.has(private.image.photo)
