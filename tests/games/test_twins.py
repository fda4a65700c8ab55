"""Somebody copies a profile's folder, and both copies come to the table."""

import shutil
import signal
import sys

import pytest

from tests.support.seats import CARDS, assert_explained, finish, play_a_little, slow


def says(seat, words):
    return seat.wait(lambda: [line for line in seat.lines if words in str(line)])


def copy_of(room, name, *, leaving_out=()):
    ignored = shutil.ignore_patterns("*.lock", *leaving_out)
    shutil.copytree(room.home(name), room.home("Copy"), ignore=ignored)


@pytest.mark.skipif(sys.platform == "win32", reason="It cannot suspend a process")
def test_a_copy_that_took_the_seat_of_a_sleeper_keeps_it_and_both_are_told(room):
    ana, ben, cy = room.gather(CARDS, "Ana", "Ben", "Cy")
    play_a_little(ana, ben, cy)
    cy.process.send_signal(signal.SIGSTOP)
    copy_of(room, "Cy", leaving_out=["games"])
    copy = room.sit("Copy", "join", *ana.door)
    says(copy, "so you have Cy's seat")
    play_a_little(ana, ben, copy)

    cy.process.send_signal(signal.SIGCONT)
    assert_explained(*cy.end(), "A copy of this profile is at the table already")
    says(copy, "A copy of this profile tried to take this seat")
    assert_explained(*room.run("Cy", "resume", "--headless")[:2], "no unfinished game")
    finish(ana, ben, copy)


@slow
@pytest.mark.parametrize("way", ["join", "resume"])
def test_a_copy_that_comes_while_the_original_plays_is_stopped(room, way):
    ana, ben, cy = room.gather(CARDS, "Ana", "Ben", "Cy")
    play_a_little(ana, ben, cy)
    copy_of(room, "Cy")
    copy = room.sit("Copy", way, *(ana.door if way == "join" else ()))
    assert_explained(*copy.end(), "A copy of this profile is at the table already")
    says(cy, "A copy of this profile tried to take this seat")
    finish(ana, ben, cy)
