"""A game of Cards with a stacked deck, for tests of the pure rules."""

from msgspec.structs import replace

from p2pblank.games.cards import places
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.moves import Consent, Done, Interrupt, Play
from p2pblank.games.cards.rules import CardsRules
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import face_of
from p2pblank.games.contract.moves import Accept, Pass
from p2pblank.games.contract.rules import RULES_VERSION
from tests.support.dealer import Dealer

PLAYERS = ("Ana", "Ben", "Cy")


def card(title, points=None, text="", **more):
    return Card(id=title, title=title, points=points, text=text, **more)


class Game(Dealer):
    """Ana starts. Hands are filled up with "Ana 1" and so on, and the pile with "Pile 1" on top."""

    def __init__(self, *, players=PLAYERS, top=(), pile=12, rolls=(), hands=None, **settings):
        version = settings.pop("version", RULES_VERSION)
        settings = CardsSettings(**{"first": "Ana", "target": 100, **settings})
        deck = []
        for player in players:
            given = list((hands or {}).get(player, ()))
            deck += given + [
                card(f"{player} {n}", 1) for n in range(len(given) + 1, settings.hand_size + 1)
            ]
        deck += [*top, *(card(f"Pile {n}", 2) for n in range(1, pile + 1))]
        faces = [face_of(replace(each, id=each.id or "blank")) for each in reversed(deck)]
        super().__init__(CardsRules(settings, version), players, faces, rolls=rolls, stacked=True)

    def title(self, slot):
        return self.state.read(self.faces[slot]).title

    def slot(self, title):
        return next(slot for slot in self.state.spots if self.title(slot) == title)

    def at(self, place):
        return [self.title(slot) for slot in self.state.at(place)]

    def hand(self, player):
        return self.at(places.hand(player))

    def table(self, player):
        return self.at(places.table(player))

    def where(self, title):
        return self.state.place_of(self.slot(title))

    @property
    def turn(self):
        return self.state.turn

    def play(self, title, on=None):
        self.move(places.holder(self.where(title)), Play(self.slot(title), on))

    def interrupt(self, title):
        self.move(places.holder(self.where(title)), Interrupt(self.slot(title)))

    def do(self, *operations):
        """As the player of the open card, with everybody's consent."""
        for operation in operations:
            self.move(self.state.playing.player, operation)
            self.everybody(Consent(True))

    def done(self, remember=False):
        self.move(self.state.playing.player, Done(remember))

    def carry_out(self, title, *operations, on=None):
        self.play(title, on)
        self.do(*operations)
        self.done()

    def pass_to(self, player):
        while self.turn != player:
            self.move(self.turn, Pass())

    def everybody(self, move):
        for player in self.state.players:
            if move in self.moves(player):
                self.move(player, move)

    def let_stand(self):
        self.everybody(Accept())
