import pytest

from p2pblank.games.cards.operations import Adjust
from p2pblank.games.cards.page.retelling import CardsRetelling
from p2pblank.games.questions.page.retelling import QuestionsRetelling
from p2pblank.games.questions.question import Solution
from p2pblank.games.questions.state import Guess, Phase
from p2pblank.games.questions.view import AskingView, QuestionsView
from p2pblank.present.chronicle import Chronicle
from tests.support.cards import Game


def told(chronicle, winner):
    return {each.name: each.words for each in chronicle.highlights([winner])}


def chronicle_of(*rounds):
    chronicle = Chronicle(QuestionsRetelling())
    for number, (ana, ben, guesses) in enumerate(rounds):
        asking = AskingView(
            number=number,
            author="Cy",
            text=f"Question {number}",
            guesses=tuple(Guess(player, right=right) for player, right in guesses.items()),
            solution=Solution(f"Answer {number}"),
            shown=True,
            typed_only=False,
            awards=(),
            void=False,
        )
        view = QuestionsView(
            you=None,
            scores={"Ana": ana, "Ben": ben},
            board="short",
            players=(),
            turn="Ana",
            phase=Phase.OVER,
            asking=asking,
        )
        chronicle.note(view)
    return chronicle


def test_it_retells_the_race_and_the_questions():
    chronicle = chronicle_of(
        (3, 0, {"Ana": True}),
        (3, 7, {"Ben": True}),
        (3, 7, {"Ana": False, "Ben": False}),
        (8, 7, {"Ana": True}),
        (9, 7, {"Ben": False, "Ana": True}),
    )
    assert told(chronicle, "Ana") == {
        "Turning point": "Ana went ahead for good at “Question 3”.",
        "Comeback": "Ana was 4 points behind.",
        "The race": "The lead changed hands 2 times.",
        "The finish": "Ana won by 2 points.",
        "Hardest question": "“Question 2” by Cy beat 2 players. Answer: “Answer 2”",
        "Know-all": "Ana, with 3 right answers.",
    }
    assert chronicle.course("Ben", 4) == (0, 5, 5, 5)


def test_it_claims_nothing_that_it_did_not_see():
    chronicle = chronicle_of((9, 7, {}))
    assert told(chronicle, "Ana") == {"The finish": "Ana won by 2 points."}
    assert told(chronicle, "Ben") == {}
    assert chronicle.course("Ana", 4) == ()


@pytest.mark.parametrize(("by_hand", "occasion"), [(True, ""), (False, " with “Ben 1”")])
def test_a_card_gets_the_credit_only_for_what_happened_while_it_was_played(by_hand, occasion):
    game, chronicle = Game(), Chronicle(CardsRetelling())
    game.move("Ana", Adjust("Ben", 1))
    game.play("Ana 1")
    chronicle.note(game.view(None))
    if by_hand:
        game.move("Ben", Adjust("Ben", 1))
    else:
        game.play("Ben 1")
    chronicle.note(game.view(None))
    turning_point = told(chronicle, "Ben")["Turning point"]
    assert turning_point == f"Ben went ahead for good{occasion}."


def test_a_latecomer_s_course_begins_at_the_score_that_they_sat_down_with():
    chronicle = Chronicle(QuestionsRetelling())
    for scores in {"Ana": -7}, {"Ana": -7, "Ed": 0}:
        view = QuestionsView(
            you=None, scores=scores, board="short", players=(), turn="Ana", phase=Phase.OVER
        )
        chronicle.note(view)
    assert (chronicle.course("Ana", 2), chronicle.course("Ed", 2)) == ((0, 0), (7, 7))
