import msgspec
import pytest

from p2pblank.errors import Refused
from p2pblank.games.contract.state import Secrets
from p2pblank.games.questions import stack
from p2pblank.games.questions.moves import (
    Answer,
    Bring,
    Judge,
    OpenAnswer,
    OpenQuestion,
    Roll,
    Sealed,
    Stock,
    Write,
)
from p2pblank.games.questions.question import Question
from p2pblank.key.envelope import seal, unseal
from tests.support.questions import Game, questions_of

HALVES = ("question", "answer")


def opened_by(game, secrets):
    """What opens with every key that was published, and every key that this seed gives."""
    moves = [event.move for event, _ in game.log]
    stocked = [sealed for move in moves if isinstance(move, Stock) for sealed in move.sealed]
    keys = [move.key for move in moves if isinstance(move, OpenQuestion | OpenAnswer)]
    keys += [stack.key_to(half, sealed.tag, secrets) for sealed in stocked for half in HALVES]
    envelopes = [getattr(sealed, half) for sealed in stocked for half in HALVES]
    return b"\n".join(filter(None, (unseal(key, each) for key in keys for each in envelopes)))


def test_another_player_can_open_the_question_being_asked_and_nothing_else():
    game = Game()
    game.roll(2, 4)
    game.judge(False)
    by_ana = opened_by(game, game.secrets("Ana"))
    assert (by_ana.count(b"Ben's"), by_ana.count(b"Cy's")) == (1, 0)
    assert b"Ben's riddle 4?" in by_ana
    assert opened_by(game, game.secrets("Ben")).count(b"Ben's solution") == 12

    public = msgspec.msgpack.encode([game.log, game.state, game.story, game.view("Ana")])
    assert b"Ben's riddle 4?" in public
    assert b"'s solution" not in public
    assert b"riddle 5" not in public


def test_sealed_sizes_show_only_a_size_class():
    game = Game(stock=0)
    short = Question(question="?", answer="1")
    long = Question(question="Why? " * 90, answer="Because. " * 20, also=("So",) * 20, exact=True)
    game.move("Ana", Bring((short, long)))
    assert len({len(getattr(s, half)) for s in game.state.stacks["Ana"] for half in HALVES}) == 1


def test_the_same_question_looks_different_from_another_seat_or_in_another_game():
    game, same = Game(stock=0), questions_of("Ana", 1)
    stocks = [
        stack.stock_of(game.state, player, same, Secrets(seed))
        for player, seed in [("Ana", b"1"), ("Ben", b"1"), ("Ana", b"2")]
    ]
    assert len({stock.sealed[0].question for stock in stocks}) == 3


@pytest.mark.parametrize(
    "move", [Write("Hidden?", "Hidden"), Bring((Question(question="Hidden?", answer="Hidden"),))]
)
def test_unsealed_questions_are_refused_and_stay_out_of_a_repr(move):
    with pytest.raises(Refused, match="sealed"):
        Game().send("Ana", move)
    assert "Hidden" not in repr(move)


def test_the_answer_stays_out_of_the_repr_of_its_authors_view():
    game = Game()
    game.roll(2)
    assert game.answer not in repr(game.view("Ben"))


def test_an_author_cannot_open_another_question_than_the_dice_picked():
    game = Game()
    game.chores = False
    game.roll(2, 0)
    favourite = game.state.stacks["Ben"][5]
    game.send("Ben", OpenQuestion(stack.key_to("question", favourite.tag, game.secrets("Ben"))))
    assert game.waiting == ("Cy", "ask")


def test_only_the_author_opens_and_only_when_it_is_time():
    game = Game()
    game.chores = False
    game.roll(2)
    for player, move in [("Ana", OpenQuestion(b"")), ("Ben", OpenAnswer(b""))]:
        with pytest.raises(Refused):
            game.send(player, move)
    game.do_chores()
    assert game.rules.chore(game.state, "Ben", game.secrets("Ben")) is None


def test_an_author_cannot_change_an_answer_after_a_guess():
    game = Game()
    game.roll(2)
    answer, sealed = game.answer, game.state.asking.sealed
    game.move("Ana", Answer("a near thing"))
    forged = seal(stack.key_to("answer", sealed.tag, game.secrets("Ben")), b'{"answer": "new"}')
    with pytest.raises(Refused):
        game.send("Ben", Stock((Sealed(sealed.tag, sealed.question, forged),)))
    game.judge(True)
    assert game.public.asking.solution.answer == answer


def test_an_author_cannot_call_a_matching_guess_wrong():
    game = Game()
    game.roll(2)
    game.send("Ana", Answer(game.answer))
    game.send("Ben", Judge(False))
    game.judge(True)
    assert (game.points, game.waiting) == ([5, 5, 5], ("Ana", "take 3 points or 1"))


@pytest.mark.parametrize(
    "answer", [b"", b"\xff", b'{"answer": " "}', b'{"answer": 3}', b'{"x":' + b"[" * 100_000]
)
def test_an_envelope_that_holds_no_answer_does_not_open(answer):
    key = bytes(32)
    assert stack.open_answer(Sealed(bytes(16), b"", seal(key, answer)), key) is None


def test_a_roll_cannot_be_repeated():
    game = Game()
    game.roll(2)
    with pytest.raises(Refused):
        game.move("Ana", Roll())
