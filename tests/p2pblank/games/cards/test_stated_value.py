import pytest

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.stated_value import with_stated_value


@pytest.mark.parametrize(
    ("text", "points", "left"),
    [
        ("+200 points", 200, ""),
        ("Worth minus 50", -50, ""),
        ("−1,000 PTS!", -1000, ""),
        ("(0 points)", 0, ""),
        ("This card is worth 3 points.", 3, ""),
        ("A fine hat. +5. Wear it well.", 5, "A fine hat. Wear it well."),
        ("A fine hat\n-5\nWear it", -5, "A fine hat\nWear it"),
    ],
)
def test_a_value_that_is_a_sentence_of_its_own_becomes_the_points(text, points, left):
    card = with_stated_value(Card(title="Hat", text=text))
    assert (card.points, card.text) == (points, left)
    assert with_stated_value(card) == card


@pytest.mark.parametrize(
    "text",
    [
        "1984",
        "Sing for +5 points.",
        "+5 points for each cat",
        "+5. -5.",
        "2.5 points",
        "Wearing a hat? +5 points.",
        "If you sing:\n+5",
        "+9999999999 points",
    ],
)
def test_any_other_number_stays_text(text):
    assert with_stated_value(Card(text=text)) == Card(text=text)


def test_points_that_a_card_has_are_kept_and_a_title_may_state_them():
    assert with_stated_value(Card(points=2, text="+5")) == Card(points=2, text="+5")
    assert with_stated_value(Card(points=5, text="+5")) == Card(points=5)
    assert with_stated_value(Card(title="+7 pts")) == Card(title="+7 pts", points=7)
