"""One player's pages during a game of Questions."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from p2pblank.games.contract.flow import Call, Deed, Offer
from p2pblank.games.contract.page.tabletop import Tabletop
from p2pblank.games.contract.playing import PlayPages, Scene, pause_call
from p2pblank.games.questions import moves as m
from p2pblank.games.questions.page.tabletop import tabletop
from p2pblank.games.questions.page.turn import can_judge, turn
from p2pblank.games.questions.view import AskingView, QuestionsView


class QuestionsPlay(PlayPages[QuestionsView]):
    rules_in_short = (
        "Roll, and whoever owns the shape that you land on asks you a question. Say your answer "
        "aloud, or type it, and its author judges. If you are right, take 3 points and pass the "
        "die, or 1 and roll again. A miss goes round the table for 1 point, and if it stumps "
        "everybody its author loses 2. Anybody may challenge a verdict until the next roll. Two "
        "right answers in the centre end the game, and the highest score wins."
    )

    def __init__(self, write: Callable[..., Deed] | None = None) -> None:
        super().__init__(write)
        self._settled: list[AskingView] = []
        self._prompted_for: tuple[int, str | None] | None = None

    def tabletop(self, scene: Scene[QuestionsView]) -> Tabletop:
        settled = [] if scene.is_replay else self._settled  # a replay may jump about
        for each in (scene.public.earlier, scene.public.asking):
            if each and each.shown:
                settled = [*(old for old in settled if old.number < each.number), each]
        self._settled = settled[-2:]
        return tabletop(scene, self._settled)

    def moves(self, scene: Scene[QuestionsView]) -> Iterable[Call | Offer]:
        return turn(scene, self.write)

    def for_onlookers(self, scene: Scene[QuestionsView]) -> Iterable[Call]:
        if pause := scene.public.pause:
            yield pause_call(scene, pause.reason, pause.objectors)

    def has_secret(self, scene: Scene[QuestionsView]) -> bool:
        asking = scene.own.asking
        return bool(asking and asking.solution and not asking.shown)

    def wanted(
        self, waiting: Sequence[str], here: Mapping[str, Scene[QuestionsView]]
    ) -> Sequence[str]:
        """A spoken guess needs its author at the keys, though the game waits for the guesser."""
        judges = [name for name, scene in here.items() if can_judge(scene)]
        return waiting if here.keys() & waiting else (*waiting, *judges)

    def doing(self, scene: Scene[QuestionsView]) -> str:
        return "Rolling…" if isinstance(scene.pending, m.Roll) else ""

    def unprompted(self, scene: Scene[QuestionsView], offers: Mapping[str, Offer]) -> Deed:
        """Where a guess must be typed, its line is there at once."""
        asking = scene.view.asking
        if not (asking and asking.typed_only and "answer" in offers):
            return None
        last, self._prompted_for = self._prompted_for, (asking.number, scene.player)
        return None if last == self._prompted_for else "answer"
