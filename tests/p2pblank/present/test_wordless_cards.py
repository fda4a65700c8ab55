import pytest

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.faces import face
from p2pblank.library.wording import name_of
from tests.support.decks import picture
from tests.web.views.pages import SNOWMAN


@pytest.mark.parametrize(
    ("card", "name"),
    [
        (Card(image=SNOWMAN), "(a picture)"),
        (Card(picture=picture(a=[1])), "(a picture)"),
        (Card(), "(blank)"),
        (Card(text="It purrs."), "It purrs."),
    ],
)
def test_a_card_without_a_title_has_one_name_in_a_game_on_a_page_and_in_the_library(card, name):
    assert card.label == face(card).label == name_of(card) == name
