from collections import Counter
from itertools import combinations

import pytest
from msgspec.structs import replace

from p2pblank.key import envelope, generation, group, hiding, shuffle, threshold
from sync.identity import Identity
from sync.signing import seal_to

GAME = bytes(32)
CARD = group.hash_to_point("a card")


def people(count):
    return [Identity(bytes([n]) * 32) for n in range(count)]


def contributions_of(identities):
    holders, needed = [x.id for x in identities], threshold.majority(len(identities))
    return [generation.contribute(GAME, each, holders, needed) for each in identities]


def make_key(count):
    identities = people(count)
    contributions = contributions_of(identities)
    key = generation.table_key(GAME, contributions)
    return key, [generation.holding(key, x, at, contributions) for at, x in enumerate(identities)]


@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 8])
def test_any_majority_opens_a_card_and_no_minority_does(count):
    key, holdings = make_key(count)
    (cipher,) = shuffle.shuffle(b"", key.point, [key.known(CARD)], bytes(32)).pile
    shares = [holding.share("card 0", cipher) for holding in holdings]
    assert all(key.is_true(share, "card 0", cipher) for share in shares)
    assert {key.open(cipher, some) for some in combinations(shares, key.threshold)} == {CARD}
    minorities = [some for some in combinations(shares, key.threshold - 1) if some]
    assert CARD not in {key.open(cipher, some) for some in minorities}


def test_a_share_is_bound_to_its_holder_subject_cipher_and_game():
    key, (holding, *_) = make_key(3)
    cipher = key.dice(0)
    share = holding.share("roll 0", cipher)
    assert not key.is_true(replace(share, holder=1), "roll 0", cipher)
    assert not key.is_true(replace(share, holder=7), "roll 0", cipher)
    assert not key.is_true(share, "roll 1", cipher)
    assert not key.is_true(share, "roll 0", replace(cipher, body=CARD))
    assert not threshold.TableKey(b"other", key.point, key.holders, 2).is_true(
        share, "roll 0", cipher
    )


def test_every_majority_rolls_the_same_and_the_die_is_fair():
    key, holdings = make_key(3)
    rolls = Counter()
    for number in range(120):
        cipher = key.dice(number)
        shares = [holding.share("", cipher) for holding in holdings]
        (point,) = {key.open(cipher, shares[:2]), key.open(cipher, shares[1:])}
        rolls[threshold.rolled(point, 6)] += 1
    assert sorted(rolls) == [0, 1, 2, 3, 4, 5]
    assert sum((seen - 20) ** 2 / 20 for seen in rolls.values()) < 20.5  # chi-squared, p = 0.001


def test_a_contribution_cannot_be_copied_or_aimed():
    ana, ben, _ = identities = people(3)
    first, second, _ = contributions_of(identities)
    assert generation.is_sound(GAME, ana.id, 3, 2, first)
    assert not generation.is_sound(GAME, ben.id, 3, 2, first)
    assert not generation.is_sound(GAME, ana.id, 4, 2, first)
    assert not generation.is_sound(GAME, ana.id, 3, 3, first)
    cancelling = group.subtract(group.base_times(5), first.commitments[0])
    aimed = replace(second, commitments=(cancelling, second.commitments[1]))
    assert not generation.is_sound(GAME, ben.id, 3, 2, aimed)


@pytest.mark.parametrize("opens", [True, False])
def test_a_false_part_names_its_author(opens):
    identities = people(3)
    contributions = contributions_of(identities)
    part = seal_to(identities[0].id, group.to_scalar(5)) if opens else b"junk"
    contributions[2] = replace(contributions[2], parts=(part, *contributions[2].parts[1:]))
    with pytest.raises(generation.FalsePart) as raised:
        generation.holding(
            generation.table_key(GAME, contributions), identities[0], 0, contributions
        )
    assert raised.value.contributor == 2


def test_a_shuffle_keeps_the_cards_and_changes_their_order():
    key, (holding,) = make_key(1)
    cards = [group.hash_to_point("card", bytes([n])) for n in range(40)]
    pile = [key.known(card) for card in cards]
    proof = shuffle.shuffle(b"context", key.point, pile, bytes(32))
    assert shuffle.is_proven(b"context", key.point, pile, proof)
    opened = [key.open(cipher, [holding.share("", cipher)]) for cipher in proof.pile]
    assert opened != cards and sorted(opened) == sorted(cards)
    assert shuffle.shuffle(b"context", key.point, pile, b"another seed").pile != proof.pile


def test_a_hidden_secret_opens_by_the_table_and_cannot_be_passed_off_by_another():
    key, holdings = make_key(3)
    ana, ben = people(2)
    hidden = hiding.hide(key, ana, "surprise 0", b"boo")
    point = key.open(hidden.cipher, [holding.share("", hidden.cipher) for holding in holdings[1:]])
    assert (hiding.uncover(point, hidden), hiding.uncover(CARD, hidden)) == (b"boo", None)
    assert hiding.is_sound(key, ana.id, "surprise 0", hidden)
    assert not hiding.is_sound(key, ben.id, "surprise 0", hidden)
    assert not hiding.is_sound(key, ana.id, "surprise 1", hidden)
    assert not hiding.is_sound(key, ana.id, "surprise 0", replace(hidden, envelope=b"other"))


def test_an_envelope_shows_only_a_size_class():
    sizes = {size: len(envelope.seal(b"key", bytes(size))) for size in (0, 1, 511, 512, 1023, 1024)}
    assert sizes[0] == sizes[1] == sizes[511] < sizes[512] == sizes[1023] < sizes[1024]


def test_an_envelope_opens_with_its_key_alone_and_only_if_whole():
    sealed = envelope.seal(b"key", b"secret")
    assert envelope.unseal(b"key", sealed) == b"secret"
    assert envelope.unseal(b"other", sealed) is None
    for damaged in (sealed[:-1], sealed[:32], b""):
        assert envelope.unseal(b"key", damaged) is None


def test_secrets_stay_out_of_a_repr():
    key, (holding,) = make_key(1)
    assert str(holding.secret) not in repr(holding)
    assert repr(holding.share("", key.dice(0))) == "Share(holder=0)"
