"""Cards of every kind that people write, each played through by hand. Ana plays the card "X"."""

import msgspec
import pytest

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.moves import CloseLook, Consent, Done, Pick, Run
from p2pblank.games.cards.operations import (
    THIS,
    Adjust,
    AskToPick,
    Modify,
    MoveCards,
    Revalue,
    Show,
)
from p2pblank.games.contract.moves import Pass
from tests.support.cards import Game, card

CAT, KITTENS = card("Fat Cat", 3), card("Mittens", 2, tags=("cats",))
NO = card("No", text="Cancel that.")


def playing(text, points=None, *, on=None, keep=False, **more):
    """Ben has "Fat Cat" (3) out, Cy "Mittens" (2), and "Junk" is discarded."""
    hands = {
        "Ana": [card("X", points, text, keep=keep), card("Catalogue", 4), card("No no", text="!")],
        "Ben": [CAT, NO, card("Alley cat", 5)],
        "Cy": [KITTENS],
    }
    game = Game(hands=hands, top=[card("Junk", 1)], first="Ben", **more)
    game.move("Ben", MoveCards("pile", "discards", "blind"))
    game.play("Fat Cat")
    game.play("Mittens")
    game.play("X", on)
    return game


def scores(game):
    return tuple(game.scores.values())


def hand_sizes(game):
    return tuple(game.view(None).hand_sizes.values())


def turn(game):
    return game.turn


# Ben draws one card as his turn begins, before any of these is looked at.
SIMPLE = [
    ("", 4, [], scores, (4, 3, 2)),
    ("You stepped on a brick.", -2, [], scores, (-2, 3, 2)),
    ("Hum a tune. If anybody names it, you get 3.", None, [Adjust("Ana", 3)], scores, (3, 3, 2)),
    ("Speak like a pirate until your next turn.", None, [], scores, (0, 3, 2)),
    ("Whoever has the longest hair loses 2.", None, [Adjust("Cy", -2)], scores, (0, 3, 0)),
    ("Everybody else pays you 1.", 2, [Adjust("Ben", -1), Adjust("Cy", -1)], scores, (2, 2, 1)),
    ("Draw 2.", None, [MoveCards("pile", "hand:Ana", "blind", 2)], hand_sizes, (5, 4, 3)),
    (
        "Steal a card, blind.",
        None,
        [MoveCards("hand:Cy", "hand:Ana", "blind")],
        hand_sizes,
        (4, 4, 2),
    ),
    (
        "Cy drops their hand.",
        None,
        [MoveCards("hand:Cy", "discards", "all")],
        hand_sizes,
        (3, 4, 0),
    ),
    (
        "Take all that Ben has out.",
        None,
        [MoveCards("table:Ben", "table:Ana", "all")],
        scores,
        (3, 0, 2),
    ),
    ("Swap tables.", None, [op.Swap("table:Ana", "table:Cy")], scores, (2, 3, 0)),
    (
        "Swap hands.",
        None,
        [op.Swap("hand:Ana", "hand:Cy")],
        lambda g: g.hand("Ana"),
        ["Cy 2", "Cy 3", "Cy 4"],
    ),
    (
        "A flood clears every table.",
        None,
        [MoveCards(f"table:{p}", "discards", "all") for p in ("Ben", "Cy")],
        scores,
        (0, 0, 0),
    ),
    (
        "The top card is yours to score.",
        None,
        [MoveCards("pile", "table:Ana", "blind")],
        scores,
        (2, 3, 2),
    ),
    (
        "Fish out the last discard.",
        None,
        [MoveCards("discards", "hand:Ana", "blind")],
        lambda g: g.where("Junk"),
        "hand:Ana",
    ),
    (
        "Bury Ben's table.",
        None,
        [MoveCards("table:Ben", "pile:bottom", "all")],
        lambda g: g.at("pile")[0],
        "Fat Cat",
    ),
    ("Put this on the pile.", 1, [MoveCards(None, "pile", THIS)], lambda g: g.hand("Ben")[-1], "X"),
    (
        "Shuffle the discards in.",
        None,
        [MoveCards("discards", "pile:shuffled", "all")],
        lambda g: g.at("discards"),
        ["X"],
    ),
    (
        "Nobody may say 'card'.",
        None,
        [MoveCards(None, "centre", THIS)],
        lambda g: g.at("centre"),
        ["X"],
    ),
    ("Hot potato: pass this on.", -5, [MoveCards(None, "table:Cy", THIS)], scores, (0, 3, -3)),
    ("The next player misses a turn.", None, [op.Skip("Ben")], turn, "Cy"),
    ("Play goes the other way.", None, [op.Reverse()], turn, "Cy"),
    ("Go again.", 1, [op.ExtraTurn("Ana")], lambda g: (g.turn, len(g.hand("Ana"))), ("Ana", 4)),
    (
        "Play another card.",
        1,
        [op.ExtraPlay("Ana")],
        lambda g: (g.turn, len(g.hand("Ana"))),
        ("Ana", 3),
    ),
    ("Worth 1 for each card out.", 0, [Revalue(THIS, "set", 3)], scores, (3, 3, 2)),
    (
        "Ben's cards are worth 1 less.",
        None,
        [Modify(THIS, "table:Ben", "add", -1)],
        scores,
        (0, 2, 2),
    ),
    ("Everything is upside down.", 1, [Modify(THIS, "all", "multiply", -1)], scores, (-1, -3, -2)),
    ("A sale: all is half price.", None, [Modify(THIS, "all", "divide", 2)], scores, (0, 1, 1)),
    (
        "This egg hatches in 3 turns.",
        None,
        [op.Counter(THIS, 3)],
        lambda g: g.view(None).tables["Ana"][0].marks,
        ("3 counters",),
    ),
    (
        "Pick a banned word.",
        None,
        [op.Pin(THIS, "no saying moist")],
        lambda g: g.view("Cy").tables["Ana"][0].marks,
        ("no saying moist",),
    ),
]


