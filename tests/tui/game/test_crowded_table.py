"""Eight seats with the longest names, and forty cards on the table."""

from pathlib import Path

import pytest
from rich.cells import cell_len

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.moves import Consent
from tests.support.captures import matches_capture
from tests.support.cards import Game, card
from tests.support.staged import LONG_NAMES, crowded_game, staged
from tui.fitting import cut, cut_within, told_apart

KEPT = Path(__file__).parent / "captures"
WIDE = LONG_NAMES[3]


async def test_small_and_large():
    async with staged(crowded_game()) as ana:
        await matches_capture(ana, KEPT / "crowded.txt")
        await ana.do("m")
        await matches_capture(ana, KEPT / "crowded_menu.txt")
        await ana.do("escape")
        await ana.pilot.resize_terminal(160, 48)
        await matches_capture(ana, KEPT / "crowded_large.txt")


async def test_a_resize_leaves_no_scrollbar_on_a_card_that_fits():
    async with staged(crowded_game(), (160, 48)) as ana:
        await ana.pilot.resize_terminal(80, 24)
        await matches_capture(ana, KEPT / "crowded.txt")
        await ana.pilot.click(offset=(19, 18))
        await ana.sees("▶ 1")


async def test_a_card_that_seems_to_allow_it_is_offered_out_of_turn():
    async with staged(Game(first="Ben", hands={"Ana": [card("Veto", text="Any time.")]})) as ana:
        await ana.do("1")
        await ana.sees("▌ You can probably play this one now.", "▌ i Play out of turn")
        await ana.do("2")
        await ana.until(lambda: "probably" not in ana.text and "i Play out of turn" in ana.text)


async def test_a_long_name_leaves_room_for_the_cards_value_and_the_verb():
    async with staged(crowded_game(4)) as ana:
        await ana.sees("山田太郎左衛門尉景元山… plays", "[猫が箱の中で寝て… +4]")


async def test_wide_letters_are_whole_on_the_curtain_and_in_menus():
    async with staged(crowded_game(3), here=("Ana", WIDE)) as laptop:
        await laptop.sees(f"Pass the laptop to {cut(WIDE, 24)}")
        await laptop.pilot.click(offset=(0, 22))
        await laptop.sees("x Discard")
        await laptop.do("j")
        await laptop.sees("4 山田太郎左衛門尉…太郎左衛門尉景元   o Everyone else")


async def test_the_top_line_says_what_is_being_looked_at():
    game = crowded_game(1)
    game.move("Ana", op.Show("hand:Bo", "Ana"))
    game.move("Bo", Consent(True))
    async with staged(game) as ana:
        await ana.sees("▶ You are looking at Bo's hand")


async def test_all_but_the_newest_line_of_the_story_is_faint():
    async with staged(crowded_game(8), (160, 48)) as ana:
        await ana.sees("· Dee plays")
        rows = ana.text.splitlines()

        def colour(words):
            y = next(y for y, row in enumerate(rows) if words in row)
            return ana.game.get_style_at(rows[y].index(words) + 2, y).color.triplet

        assert sum(colour("· Cy plays")) < sum(colour("· Dee plays"))


@pytest.mark.parametrize(
    ("shortened", "expected"),
    [
        (cut("山田太郎", 6), "山田…"),
        (cut("山田太郎", 6, pad=True), "山田… "),
        (cut("Mary Ann", 6), "Mary…"),
        (cut_within("Bartholomew's table", 16, 8), "Barthol…'s table"),
        (cut_within("山田太郎左衛門", 8, 3), "山…衛門"),
        (
            told_apart(["Alexandra B", "Alexandra K", "Bartholomew"], 8),
            {"Alexandra B": "Alex…a B", "Alexandra K": "Alex…a K", "Bartholomew": "Barthol…"},
        ),
    ],
)
def test_words_are_cut_to_cells(shortened, expected):
    assert shortened == expected


async def test_cards_in_the_centre_keep_their_titles_beside_the_story():
    titles = ("Sunrise", "Low Tide", "Fog Horn", "Old Pier")
    game = Game(players=LONG_NAMES[:1] + LONG_NAMES[5:], hands={"Ana": list(map(card, titles))})
    game.move("Ana", op.MoveCards("hand:Ana", "centre", "all"))
    async with staged(game) as ana:
        await ana.sees(*(f"[{title}]" for title in titles), "· Ana")


@pytest.mark.parametrize("title", ["Love ❤️ it", "⚠️ Mind", "1️⃣ go", "👩‍🚀 Liftoff", "👍🏽 Fine"])
async def test_an_emoji_is_as_wide_as_its_parts_so_that_no_terminal_shifts_a_border(title):
    game = Game(hands={"Ana": [card(title, 1), card(title, 2)]})
    game.play(title)
    async with staged(game) as ana:
        await ana.sees(title.split()[-1])
        assert all(sum(map(cell_len, line)) == cell_len(line) for line in ana.text.splitlines())
