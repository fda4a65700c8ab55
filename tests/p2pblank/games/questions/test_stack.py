import pytest

from p2pblank.errors import Refused
from p2pblank.games.questions.moves import MAX_BATCH, Bring, Sealed, Stock, Write
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.stack import MAX_STACK, asked_questions
from tests.support.questions import Game, questions_of


def test_bringing_a_question_again_adds_nothing_whether_or_not_it_was_asked():
    game = Game()
    game.roll(2)
    with pytest.raises(Refused, match="no new question"):
        game.move("Ben", Bring(questions_of("Ben", 12)))
    game.move("Ben", Bring(questions_of("Ben", 13) * 2))
    assert game.public.players[1].stock == 12


def test_stocking_does_not_change_the_scene():
    game = Game()
    game.roll(2)
    scene = game.state.scene
    game.move("Cy", Write("New?", "Very"))
    assert game.state.scene == scene


def test_a_large_library_comes_in_lots_until_the_stack_is_full():
    game, library = Game(stock=0), Bring(questions_of("Ana", MAX_STACK + 1))
    for _ in range(MAX_STACK // MAX_BATCH):
        game.move("Ana", library)
    assert game.public.players[0].stock == MAX_STACK
    with pytest.raises(Refused, match="no more"):
        game.move("Ana", library)
    with pytest.raises(Refused, match="no more"):
        game.send("Ana", Stock((Sealed(bytes(16), b"", b""),)))


def test_a_giant_envelope_is_refused():
    with pytest.raises(Refused, match="too many"):
        Game().send("Ana", Stock((Sealed(bytes(16), bytes(1_000_000), b""),)))


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (Write(" \n", "a"), "question is empty"),
        (Write("q", "\x1b"), "no answer"),
        (Write("q" * 2001, "a"), "at most 2,000"),
        (Write("q", "a", ("a" * 1001,)), "at most 1,000"),
        (Write("q", "a", ("a",) * 21), "at most 20"),
    ],
)
def test_a_question_that_cannot_be_played_is_refused_with_its_cause(write, cause):
    with pytest.raises(Refused, match=cause):
        Game().move("Ana", write)


def test_an_unplayable_question_does_not_keep_the_rest_of_a_library_out():
    game = Game(stock=0)
    bad = (Question(question="Unfinished?", answer=""), Question(question="\ud800?", answer="a"))
    game.move("Ana", Bring(bad + questions_of("Ana", 2)))
    assert game.public.players[0].stock == 2


def test_asked_questions_come_back_to_their_author_as_they_were_brought():
    game = Game(stock=0)
    question = Question(question=" [/]\nWhich? " + "𝄞" * 1900, answer="Co", also=("x",), exact=True)
    game.move("Ben", Bring((question, *questions_of("Ben", 2))))
    assert asked_questions(game.state, "Ben", game.secrets("Ben")) == ()
    game.roll(2, 0)
    assert asked_questions(game.state, "Ben", game.secrets("Ben")) == (question,)
    assert asked_questions(game.state, "Ben", game.secrets("Ana")) == ()
