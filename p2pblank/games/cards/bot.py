"""A bot for Cards. It plays for points, does what a card says if it can, and tosses for a dare."""

import random
from collections.abc import Sequence
from typing import TypeVar

from p2pblank.games.cards import moves as m
from p2pblank.games.cards import operations as op
from p2pblank.games.cards import places
from p2pblank.games.cards.blanks import filled, next_blank
from p2pblank.games.cards.choices import choices
from p2pblank.games.cards.suggestions import invites_giving
from p2pblank.games.cards.view import CardsView, Seen
from p2pblank.games.contract.moves import Accept, EndNow, Move, Pass

_WORDS = ("rock", "paper", "scissors")
_DOODLES = ("A Very Round Stone", "Half a Sandwich", "A Polite Pigeon", "The Spare Sock")

M = TypeVar("M", bound=Move)


def choose(view: CardsView, moves: Sequence[Move], rng: random.Random) -> Move | None:
    """One of the moves, with its blanks filled. None if there is nothing to do now."""
    if agreed := _first_of(moves, m.Box(), m.Consent(True)):
        return agreed
    others_would_end = bool(set(view.votes_to_end) - {view.you})
    if (vote := EndNow(others_would_end or view.stalled)) in moves:
        return vote
    if picks := _all(m.Pick, moves):
        return _pick(view, picks, rng)
    if m.Write() in moves:
        return m.Write(title=rng.choice(_DOODLES), points=rng.randint(1, 4))
    if answers := _all(m.Dare, moves):
        return rng.choice(answers)
    if runs := _all(m.Run, moves):
        return _run(view, runs, rng) or m.Done()
    if Accept() in moves:
        return _cancel_a_win(view, moves) or Accept()
    if finished := _first_of(moves, m.Done(), m.CloseLook()):
        return finished
    if Pass() in moves and (turning := _all(m.TurnUp, moves)):
        return turning[0]
    return _take_turn(view, rng) if Pass() in moves and view.request is None else None


def _first_of(moves: Sequence[Move], *wanted: Move) -> Move | None:
    return next((move for move in wanted if move in moves), None)


def _all(kind: type[M], moves: Sequence[Move]) -> list[M]:
    return [move for move in moves if isinstance(move, kind)]


def _rival(view: CardsView) -> str | None:
    others = (p for p in view.players if p != view.you and p not in view.away)
    return max(others, key=view.scores.__getitem__, default=None)


def _cancels(card: Seen) -> bool:
    return any(isinstance(step, op.Cancel) for step in card.routine)


def _take_turn(view: CardsView, rng: random.Random) -> Move:
    def appeal(card: Seen) -> float:
        points = card.points or 0
        worth = -points if points < 0 and invites_giving(card) else points
        whim = rng.uniform(0, 2.5)
        return worth + (2 if card.routine else 0) + (whim if worth >= 0 else 0)

    playable = [card for card in view.hand if not _cancels(card)]
    best = max(playable, key=appeal, default=None)
    if best is None or ((best.points or 0) < 0 and not invites_giving(best)):
        return m.Discard(tuple(card.slot for card in view.hand)) if view.hand else Pass()
    gives = (best.points or 0) < 0 and not best.routine
    return m.Play(best.slot, _rival(view) if gives else None)


def _cancel_a_win(view: CardsView, moves: Sequence[Move]) -> Move | None:
    rival, play = _rival(view), view.play
    is_losing = rival and view.target and view.scores[rival] >= view.target
    if not (is_losing and play and play.player == rival and _all(m.Interrupt, moves)):
        return None
    return next((m.Interrupt(card.slot, play.number) for card in view.hand if _cancels(card)), None)


def _run(view: CardsView, runs: list[m.Run], rng: random.Random) -> Move | None:
    run = next((run for run in runs if run.player == _rival(view)), runs[0])
    step = run.step
    if isinstance(step, op.EndGame) and view.play and view.play.suggested:
        return None  # too much to do on a guess
    while blank := next_blank(step):
        options = choices(view, step, blank)
        if isinstance(step, op.MoveCards) and (cards := view.cards_at(step.source or "")):
            mine = places.owner(step.source or "") == view.you
            card = (min if mine else max)(cards, key=lambda card: card.value or 0)
            options = [option for option in options if option.value == (card.slot,)] or options
        options = [option for option in options if option.value != "all"]
        if not options:
            return None
        step = filled(step, blank, rng.choice(options).value)
    return m.Run(step, run.player)


def _pick(view: CardsView, picks: list[m.Pick], rng: random.Random) -> m.Pick:
    if picks[0].card is not None:
        own = (*view.hand, *view.tables.get(view.you or "", ()))
        return m.Pick(card=min(own, key=lambda card: card.value or 0).slot)
    if picks[0].player is not None:
        return m.Pick(player=_rival(view) or view.you)
    return m.Pick(text=rng.choice(_WORDS))
