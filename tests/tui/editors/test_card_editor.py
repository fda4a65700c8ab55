import pytest
from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.deck_editor import DeckEditor
from p2pblank.games.contract import workshop
from p2pblank.library.deck import Deck
from p2pblank.library.replica import Replica
from p2pblank.table import Snapshot
from tests.support.alone import HOSTILE
from tests.support.decks import deck_of
from tests.support.pictures import pixel


def new_cards(writing):
    return writing.cards("ours", [], None)


def editing(card):
    deck = deck_of(card)
    return lambda writing: writing.cards("ours", deck.changes(), deck.cards()[0])


async def finished(player):
    await player.press("escape")
    return Deck(await player.result()).cards()


async def test_a_card_is_written_by_keyboard_and_previewed(writing):
    async with writing(new_cards) as player:
        await player.type("Owl\n2 pts\nHoot\rtwice")
        await player.press("tab")
        await player.type("Bird, #night,bird")
        await player.click("#keep")
        await player.click("#joke")
        await player.sees("#bird #night by Ana")
        assert "[x] Keep" in player.words
        [owl] = await finished(player)
    assert replace(owl, id="", made="") == Card(
        title="Owl",
        points=2,
        keep=True,
        text="Hoot\ntwice",
        tags=("bird", "night"),
        routine=(op.Nothing(),),
        author="Ana",
    )


async def test_c1_eight_cards_go_in_one_burst_of_typing(writing, library):
    async with writing(new_cards) as player:
        await player.type("".join(f"C{n}\n{n}\nM\n\n" for n in range(8)))
        await player.sees("Card 9")
        await finished(player)
    written = [(card.title, card.points, card.text) for card in library.deck("ours").cards()]
    assert written == [(f"C{n}", n, "M") for n in range(8)]


async def test_what_cannot_be_read_is_explained_and_holds_the_card_back(writing):
    async with writing(new_cards) as player:
        await player.type("Owl\nlots")
        assert "whole number" not in player.words
        await player.press("ctrl+s")
        await player.sees('"lots" is not a whole number')
        await player.press("ctrl+u", "enter")
        await player.paste("x" * 4001)
        await player.press("ctrl+s")
        await player.sees("at most 4,000 characters, and this has 4,001")
        await player.press("backspace")
        assert len((await finished(player))[0].text) == 4000


async def test_pasting_several_lines_into_the_title_loses_none(writing):
    async with writing(new_cards) as player:
        await player.paste("Owl\rHoot.\rFly.")
        await player.type("s")
        [owl] = await finished(player)
    assert (owl.title, owl.text) == ("Owls", "Hoot.\nFly.")


async def test_a_hostile_card_shows_as_text_and_is_left_untouched(writing):
    card = Card(title=f"a\n{HOSTILE}", text=HOSTILE, tags=("A,b",), routine=(op.Pin(1, HOSTILE),))
    async with writing(editing(card)) as player:
        await player.sees("[/][@click")
        assert "\x1b" not in player.words
        await player.press("ctrl+s")
        assert await player.result() == []


async def test_a_burst_of_letters_is_not_one_edit_each(writing, monkeypatch):
    monkeypatch.setattr(workshop, "PAUSE_SECONDS", 3600)
    async with writing(editing(Card(title="Jam"))) as player:
        await player.press(*" today", "escape")
        assert 0 < len(await player.result()) <= 2


async def test_c12_a_card_is_made_a_surprise_after_it_is_written(writing, library):
    async with writing(new_cards) as player:
        await player.type("Secret\n5\n")
        await player.press("ctrl+g", "space", "escape", "ctrl+t")
        await player.sees("[x] Surprise")
        assert await finished(player) == []
    [secret] = library.surprises.all()
    assert (secret.title, secret.points, bool(secret.picture)) == ("Secret", 5, True)


@pytest.fixture
def together(writing):
    """Ana edits a card, and Ben changes it on a copy that has seen none of her typing."""
    deck = deck_of(Card(title="cat", text="Sit.\nStay."))
    [card], shared = deck.cards(), [deck.changes()]

    def ben_writes(player, **fields):
        deck.edit(replace(deck.card(card.id), **fields), live="table")
        shared.append(deck.changes())
        player.writing.presenter.take(Snapshot())
        player.writing.act("")

    def open(writing):
        writer = writing.presenter.writer
        replica = Replica(writer.workshop, lambda: shared[-1], list, lambda: "table")
        writing.presenter.begin(DeckEditor(writer, replica, card))
        return writing.run()

    return writing(open), ben_writes


async def test_words_and_strokes_from_elsewhere_arrive_without_moving_the_cursor(together):
    editor, ben_writes = together
    async with editor as player:
        await player.until(lambda: not player.writing.presenter.is_working)
        await player.type(" in")
        player.app.focused.insert_text_at_cursor(" a")  # which the presenter has yet to hear of
        ben_writes(player, title="Fat cat", points=3)
        await player.type(" box\n\n")
        await player.press("left")
        await player.type(" put")
        ben_writes(player, text="Come.\nSit.\nStay. Good.")
        await player.type(" now")
        for words in "Title Fat cat in a box", "Points +3", "Stay put now. Good.":
            await player.sees(words)
        await player.press("ctrl+g", "enter", "right")
        ben_writes(player, picture=pixel("", (0, 0), 4))
        await player.press("right", "enter", "u")
        assert player.writing.presenter.page().form.preview.picture == pixel("", (0, 0), 4)


async def test_steps_are_added_moved_and_removed(writing):
    async with writing(editing(Card(title="Tax", routine=(op.Reverse(),)))) as player:
        await player.press("ctrl+r")
        await player.click("#add")
        for question, keys in ("Do what?", "a"), ("Whose score?", "2"), ("By how much?", "x\n"):
            await player.sees(question)
            await player.type(keys)
        await player.sees("not a whole number")
        await player.press("backspace", "2", "enter")
        await player.sees("2. adjust")
        await player.press("u", "a")
        await player.sees("Do what?")
        await player.press("escape")
        await player.sees("2. reverse")
        await player.press("down", "x", "escape")
        await player.sees("Steps: adjust")
        assert "reverse" not in player.words
