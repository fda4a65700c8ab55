import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.picture import fill, line, stamp
from p2pblank.library.starter import starter_cards
from tests.support.alone import AS_SHOWN, HOSTILE, alone
from tui.widgets.card import CardFace

CARD = Card(title="Owl", points=2, text="Hoot.", picture=fill("", (0, 0), 1), author="Ana")


def picture_size(player):
    rows = [row.count("█") for row in player.rows if "█" in row]
    return max(rows, default=0), len(rows)


async def test_a_large_card_shows_everything_and_doubles_its_picture_given_room():
    async with alone(face := CardFace(replace(CARD, tags=("bird",)), label="1")) as player:
        assert face.outer_size == (36, 14)
        assert picture_size(player) == (32, 8)
        assert all(word in player.words for word in ("Owl", "+2", "Hoot.", "#bird by Ana", " 1 "))
        face.styles.width, face.styles.height = 68, 22
        await player.until(lambda: picture_size(player) == (64, 16))


async def test_a_small_card_shows_half_the_picture_and_the_start_of_the_text():
    async with alone(face := CardFace(replace(CARD, text="Hoot " * 9), small=True)) as player:
        assert face.outer_size == (19, 8)
        assert picture_size(player) == (16, 4)
        assert all(word in player.words for word in ("Owl", "+2", "Hoot Hoot Hoot…"))


async def test_worth_keep_and_face_down():
    async with alone(face := CardFace(CARD, small=True, value=4)) as player:
        await player.sees("+4 (was 2)")
        face.show(replace(CARD, points=0))
        await player.sees("─ 0 ─")
        face.show(Card(title="Owl", keep=True))
        await player.sees("keep")
        face.show(None)
        await player.until(lambda: not any(map(str.isalnum, player.words)))
        assert face.tooltip is None


async def test_long_text_takes_the_pictures_room_and_then_scrolls():
    async with alone(face := CardFace(replace(CARD, text="hoot " * 30 + "END"))) as player:
        assert "END" in player.words
        assert picture_size(player) == (16, 4)
        face.show(replace(CARD, text="hoot " * 700 + "END"))
        await player.press("tab")
        assert "END" not in player.words
        await player.press("end")
        await player.sees("END")


async def test_with_no_picture_a_large_card_shows_its_worth_large():
    async with alone(face := CardFace(Card(title="Owl", points=2), value=-1)) as player:
        assert [row[10:26].rstrip() for row in player.rows[4:9]] == [
            "          ██",
            "        ████",
            "██████    ██",
            "          ██",
            "        ██████",
        ]
        face.show(Card(title="Owl", points=1_000_000))
        await player.until(lambda: "Owl" in player.rows[6] and "█" not in player.words)


async def test_every_starter_card_fits_with_its_whole_picture():
    async with alone(face := CardFace(None)) as player:
        for card in starter_cards():
            face.show(replace(card, picture=CARD.picture))
            assert picture_size(player) == (32, 8), card.title
            assert not face.allow_focus()


@pytest.mark.parametrize("small", [False, True])
async def test_hostile_text_is_plain_and_breaks_no_border(small):
    card = Card(title=HOSTILE, text="猫😀👩‍👩‍👧e\u0301\t" * 9, author="[/]\x9b", tags=("[b]\n",))
    async with alone(face := CardFace(card, small=small, label="[/]")) as player:
        width, height = face.outer_size
        assert AS_SHOWN[:17] in player.words
        assert not set(player.words) & set("\x1b\x9b\u202e")
        for row in player.rows[1 : height - 1]:
            assert (row[0], row.rstrip()[-1], cell_len(row.rstrip())) == ("│", "│", width)


async def test_a_picture_reads_from_its_glyphs_alone(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    picture = stamp(line("", (0, 7), (6, 7), 6), (0, 0), "HI", 4)
    async with alone(CardFace(Card(picture=picture))) as player:
        assert [row[2:9] for row in player.rows[3:7]] == [
            "█ █ ▀█▀",
            "█▀█  █ ",
            "▀ ▀ ▀▀▀",
            "▄▄▄▄▄▄▄",
        ]
