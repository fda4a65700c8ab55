"""Standings, plays, and the index that keeps a long history quick."""

import zipfile
from contextlib import closing
from pathlib import Path

from p2pblank.games.all import GAMES
from p2pblank.games.cards.card import Card
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import past, saved
from p2pblank.runner.saved import SavedGame, Summary
from p2pblank.runner.standings import Standing, standings
from tests.support.playing import cards, copies, table


def game(title, started, winners, status="over", **scores):
    fields = {"title": title, "started": started, "winners": winners, "status": status}
    return Summary(table=b"", scores=scores, **fields)


def test_standings_count_finished_games_by_name_and_night():
    assert standings(
        [
            game("Cards", "2026-03-08T20:00:00", ("Ben",), Ana=3, Ben=9),
            game("Cards", "2026-03-02T00:30:00", ("ana", "Ben"), ana=7, Ben=7),
            game("Cards", "2026-03-01T22:00:00", ("Cy",), Ana=-1, Cy=2),
            game("Cards", "2026-03-01T20:00:00", (), status="closed", Ana=50),
            game("Quiz", "2026-03-01T19:00:00", ("Ana",), Ana=1),
        ]
    ) == {
        "Cards": [
            Standing("Ben", wins=2, games=2, nights=2, points=16, best=9),
            Standing("Cy", wins=1, games=1, nights=1, points=2, best=2),
            Standing("Ana", wins=1, games=3, nights=2, points=9, best=7),
        ],
        "Quiz": [Standing("Ana", wins=1, games=1, nights=1, points=1, best=1)],
    }


def test_a_finished_game_is_listed_without_being_opened_until_its_file_changes(
    profile, monkeypatch
):
    def note(**fields):
        with closing(SavedGame(profile, bytes(16))) as game:
            game.note(**fields)

    note(status="over", title="Cards")
    listed = saved.summaries(profile)
    with monkeypatch.context() as patch:
        patch.setattr(saved, "SavedGame", None)
        assert saved.summaries(profile) == listed
    note(status="playing")
    assert [game.status for game in saved.summaries(profile)] == ["playing"]
    profile.games_index_path.write_bytes(b"\xff{")
    assert [game.status for game in saved.summaries(profile)] == ["playing"]


async def test_a_play_counts_unless_it_is_undone(tmp_path):
    async with table(tmp_path, cards(), copies(Card(title="Cat", points=1)), guests=["Ben"]) as ana:
        await ana.do("h", "1", "enter", "h", "1", "enter", "u")
        [played] = ana.public.tables["Ana"]
    with closing(Library(Profile(tmp_path / "0"))) as library:
        plays = library.plays.of(library.deck("ours"))
    assert {id: times for id, times in plays.items() if times} == {played.id: 1}


def test_the_plays_of_released_games_are_counted_once(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[2] / "released/format-1.zip") as archive:
        archive.extractall(tmp_path)
    profile = Profile(tmp_path / "home")
    stories = [past.verify_saved(GAMES, profile, g).account.story for g in saved.summaries(profile)]
    told = sum(" plays “" in line for story in stories for line in story)
    with closing(Library(profile)) as library:
        for _ in range(2):
            past.count_uncounted_plays(GAMES, profile, library)
            counts = [library.plays.of(library.deck(n)) for n in ("starter", *library.deck_names())]
            assert sum({id: n for each in counts for id, n in each.items()}.values()) == told > 0
