"""Runs the rules over the final notes. It needs no secret, so anybody can check a game with it.

While the rules wait on a need, later notes wait too. A roll or a reveal has one outcome whichever
shares give it, so shares need no place in the order. Only the passes of a shuffle do.
"""

from collections import defaultdict, deque
from collections.abc import Callable
from typing import Any

import msgspec

from p2pblank.errors import Refused
from p2pblank.games.contract.moves import Hidden, Move
from p2pblank.games.contract.needs import Make, Need, Needing, Reveal, Roll, Shuffle, Slot
from p2pblank.games.contract.rules import Arrived, Event, Moved
from p2pblank.games.contract.state import State
from p2pblank.key import hiding, threshold
from p2pblank.key.group import Cipher
from p2pblank.key.hiding import Hiding
from p2pblank.table.jobs import Jobs
from p2pblank.table.log import statements
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.statements import Act, Id, Mix, Note
from p2pblank.table.seating import Member, Seating
from p2pblank.table.secrets.binding import bound_pile
from p2pblank.table.secrets.mixing import Mixing, Passes
from p2pblank.table.secrets.vault import BATCH, Pool, Vault, card_subject, roll_subject
from p2pblank.table.start.origin import Origin
from p2pblank.table.start.proposals import Proposal
from sync.identity import DeviceId

_NOTES_AT_A_TIME = 200


def move_purpose(player: str, seen: int) -> str:
    return f"move {seen} {player}"


