"""Each rule and ruling of Cards, by number."""

import msgspec
import pytest

from p2pblank.errors import Refused
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.epilogue import seen_cards
from p2pblank.games.cards.moves import (
    Box,
    CloseLook,
    Consent,
    Discard,
    Done,
    Interrupt,
    Pick,
    Play,
    Undo,
    Write,
)
from p2pblank.games.cards.rules import CardsRules
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.moves import Accept, EndNow, Object, Pass
from p2pblank.games.contract.rules import TIME_LIMIT, Absence, TimeUp
from tests.support.cards import Game, card
from tests.support.dealer import arrived

TEXT = card("Text", text="Do something.")
CANCEL = card("No", text="Cancel that. Play at any time.")
STEAL = op.MoveCards("hand:Ben", "hand:Ana", "blind")


def with_cards(*cards, **more):
    return Game(hands={"Ana": cards, "Ben": more.pop("ben", ()), "Cy": more.pop("cy", ())}, **more)


def test_c1_a_card_has_a_name_a_picture_points_and_any_text():
    written = card("Moon", 2, "Any text at all: 🌙 [/]", picture="a" * 512)
    (seen, *_) = with_cards(written).view("Ana").hand
    assert (seen.title, seen.points, seen.text, seen.picture) == (
        "Moon",
        2,
        written.text,
        "a" * 512,
    )


def test_c2_the_deck_is_shuffled_and_everybody_draws_four():
    game = Game(first="Ben")
    assert game.view(None).hand_sizes == {"Ana": 4, "Ben": 4, "Cy": 4}
    assert game.turn == "Ben"
    assert min(game.state.spots) >= 24, "no slot of the unshuffled deck is dealt"


def test_c3_a_turn_begins_by_refilling_to_four():
    game = Game()
    game.move("Ana", Discard((game.slot("Ana 1"), game.slot("Ana 2"))))
    assert len(game.hand("Ana")) == 2
    game.pass_to("Ana")
    assert game.hand("Ana") == ["Ana 3", "Ana 4", "Pile 1", "Pile 2"]


def test_c3_a_hand_has_no_upper_limit():
    game = Game()
    game.move("Ben", op.MoveCards("pile", "hand:Ben", "blind", 3))
    game.pass_to("Ben")
    assert len(game.hand("Ben")) == 7


def test_c4_one_play_or_a_discard_ends_the_turn():
    game = Game()
    game.play("Ana 1")
    with pytest.raises(Refused, match="Ben's turn"):
        game.play("Ana 2")
    game.move("Ben", Discard(tuple(game.state.at("hand:Ben"))))
    assert (game.hand("Ben"), game.turn) == ([], "Cy")


@pytest.mark.parametrize(
    ("played", "place"),
    [
        (card("X", 3, "Sing."), "table:Ana"),
        (card("X", None, "Sing.", keep=True), "table:Ana"),
        (card("X", None, "Sing. (Keep)"), "table:Ana"),
        (card("X", None, "Sing."), "discards"),
    ],
)
def test_c5_points_or_keep_stay_and_the_rest_is_discarded(played, place):
    game = with_cards(played)
    game.play("X")
    assert game.turn == "Ana", "a card with text waits for Done"
    game.done()
    assert (game.where("X"), game.turn) == (place, "Ben")


def test_c6_all_discards_go_to_one_place():
    game = with_cards(TEXT)
    game.carry_out("Text")
    game.move("Ben", Discard((game.slot("Ben 1"),)))
    assert game.at("discards") == ["Text", "Ben 1"]


def test_c7_a_card_goes_to_another_player_in_sight_of_all():
    game = with_cards(card("Gout", -3, "Give this away."))
    game.carry_out("Gout", on="Cy")
    assert game.scores == {"Ana": 0, "Ben": 0, "Cy": -3}
    assert "Ana plays “Gout” (-3) on Cy." in game.story


