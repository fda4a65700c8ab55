"""Makes snapshots of a table. Each seat's part is made from what that seat may see alone."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.moves import Move
from p2pblank.table import notices
from p2pblank.table.part import Part
from p2pblank.table.plan import Seat, rules_for
from p2pblank.table.snapshot import (
    DeckView,
    Line,
    LobbyView,
    MemberInfo,
    Phase,
    Result,
    SeatInfo,
    Sight,
    Snapshot,
)
from p2pblank.table.table import Table
from p2pblank.table.transcript import Game, Transcript
from p2pblank.text import listed
from sync.identity import DeviceId

LINES_SHOWN = 100


class Viewer:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._transcript = table.transcript
        self._deck: tuple[int, DeckView] = (-1, DeckView())
        self._views: tuple[object, Mapping[str | None, Any], dict[str, tuple[Move, ...]]]
        self._views = None, {}, {}
        self._told: tuple[object, tuple[Line, ...]] = (None, ())
        self._latest: tuple[object, Snapshot] = (None, Snapshot())

    def snapshot(self, now: float) -> Snapshot:
        """The same object as last time, if nothing that it shows has changed."""
        table, part, transcript = self._table, self._table.part, self._transcript
        reach = table.gossip.reach
        attempt = None if part else table.opener.latest
        overdue = attempt is not None and table.opener.is_overdue(attempt, now)
        warnings = tuple(notices.warnings(transcript, table.guard.turned_away))
        version: list[object] = [table.edition, reach, overdue, warnings, transcript.conduct.fraud]
        if part:
            mixed = part.game.referee.mixing and notices.progress(transcript, part.game, reach)
            busy = [part.seats.is_busy(player) for player in part.seats.players]
            version += [mixed, len(part.game.leavers), busy]
        if version != self._latest[0]:
            fields = self._in_game(part, reach) if part else self._in_lobby(reach, overdue)
            fresh = Snapshot(**fields, **self._everywhere(reach), warnings=warnings)
            self._latest = version, self._latest[1] if fresh == self._latest[1] else fresh
        return self._latest[1]

    def _everywhere(self, reach: Collection[DeviceId]) -> dict[str, Any]:
        lobby, game = self._transcript.lobby, self._transcript.game
        if self._deck[0] != lobby.deck_revision:
            deck = DeckView(
                names=(*lobby.deck_names,),
                cards=(*lobby.deck.cards(),),
                changes=(*lobby.deck_changes,),
            )
            self._deck = lobby.deck_revision, deck
        setup = game.attempt.plan if game else lobby.setup
        seated = {seat.device for seat in self._transcript.seats}
        return {
            "title": rules_for(setup.settings).title if setup else "",
            "settings": setup.settings if setup else None,
            "spectators": tuple(
                MemberInfo(
                    name=lobby.name_of(device),
                    member=device.hex(),
                    mine=device == self._table.me,
                    online=device in reach,
                )
                for device in lobby.members
                if device not in seated
            ),
            "deck": self._deck[1],
            "lines": self._lines(),
        }

    def _lines(self) -> tuple[Line, ...]:
        lobby, game = self._transcript.lobby, self._transcript.game
        version = lobby.chat[:], lobby.revision, game and len(game.referee.story)
        if version != self._told[0]:
            self._told = version, lines_of(self._transcript)
        return self._told[1]

    def _in_lobby(self, reach: Collection[DeviceId], overdue: bool) -> dict[str, Any]:
        lobby, name = self._transcript.lobby, self._transcript.name_of
        members, setup, attempt = lobby.members, lobby.setup, self._table.opener.latest
        awaited: tuple[str, ...] = ()
        failure = ""
        if attempt and attempt.complaint:
            failure = notices.false_part(self._transcript, attempt.complaint)
        elif attempt and attempt.plan == self._table.opener.plan:
            awaited = tuple(map(name, attempt.awaited))
            if overdue:
                failure = f"{listed(awaited)} did not answer. Wait for them, or remove them."
        cards = setup.settings if setup and isinstance(setup.settings, CardsSettings) else None
        questions = {(d, p.number): p.questions for d, m in members.items() for p in m.players}
        return {
            "phase": "stopped" if self._transcript.conduct.fraud else "lobby",
            "paused": notices.stopped_by(self._transcript),
            "seats": tuple(
                _seat_info(
                    seat,
                    self._table.me,
                    reach,
                    ready=members[seat.device].ready,
                    questions=questions[seat.key],
                )
                for seat in lobby.seats
            ),
            "lobby": LobbyView(
                seats_wanted=setup.seats_wanted if setup else 0,
                suggested_target=lobby.suggested_target(cards) if cards else None,
                surprises=lobby.surprises,
                lacks=tuple(map(str, lobby.lacks())),
                deck_trouble=str(lobby.deck_shortfall() or ""),
                unready=str(lobby.unready() or ""),
                awaited=() if failure else awaited,
                failure=failure,
            ),
        }

    def _in_game(self, part: Part, reach: Collection[DeviceId]) -> dict[str, Any]:
        game, me = part.game, self._table.me
        referee, seating = game.referee, game.referee.seating
        fields = public_fields(self._transcript, game, me, reach)
        fields["progress"] = notices.progress(self._transcript, game, reach)
        if fields["phase"] in ("dealing", "playing"):
            fields["paused"], fields["stranded"] = notices.pause(self._transcript, game, reach)
        if (state := referee.state) is None:
            return fields
        secrets = part.keyring.secrets
        if self._views[0] != (version := (id(game), referee.revision, len(secrets.faces))):
            rules, players = referee.rules, part.seats.players
            moves = {player: tuple(rules.moves(state, player, secrets)) for player in players}
            self._views = version, rules.views(state, players, secrets), moves
        _, views, moves = self._views
        fields["public"] = views[None]
        fields["sights"] = {
            player: Sight(
                view=views[player],
                moves=() if fields["phase"] == "stopped" else moves[player],
                pending=part.seats.pending(player),
                handed_in=part.seats.handed_in[player],
                busy=not referee.is_idle or part.seats.is_busy(player),
            )
            for player in part.seats.players
        }
        expected = {seat.device for seat in seating.seats.values()} - seating.away - game.leavers
        listening = set(reach) & self._transcript.lobby.presences.keys()
        fields["others_have_it_all"] = state.over and expected | listening <= game.done
        return fields


def public_fields(
    transcript: Transcript, game: Game, me: DeviceId | None, reach: Collection[DeviceId]
) -> dict[str, Any]:
    referee, seating, state = game.referee, game.referee.seating, game.referee.state
    phase: Phase = "dealing" if state is None else "over" if state.over else "playing"
    if transcript.conduct.fraud and phase != "over":
        phase = "stopped"
    fields: dict[str, Any] = {
        "phase": phase,
        "paused": notices.stopped_by(transcript),
        "step": referee.step,
        "seen": referee.revision,
        "seats": tuple(
            _seat_info(
                seat,
                me,
                reach,
                away=seat.device in seating.away,
                votes_for_away=len(seating.away_votes.get(seat.device, ())),
            )
            for seat in seating.seats.values()
        ),
    }
    if state:
        fields["waiting"] = referee.rules.waiting(state)
    if state and state.over:
        fields["result"] = Result(referee.rules.scores(state), state.winners, game.digest())
        fields["story"] = tuple(referee.story)
    return fields


def _seat_info(
    seat: Seat, me: DeviceId | None, reach: Collection[DeviceId], **more: Any
) -> SeatInfo:
    return SeatInfo(
        name=seat.name,
        member=seat.device.hex(),
        number=seat.number,
        bot=seat.bot,
        mine=seat.device == me,
        online=seat.device in reach,
        **more,
    )


def lines_of(transcript: Transcript) -> tuple[Line, ...]:
    story = transcript.game.referee.story if transcript.game else []
    first = max(0, len(story) - LINES_SHOWN)
    placed = [(at + 0.5, Line(story[at])) for at in range(first, len(story))]
    players_of = cache(transcript.players_of)
    for entry in transcript.lobby.chat:
        # A laptop may speak for its own players, and for nobody else's.
        own = players_of(entry.author)
        speaker = entry.body.name if entry.body.name in own else transcript.name_of(entry.author)
        placed.append((min(entry.body.after, len(story)), Line(entry.body.text, speaker)))
    return tuple(line for _, line in sorted(placed, key=lambda pair: pair[0]))[-LINES_SHOWN:]
