import pytest

from sync.identity import Identity, is_signed
from sync.signing import seal_to

ANA, BEN = Identity(b"a" * 32), Identity(b"b" * 32)


def test_a_signature_holds_for_its_signer_label_and_parts_alone():
    signature = ANA.sign("move", b"ab", b"c")
    assert is_signed(ANA.id, signature, "move", b"ab", b"c")
    assert not is_signed(BEN.id, signature, "move", b"ab", b"c")
    assert not is_signed(ANA.id, signature, "vote", b"ab", b"c")
    assert not is_signed(ANA.id, signature, "move", b"a", b"bc")


@pytest.mark.parametrize(
    ("device", "signature"), [(bytes(32), bytes(64)), (b"short", bytes(64)), (ANA.id, b"short")]
)
def test_a_malformed_key_or_signature_is_simply_false(device, signature):
    assert not is_signed(device, signature, "move")


def test_keys_signatures_and_secrets_are_the_bytes_that_version_1_made():
    assert ANA.id.hex() == "af06a3e3291714e4f356c19c9b15cd1951ec6e6662aa77be07547f289383341d"
    assert ANA.sign("move", b"ab", b"c").hex() == (
        "68c96fffca4e5287c4fdc1c3da73fca906559cf5c7c1039072ae494122fe0351"
        "f2612d229a2182da366b3a1348113332bae7f97ed2bc881cc6bca22ba305f506"
    )
    assert ANA.derive("key", b"1").hex() == (
        "0355a027717ddc702a5175e243c0bb6fe9666a79c3bccf82663eaf85d7509eb5"
    )
    sealed = (
        "f947006f1c43cc7fa63da67e1210d4c90840b6c334e4cb1e1f106e3abe981366"
        "fbe0d0e59cf905ffbf562ddd790b05252765a445ef"
    )
    assert ANA.unseal(bytes.fromhex(sealed)) == b"share"


def test_only_the_recipient_opens_a_sealed_message_and_only_whole():
    sealed = seal_to(ANA.id, b"share")
    assert ANA.unseal(sealed) == b"share"
    assert [BEN.unseal(sealed), ANA.unseal(sealed[:-1]), ANA.unseal(b"")] == [None] * 3


def test_derived_secrets_survive_a_restart_and_differ_by_device_and_purpose():
    assert Identity(b"a" * 32).derive("key", b"1") == ANA.derive("key", b"1")
    others = {BEN.derive("key", b"1"), ANA.derive("key", b"2"), ANA.derive("mix", b"1")}
    assert ANA.derive("key", b"1") not in others


def test_a_repr_shows_only_the_public_key():
    assert repr(ANA) == f"Identity({ANA.id.hex()[:8]})"
