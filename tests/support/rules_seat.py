"""One seat's pages over the pure rules, with no table between them."""

from p2pblank.errors import Refused
from p2pblank.games.all import GAMES
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.text import checked
from tests.support.staged import snapshot_of


class Seat:
    """A presenter whose moves go straight to the pure rules."""

    def __init__(self, game, name):
        self.game, self.name, self.keys, self.refusals = game, name, 0, []

    def sit(self):
        self._presenter = Presenter(GAMES, Context(User("owner", self.name), self, lambda _: None))
        self._presenter.take(snapshot_of(self.game, (self.name,)))
        return self

    def send(self, command):
        try:
            self.game.move(self.name, checked(command.move, "That move"))
        except Refused as refusal:
            self.refusals.append(refusal)
        self.game.do_chores()
        self._has_moved = True

    @property
    def page(self):
        return self._presenter.page()

    def act(self, id, value=None):
        self._has_moved, self.keys = False, self.keys + 1
        self._presenter.act(id, value, None)
        if self._has_moved:
            self.sit()

    def do(self, *steps):
        """An action's id, ">part of a choice's label", "=a typed line", or the ticked ones."""
        for step in steps:
            if isinstance(step, list) or step.startswith("="):
                self.act(self.page.prompt.id, step if isinstance(step, list) else step[1:])
            elif step.startswith(">"):
                labels = [choice.label for choice in self.page.prompt.choices]
                self.act(self.page.prompt.id, [step[1:] in label for label in labels].index(True))
            else:
                assert step in [action.id for action in self.page.actions]
                self.act(step)
        assert not self.refusals
