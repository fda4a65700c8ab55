"""One card alone, as for a blank in mid-game."""

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from tests.support.alone import HOSTILE, alone
from tui.editors.advice import ADVICE, advice_for
from tui.editors.card import CardEditor


async def test_a_card_is_written_by_keyboard_and_previewed():
    async with alone(CardEditor(author="Ana")) as player:
        assert "Surprise" not in player.words
        await player.type("Owl\n2 pts\nHoot\rtwice")
        await player.press("tab")
        await player.type("Bird, #night,bird")
        await player.click("#keep")
        await player.sees("#bird #night by Ana")
        assert "[x] Keep" in player.words
        await player.click("#finish")
        assert await player.result() == Card(
            title="Owl",
            points=2,
            keep=True,
            text="Hoot\ntwice",
            tags=("bird", "night"),
            author="Ana",
        )


async def test_what_cannot_be_read_is_explained_and_holds_the_card_back():
    async with alone(CardEditor()) as player:
        await player.type("Owl\nlots")
        assert "whole number" not in player.words
        await player.press("ctrl+s")
        await player.sees('"lots" is not a whole number')
        await player.press("ctrl+u", "enter")
        await player.paste("x" * 4001)
        await player.press("ctrl+s")
        await player.sees("at most 4,000 characters, and this has 4,001")
        assert not player.results
        await player.press("backspace", "ctrl+s")
        assert len((await player.result()).text) == 4000


async def test_leaving_asks_before_throwing_words_away():
    async with alone(CardEditor()) as player:
        await player.type("Owl")
        await player.press("escape", "n")
        assert not player.results
        await player.press("escape", "y")
        assert await player.result() is None


async def test_a_hostile_card_shows_as_text_and_comes_back_untouched():
    card = Card(title=f"a\n{HOSTILE}", text=HOSTILE, tags=("A,b",), routine=(op.Pin(1, HOSTILE),))
    async with alone(CardEditor(card)) as player:
        assert "[/][@click" in player.words
        assert "\x1b" not in player.words
        await player.press("ctrl+s")
        assert await player.result() == card


def test_c1_advice_fits_the_card_and_otherwise_takes_turns():
    assert {advice_for(Card(), written) for written in range(6)} == set(ADVICE)
    assert "give it away" in advice_for(Card(points=-3), 0)
    assert "big values" in advice_for(Card(points=50), 0)
    assert "hands, the table or both" in advice_for(Card(text="Steal a card"), 0)
    for sound in (Card(points=-3, text="Give this away"), Card(text="Steal a card from a hand")):
        assert advice_for(sound, 0) == ADVICE[0]
