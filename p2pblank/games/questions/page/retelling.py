"""The questions that a game is remembered by."""

from collections import Counter
from collections.abc import Iterator, Mapping

from p2pblank.games.contract.page.end import Highlight
from p2pblank.games.contract.retelling import Retelling, quoted
from p2pblank.games.contract.state import leaders
from p2pblank.games.questions.view import AskingView, QuestionsView
from p2pblank.text import counted, listed


class QuestionsRetelling(Retelling[QuestionsView]):
    def __init__(self) -> None:
        self._asked: dict[int, AskingView] = {}

    def note(self, view: QuestionsView) -> tuple[Mapping[str, int], str]:
        self._asked |= {each.number: each for each in (view.earlier, view.asking) if each}
        return view.scores, f" at {quoted(view.asking.text)}" if view.asking else ""

    def highlights(self) -> Iterator[Highlight]:
        asked = [each for each in self._asked.values() if each.shown and not each.void]
        hardest = max(asked, key=_misses, default=None)
        if hardest and hardest.solution and (misses := _misses(hardest)):
            told = f"{quoted(hardest.text)} by {hardest.author} beat {counted(misses, 'player')}."
            yield Highlight("Hardest question", f"{told} Answer: {quoted(hardest.solution.answer)}")
        if right := Counter(g.player for each in asked for g in each.guesses if g.right):
            answers = counted(max(right.values()), "right answer")
            yield Highlight("Know-all", f"{listed(leaders(right))}, with {answers}.")


def _misses(asking: AskingView) -> int:
    return sum(not guess.right for guess in asking.guesses)
