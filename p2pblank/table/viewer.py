"""Makes snapshots of a table. Each seat's part is made from what that seat may see alone."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from p2pblank.games.contract.moves import Move
from p2pblank.table import crossroads, notices
from p2pblank.table.catalogue import ChosenGame
from p2pblank.table.log.plan import Roles, Seat
from p2pblank.table.own.participant import Participant
from p2pblank.table.snapshot import (
    DeckView,
    Line,
    LobbyView,
    MemberInfo,
    Phase,
    Result,
    SeatInfo,
    Secrecy,
    Sight,
    Snapshot,
)
from p2pblank.table.table import Table
from p2pblank.table.transcript import StartedGame, Transcript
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
        table, participant, transcript = self._table, self._table.participant, self._transcript
        reach = table.reach
        proposal = None if participant else transcript.latest_proposal
        overdue = proposal is not None and table.proposer.is_overdue(proposal, now)
        warnings = tuple(notices.warnings(transcript, table.admission.turned_away))
        version: list[object] = [table.edition, reach, overdue, warnings, transcript.offences.fraud]
        if participant:
            mixed = participant.game.referee.mixing and notices.progress(
                transcript, participant.game, reach
            )
            busy = [participant.seats.is_busy(player) for player in participant.seats.players]
            version += [mixed, len(participant.game.leavers), busy, self._recovering()]
            version += [table.holds_still, table.is_stuck, table.gossip.reach, participant.game]
        if version != self._latest[0]:
            fields = (
                self._in_game(participant, reach) if participant else self._in_lobby(reach, overdue)
            )
            fresh = Snapshot(**fields, **self._everywhere(reach), warnings=warnings)
            self._latest = version, self._latest[1] if fresh == self._latest[1] else fresh
        return self._latest[1]

    def _recovering(self) -> str:
        recovery = self._table.recovery
        return notices.recovering(self._transcript, recovery) if recovery.must_wait else ""

    def _everywhere(self, reach: Collection[DeviceId]) -> dict[str, Any]:
        lobby = self._transcript.lobby
        if self._deck[0] != lobby.deck_revision:
            deck = DeckView(
                names=(*lobby.deck_names,),
                cards=(*lobby.deck.cards(),),
                changes=(*lobby.deck_changes,),
                conflicts=lobby.deck.contested(),
            )
            self._deck = lobby.deck_revision, deck
        seated = {seat.device for seat in self._transcript.seats}
        return {
            **chosen_fields(self._transcript.chosen),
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
            "gone_to_rematch": tuple(
                lobby.name_of(device)
                for device, member in lobby.members.items()
                if member.again and device != self._table.me
            ),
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
        members, setup, proposal = lobby.members, lobby.setup, self._transcript.latest_proposal
        awaited: tuple[str, ...] = ()
        failure = ""
        if proposal and proposal.complaint:
            failure = notices.false_part(self._transcript, proposal.complaint)
        elif proposal and proposal.plan == self._table.proposer.plan:
            awaited = tuple(map(name, proposal.awaited))
            if overdue:
                failure = f"{listed(awaited)} did not answer. Wait for them, or remove them."
        players = {(d, p.number): p for d, m in members.items() for p in m.players}
        seats = tuple(
            _seat_info(
                self._transcript,
                seat,
                self._table.me,
                reach,
                ready=members[seat.device].is_ready(players[seat.key]),
                questions=players[seat.key].questions,
            )
            for seat in lobby.seats
        )
        # Nobody is called to their phone while those who are awake are still writing.
        unready = [seat for seat in seats if not seat.ready]
        holding_up = unready or [s for s in seats if s.name in awaited and s.device == "browser"]
        to_wake = [s.name for s in holding_up] if all(s.asleep for s in holding_up) else []
        if to_wake and not unready:
            failure = ""
        return {
            **_wake_fields(to_wake, len(to_wake)),
            "secrecy": _secrecy(lobby.roles),
            "phase": "stopped" if self._transcript.offences.fraud else "lobby",
            "paused": notices.stopped_by(self._transcript),
            "seats": seats,
            "lobby": LobbyView(
                seats_wanted=setup.seats_wanted if setup else 0,
                suggested_target=lobby.suggested_target(),
                surprises=lobby.surprises,
                lacks=tuple(map(str, lobby.lacks())),
                deck_trouble=str(lobby.deck_shortfall() or ""),
                unready=str(lobby.unready() or ""),
                awaited=() if failure else awaited,
                failure=failure,
            ),
        }

    def _in_game(self, participant: Participant, reach: Collection[DeviceId]) -> dict[str, Any]:
        game, me = participant.game, self._table.me
        referee, seating = game.referee, game.referee.seating
        fields = public_fields(self._transcript, game, me, reach)
        fields["progress"] = notices.progress(self._transcript, game, reach)
        if fields["phase"] in ("dealing", "playing"):
            fields["paused"], fields["stranded"] = notices.pause(self._transcript, game, reach)
            fields["paused"] = self._recovering() or fields["paused"]
            is_opening = referee.need is not None or participant.keyring.has_unopened
            phones = notices.phones_to_wake(game, fields["seats"], reach, is_opening=is_opening)
            if attendance := self._table.attendance:
                fields |= crossroads.fields(self._table, game, attendance)
            fields |= {} if fields["paused"] else _wake_fields(*phones)
        elif fields["phase"] == "over" and (attendance := self._table.attendance):
            fields["other_game"] = crossroads.other_game(self._table, attendance)
        if (state := referee.state) is None:
            return fields
        secrets = participant.keyring.secrets
        if self._views[0] != (version := (game, referee.revision, len(secrets.faces))):
            rules, players = referee.rules, participant.seats.players
            moves = {player: tuple(rules.moves(state, player, secrets)) for player in players}
            self._views = version, rules.views(state, players, secrets), moves
        _, views, moves = self._views
        fields["public"] = views[None]
        is_busy = not referee.is_idle or self._table.holds_still
        fields["sights"] = {
            player: Sight(
                view=views[player],
                moves=() if fields["phase"] == "stopped" else moves[player],
                pending=participant.seats.pending(player),
                handed_in=participant.seats.handed_in[player],
                busy=is_busy or participant.seats.is_busy(player),
            )
            for player in participant.seats.players
        }
        present = (seat for seat in seating.seats.values() if seat.key not in seating.away)
        expected = set() if game.ended_at else {seat.device for seat in present} - game.leavers
        listening = set(reach) & self._transcript.lobby.presences.keys()
        fields["others_have_it_all"] = state.over and expected | listening <= game.done
        return fields


def chosen_fields(chosen: ChosenGame | None) -> dict[str, Any]:
    if chosen is None:
        return {}
    game = chosen.game
    return {
        "game": game.name,
        "title": game.title,
        "max_seats": game.max_seats,
        "settings": chosen.settings,
    }


def public_fields(
    transcript: Transcript, game: StartedGame, me: DeviceId | None, reach: Collection[DeviceId]
) -> dict[str, Any]:
    referee, seating, state = game.referee, game.referee.seating, game.referee.state
    phase: Phase = "dealing" if state is None else "over" if state.over else "playing"
    if transcript.offences.fraud and phase != "over":
        phase = "stopped"
    fields: dict[str, Any] = {
        "phase": phase,
        "paused": notices.stopped_by(transcript),
        "secrecy": _secrecy(game.proposal.plan.roles),
        "step": game.steps,
        "seen": referee.revision,
        "seats": tuple(
            _seat_info(
                transcript,
                seat,
                me,
                reach,
                away=seat.key in seating.away,
                votes_for_away=seating.votes_against(seat),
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


def _secrecy(roles: Roles) -> Secrecy:
    return Secrecy(
        threshold=roles.threshold,
        holders=len(roles.holders),
        least=roles.thresholds[0],
        can_be_raised=len(roles.thresholds) > 1,
    )


def _wake_fields(names: list[str], needed: int) -> dict[str, Any]:
    return {"to_wake": tuple(names), "wake_call": notices.wake_call(names, needed)}


def _seat_info(
    transcript: Transcript,
    seat: Seat,
    me: DeviceId | None,
    reach: Collection[DeviceId],
    **more: Any,
) -> SeatInfo:
    is_linked, presence = seat.device in reach, transcript.lobby.presences.get(seat.device)
    guests = presence.body.players if presence and is_linked else ()
    is_asleep = any(guest.number == seat.number and guest.asleep for guest in guests)
    return SeatInfo(
        name=seat.name,
        member=seat.device.hex(),
        number=seat.number,
        bot=seat.bot,
        mine=seat.device == me,
        online=is_linked and not is_asleep,
        asleep=is_asleep or (seat.browser and not is_linked),
        device="hosted" if seat.hosted else "browser" if seat.browser else "laptop",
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
