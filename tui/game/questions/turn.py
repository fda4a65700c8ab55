"""What one seat is asked and offered in a game of Questions, from its legal moves."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from p2pblank.errors import Problem
from p2pblank.games.contract.moves import Move, Pass
from p2pblank.games.questions import moves as m
from p2pblank.games.questions.question import MAX_ANSWER
from p2pblank.games.questions.state import Phase
from p2pblank.games.questions.view import AskingView, ChallengeView, QuestionsView
from p2pblank.table import Sight
from p2pblank.text import MAX_NAME, one_line
from tui.fitting import cut
from tui.game.company import shared_calls
from tui.game.offers import Ask, Asking, Call, Offer, Option

_NO_IDEA = "I don't know"
_QUOTED = 40
"""Names and guesses are cut in a call, so that its keys stay in sight."""


def can_judge(sight: Sight, bots: Sequence[str]) -> bool:
    """The rules allow a verdict before a guess is on record, but a bot says nothing aloud."""
    asking = sight.view.asking if isinstance(sight.view, QuestionsView) else None
    if asking is None or m.Judge(True) not in sight.moves:
        return False
    guess = asking.guesses[-1]
    return guess.how is not None or guess.player not in bots


def turn(
    sight: Sight, bots: Sequence[str], write: Callable[[], None] | None, *, covered: bool
) -> Iterator[Call | Offer]:
    view = sight.view
    assert isinstance(view, QuestionsView)
    moves, asking = sight.moves, view.asking
    if view.challenge and m.Vote(True) in moves:
        yield _vote(view.challenge)
    elif m.Roll() in moves:
        yield Call("Your roll.", (Offer("roll", "Roll", m.Roll()),))
    elif m.Score(3) in moves:
        three = Offer("three", "Take 3, and pass the die", m.Score(3))
        yield Call("Right!", (three, Offer("one", "Take 1, and roll again", m.Score(1))))
    elif asking and m.Answer() in moves:
        yield _guess(asking, moves, is_bot=asking.author in bots)
    elif asking and can_judge(sight, bots) and not covered:
        yield _judge(asking)
    elif view.phase is Phase.WRITE and Pass() in moves:
        offers = [Offer("write", "Write one", write)] if write else []
        offers.append(Offer("pass", "Let somebody else ask", Pass()))
        yield Call(
            f"You have no question left for {cut(view.turn, MAX_NAME)}.", tuple(offers), "warn"
        )
    yield from shared_calls(sight, view.pause.reason if view.pause else None)
    if challenges := [move for move in moves if isinstance(move, m.Challenge)]:
        assert asking is not None
        begin = partial(_challenge, asking, challenges)
        yield Offer("challenge", "Challenge", begin, about=asking.number)
    for move in moves:
        if isinstance(move, m.TypedOnly):
            yield Offer("typed_only", "I can't hear" if move.on else "I can hear", move)
    if view.may_write and write and not (view.phase is Phase.WRITE and Pass() in moves):
        yield Offer("write", "Write questions", write)


def _guess(asking: AskingView, moves: Sequence[Move], *, is_bot: bool) -> Call:
    author = cut(asking.author, MAX_NAME)
    offers = [Offer("answer", "Type it", partial(_typed, asking, is_bot), about=asking.number)]
    if m.Said() in moves:
        offers.append(Offer("said", "I said it aloud", m.Said()))
    offers.append(Offer("pass", _NO_IDEA, Pass()))
    if asking.typed_only:
        return Call(f"{_deaf(asking, is_bot)}: type your answer.", tuple(offers))
    if m.Said() in moves:
        return Call(f"Say your answer to {author}, or type it.", tuple(offers))
    return Call(f"{author} is judging what you said.", tuple(offers), "")


def _deaf(asking: AskingView, is_bot: bool) -> str:
    author = cut(asking.author, MAX_NAME)
    return f"{author} is a bot, and cannot hear" if is_bot else f"{author} cannot hear"


def _typed(asking: AskingView, is_bot: bool) -> Asking[Move]:
    def read(words: str) -> Move:
        if not one_line(words):
            raise Problem("The guess is empty.", "Type one, or press Tab if you do not know.")
        if len(words) > MAX_ANSWER:
            raise Problem(f"A guess can have at most {MAX_ANSWER:,} characters.", "Shorten it.")
        return m.Answer(words)

    question = f"Your answer · {_deaf(asking, is_bot)}" if asking.typed_only else "Your answer"
    move: Move = yield Ask(question, [Option(_NO_IDEA, Pass(), "tab")], read)
    return move


def _judge(asking: AskingView) -> Call:
    guess = asking.guesses[-1]
    verdicts = (Offer("yes", "Right", m.Judge(True)), Offer("no", "Wrong", m.Judge(False)))
    guesser = cut(guess.player, MAX_NAME)
    if guess.how == "typed":
        return Call(f"{guesser} says “{cut(guess.text, _QUOTED)}”. Is it right?", verdicts)
    return Call(f"Listen to {guesser}. Is it right?", verdicts)


def _challenge(asking: AskingView, challenges: Sequence[m.Challenge]) -> Asking[Move]:
    verdicts = {guess.player: "right" if guess.right else "wrong" for guess in asking.guesses}
    options = [Option(f"That {c.guesser} is {verdicts[c.guesser]}", c) for c in challenges]
    move: Move = yield Ask("Challenge which verdict?", options)
    return move


def _vote(challenge: ChallengeView) -> Call:
    guess = challenge.guess
    was, would_be = ("right", "wrong") if guess.right else ("wrong", "right")
    votes = (Offer("yes", "Overturn it", m.Vote(True)), Offer("no", "It stands", m.Vote(False)))
    guesser, challenger = cut(guess.player, MAX_NAME), cut(challenge.challenger, MAX_NAME)
    return Call(f"{guesser} was judged {was}, but {challenger} says {would_be}.", votes, "warn")
