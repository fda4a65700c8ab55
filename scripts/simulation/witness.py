"""Sees every entry as it first reaches a disk, and every screen, and checks the promises."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec

from p2pblank.games.cards.state import CardsState
from p2pblank.games.cards.view import CardsView
from p2pblank.games.questions.moves import OpenAnswer, OpenQuestion
from p2pblank.games.questions.state import Phase, QuestionsState
from p2pblank.key import group
from p2pblank.table.jobs import Jobs
from p2pblank.table.log import entries
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.statements import (
    Ack,
    Act,
    JoinTerm,
    Mix,
    Note,
    SealedShares,
    Shares,
    Statement,
    Step,
)
from p2pblank.table.secrets.vault import card_subject
from p2pblank.table.transcript import StartedGame, Transcript
from scripts.simulation.room import CATALOGUE, Device
from sync.identity import DeviceId
from sync.replica import record_in


class Broken(AssertionError):
    """A promise was not kept."""


class Witness:
    def __init__(self, table: bytes) -> None:
        self._table = table
        self.transcript = Transcript(table, CATALOGUE, Jobs())
        self._changes: set[bytes] = set()
        self._final: list[bytes] = []
        self._seen: dict[str, int] = {}
        self._views: dict[int, object] = {}
        self._holders: defaultdict[int, dict[str, str]] = defaultdict(dict)
        self._orderers: set[DeviceId] = set()
        self._mixers: defaultdict[int, set[DeviceId]] = defaultdict(set)
        self._public: set[str] = set()
        self._granted: set[tuple[DeviceId, int]] = set()
        self._keys_due: dict[int, tuple[str, type]] = {}

    def disk_lost(self, device: Device, other_disks: Iterable[bytes]) -> None:
        """What was on that disk alone has never happened."""
        self.transcript, self._changes = Transcript(self._table, CATALOGUE, Jobs()), set()
        self._seen.pop(device.name, None)
        self.saved(other_disks, are_new=False)

    def saved(self, changes: Iterable[bytes], *, are_new: bool = True) -> None:
        for change in changes:
            if change in self._changes:
                continue
            self._changes.add(change)
            entry = entries.read(record_in(change))
            if are_new:
                self._check_is_due(entry)
            if isinstance(entry.body, Step | Ack | JoinTerm):
                self._orderers.add(entry.author)
            elif isinstance(entry.body, Note) and isinstance(entry.body.said, Mix):
                self._mixers[entry.body.said.shuffle].add(entry.author)
            self.transcript.add(entry)
            if game := self.transcript.find_game():
                game.referee.on_change = lambda game=game: self._note_what_is_due(game)  # type: ignore[misc]
                while self.transcript.advance():
                    pass
                self._public.update(game.referee.awaited())
        offences = self.transcript.offences
        if offences.fraud or offences.by_device:
            raise Broken(f"An honest device was named: {offences.fraud or offences.by_device}")

    def shown(self, device: Device) -> None:
        snapshot, game = device.snapshot, device.table.transcript.game
        # A latecomer who first met another latecomer has sat in a lobby, and is rightly told so.
        harmless = int(device.is_late and device.table.transcript.was_left_out)
        if snapshot.warnings[harmless:]:
            raise Broken(f"An honest device was named: {snapshot.warnings}")
        if game is None or snapshot.public is None:
            return
        final, shared = game.order.final, min(len(game.order.final), len(self._final))
        if final[shared - 1 : shared] != self._final[shared - 1 : shared]:
            raise Broken("A final step was revised")
        self._final += final[shared:]
        if snapshot.seen < self._seen.get(device.name, 0) and game.referee.is_idle:
            raise Broken(f"{device.name}'s screen went back")
        self._seen[device.name] = max(snapshot.seen, self._seen.get(device.name, 0))
        if self._views.setdefault(snapshot.seen, snapshot.public) != snapshot.public:
            raise Broken("Two devices show different games")
        line = device.table.transcript.chain.line_to(game.proposal.id)
        first = [link for link in line if not (link.after and link.after.revision)][-1]
        dealt = len(first.plan.cards) + sum(len(x.surprises) for x in first.confirmations.values())
        for player, sight in snapshot.sights.items():
            if isinstance(sight.view, CardsView):
                self._check_cards(snapshot.seen, player, sight.view, dealt)

    @property
    def early_passes(self) -> int:
        game = self.transcript.game
        return len(game.proposal.early_passes) if game else 0

    def check_key(self, devices: Sequence[Device], asked_for: int) -> None:
        """With all that they hold, one device too few open no card, and enough do."""
        game = self.transcript.game
        assert game is not None
        proposal, vault = game.proposal, game.referee.vault
        holders = [x for x in devices if x.id in proposal.holders]
        laptops = sum(not x.is_phone for x in holders)
        needed = laptops // 2 + 1
        if laptops < len(holders):
            needed = max(2, needed, asked_for)
        if len(proposal.dealers) < needed:
            raise Broken("Too few devices made the key")
        secret = group.hash_to_point("witness")
        cipher = group.Cipher(group.BASE, group.add(secret, vault.key.point))
        shares = [proposal.holding(x.identity).share("", cipher) for x in holders]
        if needed > 1 and vault.key.open(cipher, shares[: needed - 1]) == secret:
            raise Broken(f"{needed - 1} devices can open a card")
        if vault.key.open(cipher, shares[-needed:]) != secret:
            raise Broken(f"{needed} devices cannot open a card")
        if self._orderers & {x.id for x in devices if x.is_phone}:
            raise Broken("A phone took part in the order")
        if early := proposal.early_passes:
            self._mixers[0].update(link.author for link in early)
        if any(len(authors) < needed for authors in self._mixers.values()) and game.referee.is_idle:
            raise Broken("Too few devices shuffled")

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
        if referee.revision == 1 and isinstance(state, CardsState):
            self._check_deal(game, state)
        keys = {Phase.OPEN_QUESTION: OpenQuestion, Phase.OPEN_ANSWER: OpenAnswer}
        if isinstance(state, QuestionsState) and state.phase in keys:
            self._keys_due[referee.revision] = state.current.author, keys[state.phase]

    def _check_deal(self, game: StartedGame, state: CardsState) -> None:
        """Whatever was opened to make the pile shows neither a card in it nor a surprise."""
        vault = game.referee.vault
        if any(card_subject(slot) in vault.points for slot in state.spots):
            raise Broken("A card of the pile was opened in the deal")
        shown = {vault.face(0, point) for point in vault.points.values()}
        if not shown <= {b"", *map(bytes, game.proposal.plan.cards)}:
            raise Broken("A surprise was opened in the deal")

    def _check_is_due(self, entry: LogEntry[Statement]) -> None:
        game = self.transcript.game
        match entry.body:
            case Shares() | SealedShares() if (
                game and game.proposal.preparation and not game.order.final
            ):
                is_due = False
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
