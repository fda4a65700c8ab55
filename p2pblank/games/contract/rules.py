"""What a table asks of a game, and the rules that both games keep in the same way."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from p2pblank.errors import Refused
from p2pblank.games.contract.moves import Accept, EndNow, Move, Object
from p2pblank.games.contract.needs import Action, Needing, Slot, at_random
from p2pblank.games.contract.state import Occupant, Secrets, Settings, State, leaders
from p2pblank.text import listed

RULES_VERSION = 2
"""A game is judged by the version that it was started under, so no older one is ever dropped."""
PAUSE_SECONDS = 15
"""Long enough to read a winning card, and to find the one that answers it."""
TIME_LIMIT = "time limit"

S = TypeVar("S", bound=State)


@dataclass(frozen=True)
class Moved:
    player: str
    move: Move


@dataclass(frozen=True)
class Arrived:
    """A latecomer takes a seat."""

    player: str
    occupant: Occupant


@dataclass(frozen=True)
class Absence:
    players: tuple[str, ...]
    away: bool


@dataclass(frozen=True)
class TimeUp:
    timer: str


Event = Moved | Arrived | Absence | TimeUp


@dataclass(frozen=True)
class Waiting:
    """Reads as "Waiting for Ana and Ben to `to`"."""

    players: tuple[str, ...]
    to: str


class Rules(ABC, Generic[S]):
    """One game with its settings. `begin` and `advance` are the only ways that it moves."""

    title: ClassVar[str]
    max_seats: ClassVar[int]
    move_type: ClassVar[Any]
    """The union of the moves that may come from a player."""
    settings: Settings

    def __init__(self, settings: Settings, version: int = RULES_VERSION) -> None:
        self.settings, self.version = settings, version

    def begin(self, seats: Mapping[str, Occupant], slots: tuple[Slot, ...] = ()) -> Needing[S]:
        players, first = tuple(seats), self.settings.first
        if first is None or first not in players:
            first = yield from at_random(players)
        state = yield from self._set_up(players, first, slots)
        state.version, state.occupants = self.version, dict(seats)
        yield from self._proceed(state)
        return state

    def resume(
        self, cut: S, seats: Mapping[str, Occupant], slots: tuple[Slot, ...], table: bytes
    ) -> Needing[S]:
        """In place of `begin`, where the players in `seats` carry on from another table (C23)."""
        state = cut.draft()
        state.occupants |= {name: seats[name] for name in state.players if name in seats}
        state.away = state.missing = frozenset(state.players).difference(seats)
        state.votes_to_end = frozenset()
        state.new_scene()
        without = listed(player for player in state.players if player in state.missing)
        state.tell(f"The game goes on{f' without {without}' if state.missing else ''}.")
        yield from self._deal_again(state, slots, table)
        yield from self._settle(state)
        return state

    def on_the_scores(self, state: S) -> S:
        """The game as ended here and now. It needs no table, and so no majority."""
        state = state.draft()
        if not state.winners:
            state.tell("The game ends on the scores.")
            self._finish(state)
        state.over = True
        return state

    def advance(self, state: S, event: Event) -> Needing[S]:
        """The state after the event. Raises Refused, before any need, if it is not allowed."""
        if state.over:
            raise Refused("The game is over.")
        state = state.draft()
        match event:
            case Moved(player) if player in state.away:
                raise Refused("You are marked away.", "Say that you are back first.")
            case Moved(player, EndNow(agree)):
                self._vote_to_end(state, player, agree)
            case Moved(player, Accept() | Object() as move):
                self._answer_pause(state, player, isinstance(move, Object))
            case Moved(player, move):
                yield from self._move(state, player, move)
            case Arrived(player, occupant):
                state.occupants[player] = occupant
                yield from self._arrive(state, player)
            case Absence(players, away):
                state.away = state.away.union(players) if away else state.away.difference(players)
                state.away |= state.missing
                verb = "is" if len(players) == 1 else "are"
                state.tell(f"{listed(players)} {verb} {'away' if away else 'back'}.")
            case TimeUp(timer):
                self._time_up(state, timer)
        yield from self._settle(state)
        return state

    def timers(self, state: S) -> dict[str, float]:
        """Seconds by name. Devices count from when they first see one, and then vote."""
        timers: dict[str, float] = {}
        if self.settings.minutes and not state.winners:
            timers[TIME_LIMIT] = self.settings.minutes * 60
        if state.pause and not state.pause.objectors - state.away:
            timers[f"pause {state.pause.scene}"] = PAUSE_SECONDS
        return timers

    def moves(self, state: S, player: str, secrets: Secrets) -> list[Move]:
        """The legal moves, those that the game is waiting for first."""
        if state.over or player in state.away:
            return []
        moves = list(self._moves(state, player, secrets))
        if state.pause and player in state.pause.undecided:
            moves = [Accept(), *moves]
            if player not in state.pause.objectors:
                moves.append(Object())
        if not state.winners:
            moves.append(EndNow(player not in state.votes_to_end))
        return moves

    def waiting(self, state: S) -> Waiting:
        if state.over:
            return Waiting((), "")
        if state.pause:
            undecided = tuple(p for p in state.present if p in state.pause.undecided)
            return Waiting(undecided, "let it stand")
        return self._waiting(state)

    @abstractmethod
    def scores(self, state: S) -> dict[str, int]: ...

    @abstractmethod
    def view(self, state: S, player: str | None, secrets: Secrets) -> Struct:
        """All that this player may see. None is a spectator."""

    def views(
        self, state: S, players: Iterable[str], secrets: Secrets
    ) -> Mapping[str | None, Struct]:
        """Those of one device's players, and under None a spectator's."""
        public = self.view(state, None, Secrets())
        return {None: public, **{player: self.view(state, player, secrets) for player in players}}

    def granted(self, state: S) -> Iterable[tuple[str, Slot]]:
        """Who may see which hidden slot. The table opens these, and no others."""
        return ()

    def chore(self, state: S, player: str, secrets: Secrets) -> Move | None:
        """A move that takes no decision, which the player's device makes by itself."""
        return None

    def prepare(self, state: S, player: str, move: Move, secrets: Secrets) -> Move:
        """The move as it may be published: with its secrets sealed. May raise Refused."""
        return move

    def is_secret(self, state: S, move: Move) -> bool:
        """Whether the move must travel under the table key, and arrive as Hidden."""
        return False

    @abstractmethod
    def _set_up(
        self, players: tuple[str, ...], first: str, slots: tuple[Slot, ...]
    ) -> Needing[S]: ...

    @abstractmethod
    def _move(self, state: S, player: str, move: Move) -> Action: ...

    @abstractmethod
    def _seat(self, state: S, player: str) -> Action:
        """Give a latecomer, who is already among the players, what a player starts with."""

    @abstractmethod
    def _proceed(self, state: S) -> Action:
        """Do all that needs no player, stepping past those who are away."""

    @abstractmethod
    def _stand(self, state: S) -> Action:
        """Go on after a pause in which nobody changed anything."""

    @abstractmethod
    def _moves(self, state: S, player: str, secrets: Secrets) -> Iterable[Move]: ...

    @abstractmethod
    def _waiting(self, state: S) -> Waiting: ...

    def _deal_again(self, state: S, slots: tuple[Slot, ...], table: bytes) -> Action:
        """Whatever the old table's key hid is lost, and must be made good from these slots."""
        yield from ()

    def _finish(self, state: S) -> None:
        """End the game on the scores."""
        state.declare(leaders(self.scores(state)))
        state.over = True

    def _settle(self, state: S) -> Action:
        in_favour = state.votes_to_end - state.away
        if not state.winners and 2 * len(in_favour) > len(state.present) > 0:
            state.tell("Most players chose to end now, on the scores.")
            self._finish(state)
        while state.present and not state.over:
            yield from self._proceed(state)
            if state.pause is None or state.pause.undecided - state.away:
                return
            state.pause = None
            yield from self._stand(state)

    def _arrive(self, state: S, player: str) -> Action:
        if len(state.players) >= self.max_seats:
            raise Refused(
                f"The table is full: {self.title} seats {self.max_seats}.", "You can still watch."
            )
        if state.winners:
            raise Refused("The game is ending.", "Join the next one.")
        state.players += (player,)
        state.tell(f"{player} sits down.")
        yield from self._seat(state, player)

    def _time_up(self, state: S, timer: str) -> None:
        if timer not in self.timers(state):
            raise Refused("That clock has stopped.")
        if timer == TIME_LIMIT:
            state.tell("Time is up.")
            self._finish(state)
        elif state.pause:
            state.pause = replace(state.pause, undecided=frozenset())

    @staticmethod
    def _vote_to_end(state: S, player: str, agree: bool) -> None:
        if state.winners or agree == (player in state.votes_to_end):
            raise Refused("That vote would change nothing.")
        state.votes_to_end ^= {player}
        state.tell(f"{player} {'votes to end now on the scores' if agree else 'would play on'}.")

    @staticmethod
    def _answer_pause(state: S, player: str, objects: bool) -> None:
        pause = state.pause
        if pause is None or player not in pause.undecided:
            raise Refused("Nothing is waiting for you to let it stand.")
        if objects:
            state.pause = replace(pause, objectors=pause.objectors | {player})
            state.tell(f"{player} says: wait!")
        else:
            state.pause = replace(
                pause, undecided=pause.undecided - {player}, objectors=pause.objectors - {player}
            )
