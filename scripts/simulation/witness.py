"""Sees every entry as it reaches its author's disk, and every screen, and checks the promises."""

from collections import defaultdict

import msgspec

from p2pblank.games.cards.view import CardsView
from p2pblank.games.questions.moves import OpenAnswer, OpenQuestion
from p2pblank.games.questions.state import Phase, QuestionsState
from p2pblank.table.jobs import Jobs
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.statements import Act, Note, SealedShares, Shares, Statement
from p2pblank.table.transcript import StartedGame, Transcript
from scripts.simulation.room import CATALOGUE, Laptop
from sync.identity import DeviceId


class Broken(AssertionError):
    """A promise was not kept."""


class Witness:
    def __init__(self, table: bytes) -> None:
        self.transcript = Transcript(table, CATALOGUE, Jobs())
        self._final: list[bytes] = []
        self._seen: dict[str, int] = {}
        self._views: dict[int, object] = {}
        self._holders: defaultdict[int, dict[str, str]] = defaultdict(dict)
        self._public: set[str] = set()
        self._granted: set[tuple[DeviceId, int]] = set()
        self._keys_due: dict[int, tuple[str, type]] = {}

    def saved(self, own: list[LogEntry[Statement]]) -> None:
        for entry in own:
            self._check_is_due(entry)
            self.transcript.add(entry)
            if game := self.transcript.find_game():
                game.referee.on_change = lambda game=game: self._note_what_is_due(game)  # type: ignore[misc]
                while self.transcript.advance():
                    pass
                self._public.update(game.referee.awaited())
        offences = self.transcript.offences
        if offences.fraud or offences.by_device:
            raise Broken(f"An honest device was named: {offences.fraud or offences.by_device}")

    def shown(self, laptop: Laptop) -> None:
        snapshot, game = laptop.snapshot, laptop.table.transcript.game
        if snapshot.warnings:
            raise Broken(f"An honest device was named: {snapshot.warnings}")
        if game is None or snapshot.public is None:
            return
        final, shared = game.order.final, min(len(game.order.final), len(self._final))
        if final[shared - 1 : shared] != self._final[shared - 1 : shared]:
            raise Broken("A final step was revised")
        self._final += final[shared:]
        if snapshot.seen < self._seen.get(laptop.name, 0) and game.referee.is_idle:
            raise Broken(f"{laptop.name}'s screen went back")
        self._seen[laptop.name] = max(snapshot.seen, self._seen.get(laptop.name, 0))
        if self._views.setdefault(snapshot.seen, snapshot.public) != snapshot.public:
            raise Broken("Two devices show different games")
        for player, sight in snapshot.sights.items():
            if isinstance(sight.view, CardsView):
                self._check_cards(snapshot.seen, player, sight.view, len(game.proposal.plan.cards))

    def _check_cards(self, revision: int, player: str, view: CardsView, dealt: int) -> None:
        out = [c for cards in (*view.tables.values(), view.centre, view.discards) for c in cards]
        whose = [*((card, player) for card in view.hand), *((card, "") for card in out)]
        for card, holder in whose:
            if self._holders[revision].setdefault(card.id, holder) != holder:
                raise Broken("One card is in two places")
        hidden = view.pile + sum(view.hand_sizes.values())
        if not (view.play and view.play.open) and hidden + len({c.id for c in out}) != dealt:
            raise Broken("A card was lost or doubled")

    def _note_what_is_due(self, game: StartedGame) -> None:
        referee, state = game.referee, game.referee.state
        seats = referee.seating.seats
        self._granted.update((seats[who].device, s) for who, s in referee.rules.granted(state))
        keys = {Phase.OPEN_QUESTION: OpenQuestion, Phase.OPEN_ANSWER: OpenAnswer}
        if isinstance(state, QuestionsState) and state.phase in keys:
            self._keys_due[referee.revision] = state.current.author, keys[state.phase]

    def _check_is_due(self, entry: LogEntry[Statement]) -> None:
        game = self.transcript.game
        match entry.body:
            case Shares(_, shares):
                is_due = all(subject in self._public for subject, _ in shares)
            case SealedShares(_, to, slots):
                is_due = all((to, slot) in self._granted for slot in slots)
            case Note(said=Act(player, seen, bytes(encoded))) if game:
                move = msgspec.msgpack.decode(encoded, type=game.referee.rules.move_type)
                is_key = isinstance(move, OpenQuestion | OpenAnswer)
                is_due = not is_key or self._keys_due.get(seen) == (player, type(move))
            case _:
                is_due = True
        if not is_due:
            raise Broken(f"A secret was released early, in {entry.body!r}")
