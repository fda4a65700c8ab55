"""Runs pure rules with open cards and seeded dice, in place of the table key."""

import random

import msgspec

from p2pblank.games.contract.moves import Hidden
from p2pblank.games.contract.needs import Make, Reveal, Roll, Shuffle
from p2pblank.games.contract.rules import Arrived, Moved
from p2pblank.games.contract.state import Occupant, Secrets


def person(name):
    """At a device of their own."""
    return Occupant(name.encode())


def arrived(name):
    return Arrived(name, person(name))


class Dealer:
    """`rolls` are used first, each from 0. With `stacked`, a shuffle keeps the order.

    `players` are names, or a dict that gives each name's occupant.
    """

    def __init__(self, rules, players, faces=(), *, seed=0, rolls=(), stacked=False):
        self.rules = rules
        self.random = random.Random(seed)
        self.rolls = list(rolls)
        self.stacked = stacked
        self.faces = list(faces)
        self.dealt = list(self.faces)
        self.story = []
        seats = players if isinstance(players, dict) else {name: person(name) for name in players}
        self._run(rules.begin(seats, tuple(range(len(self.faces)))))

    def secrets(self, player):
        granted = self.rules.granted(self.state)
        faces = {slot: self.faces[slot] for who, slot in granted if who == player}
        return Secrets(f"seed of {player}".encode(), faces)

    def view(self, player):
        return self.rules.view(self.state, player, self.secrets(player))

    def moves(self, player):
        return self.rules.moves(self.state, player, self.secrets(player))

    @property
    def scores(self):
        return self.rules.scores(self.state)

    def move(self, player, move):
        move = self.rules.prepare(self.state, player, move, self.secrets(player))
        if self.rules.is_secret(self.state, move):
            self.faces.append(msgspec.json.encode(move))
            move = Hidden(len(self.faces) - 1)
        self.happen(Moved(player, move))

    def happen(self, event):
        self._run(self.rules.advance(self.state, event))

    def carry_on(self, deal, players, surprises=()):
        """At a new table, whose slots begin again from 0."""
        brought = [face for face in surprises if deal.is_unplayed(self.state, face)]
        self.dealt = list(deal.carried_faces(self.state, self.dealt))
        self.faces = self.dealt + brought
        seats = {name: self.state.occupants[name] for name in players}
        slots = tuple(range(len(self.faces)))
        self._run(self.rules.resume(self.state, seats, slots, self.random.randbytes(16)))

    def do_chores(self):
        while chores := [
            (player, chore)
            for player in self.state.present
            if not self.state.over
            and (chore := self.rules.chore(self.state, player, self.secrets(player)))
        ]:
            self.happen(Moved(*chores[0]))

    def _run(self, action):
        outcome = None
        try:
            while True:
                outcome = self._provide(action.send(outcome))
        except StopIteration as done:
            self.state = done.value
            self.story += self.state.told

    def _provide(self, need):
        match need:
            case Roll(sides):
                return self.rolls.pop(0) if self.rolls else self.random.randrange(sides)
            case Reveal(slots):
                return tuple(self.faces[slot] for slot in slots)
            case Make(face):
                self.faces.append(face)
                return len(self.faces) - 1
            case Shuffle(slots):
                order = slots if self.stacked else self.random.sample(slots, len(slots))
                self.faces += [self.faces[slot] for slot in order]
                return tuple(range(len(self.faces) - len(slots), len(self.faces)))