@pytest.mark.parametrize("given_up", ["Ben 1", "Ben 2"])
def test_c8_a_card_is_given_up_from_hand_or_table(given_up):
    game = Game(first="Ben")
    game.play("Ben 1")
    game.move("Ana", op.AskToPick("Ben", "card", "discards"))
    game.move("Ben", Pick(card=game.slot(given_up)))
    assert game.at("discards") == [given_up]


def test_c9_nobody_sees_another_hand_unless_it_is_shown():
    game = Game()
    game.move("Ana", op.Show("hand:Ben", "Ana"))
    assert b"Ben 1" not in msgspec.json.encode(game.view("Ana"))
    game.move("Ben", Consent(True))
    assert b"Ben 1" in msgspec.json.encode(game.view("Ana"))
    assert b"Ben 1" not in msgspec.json.encode([game.view("Cy"), game.view(None), game.story])
    game.move("Ana", CloseLook())
    assert b"Ben 1" not in msgspec.json.encode(game.view("Ana"))


def test_c10_an_effect_can_be_anything_or_nothing():
    game = with_cards(TEXT, ben=[card("Nothing", text="Nothing happens.")])
    game.carry_out("Text", op.MoveCards("hand:Cy", "table:Ana", "all"))
    game.carry_out("Nothing")
    assert game.scores == {"Ana": 4, "Ben": 0, "Cy": 0}


def test_c11_the_target_wins():
    game = with_cards(card("Big", 5), target=5)
    game.play("Big")
    game.let_stand()
    assert (game.state.over, game.state.winners) == (True, ("Ana",))


def test_c11_an_empty_deck_favours_the_leader():
    game = Game(pile=1, hands={"Ben": [card("Big", 9)]})
    for title in ("Ana 1", "Big", "Cy 1", "Pile 1"):
        if title == "Pile 1":
            assert game.hand("Ana")[-1] == "Pile 1"
        game.play(title)
    game.let_stand()
    assert game.state.winners == ("Ben",)


def test_c12_cards_that_were_seen_go_on_to_the_deck_and_no_others():
    game = with_cards(card("Surprise", 1), card("Still secret", 1))
    game.play("Surprise")
    assert [each.title for each in seen_cards(game.state)] == ["Surprise"]


def test_c13_a_score_is_values_plus_adjustments_and_zero_is_a_value():
    game = with_cards(card("Nought", 0))
    game.play("Nought")
    game.move("Ben", op.Adjust("Ana", -4))
    assert (game.table("Ana"), game.scores["Ana"]) == (["Nought"], -4)


def test_c13_a_ninth_player_finds_the_table_full():
    game = Game(players=("Ana", *"BCDEFG"))
    game.happen(arrived("H"))
    assert len(game.hand("H")) == 4
    with pytest.raises(Refused, match="full"):
        game.happen(arrived("I"))


def test_c14_the_drawback_counts_before_the_target_is_checked():
    game = with_cards(card("Loan", 10, "Then lose 3."), target=10)
    game.play("Loan")
    assert game.state.pause is None
    game.do(op.Adjust("Ana", -3))
    game.done()
    assert (game.state.pause, game.turn) == (None, "Ben")


@pytest.mark.parametrize(("for_cy", "winners"), [(6, ("Cy",)), (5, ("Ben", "Cy"))])
def test_c14_the_highest_of_several_wins_and_equals_share(for_cy, winners):
    game = with_cards(TEXT, target=5)
    game.carry_out("Text", op.Adjust("Ben", 5), op.Adjust("Cy", for_cy))
    game.let_stand()
    assert game.state.winners == winners


def test_c14_an_adjustment_can_win():
    game = Game(target=5)
    game.move("Cy", op.Adjust("Ben", 5))
    game.let_stand()
    assert game.state.winners == ("Ben",)


def test_c15_whoever_draws_the_last_card_finishes_that_turn():
    game = Game(pile=1)
    game.play("Ana 1")
    game.pass_to("Ana")
    assert (game.at("pile"), game.state.pause) == ([], None)
    game.play("Pile 1")
    game.let_stand()
    assert game.state.over and game.scores["Ana"] == 3


