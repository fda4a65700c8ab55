"""A few games of the fault simulation, and proof that it catches what it looks for."""

import pytest

from p2pblank.table.log.plan import Roles
from p2pblank.table.log.statements import Shares
from p2pblank.table.order import order
from p2pblank.table.own import keyring
from p2pblank.table.own.orderer import Orderer
from p2pblank.table.secrets.vault import card_subject
from scripts.simulation.dwindling import DwindlingNight
from scripts.simulation.night import BadNight
from scripts.simulation.room import Stuck
from scripts.simulation.waits import LONG_SECONDS, SleepyNight
from scripts.simulation.witness import Broken


@pytest.mark.parametrize("seed", [0, 3, 4, 10, 11])
def test_a_game_under_faults_keeps_every_promise(seed):
    report = BadNight(seed).play()
    assert report.digest and report.faults.total() + report.kills.total()


@pytest.mark.parametrize("seed", [1, 5, 7])
def test_so_does_one_with_phones_that_sleep(seed):
    report = BadNight(seed, with_phones=True).play()
    assert report.digest and report.phones


def test_so_does_one_in_which_a_game_file_is_lost(monkeypatch):
    monkeypatch.setattr("scripts.simulation.night._CHANCE_OF_LOST_FILE", 1)
    assert any(BadNight(seed).play().faults["lost file"] for seed in (7, 8, 13, 14, 16, 17))


@pytest.mark.parametrize(("seed", "with_phones"), [(9, False), (10, False), (7, True)])
def test_so_does_one_from_which_people_go_home(seed, with_phones):
    assert DwindlingNight(seed, with_phones=with_phones).play().faults["continuation"]


def test_few_moves_wait_for_sleeping_phones():
    waits = SleepyNight(0, awake=0.2).play("cards").waits
    assert len(waits) > 40 and sum(wait > LONG_SECONDS for wait in waits) < 0.03 * len(waits)


def test_it_catches_a_key_that_one_laptop_can_use_alone(monkeypatch):
    monkeypatch.setattr(Roles, "threshold", 1)
    with pytest.raises(Broken, match=r"Too few devices|can open"):
        BadNight(4, with_phones=True).play()


def test_a_seed_plays_the_same_game_again():
    assert BadNight(5).play() == BadNight(5).play()


def first_failure(seeds):
    for seed in seeds:
        BadNight(seed).play(seconds=300)


def test_it_catches_steps_that_are_final_without_a_majority(monkeypatch):
    monkeypatch.setattr(order, "majority", lambda holders: 1)
    with pytest.raises(Broken):
        first_failure([4, 5, 7, 10, 11, 14, 19, 25, 28])


def test_it_catches_a_hand_whose_shares_go_out_in_the_clear(monkeypatch):
    honest = keyring.Keyring._seal

    def careless(self):
        if sealed := honest(self):
            subject = card_subject(sealed.slots[0])
            return Shares(sealed.game, ((subject, self._own_shares[subject]),))
        return None

    monkeypatch.setattr(keyring.Keyring, "_seal", careless)
    with pytest.raises(Broken, match="released early"):
        first_failure([4])


def test_it_catches_a_table_that_waits_for_ever(monkeypatch):
    monkeypatch.setattr(Orderer, "_open", lambda self, term: None)
    with pytest.raises(Stuck):
        first_failure([4, 5, 7, 10, 11, 14, 19, 25, 28])
