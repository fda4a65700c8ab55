"""What one seat is asked and offered in a game of Questions, from its legal moves."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Ask, Asking, Call, Deed, Offer, Option
from p2pblank.games.contract.moves import Move, Pass
from p2pblank.games.contract.playing import Scene, ending_calls, pause_call
from p2pblank.games.questions import moves as m
from p2pblank.games.questions.question import MAX_ANSWER
from p2pblank.games.questions.state import Phase
from p2pblank.games.questions.view import AskingView, ChallengeView, QuestionsView
from p2pblank.text import one_line, shortened

_NO_IDEA = "I don't know"
_QUOTED = 40
"""A guess is cut in a call, so that its keys stay in sight."""


def can_judge(scene: Scene[QuestionsView]) -> bool:
    """The rules allow a verdict before a guess is on record, but a bot says nothing aloud."""
    asking = scene.own.asking
    if asking is None or m.Judge(True) not in scene.moves:
        return False
    guess = asking.guesses[-1]
    return guess.how is not None or guess.player not in scene.bots


def turn(scene: Scene[QuestionsView], write: Callable[[], Deed] | None) -> Iterator[Call | Offer]:
    view = scene.own
    moves, asking = scene.moves, view.asking
    if view.challenge and m.Vote(True) in moves:
        yield _vote(view.challenge)
    elif m.Roll() in moves:
        yield Call("Your roll.", (Offer("roll", "Roll", m.Roll()),))
    elif m.Score(3) in moves:
        three = Offer("three", "Take 3, and pass the die", m.Score(3))
        yield Call("Right!", (three, Offer("one", "Take 1, and roll again", m.Score(1))))
    elif asking and m.Answer() in moves:
        yield _guess(asking, moves, is_bot=asking.author in scene.bots)
    elif asking and can_judge(scene) and not scene.is_covered:
        yield _judge(asking)
    elif view.phase is Phase.WRITE and Pass() in moves:
        offers = [Offer("write", "Write one", write)] if write else []
        offers.append(Offer("pass", "Let somebody else ask", Pass()))
        yield Call(f"You have no question left for {view.turn}.", tuple(offers), "warn")
    if view.pause:
        yield pause_call(scene, view.pause.reason, view.pause.objectors)
    else:
        yield from ending_calls(scene, view.votes_to_end)
    if challenges := [move for move in moves if isinstance(move, m.Challenge)]:
        assert asking is not None
        begin = partial(_which_verdict, "Challenge which verdict?", asking, challenges)
        yield Offer("challenge", "Challenge", begin, about=asking.number)
    if asking and (own := scene.each(m.TakeBack)):
        begin = partial(_which_verdict, "Take back which verdict?", asking, own)
        yield Offer("take_back", "Take back", begin, about=asking.number)
    for move in moves:
        if isinstance(move, m.TypedOnly):
            yield Offer("typed_only", "I can't hear" if move.on else "I can hear", move)
    if view.may_write and write and not (view.phase is Phase.WRITE and Pass() in moves):
        yield Offer("write", "Write questions", write)


def _guess(asking: AskingView, moves: Sequence[Move], *, is_bot: bool) -> Call:
    author = asking.author
    typed = partial(_typed, asking, is_bot)
    offers = [Offer("answer", "Type it", typed, about=asking.number, is_typed=True)]
    if m.Said() in moves:
        offers.append(Offer("said", "I said it aloud", m.Said()))
    offers.append(Offer("pass", _NO_IDEA, Pass()))
    if asking.typed_only:
        return Call(f"{_deaf(asking, is_bot)}: type your answer.", tuple(offers))
    if m.Said() in moves:
        return Call(f"Say your answer to {author}, or type it.", tuple(offers))
    return Call(f"{author} is judging what you said.", tuple(offers), "")


def _deaf(asking: AskingView, is_bot: bool) -> str:
    author = asking.author
    return f"{author} is a bot, and cannot hear" if is_bot else f"{author} cannot hear"


def _typed(asking: AskingView, is_bot: bool) -> Asking[Move]:
    def read(words: str) -> Move:
        if not one_line(words):
            raise Problem("The guess is empty.", "Type one, or say that you do not know.")
        if len(words) > MAX_ANSWER:
            raise Problem(f"A guess can have at most {MAX_ANSWER:,} characters.", "Shorten it.")
        return m.Answer(words)

    question = f"Your answer · {_deaf(asking, is_bot)}" if asking.typed_only else "Your answer"
    move: Move = yield Ask(question, [Option(_NO_IDEA, Pass(), "tab")], read)
    return move


def _judge(asking: AskingView) -> Call:
    guess = asking.guesses[-1]
    verdicts = (Offer("yes", "Right", m.Judge(True)), Offer("no", "Wrong", m.Judge(False)))
    guesser = guess.player
    if guess.how == "typed":
        return Call(f"{guesser} says “{shortened(guess.text, _QUOTED)}”. Is it right?", verdicts)
    return Call(f"Listen to {guesser}. Is it right?", verdicts)


def _which_verdict(
    question: str, asking: AskingView, challenges: Sequence[m.Challenge | m.TakeBack]
) -> Asking[Move]:
    verdicts = {guess.player: "right" if guess.right else "wrong" for guess in asking.guesses}
    options = [Option(f"That {c.guesser} is {verdicts[c.guesser]}", c) for c in challenges]
    move: Move = yield Ask(question, options)
    return move


def _vote(challenge: ChallengeView) -> Call:
    guess = challenge.guess
    was, would_be = ("right", "wrong") if guess.right else ("wrong", "right")
    votes = (Offer("yes", "Overturn it", m.Vote(True)), Offer("no", "It stands", m.Vote(False)))
    guesser, challenger = guess.player, challenge.challenger
    return Call(f"{guesser} was judged {was}, but {challenger} says {would_be}.", votes, "warn")
