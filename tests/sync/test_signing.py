"""A laptop verifies with OpenSSL and a browser with libsodium. They must never disagree."""

import hashlib
import random
from itertools import count

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from nacl import bindings as sodium
from nacl.exceptions import BadSignatureError
from nacl.signing import SigningKey, VerifyKey

from sync.signing import Signer, verifies

ORDER = 2**252 + 27742317777372353535851937790883648493
NEUTRAL, OF_ORDER_TWO = (y.to_bytes(32, "little") for y in (1, 2**255 - 20))
times_base = sodium.crypto_scalarmult_ed25519_base_noclamp


def scalar(data):
    return sodium.crypto_core_ed25519_scalar_reduce(hashlib.sha512(data).digest())


SECRET, MESSAGE = scalar(b"secret"), b"a move"
KEY = times_base(SECRET)


def signed_by_hand(key, commitment, nonce):
    product = sodium.crypto_core_ed25519_scalar_mul(scalar(commitment + key + MESSAGE), SECRET)
    return commitment + sodium.crypto_core_ed25519_scalar_add(nonce, product)


def libsodium_accepts(key, signature, message=MESSAGE):
    try:
        return VerifyKey(key).verify(message, signature) == message
    except BadSignatureError:
        return False


def test_both_make_the_same_signatures_and_refuse_the_same_damage():
    chance = random.Random(1)
    for size in range(100):
        seed, message = chance.randbytes(32), chance.randbytes(size)
        signer = Signer(seed)
        key, signature = signer.public_key, signer.sign(message)
        assert signature == SigningKey(seed).sign(message).signature
        assert verifies(key, signature, message)
        both = bytearray(key + signature)
        both[chance.randrange(96)] ^= 1 << chance.randrange(8)
        damaged = bytes(both[:32]), bytes(both[32:]), message
        assert not verifies(*damaged) and not libsodium_accepts(*damaged)


def test_a_signature_with_a_nonce_of_zero_is_refused_although_openssl_accepts_it():
    signature = signed_by_hand(KEY, NEUTRAL, bytes(32))
    Ed25519PublicKey.from_public_bytes(KEY).verify(signature, MESSAGE)
    assert not libsodium_accepts(KEY, signature)
    assert not verifies(KEY, signature, MESSAGE)


def other_spellings():
    nonce = scalar(b"nonce")
    good = signed_by_hand(KEY, times_base(nonce), nonce)
    assert verifies(KEY, good, MESSAGE)
    yield good[:32] + (int.from_bytes(good[32:], "little") + ORDER).to_bytes(32, "little")
    twisted = sodium.crypto_core_ed25519_add(times_base(nonce), OF_ORDER_TWO)
    yield signed_by_hand(KEY, twisted, nonce)
    for neutral in (2**255 - 18, 2**255 + 1):
        yield signed_by_hand(KEY, neutral.to_bytes(32, "little"), bytes(32))


@pytest.mark.parametrize("signature", list(other_spellings()), ids=range(4))
def test_both_refuse_a_signature_that_is_not_canonical(signature):
    assert not libsodium_accepts(KEY, signature)
    assert not verifies(KEY, signature, MESSAGE)


def test_a_key_that_can_sign_but_cannot_be_sealed_to_is_refused():
    key = sodium.crypto_core_ed25519_add(KEY, OF_ORDER_TWO)
    nonces = (scalar(bytes([attempt])) for attempt in count())
    nonce = next(each for each in nonces if scalar(times_base(each) + key + MESSAGE)[0] % 2 == 0)
    signature = signed_by_hand(key, times_base(nonce), nonce)
    assert libsodium_accepts(key, signature)
    assert not verifies(key, signature, MESSAGE)
