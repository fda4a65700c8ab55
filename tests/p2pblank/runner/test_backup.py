import json
import random
import stat
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import replace

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.all import GAMES
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library.kept_question import Kept
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import backup, past, saved
from sync.store import Store
from tests.support.decks import CAT, DOG, OWL, deck_of, edited, titles
from tests.support.pictures import bitmap

RELEASED = Path(__file__).parents[2] / "released"
OWL_QUESTION = Question(question="Which owl?", answer="Barn")


def back_up(profile):
    path = profile.home.parent / f"{profile.home.name}.p2pbackup"
    backup.back_up(GAMES, profile, path, print)
    return path


def restore(profile, path):
    return backup.restore(profile, path, print)


def everything(profile):
    found = {path.name: path.read_bytes() for path in profile.home.rglob("*.[jt][po][gm]*")}
    for path in profile.home.rglob("*.sqlite3"):
        with closing(Store(path)) as store:
            found[path.name] = store.items(""), [*map(store.changes, store.documents())]
    return found


def released(tmp_path, name):
    with zipfile.ZipFile(RELEASED / name) as archive:
        archive.extractall(tmp_path / "released")
    return [Profile(path.parent) for path in sorted(tmp_path.rglob("profile.sqlite3"))]


@pytest.fixture
def old(tmp_path):
    [profile] = released(tmp_path, "format-1.zip")
    profile.prefer("theme", "paper")
    profile.keys_path.write_text('cards.pass = "f5"')
    with closing(Library(profile)) as library:
        library.save(
            "Pets", deck_of(CAT, replace(DOG, image=library.photos.add(bitmap()))).changes()
        )
        library.save("Gone", deck_of(OWL).changes())
        library.delete("Gone")
        library.surprises.save(Card(title="Boo"))
        library.questions.save(Kept(question=OWL_QUESTION, owner="Ben", heard_by=("Cy",)))
    return profile


@pytest.fixture
def new(tmp_path):
    return Profile(tmp_path / "new")


def test_a_new_laptop_gets_everything_but_the_key(old, new):
    path = back_up(old)
    tally = restore(new, path)
    assert (tally.pictures, tally.questions, tally.surprises, tally.games) == (2, 3, 1, 2)
    with closing(Library(old)) as before, closing(Library(new)) as after:
        assert after.deck_names() == before.deck_names()
        for name in before.deck_names():
            assert after.deck_file(name) == before.deck_file(name)
        assert after.questions.all() == before.questions.all()
        assert after.questions.all("Ben") == before.questions.all("Ben")
        assert after.surprises.all() == before.surprises.all()
        assert titles(after.deck(after.undelete("Gone"))) == ["Owl"]
    assert new.preferences() == old.preferences()
    assert new.keys_path.read_text() == old.keys_path.read_text()
    assert new.identity.id != old.identity.id
    with closing(Store(old.home / "profile.sqlite3")) as store, zipfile.ZipFile(path) as archive:
        assert not any(store.get("seed") in archive.read(name) for name in archive.namelist())
    assert sys.platform == "win32" or not stat.S_IMODE(path.stat().st_mode) & 0o077


def test_past_games_verify_and_replay_with_what_their_owner_had_seen(old, new):
    seen = [list(past.replay(GAMES, old, game)) for game in saved.summaries(old)]
    restore(new, back_up(old))
    restore(third := Profile(new.home.parent / "third"), back_up(new))
    for profile in (new, third):
        games = saved.summaries(profile)
        assert [list(past.replay(GAMES, profile, game)) for game in games] == seen
        assert all(past.verify_saved(GAMES, profile, game).account.finished for game in games)
    views = [sight.view for game in seen for moment in game for sight in moment.sights.values()]
    assert any(getattr(view, "hand", ()) for view in views)


def test_an_unfinished_game_comes_back_closed_and_stays_open_where_it_is_played(tmp_path, new):
    old = released(tmp_path, "format-1-unfinished.zip")[0]
    unfinished, path = saved.unfinished(old), back_up(old)
    restore(new, path)
    restore(old, path)
    assert unfinished and saved.unfinished(old) == unfinished
    assert {(game.status, game.code) for game in saved.summaries(new)} == {("closed", "")}


def test_a_used_profile_loses_nothing_and_a_second_time_changes_nothing(old, new):
    restore(new, back_up(old))
    new.prefer("theme", "ink")
    new.keys_path.write_text('cards.pass = "f6"')
    for profile, word in ((old, "Old"), (new, "New")):
        with closing(Library(profile)) as library:
            pets = edited(library.deck("Pets"), "Cat" if profile is old else "Dog", title=word)
            library.save("Pets", pets.changes())
            library.save("Same name", deck_of(Card(title=word)).changes())
            library.surprises.save(replace(library.surprises.all()[0], text=word))
            library.questions.mark_heard(OWL_QUESTION, [word])
            first = library.questions.all()[0]
            library.questions.save(replace(first, question=replace(first.question, answer=word)))
    path = back_up(old)
    assert "keys-from-backup.toml" in restore(new, path).notes[0]
    with closing(Library(new)) as library:
        assert titles(library.deck("Pets")) == ["New", "Old"]
        assert [titles(library.deck(n)) for n in ("Same name", "Same name 2")] == [["New"], ["Old"]]
        assert {card.text for card in library.surprises.all()} == {"New", "Old"}
        assert {"New", "Old"} < {kept.question.answer for kept in library.questions.all()}
        assert set(library.questions.all("Ben")[0].heard_by) == {"Cy", "New", "Old"}
    assert new.preference("theme") == "ink"
    before = everything(new)
    assert str(restore(new, path)) == "0 decks, 0 pictures, 0 questions, 0 surprises, 0 games"
    assert everything(new) == before


def test_a_surprise_that_was_since_played_does_not_come_back(old):
    path = back_up(old)
    with closing(Library(old)) as library:
        [surprise] = library.surprises.all()
        library.save("Pets", deck_of(surprise).changes())
        library.surprises.remove(surprise.id)
    assert restore(old, path).surprises == 0


def test_a_damaged_file_is_refused_with_the_profile_untouched(old, new):
    path, chance, before = back_up(old), random.Random(1), everything(new)
    whole = path.read_bytes()
    flips = (chance.randrange(len(whole)) for _ in range(12))
    flipped = [whole[:at] + bytes([whole[at] ^ 4]) + whole[at + 1 :] for at in flips]
    for data in (b"", b"title,points\n", whole[:-30], whole[: len(whole) // 2], *flipped):
        path.write_bytes(data)
        with pytest.raises(Problem, match="damaged, or is no backup"):
            restore(new, path)
        assert everything(new) == before


@pytest.mark.parametrize(
    ("change", "refusal"), [({"format": 3}, NewerFormat), ({"games": ["../" * 12]}, Problem)]
)
def test_a_newer_or_a_false_file_is_refused(old, new, tmp_path, change, refusal):
    with zipfile.ZipFile(back_up(old)) as real, zipfile.ZipFile(tmp_path / "odd", "w") as odd:
        for name in real.namelist():
            data = real.read(name)
            odd.writestr(name, json.dumps(json.loads(data) | change) if "json" in name else data)
    with pytest.raises(refusal):
        restore(new, tmp_path / "odd")
    assert not everything(new)
