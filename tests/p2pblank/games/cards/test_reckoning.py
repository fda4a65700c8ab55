"""Computed scores, filters, attachments, teams, face-down cards and limits."""

import pytest

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.epilogue import seen_cards
from p2pblank.games.cards.moves import Add, Consent, Play, Run, TurnUp, Undo
from p2pblank.games.cards.operations import THIS, Matching
from tests.support.cards import Game, card


def laid_out(**settings):
    """Ana has 7 and Ben 1, and Cy is carrying out X."""
    hands = {
        "Ana": [card("Cat", 3, author="Zoe"), card("Lion", 4, tags=("cat",))],
        "Ben": [card("Dog", 3, "Barks at cats."), card("Flea", -2, author="Zoe")],
        "Cy": [card("X", text="Cats, beware")],
    }
    game = Game(hands=hands, first="Cy", rolls=[3], **settings)
    for player in ("Ana", "Ben"):
        game.move(
            player,
            op.MoveCards(
                f"hand:{player}", f"table:{player}", tuple(game.state.at(f"hand:{player}")[:2])
            ),
        )
    game.play("X")
    return game


def points(game):
    return list(game.scores.values())


def in_sight(game):
    view = game.view(None)
    return view.scores, view.tables, view.players, view.target, view.refills_to, view.hand_sizes


WORKED = [
    ([op.Score("Ana", "set", 0)], [0, 1, 0]),
    ([op.Score(op.LEADER, "multiply", -1)], [-7, 1, 0]),
    ([op.Score(op.EACH, "divide", 2)], [3, 0, 0]),
    ([op.Adjust("Cy", 1), op.Adjust(op.LAST, 5)], [7, 6, 6]),
    ([op.Score("Cy", "add", 2, Matching(tag="cat"))], [7, 1, 4]),
    ([op.Score("Cy", "add", 2, Matching(word="cat"))], [7, 1, 6]),
    ([op.Score("Cy", "add", -1, Matching("hand:Cy"))], [7, 1, -3]),
    ([op.RollDice(), op.Score("Cy", "add", 10, "roll")], [7, 1, 40]),
    ([op.Adjust(op.OTHERS, -1), op.Score("Cy", "add", 1, "opponent")], [6, 0, 2]),
    ([op.Pair("scores", "Cy", op.LEADER)], [0, 1, 7]),
    ([op.Pair("team", "Cy", "Ben"), op.Adjust("Cy", 2)], [7, 3, 3]),
    ([op.Pair("team", "Cy", "Ben"), op.Pair("split", "Ben", "Cy")], [7, 1, 0]),
    ([op.Pair("seats", "Ana", "Ben")], [1, 7, 0]),
    ([op.MoveCards(None, "discards", Matching(author="zoe"))], [4, 3, 0]),
    ([op.MoveCards(None, "table:Cy", Matching("table:Ben", sign="+"))], [7, -2, 3]),
    ([op.Revalue(Matching(sign="-"), "multiply", -1)], [7, 5, 0]),
    ([op.Modify(THIS, Matching(sign="+"), "add", 10)], [27, 11, 0]),
    ([op.Limit("target", "add", 5), op.Limit("hand_size", "set", 6)], [7, 1, 0]),
]


@pytest.mark.parametrize(("operations", "scores"), WORKED)
@pytest.mark.parametrize("way_back", ["undo", "cancel"])
def test_each_is_worked_out_and_can_be_taken_back(operations, scores, way_back):
    game = laid_out()
    before = in_sight(game)
    game.do(*operations)
    assert points(game) == scores
    undos = [Undo() for each in operations if each != op.RollDice()]
    for move in [op.Cancel()] if way_back == "cancel" else undos:
        game.move("Ana", move)
    assert in_sight(game)[:-1] == before[:-1]


def test_what_matches_can_be_changed_by_hand_and_only_the_filter_is_remembered():
    game = laid_out()
    amended = Matching(tag="cat", plus=(game.slot("Flea"),), minus=(game.slot("Lion"),))
    game.do(op.MoveCards(None, "discards", amended), op.Adjust(op.LEADER, -1))
    game.done(remember=True)
    assert game.at("discards") == ["Cat", "Flea", "X"]
    routine = game.state.card(game.slot("X")).routine
    assert routine == (
        op.MoveCards(None, "discards", Matching(tag="cat")),
        op.Adjust(op.LEADER, -1),
    )


