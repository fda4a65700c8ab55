"""A simulated game of version 1, with away votes, returns and a latecomer. Never make it again."""

import gzip
from pathlib import Path

from msgspec import msgpack

from p2pblank.games.all import GAMES
from p2pblank.runner import past


def test_it_verifies_to_the_digest_that_its_players_saw():
    stored = Path(__file__).with_name("absences-1.msgpack.gz").read_bytes()
    game = msgpack.decode(gzip.decompress(stored))
    account = past.verify(GAMES, game["table"], game["changes"]).account
    assert account.digest == game["digest"]
    assert any(line.endswith("is away.") for line in account.story)
    assert any(line.endswith("sits down.") for line in account.story)
