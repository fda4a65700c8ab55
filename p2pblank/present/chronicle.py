"""Remembers the public course of a game as its snapshots go by, and picks out what to retell."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from p2pblank.games.contract.page.end import COURSE_LENGTH, COURSE_TOP, Highlight
from p2pblank.games.contract.retelling import Retelling
from p2pblank.games.contract.state import leaders
from p2pblank.text import counted


class _Moment(NamedTuple):
    scores: Mapping[str, int]
    after: str


class Chronicle:
    """It knows only what its presenter was there for, and claims no more."""

    def __init__(self, retelling: Retelling[Any]) -> None:
        self._retelling = retelling
        self._moments: list[_Moment] = []

    def note(self, view: object) -> None:
        moment = _Moment(*self._retelling.note(view))
        if moment.scores and not (self._moments and moment.scores == self._moments[-1].scores):
            self._moments.append(moment)

    def course(self, player: str, length: int = COURSE_LENGTH) -> tuple[int, ...]:
        if len(self._moments) < 2:
            return ()
        every = [score for moment in self._moments for score in moment.scores.values()]
        low, span, last = min(every), max(every) - min(every) or 1, len(self._moments) - 1
        picked = (self._moments[round(x * last / (length - 1))] for x in range(length))
        first = next((m.scores[player] for m in self._moments if player in m.scores), low)
        return tuple(round((m.scores.get(player, first) - low) / span * COURSE_TOP) for m in picked)

    def highlights(self, winners: Sequence[str]) -> Iterator[Highlight]:
        if len(winners) == 1 and self._moments:
            yield from self._race(winners[0])
        yield from self._retelling.highlights()

    def _race(self, winner: str) -> Iterator[Highlight]:
        leads = [leaders(moment.scores) for moment in self._moments]
        if leads[-1] != (winner,):
            return  # a card named the winner
        behind = [at for at, lead in enumerate(leads) if lead != (winner,)]
        if behind:
            after = self._moments[behind[-1] + 1].after
            yield Highlight("Turning point", f"{winner} went ahead for good{after}.")
        gaps = (max(s.values()) - s[winner] for s, _ in self._moments if winner in s)
        if (gap := max(gaps)) > 1:
            yield Highlight("Comeback", f"{winner} was {counted(gap, 'point')} behind.")
        sole = [lead for lead in leads if len(lead) == 1]
        if (changes := sum(a != b for a, b in pairwise(sole))) > 1:
            yield Highlight("The race", f"The lead changed hands {changes} times.")
        first, second, *_ = sorted(self._moments[-1].scores.values(), reverse=True)
        yield Highlight("The finish", f"{winner} won by {counted(first - second, 'point')}.")