def test_a_remembered_filter_waits_to_be_looked_at():
    sweep = op.MoveCards(None, "discards", Matching(sign="+"))
    game = Game(hands={"Ana": [card("X", 2, routine=(op.Reverse(), sweep))]})
    game.play("X")
    game.move("Ana", Run(op.Reverse()))
    assert game.where("X") == "table:Ana" and Run(sweep) in game.moves("Ana")


def test_a_filter_that_matches_nothing_says_so():
    game = laid_out()
    with pytest.raises(Refused, match="Nothing matches"):
        game.do(op.MoveCards(None, "discards", Matching(tag="ghost")))
    game.do(op.Modify(THIS, "tag:ghost", "add", 1))
    assert (
        "no card matches" in game.story[-1]
        and "no card matches" in game.view(None).standing[0].words
    )


@pytest.mark.parametrize("place", ["hand:Ana", "pile", "down:Ana"])
def test_c9_a_filter_asks_nothing_of_hidden_cards(place):
    game, wanted = laid_out(), Matching(place, sign="+")
    for operation in (op.Score("Cy", "add", 1, wanted), op.MoveCards(None, "centre", wanted)):
        with pytest.raises(Refused, match="face up"):
            game.do(operation)


def test_an_attached_card_goes_where_its_host_goes():
    game = laid_out()
    cat = game.slot("Cat")
    game.do(op.Attach(THIS, cat), op.Modify(THIS, Matching("host"), "multiply", 2))
    with pytest.raises(Refused, match="cannot be attached"):
        game.do(op.Attach(cat, THIS))
    game.done()
    game.move("Ben", op.MoveCards("table:Ana", "table:Ben", (cat,)))
    assert (points(game), game.where("X")) == ([4, 7, 0], "table:Ben")
    game.move("Ben", op.MoveCards("table:Ben", "hand:Ben", (cat,)))
    assert game.where("X") == "discards" and not game.state.effects


def test_a_shared_card_counts_for_both_and_once_for_a_team():
    game = laid_out()
    game.do(op.Share(game.slot("Lion"), "Cy"))
    assert points(game) == [7, 1, 4]
    game.do(op.Pair("team", "Ana", "Cy"))
    assert points(game) == [7, 1, 7]


def test_a_new_target_and_hand_size_hold_while_their_card_is_out():
    game = laid_out()
    game.do(op.Limit("hand_size", "add", 2, "Ana"))
    game.done()
    assert len(game.hand("Ana")) == 6
    game.move("Ben", op.MoveCards("table:Cy", "discards", "all"))
    game.move("Ben", op.Limit("target", "set", 7))
    game.let_stand()
    assert game.view(None).refills_to["Ana"] == 4 and game.state.winners == ("Ana",)


def test_c9_a_card_that_is_played_face_down_is_secret_until_it_is_turned_up():
    game = Game(hands={"Ana": [card("Trap", 5)]})
    trap = game.slot("Trap")
    game.move("Ana", Play(trap, face_down=True))
    assert [each.title for each in game.view("Ana").own_face_down] == ["Trap"]
    assert trap not in game.secrets("Ben").faces and "Trap" not in "".join(game.story)
    with pytest.raises(Refused):
        game.move("Ben", TurnUp(trap))
    game.move("Ben", op.MoveCards("down:Ana", "centre", "all"))
    game.move("Ana", Consent(False))
    game.move("Ana", TurnUp(trap))
    assert (points(game), game.turn) == ([5, 0, 0], "Ben")


def test_c18_drawing_from_the_bottom_is_drawing():
    game = Game()
    game.move("Ana", op.MoveCards("pile:bottom", "hand:Ana", "blind", 10))
    assert game.at("pile") == ["Pile 2", "Pile 1"]
    game.move("Ana", op.MoveCards("pile:bottom", "hand:Ana", "blind"))
    assert game.state.request


def test_c20_a_card_is_written_into_the_pile_only_by_the_house_rule():
    new = Card(id="new", title="New")
    with pytest.raises(Refused, match="do not join"):
        Game().move("Ben", Add(new))
    game = Game(write_in=True)
    pile = game.state.at("pile")
    game.move("Ben", Add(new))
    assert "New" in game.at("pile") and set(pile).isdisjoint(game.state.at("pile"))
    assert [(each.title, each.author) for each in seen_cards(game.state)] == [("New", "Ben")]
    game.move("Ana", Undo())
    assert len(game.at("pile")) == 12
