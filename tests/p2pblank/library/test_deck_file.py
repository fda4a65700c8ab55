import hashlib
import struct
import zlib

import pytest

from p2pblank.errors import NewerFormat, Problem
from p2pblank.library.deck_file import MAX_UNPACKED, DeckFile, is_deck_file, pack, unpack
from tests.support.decks import CAT, deck_of

DECK = DeckFile("Friday", deck_of(CAT).changes())
DATA = pack(DECK)


def file_with(body, format=1):
    return DATA[:10] + struct.pack(">HQ", format, len(body)) + hashlib.sha256(body).digest() + body


def test_it_comes_back_unchanged():
    assert unpack(DATA) == DECK
    assert not is_deck_file(b"title,points\n")


def test_every_truncation_is_refused_as_one():
    for size in range(1, len(DATA)):
        assert is_deck_file(DATA[:size])
        with pytest.raises(Problem, match="cut short"):
            unpack(DATA[:size])


def test_every_damaged_byte_is_refused():
    for place in range(len(DATA)):
        with pytest.raises(Problem):
            unpack(DATA[:place] + bytes([DATA[place] ^ 1]) + DATA[place + 1 :])


def test_a_newer_format_says_so():
    with pytest.raises(NewerFormat):
        unpack(file_with(b"anything", format=3))


@pytest.mark.parametrize("body", [b"not deflated", zlib.compress(b"\x91" * 9999)], ids=len)
def test_a_body_that_is_no_deck_is_refused(body):
    with pytest.raises(Problem, match="damaged"):
        unpack(file_with(body))


def test_a_bomb_is_refused():
    with pytest.raises(Problem, match="at most"):
        unpack(file_with(zlib.compress(bytes(MAX_UNPACKED + 1), 1)))
