"""Screens for a game that the pure rules have played: quick, and the same every time."""

from contextlib import asynccontextmanager
from unittest.mock import Mock

from textual.app import App

from p2pblank.games.all import GAMES
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from p2pblank.table import Line, SeatInfo, Sight, Snapshot
from tests.support.cards import Game, card
from tests.support.playing import Player
from tui.game import game_screen
from tui.shell.themes import DARK

LONG_NAMES = (
    "Ana",
    "Wolfeschlegelsteinhausen",
    "Wolfeschlegelsteinhauser",
    "山田太郎左衛門尉景元" * 2,
    "Maximiliana-Bartholomewe",
    "Bo",
    "Cy",
    "Dee",
)
_TITLES = ("Cat", "A Rather Long Title for a Small Card", "猫が箱の中で寝ている", "Tax", "Moon")


def crowded_game(plays=40, on_each=lambda game: None, **settings):
    """Eight seats, each of which plays its oldest card in turn."""
    deck = [card(f"{_TITLES[n % 5]} {n}", n % 7 - 1, author="Zoe") for n in range(100)]
    hands = {name: deck[4 * at : 4 * at + 4] for at, name in enumerate(LONG_NAMES)}
    game = Game(players=LONG_NAMES, hands=hands, top=deck[32:], **settings)
    for _ in range(plays):
        game.play(game.hand(game.turn)[0])
        on_each(game)
    return game


def snapshot_of(game, here=("Ana",)):
    seats = tuple(
        SeatInfo(name=name, member=name, number=0, bot=False, mine=name in here, online=True)
        for name in game.state.players
    )
    return Snapshot(
        phase="playing",
        game=game.rules.settings.__struct_config__.tag,
        title=game.rules.title,
        settings=game.rules.settings,
        seats=seats,
        public=game.view(None),
        sights={name: Sight(view=game.view(name), moves=tuple(game.moves(name))) for name in here},
        waiting=game.rules.waiting(game.state),
        lines=tuple(map(Line, game.story)),
        story=tuple(game.story),
    )


class Stand:
    """Stands in for TableScreens. Its moves go nowhere."""

    def __init__(self, snapshot):
        self.runner = Mock()
        self.presenter = Presenter(GAMES, Context(User("owner", "Ana"), self.runner, Mock()))
        self.presenter.take(snapshot)
        self.screen = game_screen(self.presenter.page(), self.act)

    @property
    def snapshot(self):
        return self.presenter.context.snapshot

    def act(self, id, value, seen):
        self.presenter.act(id, value, seen)
        return self.presenter.page()


@asynccontextmanager
async def showing(snapshot, size=(80, 24)):
    app = App()
    app.register_theme(DARK)
    app.theme = DARK.name
    async with app.run_test(size=size) as pilot:
        app.at_table = Stand(snapshot)
        player = Player(app, pilot)
        player.game = app.at_table.screen
        await app.push_screen(player.game)
        yield player


def staged(game, size=(80, 24), here=("Ana",)):
    return showing(snapshot_of(game, here), size)
