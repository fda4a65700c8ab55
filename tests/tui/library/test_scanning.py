"""Pictures on the library's screens, at 80x24."""

from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

from p2pblank.library.photos import decoded
from tests.support.alone import alone
from tests.support.decks import CAT, DOG, OWL, deck_of, merged
from tests.support.pictures import drawing, laid_out
from tests.tui.library.test_screens import Keeper, folder
from tui.library.deck import DeckScreen
from tui.library.decks import DecksScreen
from tui.widgets.image_view import ImageView

__all__ = ["folder"]


@asynccontextmanager
async def reviewing(library, profile, folder):
    (folder / "table.jpg").write_bytes(laid_out("red", "blue", "green"))
    async with alone(DecksScreen(library, "Ana", "127.0.0.1"), profile=profile) as player:
        ana = Keeper(player.pilot)
        await ana.sees("built in")
        await ana.presses("p", to_see="table.jpg")
        await ana.type("table.jpg\n")
        await ana.sees("Into which deck?")
        await ana.presses("enter", to_see="Card 1 of 3")
        yield ana


async def test_a_scan_is_looked_over_with_enter_and_undone(library, profile, folder):
    async with reviewing(library, profile, folder) as ana:
        await ana.type("x\n")
        await ana.sees("is not a whole")
        await ana.press("backspace", "ctrl+r", "tab")
        await ana.type("Red")
        await ana.press("shift+tab")
        await ana.type("5\n7\n")
        await ana.presses("pageup", "ctrl+x", to_see="Dropped")
        await ana.presses("enter", to_see="Card 3 of 3")
        await ana.presses("ctrl+t", to_see="Corner 1 of 4")
        await ana.presses(*["shift+right"] * 4, "tab", "tab", "tab", to_see="Corner 4 of 4")
        await ana.presses(*["shift+right"] * 4, "enter", to_see="Card 3 of 3")
        await ana.type("-2\n")
        await ana.sees("2 cards added")
        red, green = library.deck("Shoebox").cards()
        assert (red.title, red.points, green.points) == ("Red", 5, -2)
        assert red.image.height > red.image.width
        assert green.image.width / green.image.height == pytest.approx(1, abs=0.15)
        assert decoded(library.photos.get(red.image.photo)).getpixel((400, 300))[0] > 200
        await ana.until(lambda: len(list(profile.photos_folder.iterdir())) == 4)
        await ana.until(lambda: ana.app.screen.rows.current.name == "Shoebox")
        await ana.presses("u", to_see="Undo the scan of table.jpg?")
        await ana.presses("y", to_see="Undid")
    assert library.deck("Shoebox").cards() == []


async def test_a_missed_card_is_added_and_a_scan_that_is_left_keeps_nothing(
    library, profile, folder
):
    async with reviewing(library, profile, folder) as ana:
        await ana.presses("ctrl+n", to_see="Was a card missed?")
        await ana.click(offset=(40, 10))
        await ana.presses("enter", to_see="Corner 1 of 4")
        await ana.presses("enter", to_see="Card 2 of 4")
        corners = ana.app.screen._review.current.corners
        assert [sum(parts) / 4 for parts in zip(*corners, strict=True)] == pytest.approx(
            [0.5, 0.5], abs=0.06
        )
        await ana.presses("escape", to_see="keep none of the 4 cards")
        await ana.presses("y", to_see="built in")
        await ana.until(lambda: not list(profile.photos_folder.iterdir()))
    assert not library.has("Shoebox")


async def test_two_pictures_for_one_card_are_shown_side_by_side(library, profile):
    images = {drawing(1), drawing(40)}
    library.save("Ours", merged(*(deck_of(replace(CAT, image=i)) for i in images)).changes())
    async with alone(DeckScreen(library, "Ours", "Ana"), profile=profile) as player:
        ana = Keeper(player.pilot)
        await ana.sees("1 conflict")
        await ana.presses("d", to_see="2 versions of its picture")
        await ana.until(lambda: len(ana.app.screen.query(ImageView)) == 2)
        left, right = ana.app.screen.query(ImageView)
        assert {left.image, right.image} == images and left.region.right <= right.region.x
        await ana.presses("2", to_see="All is decided")
    assert library.deck("Ours").cards()[0].image == right.image


async def test_marked_cards_are_printed(library, folder):
    library.save("Ours", deck_of(CAT, DOG, OWL).changes())
    async with alone(DeckScreen(library, "Ours", "Ana")) as player:
        ana = Keeper(player.pilot)
        await ana.sees("3 cards")
        await ana.presses("space", "down", "space", to_see="✓ Owl")
        await ana.presses("e", to_see="as what?")
        await ana.presses("4", to_see="The 2 that you marked")
        await ana.presses("4", to_see="Where is it to go?")
        await ana.presses("enter", to_see="Wrote")
    text = PdfReader(folder / "Ours.pdf").pages[0].extract_text()
    assert ["Cat" in text, "Dog" in text, "Owl" in text] == [True, False, True]
