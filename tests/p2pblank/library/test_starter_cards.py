from importlib.resources import files

from p2pblank.games.cards.suggestions import invites_giving, invites_interrupting, suggest
from p2pblank.library.starter import starter_cards

CARDS = starter_cards()


def test_every_card_has_its_own_id_title_and_picture():
    assert len(CARDS) >= 60
    for field in ("id", "title", "picture"):
        assert len({getattr(card, field) for card in CARDS} - {""}) == len(CARDS)


def test_every_picture_in_the_file_is_whole_and_belongs_to_a_card():
    _, *blocks = (
        files("p2pblank.library.starter").joinpath("pictures.txt").read_text().split("\n\n")
    )
    for card, (name, *rows) in zip(CARDS, map(str.split, blocks), strict=True):
        assert card.id == f"starter-{name[1:-1]}"
        assert list(map(len, rows)) == [32] * 16


def test_c1_the_deck_follows_its_own_advice():
    values = [card.points for card in CARDS if card.points is not None]
    assert sum(not card.needs_carrying_out for card in CARDS) >= 0.35 * len(CARDS)
    assert sum(1 <= value <= 6 for value in values) >= 0.85 * len(values)
    assert [c for c in CARDS if invites_giving(c)] == [c for c in CARDS if (c.points or 0) < 0]
    assert sum(map(invites_interrupting, CARDS)) == 2


def test_each_routine_does_what_its_text_says():
    mechanical = [card for card in CARDS if card.routine and card.needs_carrying_out]
    assert len(mechanical) >= 15
    assert [card.title for card in mechanical if card.routine != suggest(card)] == []
