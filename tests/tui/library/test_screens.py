"""The library's screens, worked as a player would at 80x24."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from textual.worker import WorkerState

from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library.kept_question import Kept
from p2pblank.library.merging.conflicts import conflicts
from p2pblank.library.merging.exchange import Exchange
from p2pblank.network import Code
from tests.support.alone import Player, alone
from tests.support.decks import CAT, DOG, OWL, deck_of, edited, removed, titles
from tui.library.deck import DeckScreen
from tui.library.decks import DecksScreen
from tui.library.questions import MyQuestionsScreen
from tui.library.screen import LibraryScreen, errand


class Keeper(Player):
    """Waits for what each action is to bring on screen."""

    @property
    def screen(self):
        return "\n".join(self.rows)

    async def presses(self, *keys, to_see):
        await self.press(*keys)
        await self.sees(to_see)

    async def clicks(self, words, to_see):
        await self.sees(words)
        y, line = next(pair for pair in enumerate(self.rows) if words in pair[1])
        await self.click(offset=(line.index(words), y))
        await self.sees(to_see)


@asynccontextmanager
async def at(screen, to_see):
    async with alone(screen) as player:
        await player.sees(to_see)
        yield Keeper(player.pilot)


def decks(library):
    return at(DecksScreen(library, "Ana", "127.0.0.1"), "built in")


def deck(library, made):
    library.save("Ours", made.changes())
    return at(DeckScreen(library, "Ours", "Ana"), "Ours · ")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


async def test_a_deck_is_made_written_in_renamed_deleted_and_brought_back(library):
    async with decks(library) as ana:
        await ana.presses("n", to_see="called?")
        await ana.presses("P", "enter", to_see="No cards yet")
        await ana.presses("n", to_see="Card 1")
        await ana.presses(*"Elk", "escape", to_see="P · 1 card")
        await ana.presses("escape", to_see="built in")
        await ana.presses("r", to_see="to be called?")
        await ana.presses("Q", "enter", to_see="› Q")
        await ana.presses("x", to_see="Delete")
        await ana.presses("y", to_see="Deleted")
        assert library.deck_names() == []
        await ana.presses("b", to_see="which?")
        await ana.presses("1", to_see="› Q")
    assert [(card.title, card.author) for card in library.deck("Q").cards()] == [("Elk", "Ana")]


async def test_cards_are_searched_sorted_copied_removed_and_brought_back(library):
    async with deck(library, deck_of(CAT, DOG, OWL)) as ana:
        await ana.presses("o", to_see="Sort by")
        await ana.presses("3", to_see="› Dog")
        await ana.presses("slash", *"pur", "enter", to_see="› Cat")
        assert "Dog" not in ana.screen
        await ana.presses("c", to_see="4 cards")
        await ana.presses("escape", to_see="› Dog")
        await ana.presses("x", to_see="1 in the box")
        assert titles(library.deck("Ours")) == ["Cat", "Cat", "Owl"]
        await ana.presses("b", to_see="1 removed card")
        await ana.presses("r", to_see="back in the deck")
        await ana.presses("v", to_see="4 cards, worth 7 in all")


async def test_an_old_version_is_put_back_by_mouse(library):
    async with deck(library, edited(deck_of(CAT), "Cat", title="Lion")) as ana:
        await ana.clicks("More", to_see="What would you like")
        await ana.clicks("history", to_see="changed title")
        await ana.clicks("written", to_see="Written")
        await ana.clicks("Put this version back", to_see="That version is back")
    assert titles(library.deck("Ours")) == ["Cat"]


async def test_a_merge_is_previewed_decided_and_undone(library):
    base = deck_of(CAT, DOG)
    library.save("Theirs", edited(edited(base, "Cat", points=6), "Dog", points=1).changes())
    async with deck(library, removed(edited(base, "Cat", points=5), "Dog")) as ana:
        await ana.presses("g", to_see="Merge what")
        await ana.presses("1", to_see="2 conflicts to decide")
        assert not conflicts(library.deck("Ours"))
        await ana.presses("enter", to_see="! Dog")
        await ana.presses("d", to_see="2 versions of its points")
        assert "+5" in ana.screen and "+6" in ana.screen
        await ana.presses("l", to_see="was removed on one side")
        await ana.presses("2", to_see="1 conflict to decide")
        assert titles(library.deck("Ours")) == ["Cat"]
        await ana.presses("u", to_see="Undo the merge of Theirs?")
        await ana.presses("y", to_see="Undid")
    assert [card.points for card in library.deck("Ours").cards()] == [5]


async def test_near_twins_that_are_both_kept_are_not_offered_again(library):
    twins = [Card(title=title) for title in ("Big red bus", "Big red buss", "Old oak", "Old oaks")]
    async with deck(library, deck_of(*twins)) as ana:
        await ana.presses("t", to_see="2 to go")
        await ana.presses("a", to_see="1 to go")
        await ana.presses("2", to_see="1 in the box")
        await ana.presses("t", to_see="no near-twins")
    assert titles(library.deck("Ours")) == ["Big red bus", "Big red buss", "Old oaks"]


async def test_a_file_is_imported_with_another_column_and_exported(library, folder):
    (folder / "pets.csv").write_text(
        "title,points,text,xyz\nCat,2,Purr,Chat\nDog,lots?!,Woof,Chien\n"
    )
    async with decks(library) as ana:
        await ana.presses("i", to_see="pets.csv")
        await ana.presses(*"no", "enter", to_see="There is no file")
        await ana.presses("enter", to_see="built in")
        await ana.presses("i", to_see="pets.csv")
        await ana.clicks("pets.csv", to_see="› pets.csv")
        await ana.presses("enter", to_see="Line 3")
        await ana.presses("c", to_see="Which field")
        await ana.presses("1", to_see="xyz: Chat")
        await ana.presses("4", to_see="› Chat")
        await ana.presses("enter", to_see="Into which deck?")
        await ana.presses("enter", to_see="+ Chat")
        await ana.presses("enter", to_see="› pets")
        await ana.presses("e", to_see="as what?")
        await ana.presses("2", to_see="Where is it to go?")
        await ana.presses("enter", to_see="there already")
        await ana.presses("y", to_see="Wrote")
    assert titles(library.deck("pets")) == ["Chat"]
    assert "Chien" not in (folder / "pets.csv").read_text()


async def test_an_import_speaks_of_its_buttons_and_not_of_flags(library, folder):
    (folder / "pets").write_text("Cat,2,Purr\nDog,3,Woof\n")
    async with decks(library) as ana:
        await ana.presses("i", to_see="Which file")
        await ana.presses(*"pets", "enter", to_see="Columns or Options")
        assert "--header" not in ana.screen


async def test_a_surprise_card_enters_no_deck_until_its_author_says(library):
    library.create("Ours")
    async with decks(library) as ana:
        await ana.presses("end", "enter", to_see="None yet")
        await ana.presses("n", to_see="a surprise")
        await ana.presses(*"Boo", "escape", to_see="1 surprise card")
        assert library.changes("Ours") == []
        await ana.presses("p", to_see="In which deck?")
        await ana.presses("1", to_see="0 surprise cards")
    assert titles(library.deck("Ours")) == ["Boo"]


async def test_decks_are_synced_with_another_laptop(library, other_library):
    library.save("Ours", deck_of(CAT).changes())
    other_library.save("Theirs", deck_of(DOG).changes())
    async with decks(library) as ana:
        await ana.presses("s", to_see="[x]")
        await ana.presses("s", to_see="The code is")
        code = Code.parse(re.search(r"^ +(\d+-\w+-\w+)", ana.screen, re.MULTILINE)[1])
        [theirs] = await Exchange(other_library, ["Theirs"], "127.0.0.1").join(code)
        await ana.sees("+ Dog")
        await ana.presses("enter", to_see='"Ours": 1 card added')
    assert titles(library.deck("Ours")) == titles(theirs.deck) == ["Cat", "Dog"]


async def test_markup_and_escape_codes_show_as_plain_text(library):
    nasty = "[/][@click=app.quit]\x1b[2J"
    base = deck_of(Card(title=nasty, author=nasty))
    library.save("Ours", edited(base, nasty, text="[/]").changes())
    async with deck(library, edited(base, nasty, text="[b]")) as ana:
        for key in "hd":
            await ana.presses(key, to_see="newest first" if key == "h" else "versions")
            assert "[/][@click" in ana.screen and "\x1b" not in ana.screen
            await ana.presses("escape", to_see="Ours · ")


async def test_questions_are_imported_searched_removed_and_brought_back(library, folder):
    kept = Kept(question=Question(question="Who purrs?", answer="A cat"), heard_by=("Ben",))
    library.questions.save(kept)
    (folder / "q").write_text("question,answer\nWho hoots?,An owl\nWho purrs?,A cat\n")
    async with at(MyQuestionsScreen(library), "Heard by Ben") as ana:
        await ana.presses("i", to_see="Which file")
        await ana.presses("q", "enter", to_see="2 questions · read as")
        await ana.presses("enter", to_see="1 new question; 1 that")
        await ana.presses("slash", *"owl", "enter", to_see="Answer: An owl")
        await ana.presses("x", to_see="It is in the box")
        assert len(library.questions.all()) == 1
        await ana.presses("b", to_see="1 removed question")
        await ana.presses("r", to_see="It is back")
    assert len(library.questions.all()) == 2


async def test_questions_are_filed_browsed_and_renamed_by_set(library):
    for words, name in (("Who hoots?", ""), ("Who moos?", "Farm"), ("who moos?", "Farm")):
        library.questions.save(Kept(question=Question(question=words, answer="It", set=name)))
    async with at(MyQuestionsScreen(library), "2 in all") as ana:
        assert "(twice) who moos?" in ana.screen
        await ana.presses("f", to_see="In which set?")
        await ana.presses(*"Birds", "enter", to_see="Answer: It")
        await ana.presses("s", to_see="Birds (1; 1 unheard)")
        await ana.presses("3", to_see="Farm · 1 in all")
        assert "hoots" not in ana.screen
        await ana.presses("a", to_see="to be called?")
        await ana.presses(*"Barn", "enter", to_see="Barn · 1 in all")
    assert [one.name for one in library.questions.sets()] == ["Birds", "Barn"]


async def test_a_guests_questions_are_shown_when_asked_for_and_an_import_is_undone(library):
    library.questions.take_in([Question(question="Who moos?", answer="A cow")], "it", "Ben")
    async with at(MyQuestionsScreen(library), "Whose") as ana:
        assert "cow" not in ana.screen
        await ana.presses("w", to_see="Your own")
        await ana.presses("2", to_see="Answer: A cow")
        await ana.presses("u", to_see="Undo it?")
        await ana.presses("y", to_see="Ben's questions · 0 in all")


async def test_a_deck_that_cannot_be_read_says_so_and_leads_back_to_the_list(library):
    library.save("Broken", [b"no change"])
    async with decks(library) as ana:
        await ana.sees("cannot be read")
        await ana.presses("enter", to_see="damaged")
        await ana.presses("enter", to_see="built in")


async def test_an_errand_ends_with_its_screen_and_touches_no_widget_that_is_gone():
    is_taken_apart = asyncio.Event()

    class Slow(LibraryScreen):
        @errand
        async def action_copy(self):
            self.tell("Copying")
            await is_taken_apart.wait()
            self.head("Copied")

        async def on_unmount(self):
            errands = [each.wait() for each in self.workers if each.node is self]
            is_taken_apart.set()
            await asyncio.gather(*errands, return_exceptions=True)

    async with at(screen := Slow("Things"), "Things") as player:
        screen.action_copy()
        await player.sees("Copying")
        [copying] = screen.workers
        await player.press("escape")
        await player.until(lambda: copying.is_finished)
        assert copying.state is WorkerState.CANCELLED