def test_c15_the_deck_needs_more_cards_than_the_deal_takes():
    assert CardsSettings().cards_needed(3) == 13


def test_c15_an_idle_round_offers_the_end_and_a_majority_takes_it():
    game = Game()
    for player in ("Ana", "Ben", "Cy"):
        assert not game.view(None).stalled
        game.move(player, Pass())
    assert game.view(None).stalled
    game.move("Ana", EndNow())
    assert not game.state.over
    game.move("Cy", EndNow())
    assert game.state.over


def test_c16_discards_lie_face_up():
    game = Game()
    game.move("Ana", Discard((game.slot("Ana 3"),)))
    assert [each.title for each in game.view(None).discards] == ["Ana 3"]


def test_c17_the_dice_pick_who_starts():
    assert Game(first=None, rolls=[2]).turn == "Cy"


def test_c18_an_operation_is_announced_and_can_be_taken_back():
    game = with_cards(TEXT)
    game.play("Text")
    game.move("Cy", op.Adjust("Cy", 7, "for the song"))
    assert game.story[-1] == "Cy takes +7 (for the song), for “Text”."
    game.move("Ben", Undo())
    assert game.scores["Cy"] == 0


def test_c18_taking_from_a_hand_needs_its_holders_consent():
    game = Game()
    game.move("Ana", STEAL)
    assert Consent(True) not in game.moves("Cy")
    game.move("Ben", Consent(False))
    assert len(game.hand("Ben")) == 4
    game.move("Ana", STEAL)
    game.move("Ben", Consent(True))
    assert (len(game.hand("Ana")), len(game.hand("Ben"))) == (5, 3)


@pytest.mark.parametrize(
    ("operation", "wants"),
    [
        (op.MoveCards("hand:Ben", "hand:Ana", "blind", 2), "take 2 cards blind from your hand"),
        (op.MoveCards("hand:Ben", "pile", "all"), "take all cards from your hand, for the pile"),
        (op.Swap("hand:Ben", "hand:Ana"), "swap hands with you"),
        (op.Swap("hand:Ben", "hand:Cy"), "swap Ben's hand with Cy's hand"),
        (op.Show("hand:Ben", "Ana"), "look at your hand"),
        (op.Show("hand:Ben", op.EVERYONE), "show your hand to everyone"),
    ],
)
def test_c18_a_holder_is_told_what_they_would_allow(operation, wants):
    game = Game()
    game.move("Ana", operation)
    assert game.view("Ben").request.wants == wants
    assert "you" not in game.view(None).request.wants


def test_c18_a_line_names_its_card_once():
    game = Game(hands={"Ana": [card("Gift", -1, "Give this away.")]})
    game.play("Gift")
    game.do(op.MoveCards(to="table:Ben", cards=op.THIS))
    assert game.story[-1] == "Ana moves “Gift” from Ana's table to Ben's table."


def test_c18_most_of_the_others_speak_for_a_holder_who_is_away():
    game = Game(players=("Ana", "Ben", "Cy", "Di", "Eli"))
    game.happen(Absence(("Ben",), away=True))
    game.move("Ana", STEAL)
    game.move("Cy", Consent(True))
    assert len(game.hand("Ben")) == 4
    game.move("Eli", Consent(True))
    assert len(game.hand("Ben")) == 3


@pytest.mark.parametrize(
    "look", [op.Show("pile", "Ana", top=1), op.MoveCards("pile", "hand:Ana", "all")]
)
def test_c18_looking_into_the_pile_needs_any_one_other(look):
    game = Game(play_on=True)
    game.move("Ana", look)
    game.move("Ben", Consent(False))
    assert game.slot("Pile 1") not in game.secrets("Ana").faces
    game.move("Cy", Consent(True))
    assert game.slot("Pile 1") in game.secrets("Ana").faces


