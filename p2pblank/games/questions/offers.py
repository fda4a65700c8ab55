"""Whom the game is waiting for, and what each player may do about it."""

from collections.abc import Iterator

from p2pblank.games.contract.moves import Move, Pass
from p2pblank.games.contract.rules import Waiting
from p2pblank.games.questions import challenges
from p2pblank.games.questions.moves import Answer, Judge, Roll, Said, Score, TypedOnly, Vote
from p2pblank.games.questions.state import Guess, Phase, QuestionsState


def waiting(state: QuestionsState) -> Waiting:
    if state.dispute:
        return Waiting(challenges.yet_to_vote(state), "vote on the challenge")
    if state.guess:
        if state.awaits_verdict:
            return Waiting((state.current.author,), f"judge {state.guess.player}'s guess")
        must_type = state.current.author in state.typed_only
        return Waiting((state.guess.player,), "type an answer" if must_type else "answer")
    match state.phase:
        case Phase.WRITE:
            return Waiting((state.here.asker,), "write a question or pass")
        case Phase.OPEN_QUESTION:
            return Waiting((state.current.author,), "ask")
        case Phase.OPEN_ANSWER:
            return Waiting((state.current.author,), "show the answer")
        case Phase.SCORE:
            return Waiting((state.turn,), "take 3 points or 1")
        case _:
            return Waiting((state.turn,), "roll")


def moves(state: QuestionsState, player: str) -> Iterator[Move]:
    """All can be sent back as they are, but for a guess's text. So `write` is not among them."""
    if state.dispute:
        if player in challenges.yet_to_vote(state):
            yield from (Vote(overturn=False), Vote(overturn=True))
    elif state.guess:
        yield from _while_guessing(state, state.guess, player)
    elif state.phase is Phase.ROLL and player == state.turn:
        yield Roll()
    elif state.phase is Phase.SCORE and player == state.turn:
        yield from (Score(3), Score(1))
    elif state.phase is Phase.WRITE and player == state.here.asker:
        yield Pass()
    yield from challenges.on_offer(state)
    yield from challenges.to_take_back(state, player)


def _while_guessing(state: QuestionsState, guess: Guess, player: str) -> Iterator[Move]:
    hears = state.current.author not in state.typed_only
    if player == state.current.author:
        if hears or state.awaits_verdict:
            yield from (Judge(right=True), Judge(right=False))
        yield TypedOnly(on=hears)
    elif player == guess.player and guess.how != "typed":
        yield from (Answer(), Pass())
        if hears and guess.how is None:
            yield Said()