class Referee:
    def __init__(
        self,
        proposal: Proposal,
        origin: Origin | None,
        offences: Offences,
        jobs: Jobs,
        me: DeviceId | None,
    ) -> None:
        self.rules = proposal.chosen.game.rules(proposal.chosen.settings, proposal.plan.rules)
        self.seating = Seating(proposal.plan, origin.seats if origin and origin.state else {})
        self.vault = Vault(proposal)
        self.pool = Pool(self.vault, offences)
        self.state: State | None = None
        self.story = list(origin.story if origin else ())
        self.step = 0
        """The height of the last final step that the game has come to."""
        self.revision = origin.revision if origin else 0
        """How often the state has changed."""
        self.revised_at = 0
        """The height of the step that last changed it."""
        self.last_revision: int | None = None
        """It goes no further, where the game was carried on or ended from there."""
        self.need: Need | None = None
        self.mixing: Mixing | None = None
        self.outcomes: dict[Id, Refused | None] = {}
        """For each note that has had its turn: why it was refused, if it was."""
        self.on_change: Callable[[], None] = lambda: None
        self._offences, self._jobs, self._me = offences, jobs, me
        self._decoder = msgspec.msgpack.Decoder(self.rules.move_type)
        self._backlog: deque[LogEntry[Note] | int] = deque()
        self._passes: defaultdict[int, Passes] = defaultdict(Passes)
        self._height = self._rolls = self._shuffles = self._scene_began = 0
        self._revealed: dict[Slot, bytes] = {}
        self._last_acts: dict[str, Act] = {}
        self._passes[0] = Passes.of(proposal.early_passes)
        self._first_key = proposal.key_source.key
        """The passes that were made in the lobby name their preparation, and not the game."""
        self._shuffled_early: tuple[Slot, ...] | None = None
        self._action: Needing[State | None] | None = self._deal(proposal, origin)
        self._note: Id | None = None

    @property
    def is_idle(self) -> bool:
        return self._action is None and not self._backlog

    def timers(self) -> dict[str, float]:
        return self.rules.timers(self.state) | self.seating.timers()

    def see(self, note: LogEntry[Note]) -> None:
        """A note as it arrives, before it has a place in the order."""
        if isinstance(mix := note.body.said, Mix) and note.author in self.seating.holders:
            self._passes[mix.shuffle].seen[note.id] = LogEntry(note.id, note.author, mix)

    def take(self, step: list[LogEntry[Note]]) -> None:
        self._height += 1
        self._backlog.append(self._height)
        for note in step:
            if not isinstance(mix := note.body.said, Mix):
                self._backlog.append(note)
            elif link := self._passes[mix.shuffle].seen.get(note.id):
                self._passes[mix.shuffle].ordered.append(link)

    def advance(self) -> bool:
        """Goes on as far as it can, or for a while. Returns whether it should be called again."""
        for _ in range(_NOTES_AT_A_TIME):
            if self.last_revision is not None and self.revision >= self.last_revision:
                return False
            if self._action is None:
                if not self._backlog:
                    return False
                self._begin(self._backlog.popleft())
                continue
            revealed = len(self._revealed)
            outcome = self._outcome(self.need) if self.need else None
            if self.need and outcome is None:
                return len(self._revealed) - revealed == BATCH
            self._resume(self._action, outcome)
        return True

    def end_on_the_scores(self) -> None:
        """What was under way is dropped."""
        self._action = self.need = self.mixing = None
        self._backlog.clear()
        self.step = self.revised_at
        if self.state and not self.state.over:
            self._revise(self.rules.on_the_scores(self.state))

    def awaited(self) -> dict[str, Cipher]:
        """What the rules wait to have opened for everybody."""
        match self.need:
            case Roll():
                return {roll_subject(self._rolls): self.vault.key.dice(self._rolls)}
            case Reveal(slots):
                hidden = (slot for slot in slots if slot not in self._revealed)
                return {card_subject(slot): self.vault.ciphers[slot] for slot in hidden}
        return {}

    def _deal(self, proposal: Proposal, origin: Origin | None) -> Needing[State]:
        if proposal.preparation:
            self._shuffled_early = yield from bound_pile(proposal, proposal.preparation, self.vault)
        occupants = {seat.name: seat.occupant for seat in proposal.plan.seats}
        slots = self._shuffled_early or self.vault.add_plan()
        state: State = yield from (
            self.rules.resume(origin.state, occupants, slots, proposal.id)
            if origin and origin.state
            else self.rules.begin(occupants, slots)
        )
        return state

    def _begin(self, item: LogEntry[Note] | int) -> None:
        if self.state and self.state.over:
            if isinstance(item, LogEntry):
                self.outcomes[item.id] = Refused("The game is over.")
        elif isinstance(item, int):
            self.step = item
        else:
            self._note, self._action = item.id, self._judge(item.author, item.body.said)

    def _resume(self, action: Needing[State | None], outcome: object) -> None:
        refusal = None
        try:
            self.need = action.send(outcome)
            return
        except Refused as refused:
            state, refusal = None, refused.with_traceback(None)
        except StopIteration as finished:
            state = finished.value
        self._action = self.need = None
        if self._note:
            self.outcomes[self._note] = refusal
        if state:
            self._revise(state)

    def _revise(self, state: State) -> None:
        self.revision, self.revised_at = self.revision + 1, self.step
        if self.state is None or state.scene != self.state.scene:
            self._scene_began = self.revision
        self.state = state
        self.story += state.told
        self.on_change()

    def _outcome(self, need: Need) -> Any:
        match need:
            case Roll(sides):
                ((subject, cipher),) = self.awaited().items()
                if (point := self.pool.open(subject, cipher)) is None:
                    return None
                self._rolls += 1
                return threshold.rolled(point, sides)
            case Reveal(slots):
                for slot in [slot for slot in slots if slot not in self._revealed][:BATCH]:
                    if point := self.pool.open(card_subject(slot), self.vault.ciphers[slot]):
                        self._revealed[slot] = self.vault.face(slot, point)
                return None if self.awaited() else tuple(self._revealed[slot] for slot in slots)
            case Shuffle(slots):
                return self._shuffled(slots)
            case Make(face):
                return self.vault.add_known(face)

    def _shuffled(self, slots: tuple[Slot, ...]) -> tuple[Slot, ...] | None:
        early, self._shuffled_early = self._shuffled_early, None
        if slots == early:
            return slots
        if self.mixing is None:
            key = self.vault.key if self._shuffles else self._first_key
            pile, passes = [self.vault.ciphers[s] for s in slots], self._passes[self._shuffles]
            self.mixing = Mixing(
                self._shuffles, key, pile, passes, self._jobs, self._offences, self._me
            )
        if (shuffled := self.mixing.advance()) is None:
            return None
        self.mixing = None
        self._shuffles += 1
        return self.vault.add(shuffled)

    def _judge(self, author: DeviceId, said: statements.Said) -> Needing[State | None]:
        seating = self.seating
        event: Event | None = None
        match said:
            case Act(player):
                event = Moved(player, self._checked_move(author, said))
                state = yield from self._advance(event)
                self._last_acts[player] = said
                seating.has_acted(seating.seats[player])
                return state
            case statements.SitDown():
                seat = seating.seat_for(author, said)
                state = yield from self._advance(Arrived(seat.name, seat.occupant))
                seating.seats[seat.name] = seat
                return state
            case statements.AwayVote(device, number, by):
                event = seating.vote_away(Member(author, by), Member(device, number))
            case statements.Back(number):
                event = seating.come_back(Member(author, number))
            case statements.Leave(number):
                event = seating.leave(Member(author, number))
            case statements.Timeout(timer) if timer in self.timers():
                event = seating.vote_timeout(author, timer)
        return (yield from self._advance(event)) if event else None

    def _advance(self, event: Event) -> Needing[State]:
        return self.rules.advance(self.state, event)

    def _checked_move(self, author: DeviceId, act: Act) -> Move:
        if act.player not in self.seating.players_of(author):
            self._offences.record(author, "signed a move for another player's seat")
            raise Refused("That seat is not yours.")
        if (move := self._read(author, act)) is None:
            self._offences.record(author, "sent a move that cannot be read")
            raise Refused("That is not a move of this game.")
        if act == self._last_acts.get(act.player):
            raise Refused("That move was made already.")
        if act.seen > self.revision or (act.seen < self._scene_began and not move.timeless):
            raise Refused("The game had moved on before that arrived.", "Look, and try again.")
        return move

    def _read(self, author: DeviceId, act: Act) -> Move | None:
        if isinstance(act.move, Hiding):
            purpose = move_purpose(act.player, act.seen)
            is_sound = hiding.is_sound(self.vault.key, author, purpose, act.move)
            return Hidden(self.vault.add_secret(act.move)) if is_sound else None
        try:
            move: Move = self._decoder.decode(act.move)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            return None
        return move
