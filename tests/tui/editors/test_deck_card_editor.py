import pytest
from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.picture import pixel, pixels
from p2pblank.library.deck import Deck
from tests.support.alone import alone
from tui.editors import deck_card
from tui.editors.deck_card import DeckCardEditor
from tui.editors.fields import carried


class Desk:
    """An editor, and all that it has handed over."""

    def __init__(self, card=None, **options):
        self.deck, self.surprises, self.changes = Deck(), {}, []
        if card:
            [card] = self.deck.add([card])
        self.card = card
        self.editor = DeckCardEditor(
            self.deck,
            card,
            author="Ana",
            on_changes=self.changes.extend,
            on_surprise=lambda card: self.surprises.update({card.id: card}),
            on_surprise_gone=self.surprises.pop,
            live="table",
            **options,
        )

    def cards(self):
        return Deck(self.deck.changes() + self.changes).cards()

    def ben_writes(self, **fields):
        """On a replica that has seen none of Ana's typing."""
        self.deck.edit(replace(self.deck.card(self.card.id), **fields), live="table")
        self.editor.receive(self.deck.take_new())


async def test_c1_eight_cards_go_in_one_burst_of_typing():
    desk = Desk(goal=6)
    async with alone(desk.editor) as player:
        await player.sees("Card 1 of 6")
        await player.type("".join(f"C{n}\n{n}\nM\n\n" for n in range(8)))
        await player.sees("Card 9 · you have enough")
        await player.press("escape")
        assert await player.result() is None
    written = [(card.title, card.points, card.text, card.author) for card in desk.cards()]
    assert written == [(f"C{n}", n, "M", "Ana") for n in range(8)]


async def test_a_draft_is_saved_as_typed_and_opening_the_editor_writes_nothing():
    desk = Desk()
    async with alone(desk.editor) as player:
        assert desk.changes == []
        await player.type("Ow")
        await player.until(lambda: [card.title for card in desk.cards()] == ["Ow"])


async def test_a_burst_of_letters_is_not_one_edit_each_and_closing_saves_it(monkeypatch):
    monkeypatch.setattr(deck_card, "PAUSE_SECONDS", 3600)
    desk = Desk()
    async with alone(desk.editor) as player:
        await player.press(*"Marmalade")
    assert [card.title for card in desk.cards()] == ["Marmalade"]
    assert len(desk.changes) <= 3


async def test_words_from_elsewhere_arrive_without_moving_the_cursor():
    desk = Desk(Card(title="cat", text="Sit.\nStay."))
    async with alone(desk.editor) as player:
        await player.type(" in")
        desk.ben_writes(title="Fat cat", points=3)
        await player.type(" a box\n\n")
        await player.press("left")
        await player.type(" put")
        desk.ben_writes(text="Come.\nSit.\nStay. Good.")
        await player.type(" now")
        await player.sees("Fat cat in a box")
        await player.sees("Points +3")
    [card] = desk.cards()
    assert (card.title, card.points) == ("Fat cat in a box", 3)
    assert card.text == "Come.\nSit.\nStay put now. Good."


async def test_a_letter_that_the_deck_has_not_seen_yet_survives_a_merge():
    desk = Desk(Card(title="cat"))
    async with alone(desk.editor) as player:
        player.app.focused.insert_text_at_cursor("s")
        desk.ben_writes(title="Two cat")
        await player.sees("Title Two cats")
    assert desk.cards()[0].title == "Two cats"


async def test_strokes_merge_and_undo_takes_back_only_ones_own():
    desk = Desk(Card(title="Cat"))
    async with alone(desk.editor) as player:
        await player.press("ctrl+g", "enter", "right")
        desk.ben_writes(picture=pixel("", (0, 0), 4))
        await player.press("right", "enter")
        assert player.rows[2].startswith("│██ ")
        await player.until(lambda: sum(map(bool, pixels(desk.cards()[0].picture).values())) == 4)
        await player.press("u", "u")
    assert desk.cards()[0].picture == pixel("", (0, 0), 4)


async def test_c12_a_surprise_never_touches_the_deck():
    desk = Desk()
    async with alone(desk.editor) as player:
        await player.press("ctrl+t")
        await player.type("Secret\n5\n")
        await player.press("ctrl+g", "space", "escape", "ctrl+n")
        await player.type("Another")
    assert desk.changes == []
    first, second = desk.surprises.values()
    assert (first.title, first.points, second.title) == ("Secret", 5, "Another")
    assert first.picture


async def test_c12_a_card_that_was_shared_cannot_become_a_surprise():
    desk = Desk()
    async with alone(desk.editor) as player:
        await player.type("Open")
        await player.click("#surprise")
        await player.sees("in the deck already")
        assert "[ ] Surprise" in player.words
        await player.click("#title", offset=(20, 0))
        await player.press("ctrl+u", "ctrl+t")
        shared = list(desk.changes)
        await player.type("Secret")
    assert desk.changes == shared
    assert [card.title for card in desk.surprises.values()] == ["Secret"]


async def test_a_surprise_is_made_open_only_when_its_author_confirms():
    desk = Desk(surprise=True)
    async with alone(desk.editor) as player:
        await player.type("Secret")
        await player.press("ctrl+t", "n")
        assert (desk.changes, len(desk.surprises)) == ([], 1)
        await player.press("ctrl+t", "y")
        await player.type("!")
    assert desk.surprises == {}
    assert [card.title for card in desk.cards()] == ["Secret!"]


async def test_changes_may_arrive_before_the_screen_opens_and_after_it_closes():
    desk = Desk(Card(title="Cat"))
    desk.ben_writes(title="Cats")
    async with alone(desk.editor) as player:
        await player.sees("Title Cats")
        await player.press("escape")
        desk.ben_writes(title="Cats!")
        assert (await player.result()).title == "Cats"


@pytest.mark.parametrize(
    ("old", "new"),
    [("ab|cd", "XXab|cd"), ("ab|cd", "ab|XXcd"), ("ab|cd", "a|d"), ("|ab", "|Xab"), ("ab|", "|")],
)
def test_the_cursor_stays_after_the_letter_that_it_followed(old, new):
    assert carried(old.index("|"), old.replace("|", ""), new.replace("|", "")) == new.index("|")