def test_c19_a_cancel_answers_the_latest_play_until_the_next():
    game = with_cards(card("Big", 9), cy=[CANCEL])
    game.play("Big")
    late = next(move for move in game.moves("Cy") if isinstance(move, Interrupt))
    game.play("Ben 1")
    with pytest.raises(Refused, match="played first"):
        game.move("Cy", Interrupt(game.slot("No"), late.answering))
    game.interrupt("No")
    game.do(op.Cancel())
    game.done()
    assert (game.scores, game.turn) == ({"Ana": 9, "Ben": 0, "Cy": 0}, "Cy")


def test_c19_a_winning_play_can_be_cancelled():
    game = with_cards(card("Big", 9), cy=[CANCEL], target=9)
    game.play("Big")
    game.move("Ben", Accept())
    game.interrupt("No")
    game.do(op.Cancel())
    game.done()
    assert (game.state.over, game.turn, game.at("discards")) == (False, "Ben", ["Big", "No"])


def test_c19_a_winning_play_stands_after_some_seconds_unless_somebody_objects():
    game = with_cards(card("Big", 9), target=9)
    game.play("Big")
    (timer,) = game.rules.timers(game.state)
    before = game.state
    game.move("Ben", Object())
    with pytest.raises(Refused):
        game.happen(TimeUp(timer))
    game.state = before
    game.happen(TimeUp(timer))
    assert game.state.winners == ("Ana",)


def test_c20_house_rules_are_off_by_default():
    settings = CardsRules(CardsSettings()).settings
    assert not (settings.play_on or settings.minutes or settings.blanks or settings.epilogue)


def test_c20_another_hand_size():
    assert len(Game(hand_size=6).hand("Cy")) == 6


def test_c20_play_on_until_hands_are_empty():
    game = Game(pile=1, play_on=True)
    plays = 0
    while not game.state.pause:
        game.move(game.turn, next(m for m in game.moves(game.turn) if isinstance(m, Play)))
        plays += 1
    assert plays == 13


def test_c20_a_time_limit_ends_the_game_on_the_scores():
    game = Game(minutes=20)
    game.play("Ana 1")
    assert game.rules.timers(game.state) == {TIME_LIMIT: 1200}
    game.happen(TimeUp(TIME_LIMIT))
    assert game.state.winners == ("Ana",)


def test_c20_a_blank_is_written_by_whoever_plays_it_and_stays_written():
    game = with_cards(Card())
    game.play("")
    with pytest.raises(Refused, match="still blank"):
        game.move("Ana", Write(points=3))
    game.move("Ana", Write(title="Fresh", points=3))
    assert game.scores["Ana"] == 3
    game.move("Ana", op.MoveCards("table:Ana", "pile:shuffled", "all"))
    game.move("Ana", op.MoveCards("pile", "centre", "blind"))
    assert [(each.title, each.author) for each in game.view(None).centre] == [("Fresh", "Ana")]


def test_c20_the_epilogue_votes_cards_into_the_box():
    game = with_cards(card("Dull", 1), ben=[card("Big", 9)], target=9, epilogue=True)
    game.play("Dull")
    game.play("Big")
    game.let_stand()
    assert [each.id for each in game.view("Cy").ballot] == ["Dull", "Big"]
    for player, cards in (("Ana", ("Big",)), ("Ben", ("Dull",)), ("Cy", ("Dull",))):
        assert not game.state.over
        game.move(player, Box(cards))
    assert (game.state.over, game.state.boxed) == (True, ("Dull",))


def test_an_away_player_is_stepped_past_even_in_mid_card():
    game = with_cards(TEXT)
    game.play("Text")
    game.happen(Absence(("Ana", "Ben"), away=True))
    assert (game.turn, game.at("discards")) == ("Cy", ["Text"])
    game.happen(Absence(("Ben",), away=False))
    game.move("Cy", Pass())
    assert game.turn == "Ben"


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (op.MoveCards("table:Ben", "discards", (999,)), "no cards"),
        (op.MoveCards("table:Ana", "discards", (999,)), "has moved"),
        (op.MoveCards("hand:Zed", "discards", "all"), "no place"),
        (op.MoveCards("pile", "discards"), "blank"),
        (op.Adjust("Zed", 1), "Nobody here"),
        (op.Counter(999), "not on the table"),
        (op.Counter("this"), "No card is being carried out"),
        (op.Show("discards", "Ana"), "already"),
        (Done(), "not carrying out"),
        (Consent(True), "Nobody is asking"),
        (Play(999), "not in your hand"),
    ],
)
def test_an_impossible_move_is_refused_with_its_cause(move, cause):
    game = Game()
    game.play("Ana 1")
    before = game.state
    with pytest.raises(Refused, match=cause):
        game.move("Ben", move)
    assert game.state is before


