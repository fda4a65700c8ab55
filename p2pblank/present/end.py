"""The stage after a game: the scores, its story, and what comes next."""

from collections.abc import Iterator

from p2pblank.games.contract.flow import Call, Offer
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.end import End, Standing
from p2pblank.present.chronicle import Chronicle
from p2pblank.present.context import Context
from p2pblank.present.dialogue import Dialogue
from p2pblank.present.downloads import download_offers
from p2pblank.present.stage import Stage
from p2pblank.present.standstill import invitation
from p2pblank.present.tableside import Tableside
from p2pblank.text import counted, listed


class EndStage(Stage):
    """It keeps its own results, since another guest may move the laptop on to a rematch."""

    def __init__(
        self, context: Context, dialogue: Dialogue, table: Tableside, chronicle: Chronicle
    ) -> None:
        super().__init__(context, dialogue)
        result = context.snapshot.result
        assert result is not None
        self._table, self._result, self._story = table, result, context.snapshot.story
        self._id = context.status.id if context.status else ""
        self._wants_more = context.user.role == "screen"
        self._highlights = tuple(chronicle.highlights(result.winners))
        scores, winners = result.scores, result.winners
        self._standings = tuple(
            Standing(
                name=name,
                score=scores[name],
                place=1 + sum(score > scores[name] for score in scores.values()),
                is_winner=name in winners,
                course=chronicle.course(name),
            )
            for name in sorted(scores, key=lambda name: (name not in winners, -scores[name]))
        )

    @property
    def stays(self) -> bool:
        phase = self.context.snapshot.phase
        return phase == "over" or (phase == "lobby" and not self._wants_more)

    @property
    def _is_waiting(self) -> bool:
        return self._wants_more and self.context.user.role != "screen"

    def offers(self) -> Iterator[Call | Offer]:
        context, snapshot = self.context, self.context.snapshot
        if context.user.role == "screen":
            return
        if not self._is_waiting:
            if snapshot.other_game:
                yield invitation(context, snapshot.other_game)
            again = Offer("again", "Play again", self._again)
            if snapshot.phase == "lobby":
                yield Call("A rematch has been opened.", (again,), "good")
            elif gone := snapshot.gone_to_rematch:
                verb = "has opened" if len(gone) == 1 else "are in"
                yield Call(f"{listed(gone)} {verb} a rematch.", (again,), "good")
            else:
                yield again
            yield from self._table.pages.afterwards() if context.library else ()
            yield from download_offers(context, self._table)
        yield Offer("leave", "Leave", self._leave)

    def page(self) -> Page:
        if self._is_waiting:
            return Page(headline="Setting the next table…")
        winners = self._result.winners
        return Page(
            stage="end",
            you=self.context.name if self.context.people else None,
            headline=f"{listed(winners)} {'win' if len(winners) > 1 else 'wins'}!",
            end=End(
                standings=self._standings,
                highlights=self._highlights,
                moves=self._story,
                notes=tuple(self._notes()),
            ),
        )

    def _notes(self) -> Iterator[str]:
        status = self.context.status
        if status and status.trouble:
            yield status.trouble
        if status and status.deck_kept_as and self.context.user.role == "owner":
            cards = counted(len(self.context.snapshot.deck.cards), "card")
            yield f'The deck ({cards}) is kept under Decks as "{status.deck_kept_as}".'
        yield f"Game {self._id} · digest {self._result.digest[:32]}"

    def _again(self) -> None:
        context, self._wants_more = self.context, True
        if context.runner and (context.status is None or context.status.id == self._id):
            context.runner.play_again()

    def _leave(self) -> None:
        self.context.leave(False)