@pytest.mark.parametrize(("text", "points", "operations", "measure", "outcome"), SIMPLE)
def test_a_card_by_hand(text, points, operations, measure, outcome):
    game = playing(text, points)
    if text:
        game.do(*operations)
        game.done()
    assert measure(game) == outcome


def test_everyone_passes_a_card_left():
    game = playing("Everyone passes a card left.")
    game.do(AskToPick(op.EVERYONE, "card", "left"))
    told = len(game.story)
    for player, title in (("Cy", "Cy 2"), ("Ana", "Catalogue")):
        game.move(player, Pick(card=game.slot(title)))
    assert game.where("Cy 2") == "hand:Cy", "nothing moves until all have picked"
    game.move("Ben", Pick(card=game.slot("No")))
    assert [game.where(t) for t in ("Catalogue", "No", "Cy 2")] == [
        "hand:Ben",
        "hand:Cy",
        "hand:Ana",
    ]
    assert "“" not in "".join(game.story[told:])


def test_cats_are_worth_double_while_this_is_out():
    game = playing("Cats are worth double while this is out.")
    game.do(Modify(THIS, "tag:cat", "multiply", 2))
    game.done()
    game.play("Alley cat")
    game.pass_to("Ana")
    game.play("Catalogue")
    assert scores(game) == (4, 16, 4)
    game.move("Cy", MoveCards("table:Ana", "discards", (game.slot("X"),)))
    assert scores(game) == (4, 8, 2)


def test_cancel_that_puts_back_all_that_the_card_did():
    game = playing("Rob Ben and skip him.", 5)
    game.do(MoveCards("table:Ben", "table:Ana", "all"), Adjust("Cy", -9), op.Skip("Ben"))
    game.done()
    assert game.turn == "Cy"
    game.interrupt("No")
    game.do(op.Cancel())
    game.done()
    assert (scores(game), game.turn, game.where("X")) == ((0, 3, 2), "Ben", "discards")


def test_cancel_the_cancel():
    game = playing("Take Ben's cat and skip him.", 5)
    game.do(MoveCards("table:Ben", "table:Ana", "all"), op.Skip("Ben"))
    game.done()
    for title in ("No", "No no"):
        game.interrupt(title)
        game.do(op.Cancel())
        game.done()
    assert (scores(game), game.turn) == ((8, 0, 2), "Cy")


def test_a_shield_played_while_the_thief_waits_for_consent():
    game = playing("Take Ben's hand.")
    game.move("Ana", MoveCards("hand:Ben", "hand:Ana", "all"))
    game.interrupt("No")
    game.do(op.Cancel())
    game.done()
    assert (game.where("Alley cat"), game.where("X"), game.turn) == ("hand:Ben", "discards", "Ben")


def test_the_lowest_score_wins_now():
    game = playing("The lowest score wins now.")
    game.move("Ana", op.EndGame("lowest"))
    game.move("Ben", Consent(True))
    assert not game.state.over
    game.move("Cy", Consent(True))
    assert (game.state.over, game.state.winners) == (True, ("Ana",))


def test_the_two_who_wear_glasses_win():
    game = playing("Whoever wears glasses wins.")
    game.do(op.EndGame(("Ben", "Cy")))
    assert game.state.winners == ("Ben", "Cy")


def test_roll_and_on_a_six_take_the_discards():
    game = playing("Roll: on a 6 take the discards.", rolls=[5])
    game.do(op.RollDice())
    assert game.story[-1] == "Ana rolls 6, for “X”."
    game.do(MoveCards("discards", "hand:Ana", "all"))
    assert game.where("Junk") == "hand:Ana"


