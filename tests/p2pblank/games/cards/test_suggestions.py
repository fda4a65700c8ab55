import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import EACH, EVERYONE, LEFT, ME, OTHERS, THEM, THIS
from p2pblank.games.cards.suggestions import amounts, invites_giving, invites_interrupting, suggest
from p2pblank.text import checked

WORDINGS = {
    "Lose a turn.": [op.Skip(ME)],
    "Everyone else misses their next turn": [op.Skip(OTHERS)],
    "SKIP THE NEXT PLAYER!": [op.Skip(LEFT)],
    "Choose a player to lose a turn": [op.Skip(THEM)],
    "Draw 2": [op.MoveCards("pile", "hand:$me", "blind", 2)],
    "Point at another player and draw three cards": [op.MoveCards("pile", "hand:$me", "blind", 3)],
    "Everybody draws a card and loses 1 point": [
        op.MoveCards("pile", "hand:$each", "blind"),
        op.Adjust(EACH, -1),
    ],
    "Give this to another player": [op.MoveCards(None, "table:$them", THIS)],
    "Pass it to the player on your right": [op.MoveCards(None, "table:$right", THIS)],
    "Play this to the centre": [op.MoveCards(None, "centre", THIS)],
    "Steal a card": [
        op.MoveCards("table:$them", "table:$me"),
        op.MoveCards("hand:$them", "hand:$me", "blind"),
    ],
    "Take a card from someone’s hand": [op.MoveCards("hand:$them", "hand:$me", "blind")],
    "Steal 3 points from anyone": [op.Adjust(THEM, -3), op.Adjust(ME, 3)],
    "Give 2 points to someone": [op.Adjust(THEM, 2), op.Adjust(ME, -2)],
    "Take 1,000 points": [op.Adjust(ME, 1000)],
    "-2 points for the tallest player": [op.Adjust(THEM, -2)],
    "Swap hands with the player to your left": [op.Swap("hand:$me", "hand:$left")],
    "Trade scores with an opponent": [op.Swap("table:$me", "table:$them")],
    "Cats are worth double while this is out": [op.Modify(THIS, "tag:cat", "multiply", 2)],
    "Your cards are worth +1": [op.Modify(THIS, "table:$me", "add", 1)],
    "All cards are worthless": [op.Modify(THIS, "all", "set", 0)],
    "Halve the value of any card": [op.Revalue(None, "divide", 2)],
    "Copy the value of any card": [op.Revalue(THIS, "copy")],
    "Cancel that": [op.Cancel()],
    "Reverse": [op.Reverse()],
    "Go again": [op.ExtraTurn(ME)],
    "Play another card": [op.ExtraPlay(ME)],
    "Roll 2d20": [op.RollDice(20, 2)],
    "Roll: on a 6 take the discards": [op.RollDice(), op.MoveCards("discards", "hand:$me", "all")],
    "Flip a coin. Tails: lose 3 pts": [op.FlipCoin(), op.Adjust(ME, -3)],
    "Look at the top three cards of the deck": [op.Show("pile", ME, 3)],
    "Search the deck for any card": [op.Show("pile", ME), op.MoveCards("pile", "hand:$me")],
    "Everyone reveals their hand": [op.Show("hand:$each", EVERYONE)],
    "Everyone votes on who loses 5": [op.AskToPick(EVERYONE, "player"), op.Adjust(THEM, -5)],
    "Play rock, paper, scissors": [op.AskToPick(EVERYONE, "word")],
    "Another player gives you a card": [op.AskToPick(THEM, "card", "hand:$me")],
    "All players discard a card": [op.AskToPick(EVERYONE, "card")],
    "Discard your hand": [op.MoveCards("hand:$me", "discards", "all")],
    "Destroy everything": [op.MoveCards("table:$each", "discards", "all")],
    "Shuffle the discards into the deck": [op.MoveCards("discards", "pile:shuffled", "all")],
    "Put two counters on this": [op.Counter(THIS, 2)],
    "The lowest score wins now": [op.EndGame("lowest")],
    "You win the game!": [op.EndGame((ME,))],
}


@pytest.mark.parametrize("text", WORDINGS)
def test_common_wordings(text):
    assert list(suggest(Card(text=text))) == WORDINGS[text]


@pytest.mark.parametrize(
    "text",
    [
        "Draw a picture of a horse",
        "Give a compliment to another player",
        "Eat a sausage roll",
        "You cannot steal this, and do not lose a turn",
        "Gain 99999999999999 points",
        "Draw 0 cards",
    ],
)
def test_dares_denials_and_impossible_numbers_suggest_nothing(text):
    assert suggest(Card(text=text)) == ()


def test_the_title_counts_only_where_the_text_says_nothing():
    assert suggest(Card(title="Reverse!")) == (op.Reverse(),)
    assert suggest(Card(title="Reverse!", text="Lose a turn")) == (op.Skip(ME),)


@pytest.mark.parametrize(
    ("card", "giving", "interrupting"),
    [
        (Card(text="You may give this away."), True, False),
        (Card(text="Play on any player."), True, False),
        (Card(routine=(op.MoveCards(None, "table:$left", THIS),)), True, False),
        (Card(text="Give away your worst card."), False, False),
        (Card(text="Play this on another player's turn."), False, True),
        (Card(text="Play at any time."), False, True),
        (Card(routine=(op.Cancel(),)), False, True),
        (Card(text="Nobody can ever, and will not, stop this."), False, False),
    ],
)
def test_c7_c19_what_a_card_invites(card, giving, interrupting):
    assert (invites_giving(card), invites_interrupting(card)) == (giving, interrupting)


def test_the_amounts_of_a_card_are_the_numbers_in_its_words():
    text = f"Pay -10, or 1,000 if three of you paid 10. Not 0, d20 or {'9' * 12}."
    assert amounts(Card(title="Catch 22", text=text, points=7)) == [10, 1000, 3, 22]


@given(st.lists(st.sampled_from([*" ".join(WORDINGS).split(), *WORDINGS, "٣", "9" * 50])))
def test_whatever_is_suggested_can_be_kept_on_the_card(words):
    card = Card(routine=suggest(Card(text=" ".join(words))))
    assert checked(card, "It") == card
