"""What users stored with a released version must open, whole. Never make these archives again."""

import zipfile
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from automerge import core

from p2pblank.games.all import GAMES
from p2pblank.library import files, formats
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import backup, past, saved
from p2pblank.table import Untrue

PEBBLES = [(f"Pebble {n}", n) for n in range(1, 12)]
ANSWERS = ["Honey", "8"]


@pytest.fixture(params=["format-1.zip", "format-2.zip"])
def stored(request, tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name(request.param)) as archive:
        archive.extractall(tmp_path / "stored")
    return tmp_path / "stored"


def faces(cards):
    return [(card.title, card.points) for card in cards]


def test_the_library_opens(stored):
    with closing(Library(Profile(stored / "home"))) as library:
        deck = library.deck("Pebbles")
        assert (faces(deck.cards()), faces(deck.boxed())) == (PEBBLES, [("Pebble 12", 12)])
        assert [kept.question.answer for kept in library.questions.all()] == ANSWERS


def test_exported_decks_and_questions_open(stored):
    def read(reader, name):
        return reader((stored / name).read_bytes(), formats.ReadOptions())

    assert faces(Deck(read(files.read_deck, "deck.p2pdeck").changes).cards()) == PEBBLES
    for name in ("deck.json", "deck.csv"):
        assert faces(read(files.read_deck, name).items) == PEBBLES
    assert [each.answer for each in read(files.read_questions, "questions.json").items] == ANSWERS


def test_both_games_verify_and_replay_to_the_same_end(stored):
    profile = Profile(stored / "home")
    summaries = saved.summaries(profile)
    assert len({summary.title for summary in summaries}) == 2
    for summary in summaries:
        exported = past.verify_file(
            GAMES, (stored / f"game-{summary.id}.json").read_bytes()
        ).account
        end = past.replay(GAMES, profile, summary)[-1]
        assert (end.result.digest, end.result.scores) == (exported.digest, summary.scores)
        assert "Ana" in end.sights


def test_verifying_reads_the_entries_from_one_automerge_document(stored, monkeypatch):
    file, load = next(stored.glob("game-*.json")).read_bytes(), core.Document.load
    changes = msgspec.json.decode(file, type=past.GameFile).changes
    whole = b"".join(changes)
    assert len(load(whole).keys(core.ROOT)) == past.verify_file(GAMES, file).entries

    def forgetful(data):
        return load(b"".join(changes[:-1]) if data == whole else data)

    monkeypatch.setattr(core.Document, "load", forgetful)
    with pytest.raises(Untrue, match="missing from the document"):
        past.verify_file(GAMES, file)


@pytest.mark.parametrize("stored", ["format-2.zip"], indirect=True)
def test_photos_and_sets_open_from_a_profile_an_export_and_a_backup(stored, tmp_path):
    restored = Profile(tmp_path / "restored")
    backup.restore(restored, stored / "all.p2pbackup", print)
    exports = [(stored / name).read_bytes() for name in ("shoebox.zip", "shoebox.p2pdeck")]
    for profile in (Profile(stored / "home"), restored):
        with closing(Library(profile)) as library:
            photos = {
                library.photos.get(card.image.photo) for card in library.deck("Shoebox").cards()
            }
            honey = library.questions.all()[0].question
        assert len(photos) == 2
        assert all(photos <= set(files.read_whole_deck(export).photos) for export in exports)
        assert (honey.set, honey.notes) == ("Small creatures", "Wax counts too")
        assert len(saved.summaries(profile)) == 2