def test_a_hidden_card_cannot_be_chosen_by_its_number():
    game = Game()
    for place, title in (("hand:Ben", "Ben 1"), ("pile", "Pile 3")):
        with pytest.raises(Refused, match="that you can see"):
            game.move("Ana", op.MoveCards(place, "hand:Ana", (game.slot(title),)))


def test_huge_and_circular_values_are_refused():
    game = with_cards(card("A", 10), ben=[card("B", 2)])
    game.play("A")
    game.play("B")
    a, b = game.slot("A"), game.slot("B")
    game.move("Cy", op.Revalue(a, "copy", b))
    for move, cause in (
        (op.Revalue(b, "copy", a), "circular"),
        (op.Revalue(b, "copy", b), "circular"),
        (op.Modify(b, "all", "multiply", 10**9), "more than"),
        (op.Revalue(b, "divide", 0), "zero"),
    ):
        with pytest.raises(Refused, match=cause):
            game.move("Cy", move)
    assert game.scores == {"Ana": 2, "Ben": 2, "Cy": 0}


def test_an_undo_draws_and_rolls_nothing_again():
    game = Game(rolls=[2])
    game.move("Ana", op.MoveCards("pile", "hand:Ana", "blind"))
    game.move("Ana", Undo())
    assert game.at("pile")[-1] == "Pile 1"
    game.move("Ana", op.RollDice())
    assert game.view("Ana").undo is None


def test_an_undo_meant_for_an_earlier_action_is_refused():
    game = Game()
    game.move("Ana", op.Adjust("Ana", 1))
    undo = next(move for move in game.moves("Ana") if isinstance(move, Undo))
    game.move("Ben", op.Adjust("Ben", 2))
    with pytest.raises(Refused, match="happened since"):
        game.move("Ana", undo)


@pytest.mark.parametrize("ending", [CloseLook(), Undo()])
def test_a_searched_pile_is_shuffled_however_the_search_ends(ending):
    game = Game()
    seen = set(game.state.at("pile"))
    game.move("Ana", op.Show("pile", "Ana"))
    game.move("Ben", Consent(True))
    with pytest.raises(Refused, match="finish searching"):
        game.play("Ana 1")
    game.move("Ana", ending)
    assert seen.isdisjoint(game.state.at("pile")) and not game.state.history


def test_c19_a_cancel_hits_the_latest_play_though_an_earlier_one_is_still_open():
    game = with_cards(card("Dare", 3, "Sing."), ben=[TEXT], cy=[CANCEL])
    game.play("Dare")
    for title, operation in (("Text", op.Adjust("Ben", 5)), ("No", op.Cancel())):
        game.interrupt(title)
        game.do(operation)
        game.done()
    assert game.scores == {"Ana": 3, "Ben": 0, "Cy": 0}
    assert game.view("Ana").play.open


def test_a_request_for_this_card_outlasts_its_play():
    game = with_cards(TEXT)
    game.play("Text")
    game.do(op.MoveCards(None, "hand:Ben", op.THIS))
    game.move("Ben", op.Show("hand:Ben", "Cy"))
    game.move("Cy", op.MoveCards(None, "hand:Cy", op.THIS))
    game.happen(Absence(("Ana",), away=True))
    assert game.rules.waiting(game.state).players == ("Ben",)
    game.move("Ben", Consent(True))
    assert game.where("Text") == "hand:Cy"
