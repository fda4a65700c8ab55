"""Pages to draw. Those of a game come from its real rules, through the real presenter."""

import math
from unittest.mock import Mock

from msgspec.structs import replace

from p2pblank.games.all import GAMES
from p2pblank.games.contract.image import Image, Stroke
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Action, Face, Remark
from p2pblank.games.contract.page.end import End, Highlight, Standing
from p2pblank.games.contract.page.form import Form
from p2pblank.games.contract.page.lobby import Lobby, Member, Supplies
from p2pblank.library.starter import starter_cards
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter
from tests.support import cards, questions
from tests.support.staged import snapshot_of

NAMES = ("Ana", "Ben", "Cy", "Di")


def ring(x, y, radius, ink=0, width=14):
    turns = [step * math.tau / 40 for step in range(41)]
    points = [round(v) for t in turns for v in (x + radius * math.cos(t), y + radius * math.sin(t))]
    return Stroke(ink, width, tuple(points))


SNOWMAN = Image(strokes=(ring(500, 420, 150), ring(500, 180, 95), ring(540, 190, 6, 2, 40)))


def page_of(game, you="Ana", *acts):
    """`you` is None for the table view."""
    user = User("owner", you) if you else User("screen")
    presenter = Presenter(GAMES, Context(user, Mock(), Mock()))
    presenter.take(snapshot_of(game, (you,) if you else ()))
    for act in acts:
        presenter.page()
        presenter.act(*act)
    return presenter.page()


def cards_game(plays=8, players=NAMES):
    deck = [replace(card, author="Zoe") for card in starter_cards() if card.points]
    deck = [replace(deck[n % len(deck)], id=f"card {n}") for n in range(90)]
    hands = {name: deck[5 * at : 5 * at + 5] for at, name in enumerate(players)}
    game = cards.Game(players=players, hands=hands, top=deck[5 * len(players) :], target=9000)
    for _ in range(plays):
        game.move(game.turn, next(m for m in game.moves(game.turn) if isinstance(m, cards.Play)))
        game.everybody(cards.Done())
    return game


def questions_game(die=2):
    """Ana has rolled, and has to answer."""
    game = questions.Game(4, board="standard")
    if die:
        game.roll(die)
    return game


def form_page(*fields, actions=("done",), **form):
    """The fields' own actions are unlisted, as the presenter has them."""
    return Page(
        stage="lobby",
        form=Form(**{"id": "1", "kind": "test", "title": "A form", "fields": fields} | form),
        actions=(
            *(Action(id, id.capitalize()) for id in actions),
            *(Action(field.id, "", listed=False) for field in fields),
        ),
    )


def lobby_page(names=NAMES, words="Moon goat"):
    members = [Member(id=n, name=n, place=at + 1, is_ready=at > 0) for at, n in enumerate(names)]
    supplies = Supplies(
        title="12 cards",
        lead="Write a few cards of your own.",
        latest=tuple(Face(id=name, title=words, author=name) for name in names),
        counts=tuple((name, 2) for name in names),
        actions=("write", "scan"),
    )
    labels = {"ready": "I'm ready", "write": "Write a card", "scan": "Scan", "leave": "Leave"}
    return Page(
        stage="lobby",
        title="1,000 Blank Cards",
        headline=f"Waiting for {names[0]}",
        lobby=Lobby(heading=words, members_title="Players", members=members, supplies=supplies),
        actions=tuple(Action(*each) for each in labels.items()),
        story=(Remark(words, names[1]),),
    )


def end_page(names=NAMES, card=None):
    standings = [
        Standing(
            name=name, score=40 - 9 * at, place=at + 1, is_winner=not at, course=(0, 3, 7 - at)
        )
        for at, name in enumerate(names)
    ]
    highlight = Highlight("The best card", f"{names[0]} played it", card)
    return Page(
        stage="end",
        headline=f"{names[0]} wins!",
        end=End(standings=standings, highlights=(highlight,), moves=("The end.",)),
        actions=(Action("again", "Play again"), Action("leave", "Leave")),
    )
