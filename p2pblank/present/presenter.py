"""News and acts go in, and pages come out."""

from collections.abc import Sequence

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.contract.game import Game, game_of
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Remark
from p2pblank.present.context import Context
from p2pblank.present.dialogue import Dialogue
from p2pblank.present.game import GameStage
from p2pblank.present.stage import Stage
from p2pblank.runner.news import Status
from p2pblank.table import Snapshot


class Presenter:
    """Belongs to one user. Whoever owns it calls it from one thread, and draws `page()` after."""

    def __init__(self, games: Sequence[Game], context: Context) -> None:
        self._games, self.context = games, context
        self._dialogue = Dialogue(self._make_move)
        self._stage: Stage | None = None
        self._stage_key = ("", "")

    def take(self, news: Status | Snapshot | Problem) -> None:
        match news:
            case Status():
                self.context.status = news
            case Snapshot():
                self.context.snapshot = news
                self._change_stage()
                if self._stage:
                    self._stage.follow()
            case Problem() if self._stage:
                self._stage.refused(news)
        self._offer()
        if self._stage and not self._dialogue.is_asking:
            self._dialogue.do(self._stage.unprompted())
            self._offer()

    def act(self, id: str, value: object = None, seen: int | None = None) -> None:
        """Nothing here is trusted. `seen` is that of the page that the player was looking at."""
        offer = self._dialogue.offers.get(id)
        if self._stage is None or (offer and not self._stage.may_take(offer, seen)):
            return
        try:
            self._dialogue.act(id, value)
        except Problem as problem:
            self._stage.refused(problem)
        self._change_stage()
        self._offer()

    def page(self) -> Page:
        context, dialogue, stage = self.context, self._dialogue, self._stage
        if stage is None:
            return Page(headline="Setting the table…", toasts=tuple(context.toasts))
        return replace(
            stage.page(),
            game=context.snapshot.game,
            title=context.snapshot.title,
            story=tuple(Remark(line.text, line.speaker) for line in context.snapshot.lines),
            callouts=dialogue.callouts(),
            actions=dialogue.actions(stage.is_move),
            prompt=dialogue.prompt(),
            form=editor.form() if (editor := dialogue.editor) else None,
            toasts=tuple(context.toasts),
            nudges=context.nudges,
            interruptions=context.interruptions,
        )

    def _make_move(self, move: Move) -> None:
        assert self._stage is not None
        self._stage.make_move(move)

    def _offer(self) -> None:
        if self._stage and self._dialogue.offer(self._stage.offers()):
            self.context.interruptions += 1

    def _change_stage(self) -> None:
        context = self.context
        name = "lobby" if context.snapshot.phase == "lobby" else "game"
        if (key := (name, context.status.id if context.status else "")) != self._stage_key:
            self._dialogue.stop_asking()
            self._stage_key = key
            self._stage = self._new_stage(name)

    def _new_stage(self, name: str) -> Stage | None:
        if (settings := self.context.snapshot.settings) is None or name != "game":
            return None
        return GameStage(self.context, self._dialogue, game_of(self._games, settings).pages())
