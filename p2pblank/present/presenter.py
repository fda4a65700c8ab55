"""News and acts go in, and pages come out."""

import secrets
from collections import deque
from collections.abc import Callable, Sequence
from datetime import date

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Deed, Offer
from p2pblank.games.contract.game import Game
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.common import Remark
from p2pblank.games.contract.workshop import Errand, Workshop
from p2pblank.present.chronicle import Chronicle
from p2pblank.present.context import Context
from p2pblank.present.dialogue import Dialogue
from p2pblank.present.end import EndStage
from p2pblank.present.game import GameStage
from p2pblank.present.lobby import LobbyStage
from p2pblank.present.rules_form import RulesForm
from p2pblank.present.stage import Stage
from p2pblank.present.tableside import Tableside
from p2pblank.runner import commands
from p2pblank.runner.news import Status
from p2pblank.table import Snapshot


class Presenter:
    """Belongs to one user. Whoever owns it calls it from one thread, and draws `page()` after."""

    def __init__(self, games: Sequence[Game], context: Context) -> None:
        self.context = context
        self.workshop = Workshop(
            run=self._run,
            toast=context.toast,
            restock=lambda: context.send(commands.Restock()),
            new_id=lambda: secrets.token_hex(10),
            today=lambda: date.today().isoformat(),
        )
        self._table = Tableside(games, context, self.workshop)
        self._dialogue = Dialogue(self._make_move)
        self._stage, self._stage_key = Stage(context, self._dialogue), ("", "")
        self._table_id = ""
        self._chronicle: Chronicle | None = None
        self._under_way: dict[int, Stage] = {}
        """By an errand's id, the stage that sent it out."""
        self._finished: deque[Errand] = deque()

    @property
    def is_working(self) -> bool:
        """Whether an errand is under way."""
        return bool(self._under_way)

    def take(self, news: Status | Snapshot | Problem | Errand) -> None:
        match news:
            case Status():
                self.context.status = news
            case Snapshot():
                self._follow(news)
            case Problem():
                self._refuse(news)
            case Errand():
                self._finished.append(news)
        self._settle()
        if not (self._dialogue.is_asking or self._dialogue.editor):
            self._do(self._stage.unprompted)
            self._settle()

    def act(self, id: str, value: object = None, seen: int | None = None) -> None:
        """Nothing here is trusted. `seen` is that of the page that the player was looking at."""
        offer = self._dialogue.offers.get(id)
        if offer is None or self._dialogue.editor or self._stage.may_take(offer, seen):
            self._do(lambda: self._dialogue.act(id, value))
            if self._change_stage():
                self._stage.follow()
            self._settle()

    def begin(self, deed: Deed) -> None:
        """Opens an editor, or asks a question, that no offer leads to."""
        self._dialogue.taken = None
        self._do(lambda: deed)
        self._settle()

    def close(self) -> None:
        """Sends out the errands that save what is being written."""
        self._dialogue.put_aside()
        self._settle()

    def page(self) -> Page:
        context, dialogue, stage = self.context, self._dialogue, self._stage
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
        self._stage.make_move(move)

    def _do(self, deed: Callable[[], Deed]) -> None:
        try:
            self._dialogue.do(deed())
        except Problem as problem:
            self._refuse(problem)

    def _refuse(self, problem: Problem) -> None:
        self._stage.refused(problem)
        if self._dialogue.editor and isinstance(self._stage, GameStage):
            self.context.toast(str(problem), "warn")  # the game's own words lie under the form

    def _run(self, errand: Errand) -> None:
        if not errand.delay:
            self._under_way[id(errand)] = self._stage
        if self.context.run_errand:
            self.context.run_errand(errand)
        else:
            errand.run()
            self._finished.append(errand)

    def _finish(self, errand: Errand) -> Deed:
        stage = self._under_way.pop(id(errand), None)
        if (deed := errand.finish()) is None or stage is not self._stage:
            return None
        self._dialogue.taken = None  # what it asks belongs to no offer
        return deed

    def _settle(self) -> None:
        while True:
            self._dialogue.follow()
            offers = [*self._stage.offers()]
            if self.context.snapshot.settings and self.context.user.role != "screen":
                offers.append(Offer("rules", "Rules", self._read_rules, listed=False))
            self.context.interruptions += self._dialogue.offer(offers)
            if not self._finished:
                return
            self._do(lambda: self._finish(self._finished.popleft()))

    def _read_rules(self) -> None:
        game = self._table.game
        self.workshop.later(lambda: RulesForm(game), lambda form: form)

    def _follow(self, snapshot: Snapshot) -> None:
        context = self.context
        context.snapshot, table_id = snapshot, context.status.id if context.status else ""
        if table_id != self._table_id:
            self._table_id, self._chronicle, context.wants_results = table_id, None, False
        if snapshot.public:
            self._chronicle = self._chronicle or Chronicle(self._table.game.retelling())
            self._chronicle.note(snapshot.public)
        self._change_stage()
        self._stage.follow()

    def _change_stage(self) -> bool:
        context, dialogue, snapshot = self.context, self._dialogue, self.context.snapshot
        if snapshot.settings is None or (isinstance(self._stage, EndStage) and self._stage.stays):
            return False
        is_over = context.wants_results and snapshot.result
        name = "lobby" if snapshot.phase == "lobby" else "end" if is_over else "game"
        if (name, self._table_id) == self._stage_key:
            return False
        if (name, self._stage_key[0]) == ("lobby", "game"):
            context.toast("A rematch has been opened.")
        if dialogue.put_aside():
            context.interruptions += 1
            context.toast("What you were writing is kept for later.")
        self._stage_key = name, self._table_id
        if name == "lobby":
            self._stage = LobbyStage(context, dialogue, self._table)
        elif name == "end" and self._chronicle:
            self._stage = EndStage(context, dialogue, self._table, self._chronicle)
        else:
            self._stage = GameStage(context, dialogue, self._table.game.pages, self._table.pages)
        return True
