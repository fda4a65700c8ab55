"""Remembers the public course of a game as its snapshots go by, and picks out what to retell."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from p2pblank.games.cards.view import CardsView, Seen
from p2pblank.games.contract.state import leaders
from p2pblank.games.questions.view import AskingView, QuestionsView
from p2pblank.table.snapshot import GameView
from p2pblank.text import counted, listed
from tui.fitting import cut

_BARS = "▁▂▃▄▅▆▇█"
_LONGEST_QUOTE = 160


class Highlight(NamedTuple):
    name: str
    words: str


class _Standing(NamedTuple):
    scores: Mapping[str, int]
    after: str


class Chronicle:
    """It knows only what this laptop was there for, and claims no more."""

    def __init__(self) -> None:
        self._standings: list[_Standing] = []
        self._questions: dict[int, AskingView] = {}
        self._view: GameView | None = None

    def note(self, view: GameView) -> None:
        before, self._view = self._view, view
        if not self._standings or view.scores != self._standings[-1].scores:
            self._standings.append(_Standing(view.scores, _occasion(before, view)))
        if isinstance(view, QuestionsView):
            asked = filter(None, (view.earlier, view.asking))
            self._questions |= {asking.number: asking for asking in asked}

    def course(self, player: str, width: int) -> str:
        """A player's score through the game, on the same scale as everybody's."""
        if len(self._standings) < 2:
            return ""
        every = [score for standing in self._standings for score in standing.scores.values()]
        low, span, last = min(every), max(every) - min(every) or 1, len(self._standings) - 1
        picked = (self._standings[round(x * last / (width - 1))] for x in range(width))
        heights = ((standing.scores.get(player, low) - low) / span for standing in picked)
        return "".join(_BARS[round(height * (len(_BARS) - 1))] for height in heights)

    def best_card(self) -> tuple[str, Seen] | None:
        """With the player who has it."""
        return max((held for held in self._cards() if _value(held) > 0), key=_value, default=None)

    def highlights(self, winners: Sequence[str]) -> Iterator[Highlight]:
        if len(winners) == 1 and self._standings:
            yield from self._race(winners[0])
        if best := self.best_card():
            yield Highlight("Best card", _worth(*best))
        if losses := [held for held in self._cards() if _value(held) < 0]:
            yield Highlight("Cruellest card", _worth(*min(losses, key=_value)))
        yield from self._quiz()

    def _cards(self) -> list[tuple[str, Seen]]:
        tables = self._view.tables if isinstance(self._view, CardsView) else {}
        return [(player, card) for player, cards in tables.items() for card in cards]

    def _race(self, winner: str) -> Iterator[Highlight]:
        leads = [leaders(standing.scores) for standing in self._standings]
        if leads[-1] != (winner,):
            return  # a card named the winner
        behind = [at for at, lead in enumerate(leads) if lead != (winner,)]
        if behind:
            after = self._standings[behind[-1] + 1].after
            yield Highlight("Turning point", f"{winner} went ahead for good{after}.")
        gaps = (max(s.values()) - s[winner] for s, _ in self._standings if winner in s)
        if (gap := max(gaps)) > 1:
            yield Highlight("Comeback", f"{winner} was {counted(gap, 'point')} behind.")
        sole = [lead for lead in leads if len(lead) == 1]
        if (changes := sum(a != b for a, b in pairwise(sole))) > 1:
            yield Highlight("The race", f"The lead changed hands {changes} times.")
        first, second, *_ = sorted(self._standings[-1].scores.values(), reverse=True)
        yield Highlight("The finish", f"{winner} won by {counted(first - second, 'point')}.")

    def _quiz(self) -> Iterator[Highlight]:
        asked = [each for each in self._questions.values() if each.shown and not each.void]
        hardest = max(asked, key=_misses, default=None)
        if hardest and hardest.solution and (misses := _misses(hardest)):
            told = f"{_quoted(hardest.text)} by {hardest.author} beat {counted(misses, 'player')}."
            yield Highlight(
                "Hardest question", f"{told} Answer: {_quoted(hardest.solution.answer)}"
            )
        if right := Counter(g.player for each in asked for g in each.guesses if g.right):
            answers = counted(max(right.values()), "right answer")
            yield Highlight("Know-all", f"{listed(leaders(right))}, with {answers}.")


def _occasion(before: GameView | None, view: GameView) -> str:
    if isinstance(view, QuestionsView):
        return f" at {_quoted(view.asking.text)}" if view.asking else ""
    earlier = before.play if isinstance(before, CardsView) else None
    if view.play is None or (earlier and earlier.number == view.play.number and not earlier.open):
        return ""  # somebody worked the table between plays
    player, title = view.play.player, _title(view.play.card)
    return f" with {title}" if player in leaders(view.scores) else f" when {player} played {title}"


def _misses(asking: AskingView) -> int:
    return sum(not guess.right for guess in asking.guesses)


def _value(held: tuple[str, Seen]) -> int:
    return held[1].value or 0


def _worth(player: str, card: Seen) -> str:
    author = f" by {card.author}" if card.author else ""
    return f"{_title(card)}{author}, worth {card.value:+,} to {player}."


def _title(card: Seen) -> str:
    return _quoted(card.title) if card.title else "“Untitled”"


def _quoted(text: str) -> str:
    return f"“{cut(text, _LONGEST_QUOTE)}”"
