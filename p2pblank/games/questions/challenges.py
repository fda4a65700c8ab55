"""Challenging a verdict, and the vote on it (Q21); and taking one's own back (Q27)."""

from dataclasses import replace

from msgspec import structs

from p2pblank.errors import Refused
from p2pblank.games.questions import scoring
from p2pblank.games.questions.matching import matches
from p2pblank.games.questions.moves import Challenge, TakeBack
from p2pblank.games.questions.state import Dispute, Guess, Phase, QuestionsState


def on_offer(state: QuestionsState) -> list[Challenge]:
    return [Challenge(state.current.number, g.player) for g in scoring.open_verdicts(state)]


def to_take_back(state: QuestionsState, player: str) -> list[TakeBack]:
    """It needs no jury. A guess that matches the answer is right by the rules, not by a verdict."""
    asking = state.asking
    if state.version == 1 or not (asking and asking.solution) or player != asking.author:
        return []
    guesses = [disputed(state, state.dispute)] if state.dispute else scoring.verdicts(state)
    return [
        TakeBack(asking.number, guess.player)
        for guess in guesses
        if not (guess.how == "typed" and matches(guess.text, asking.solution))
    ]


def take_back(state: QuestionsState, player: str, move: TakeBack) -> None:
    if move not in to_take_back(state, player):
        raise Refused(
            "That verdict cannot be taken back now.",
            "Its author can, once, from when the answer is shown until the next roll or question.",
        )
    _amend(state, move.guesser, challenged=True)
    state.pause = None
    state.tell(f"{player} takes back a verdict.")
    _overturn(state, disputed(state, Dispute(player, move.guesser)))


def begin(state: QuestionsState, player: str, challenge: Challenge) -> None:
    if challenge not in on_offer(state):
        raise Refused(
            "That verdict cannot be challenged now.",
            "Each can be challenged once, from when the answer is shown until the next roll or "
            "question, if there is a third player to decide.",
        )
    state.dispute = Dispute(player, challenge.guesser)
    _amend(state, challenge.guesser, challenged=True)
    state.pause = None
    verdict = scoring.verdict(disputed(state, state.dispute).right)
    state.tell(f"{player} challenges the verdict that {challenge.guesser} is {verdict}.")
    state.new_scene()


def disputed(state: QuestionsState, dispute: Dispute) -> Guess:
    return next(guess for guess in state.current.guesses if guess.player == dispute.guesser)


def yet_to_vote(state: QuestionsState) -> tuple[str, ...]:
    if state.dispute is None:
        return ()
    voted = state.dispute.overturn | state.dispute.uphold
    return tuple(p for p in scoring.jurors(state, state.dispute.guesser) if p not in voted)


def vote(state: QuestionsState, player: str, overturn: bool) -> None:
    dispute = state.dispute
    if dispute is None or player not in yet_to_vote(state):
        raise Refused("No challenge is waiting for your vote.")
    if overturn:
        state.dispute = replace(dispute, overturn=dispute.overturn | {player})
    else:
        state.dispute = replace(dispute, uphold=dispute.uphold | {player})
    state.tell(f"{player} votes to {'overturn' if overturn else 'uphold'} it.")


def count_votes(state: QuestionsState, dispute: Dispute) -> None:
    """Closes the challenge as soon as further votes could not change the outcome."""
    jurors = scoring.jurors(state, dispute.guesser)
    if 2 * len(dispute.overturn.intersection(jurors)) > len(jurors):
        _overturn(state, disputed(state, dispute))
    elif 2 * len(dispute.uphold.intersection(jurors)) >= len(jurors):
        uphold(state)


def uphold(state: QuestionsState) -> None:
    state.dispute = None
    state.tell("The verdict stands.")
    state.new_scene()
    if state.phase is Phase.PAUSE:
        scoring.pause_or_stand(state)


def _overturn(state: QuestionsState, guess: Guess) -> None:
    state.dispute = None
    state.tell(f"The verdict is overturned: {guess.player} is {scoring.verdict(not guess.right)}.")
    scoring.reverse_awards(state)
    if guess.right:
        _amend(state, guess.player, right=False)
        state.asking = replace(state.current, void=True)
        state.tell(f"The question is void, and {state.current.author} asks another.")
        state.turn = state.here.player
        state.enter(Phase.DRAW)
    else:
        scoring.count_as_right(state, guess.player)
        scoring.settle(state)


def _amend(state: QuestionsState, guesser: str, **changes: bool) -> None:
    guesses = tuple(
        structs.replace(guess, **changes) if guess.player == guesser else guess
        for guess in state.current.guesses
    )
    state.asking = replace(state.current, guesses=guesses)
