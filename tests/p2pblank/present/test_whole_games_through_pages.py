"""Both games, played to the end by people who take up whatever their page offers."""

import asyncio
import random
import subprocess
import sys
from contextlib import closing

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library.kept_question import Kept
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from tests.support.readers import readers


async def play_out(reader, liked):
    """`liked` has, in order of liking, the actions that this player takes up."""
    chance = random.Random(reader.page.you)

    def next_action():
        return next((id for id in liked if reader.can(id)), None)

    while not reader.result:
        await reader.until(lambda: reader.result or next_action())
        if (id := next_action()) == "discard":  # it is offered on one's turn, and only then
            reader.act("choose", chance.choice(reader.page.tabletop.cards.hand).id)
            id = "play"
        if id:
            reader.act(id)
        while prompt := reader.page.prompt:
            reader.answer("an owl") if prompt.takes_text else reader.act("close")
        await asyncio.sleep(0)


async def test_a_game_of_cards(tmp_path):
    async with readers(tmp_path, CardsSettings(target=12), bots=1) as both:
        liked = ("yes", "accept", "done", "discard", "pass")
        await asyncio.gather(*(play_out(reader, liked) for reader in both))
    ana, ben = both
    assert ana.result == ben.result and ana.result.digest
    assert ana.page.tabletop.is_over and ana.page.headline == ben.page.headline
    assert all(any(f"{name} plays" in page for page in ben.received) for name in ("Ana", "Ben"))


async def test_a_game_of_questions_shows_an_open_answer_to_its_author_alone(tmp_path):
    for name in ("Ana", "Ben"):
        with closing(Library(Profile(tmp_path / name))) as library:
            for n in range(30):
                question = Question(question=f"Riddle {n}?", answer=f"{name}-knows-{n}!")
                library.questions.save(Kept(question=question))
    async with readers(tmp_path, QuestionsSettings(board="short")) as both:
        liked = ("accept", "roll", "yes", "three")
        await asyncio.gather(*(play_out(reader, liked) for reader in both))
    ana, ben = both
    assert ana.result == ben.result and max(p.space for p in ana.page.tabletop.players) > 22
    for guesser, author in ((ana, "Ben"), (ben, "Ana")):
        pages = [page for page in guesser.received if f"{author}-knows" in page]
        assert all("The answer: " + author in page for page in pages)
    assert any('"is_secret":true' in page for page in ana.received + ben.received)


def test_pages_need_no_textual():
    script = "import sys, tests.support.readers; sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
