"""Runners in one process, as the app holds them, on loopback."""

import pytest

from p2pblank.errors import Problem
from p2pblank.games.all import GAMES
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.profile import Profile
from p2pblank.runner import commands, saved
from p2pblank.runner.news import Closed, Host, Join, Party, Status
from p2pblank.runner.runner import Runner
from p2pblank.table import Snapshot
from tests.support.seats import room, until

__all__ = ["room"]


class Laptop:
    def __init__(self, profile, party, way):
        self.profile, self.news = profile, []
        self.runner = Runner(GAMES, profile, party, way, self.news.append)
        self.runner.open()

    def latest(self, kind, condition=lambda news: True):
        def found():
            news = next((news for news in self.news[::-1] if isinstance(news, kind)), None)
            return news is not None and condition(news) and news

        return until(found, lambda: str(self.news[-3:]))

    @property
    def door(self):
        status = self.latest(Status)
        return Join(status.code, status.address)

    def leave(self):
        self.runner.close()
        self.runner.join()
        return self.news[-1]


@pytest.fixture
def sit(room):
    laptops = []

    def sit(name, way, **party):
        party = Party(name=name, interface="127.0.0.1", pace=0, **party)
        laptops.append(Laptop(Profile(room.home(name)), party, way))
        return laptops[-1]

    yield sit
    for laptop in laptops:
        laptop.leave()


def test_a_rematch_keeps_the_code_the_seats_and_the_blanks_that_were_written(room, sit):
    room.write_deck("Ana", [Card(title="Pebble", points=1)])
    way = Host(CardsSettings(target=6, blanks=20), seats_wanted=2)
    ana = sit("Ana", way, decks=("plain",), auto=True, ready=True)
    ben = sit("Ben", door := ana.door, auto=True, ready=True)
    first = ana.latest(Snapshot, lambda snapshot: snapshot.result)
    assert ben.latest(Snapshot, lambda snapshot: snapshot.result).result == first.result
    written = {card.id for table in first.public.tables.values() for card in table}
    assert len(written) > 1

    for laptop in (ana, ben):
        laptop.runner.play_again()
    for laptop in (ana, ben):
        lobby = laptop.latest(Snapshot, lambda s: s.phase == "lobby" and len(s.seats) == 2)
        assert [seat.name for seat in lobby.seats] == ["Ana", "Ben"]
        assert written <= {card.id for card in lobby.deck.cards}
        assert laptop.door.code == door.code
    ben.runner.send(commands.SetReady(True))
    ana.runner.send(commands.Start())
    second = [each.latest(Snapshot, lambda s: s.result).result for each in (ana, ben)]
    assert second[0] == second[1] and second[0].digest != first.result.digest

    decks = []
    for laptop, name in ((ana, "Ana"), (ben, "Ben")):
        assert laptop.leave() == Closed()
        assert [game.status for game in saved.summaries(laptop.profile)] == ["over", "over"]
        with room.library(name) as library:
            assert library.deck_names() == ["plain"]
            decks.append(sorted((card.id, card.title) for card in library.deck("plain").cards()))
    assert decks[0] == decks[1] and written <= {id for id, _ in decks[0]}


def test_a_table_hosted_for_a_number_starts_after_its_host_has_left(sit):
    ana = sit("Ana", Host(CardsSettings(), seats_wanted=3), ready=True)
    ben = sit("Ben", ana.door, ready=True)
    ana.latest(Snapshot, lambda snapshot: len(snapshot.seats) == 2)
    ana.leave()
    ben.latest(Snapshot, lambda snapshot: len(snapshot.seats) == 1)
    sit("Cy", ben.door, ready=True, bots=1)
    ben.latest(Snapshot, lambda snapshot: snapshot.phase == "playing")


def test_so_does_one_whose_host_died_and_is_still_listed(sit, monkeypatch):
    monkeypatch.setattr("p2pblank.runner.autopilot.AWAY_AFTER_SECONDS", 0.5)
    ana = sit("Ana", Host(CardsSettings(), seats_wanted=3), ready=True)
    ben = sit("Ben", ana.door, ready=True)
    ben.latest(Snapshot, lambda snapshot: len(snapshot.seats) == 2)
    ana.runner.do(lambda session: setattr(session.table, "leave", lambda: None))
    ana.leave()
    sit("Cy", ben.door, ready=True, bots=1)
    seats = ben.latest(Snapshot, lambda snapshot: snapshot.phase == "playing").seats
    assert len(seats) == 3 and "Ana" not in [seat.name for seat in seats]


def test_a_laptop_that_is_removed_is_told_and_has_nothing_to_resume(sit):
    ana = sit("Ana", Host(CardsSettings()))
    ben = sit("Ben", ana.door)
    seats = ana.latest(Snapshot, lambda snapshot: len(snapshot.seats) == 2).seats
    ana.runner.send(commands.Remove(seats[1].member, barred=True))
    assert "removed" in str(ben.latest(Closed).problem)
    assert saved.unfinished(ben.profile) == []


def fail(*_):
    raise LookupError("the ace of " + "spades")


@pytest.mark.parametrize("where", ["command", "link"])
def test_a_fault_reaches_the_crash_report_and_the_table_goes_on(sit, capfd, caplog, where):
    ana = sit("Ana", Host(CardsSettings()))
    door = ana.door
    if where == "command":
        ana.runner.do(fail)
    else:
        ana.runner.do(lambda session: setattr(session, "received", fail))
        sit("Ben", door)
    assert "LookupError" in ana.latest(Problem).cause
    report = ana.profile.crash_path.read_text()
    assert "in fail" in report and "ace of spades" not in report
    ana.runner.send(commands.Chat("Ana", "Still here"))
    ana.latest(Snapshot, lambda snapshot: snapshot.lines)
    assert capfd.readouterr() == ("", "") and not caplog.records


@pytest.mark.parametrize("error", [Problem("Something gave way."), BaseException()])
def test_a_game_outlasts_whatever_ends_its_session(sit, error):
    def give_way(*_):
        raise error

    ana = sit("Ana", Host(CardsSettings(), 2, offline=True), bots=1, ready=True)
    ana.latest(Snapshot, lambda snapshot: snapshot.phase == "playing")
    ana.runner.do(lambda session: setattr(session.table, "step", give_way))
    assert ana.latest(Closed).problem
    assert [game.status for game in saved.unfinished(ana.profile)] == ["playing"]
