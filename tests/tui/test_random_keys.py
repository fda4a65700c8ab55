"""Nothing that a player can press ends the app.

A seed fixes the keys but not their timing, so this is a fuzzer, and runs only when it is asked to.
What it finds becomes a test that repeats, as in shell/test_closing.py.
"""

import os
import webbrowser
from contextlib import closing

import platformdirs
import pytest
from PIL import Image

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library.library import Library
from p2pblank.runner.news import Host, Party
from tests.support.app import laptop
from tests.support.decks import CAT, DOG, OWL, deck_of
from tests.support.fidget import Fidget
from tui.game import keyboard, screen
from tui.widgets.file_picker import FilePicker

FIRST, _, LAST = os.environ.get("P2PBLANK_KEY_SEEDS", "").partition("-")
SEEDS = range(int(FIRST or 0), int(LAST or FIRST or 0) + 1)
STEPS = 120

pytestmark = pytest.mark.skipif(not FIRST, reason="set P2PBLANK_KEY_SEEDS, for example to 1-50")

CARDS, QUESTIONS = CardsSettings(), QuestionsSettings(board="short")
AGAINST_BOTS = Party(name="Ana", bots=2, ready=True, pace=0.05)
PLAYED_FOR_HER = Party(name="Ana", bots=1, ready=True, auto=True, pace=0)


def at_table(party, settings, seats=0):
    return {"party": party, "way": Host(settings, seats, offline=bool(seats))}


# How the app is opened, and then screens to wait for, each with the keys to press there.
STARTS = {
    "home": ({}, ["HomeScreen"]),
    "decks": ({}, ["HomeScreen d", "DecksScreen"]),
    "deck": ({}, ["HomeScreen d", "DecksScreen enter", "DeckScreen"]),
    "card": ({}, ["HomeScreen d", "DecksScreen enter", "DeckScreen n", "CardEditor"]),
    "picture": (
        {},
        ["HomeScreen d", "DecksScreen enter", "DeckScreen n", "CardEditor ctrl+g", "PictureEditor"],
    ),
    "my questions": ({}, ["HomeScreen q", "MyQuestionsScreen"]),
    "cards lobby": (at_table(Party(name="Ana"), CARDS), ["LobbyScreen"]),
    "questions lobby": (at_table(Party(name="Ana"), QUESTIONS), ["LobbyScreen"]),
    "cards": (at_table(AGAINST_BOTS, CARDS, 3), ["CardsScreen"]),
    "questions": (at_table(AGAINST_BOTS, QUESTIONS, 3), ["QuestionsScreen"]),
    "end": (at_table(PLAYED_FOR_HER, CardsSettings(target=3), 2), ["EndScreen"]),
}


@pytest.fixture(autouse=True)
def playpen(tmp_path, monkeypatch, profile):
    """A deck and some files to play with, and no way out to other folders or to a browser."""
    folder = (tmp_path / "files").resolve()
    folder.mkdir()
    Image.new("RGB", (64, 48), "teal").save(folder / "photo.png")
    (folder / "list.csv").write_text("title,text,points\nElk,It is tall.,4\n")
    (folder / "quiz.csv").write_text("question,answer\nWhat is tall?,An elk\n")
    with closing(Library(profile)) as library:
        library.save("Ours", deck_of(CAT, DOG, OWL).changes())
    take = FilePicker._take

    def take_inside(picker, path):
        take(picker, path if path.resolve().is_relative_to(folder) else folder)

    monkeypatch.chdir(folder)
    monkeypatch.setattr(FilePicker, "_take", take_inside)
    monkeypatch.setattr(platformdirs, "user_downloads_path", lambda: folder)
    monkeypatch.setattr(platformdirs, "user_pictures_path", lambda: folder)
    monkeypatch.setattr(webbrowser, "open", lambda *_, **__: True)
    monkeypatch.setattr(keyboard, "BOUNCE_SECONDS", 0)
    monkeypatch.setattr(keyboard, "QUIET_SECONDS", 0)
    monkeypatch.setattr(screen, "LAST_LOOK_SECONDS", 0.01)


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("seed", SEEDS)
async def test_random_keys_never_end_the_app(home, start, seed):
    opening, route = STARTS[start]
    async with laptop(home, **opening) as ana:
        for name, *keys in map(str.split, route):
            await ana.at(name)
            if name in ("DecksScreen", "DeckScreen"):
                await ana.sees("Ours")
            await ana.press(*keys)
        fidget = Fidget(ana.app, f"{start} {seed}")
        try:
            await fidget.play(STEPS)
            ana.app.exit()  # behind the keys that are still waiting, as Ctrl+Q would be
            await ana.until(lambda: not ana.app.is_running)
        finally:
            print(*fidget.done, sep="\n")  # shown with a failure
    assert ana.app.problem is None