def test_double_or_nothing_on_a_coin():
    game = playing("Heads: double. Tails: nothing.", 4, rolls=[1])
    game.do(op.FlipCoin())
    assert "tails" in game.story[-1]
    game.do(Revalue(THIS, "set", 0))
    assert scores(game) == (0, 3, 2)


def test_all_vote_on_who_loses_five():
    game = playing("All vote on who loses 5.")
    game.do(AskToPick(op.EVERYONE, "player"))
    game.move("Ana", Pick(player="Ben"))
    game.move("Cy", Pick(player="Ben"))
    assert "picks" not in "".join(game.story) and "Pick" not in repr(game.state.picking.picks)
    game.move("Ben", Pick(player="Ana"))
    assert game.story[-1] == "Most picked: Ben (2)."
    game.do(Adjust("Ben", -5))
    assert scores(game) == (0, -2, 2)


def test_rock_paper_scissors():
    game = playing("Rock, paper, scissors with Ben.")
    game.do(AskToPick(op.EVERYONE, "word"))
    game.move("Ana", Pick(text="rock"))
    game.move("Cy", Pass())
    game.move("Ben", Pick(text="paper"))
    assert game.story[-2:] == ["Ana picks rock.", "Ben picks paper."]


def test_search_the_pile_for_a_card():
    game = playing("Search the pile and keep a card.")
    game.do(Show("pile", "Ana"))
    assert len(game.view("Ana").looks[0].cards) == 12
    game.do(MoveCards("pile", "hand:Ana", (game.slot("Pile 7"),)))
    seen = set(game.state.at("pile"))
    game.done()
    assert game.where("Pile 7") == "hand:Ana" and seen.isdisjoint(game.state.spots)
    assert "Pile 7" not in "".join(game.story)


def test_peek_at_the_top_three():
    game = playing("Peek at the top 3.")
    game.do(Show("pile", "Ana", top=3))
    assert [each.title for each in game.view("Ana").looks[0].cards] == [
        "Pile 1",
        "Pile 2",
        "Pile 3",
    ]


def test_look_at_a_hand_and_take_the_best():
    game = playing("Look at a hand and take a card.")
    game.do(Show("hand:Ben", "Ana"), MoveCards("hand:Ben", "hand:Ana", (game.slot("Alley cat"),)))
    game.move("Ana", CloseLook())
    assert game.where("Alley cat") == "hand:Ana"
    assert b"Alley cat" not in msgspec.json.encode([game.view("Cy"), game.story])


def test_show_your_hand_to_everybody():
    game = playing("Play with an open hand.", 6)
    game.do(Show("hand:Ana", op.EVERYONE))
    assert all(game.view(p).looks[0].cards[0].title == "Catalogue" for p in ("Ben", "Cy"))
    assert not game.view(None).looks


def test_slip_somebody_a_card_unseen():
    game = playing("Give Cy a present.")
    game.do(MoveCards("hand:Ana", "hand:Cy", (game.slot("Catalogue"),)))
    assert game.view("Cy").hand[-1].title == "Catalogue"
    assert b"Catalogue" not in msgspec.json.encode([game.view("Ben"), game.story])


def test_a_mimic_follows_the_card_that_it_copies():
    game = playing("Worth the same as any card out.", 0)
    game.do(Revalue(THIS, "copy", game.slot("Fat Cat")))
    game.move("Ben", Revalue(game.slot("Fat Cat"), "add", 4))
    assert scores(game) == (7, 7, 2)


def test_a_card_learns_with_blanks_for_its_players_and_cards():
    game = playing("Take a card that is out, and skip its owner.")
    game.do(MoveCards("table:Ben", "table:Ana", (game.slot("Fat Cat"),)), op.Skip("Ben"))
    game.done(remember=True)
    assert game.view(None).discards[-1].routine == (
        MoveCards("table:$them", "table:$me", None),
        op.Skip("$them"),
    )
    game.move("Cy", MoveCards("discards", "hand:Cy", "blind"))
    game.play("X")
    run = next(m for m in game.moves("Cy") if isinstance(m, Run) and m.player == "Ana")
    game.move("Cy", Run(msgspec.structs.replace(run.step, cards=(game.slot("Fat Cat"),)), "Ana"))
    game.move("Cy", Done())
    assert (scores(game), game.turn) == ((0, 0, 5), "Ben")


def test_a_routine_waits_for_consent_and_passes_over_what_cannot_be_done():
    routine = (
        MoveCards("table:$left", "discards", "all"),
        MoveCards("hand:$others", "hand:$me", "blind"),
    )
    game = Game(hands={"Ana": [card("Tax", routine=routine)]})
    game.play("Tax")
    game.move("Ana", next(move for move in game.moves("Ana") if isinstance(move, Run)))
    game.move("Ben", Consent(False))
    game.move("Cy", Consent(True))
    assert hand_sizes(game) == (4, 4, 3)
