"""One laptop misses the end of a game."""

import pytest

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.runner import autopilot, commands, endings, saved
from p2pblank.runner.news import Host, Resume, Status
from p2pblank.table import Snapshot
from scripts.simulation.room import CATALOGUE
from tests.p2pblank.runner.test_runner import room, sit
from tests.support.seats import until

__all__ = ["room", "sit"]


@pytest.fixture
def finished_without_cy(room, sit, monkeypatch):
    monkeypatch.setattr(autopilot, "AWAY_AFTER_SECONDS", 0.2)
    room.write_deck("Ana")
    way = Host(CardsSettings(target=3, first="Cy"), seats_wanted=3)
    ana = sit("Ana", way, decks=("plain",), auto=True, ready=True)
    ben, cy = sit("Ben", ana.door, auto=True, ready=True), sit("Cy", ana.door, ready=True)
    cy.latest(Snapshot, lambda snapshot: snapshot.phase == "playing")
    cy.leave()
    result = ana.latest(Snapshot, lambda snapshot: snapshot.result).result
    ben.latest(Snapshot, lambda snapshot: snapshot.result)
    return ana, ben, cy, result


def play_again(*laptops):
    for laptop in laptops:
        laptop.runner.play_again()
    for laptop in laptops:
        laptop.latest(Snapshot, lambda s: s.phase == "lobby" and len(s.seats) == len(laptops))


@pytest.mark.parametrize("rematches", [1, 2])
def test_one_who_wakes_gets_the_end_and_the_rematch(finished_without_cy, sit, rematches):
    ana, ben, _, result = finished_without_cy
    play_again(ana, ben)
    if rematches == 2:
        for laptop in (ana, ben):
            laptop.runner.send(commands.Start())
        for laptop in (ana, ben):
            laptop.latest(Snapshot, lambda snapshot: snapshot.result)
        play_again(ana, ben)
    cy = sit("Cy", Resume())
    end = cy.latest(Snapshot, lambda snapshot: snapshot.result)
    assert end.result == result and end.gone_to_rematch
    cy.runner.play_again()
    cy.latest(Snapshot, lambda s: s.phase == "lobby" and len(s.seats) == 3)
    assert cy.latest(Status).id == ana.latest(Status).id


def test_the_end_is_handed_over_on_another_night_and_only_to_a_member(finished_without_cy, sit):
    ana, ben, cy, result = finished_without_cy
    (game,) = saved.unfinished(cy.profile)
    ana.leave()
    ben.leave()
    ana = sit("Ana", Host(CardsSettings()))
    cy = sit("Cy", ana.door)
    until(lambda: saved.find(cy.profile, game.id).status == "over")
    assert saved.find(cy.profile, game.id).scores == result.scores

    sent = []
    exchange = endings.Endings(
        ana.profile, CATALOGUE, b"", lambda peer, _: sent.append(peer), lambda work: work()
    )
    member, stranger = cy.profile.identity.id, b"s" * 32
    for peer in (stranger, member, member):
        exchange.received(peer, endings.MARK + b"\xff")
        exchange.received(peer, endings.packed(endings.Lacking([game.table])))
    assert sent == [member]
