"""Real games in the real screens, with decks and questions of the test's choosing."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, closing

from rich.cells import cell_len
from textual import events
from textual.app import App

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library.kept_question import Kept
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import commands
from p2pblank.runner.news import Host, Join, Party
from p2pblank.web.serving import Serving
from tests.support.app import Laptop, laptop
from tests.support.decks import deck_of
from tui.game import GameScreen
from tui.night.table_screens import TableScreens

_CHARACTERS = {"enter": "\r", "space": " ", "tab": "\t", "escape": "\x1b", "asterisk": "*"}


class Player(Laptop):
    game: GameScreen

    @property
    def public(self):
        return self.snapshot.public

    @property
    def story(self):
        return [line.text for line in self.game.page.story]

    def show(self, *news):
        """Makes up news of the table."""
        for each in news:
            self.app.at_table.presenter.take(each)
        self.game.show(self.app.at_table.presenter.page())

    def hit(self, *keys):
        """All at once, as the terminal hands over what a quick typist has pressed."""
        for key in keys:
            character = _CHARACTERS.get(key, key if len(key) == 1 else None)
            self.app.post_message(events.Key("space" if key == " " else key, character))

    async def press(self, *keys):
        """Each key once the table has dealt with the one before."""
        for key in keys:
            await self.until(lambda: self.game.menu.prompt or not self.game.is_deaf)
            self.hit(key)
            await self.rest()

    async def rest(self):
        await self.heard()
        await self.until(lambda: not self.game.is_busy)

    async def heard(self):
        """Waits until the keys pressed so far have been through the app and its screen."""
        for node in filter(None, (self.app, self.app.focused, self.app.screen)):
            done = asyncio.Event()
            if node.call_later(done.set):
                await done.wait()

    async def choose(self, words):
        """Presses the key that the menu shows for the first option with those words."""
        labels = [choice.label for choice in self.game.menu.prompt.choices]
        assert any(words in label for label in labels), labels
        await self.press(self.game.menu.key_of(next(i for i, x in enumerate(labels) if words in x)))

    async def do(self, *steps):
        """A step is a key, or the words of an option after a ">", or a line to type after "="."""
        for step in steps:
            if step.startswith(">"):
                await self.choose(step[1:])
            elif step.startswith("="):
                self.hit(*step[1:])
                await self.heard()
                await self.press("enter")
            else:
                await self.press(step)

    async def click(self, words, last=False):
        await self.sees(words)
        found = [(y, line) for y, line in enumerate(self.text.split("\n")) if words in line]
        y, line = found[-1 if last else 0]
        await self.pilot.click(offset=(cell_len(line[: line.index(words)]), y))

    async def roll(self, until="answer"):
        """Again on one's own shape."""
        while until not in self.game.offers:
            await self.do("space")
            await self.until(lambda: {"roll", until} & self.game.offers.keys())

    async def offered(self, name):
        await self.until(lambda: name in self.game.offers and not self.game.is_busy)

    async def reads(self, words):
        await self.until(lambda: any(words in line for line in self.story))

    async def goes_on_to_the_results(self):
        self.hit("enter")
        await self.at("EndScreen")

    async def seated(self):
        self.game = await self.at("GameScreen")
        await self.until(lambda: self.public and not self.game.is_busy)


def cards(**settings):
    return CardsSettings(**{"first": "Ana", "target": 1000} | settings)


def questions(**settings):
    return QuestionsSettings(**{"first": "Ana", "board": "short"} | settings)


def copies(card, count=40):
    return [card] * count


def quiz(author, count=12):
    return [
        Question(question=f"Riddle {n} by {author}?", answer=f"secret-{author}")
        for n in range(count)
    ]


def _stock(home, deck, owners, written):
    with closing(Library(Profile(home))) as library:
        if deck:
            library.save("ours", deck_of(*deck).changes())
        for at, name in enumerate(owners):
            for question in written(name):
                library.questions.save(Kept(question=question, owner=name if at else ""))


class Bare(App):
    """A place at a table with no home screen under it, which is quicker than the whole app."""

    problem = at_table = None
    interface, serving = "127.0.0.1", Serving(is_on=False)

    def __init__(self, home, party, way):
        super().__init__()
        self.profile = Profile(home)
        self.library = Library(self.profile)
        self._place = (Profile(home), self.library, party, way)

    def on_mount(self):
        self.at_table = TableScreens(self, *self._place, lambda name: None)
        self.run_worker(self.at_table.run())


@asynccontextmanager
async def _bare(home, name, size, party, way):
    app = Bare(home, party, way)
    try:
        async with app.run_test(size=size, notifications=True) as pilot:
            yield Laptop(app, pilot)
    finally:
        await asyncio.to_thread(app.at_table.put_away)
        app.library.close()


@asynccontextmanager
async def player(home, name, way, size=(80, 24), *, whole_app=False, **party):
    party = Party(name=name, interface="127.0.0.1", **{"ready": True, "pace": 0} | party)
    async with (laptop if whole_app else _bare)(home, name, size, party=party, way=way) as running:
        running.app.animation_level = "none"
        yield Player(running.app, running.pilot)


@asynccontextmanager
async def table(
    folder,
    settings,
    deck=(),
    *,
    names=("Ana",),
    guests=(),
    bots=0,
    pace=0,
    size=(80, 24),
    written=quiz,
    whole_app=False,
):
    """A laptop for each of `names`, on loopback. Guests and bots are on the first."""
    async with AsyncExitStack() as stack:
        seats, players = len(names) + len(guests) + bots, []
        written = written if isinstance(settings, QuestionsSettings) else lambda name: ()
        for name in names:
            if players:
                _stock(folder / str(len(players)), (), [name], written)
                way, party = Join(players[0].status.code, players[0].status.address), {}
            else:
                _stock(folder / "0", deck, [name, *guests], written)
                way = Host(settings, seats, offline=len(names) == 1)
                party = {"bots": bots, "pace": pace, "decks": ("ours",) if deck else ()}
            arriving = player(
                folder / str(len(players)), name, way, size, whole_app=whole_app, **party
            )
            players.append(one := await stack.enter_async_context(arriving))
            await one.until(lambda one=one: one.app.at_table and one.status)
            for guest in guests if len(players) == 1 else ():
                one.app.at_table.runner.send(commands.AddGuest(guest))
        for one in players:
            await one.seated()
        yield players if len(players) > 1 else players[0]
