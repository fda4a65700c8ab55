"""What a table tells its players apart from the game's story: waits, pauses and offences."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.contract.needs import Roll
from p2pblank.table.attendance import Attendance
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.statements import Complaint
from p2pblank.table.own.dealing import next_to_mix
from p2pblank.table.own.participant import Participant
from p2pblank.table.own.recovery import Recovery
from p2pblank.table.snapshot import Progress, SeatInfo
from p2pblank.table.transcript import StartedGame, Transcript
from p2pblank.text import listed
from sync.identity import DeviceId


def warnings(transcript: Transcript, turned_away: Mapping[DeviceId, Problem]) -> Iterator[str]:
    name = transcript.name_of
    if transcript.game and transcript.was_left_out:
        holders = listed(map(name, transcript.game.proposal.holders))
        yield f"The game began without this device. Only {holders} can keep its secrets."
    for device, offence in transcript.offences.by_device.items():
        yield f"{_device(transcript, device)} {offence}. It was refused."
    for device in transcript.lobby.clashing:
        yield f"Cards from {name(device)} clash with others at this table, and were left out."
    for device, problem in turned_away.items():
        why = problem if isinstance(problem, NewerFormat) else problem.cause
        yield f"{_device(transcript, device)} was turned away. {why}"


def stopped_by(transcript: Transcript) -> str:
    if transcript.offences.fraud is None:
        return ""
    device, offence = transcript.offences.fraud
    return f"The game is stopped: {_device(transcript, device)} {offence}. Start another."


def false_part(transcript: Transcript, complaint: LogEntry[Complaint]) -> str:
    return (
        f"{transcript.name_of(complaint.author)} got a false part of the table key from "
        f"{transcript.name_of(complaint.body.about)}. Start again, or remove one of them."
    )


def progress(
    transcript: Transcript, game: StartedGame, reach: Collection[DeviceId]
) -> Progress | None:
    referee = game.referee
    if mixing := referee.mixing:
        queue = next_to_mix(mixing, game.proposal.plan.roles, reach)
        doing = f"{transcript.name_of(queue[0])} shuffles" if queue else "Checking the shuffles"
        done = len(mixing.likely_chain()) + len(mixing.chain)
        return Progress(doing, done, 2 * mixing.key.threshold)
    if referee.need:
        return Progress("Rolling" if isinstance(referee.need, Roll) else "Turning cards over")
    return None


def pause(
    transcript: Transcript, game: StartedGame, reach: Collection[DeviceId]
) -> tuple[str, bool]:
    """Why the game cannot go on, if it cannot, and whether that is for good."""
    proposal, name = game.proposal, transcript.name_of
    gone = [device for device in proposal.holders if device in game.leavers and device not in reach]
    laptops = [device for device in proposal.orderers if device not in gone]
    lacks_laptops = len(laptops) < game.order.majority
    if lacks_laptops or len(proposal.holders) - len(gone) < proposal.key.threshold:
        return (
            f"{listed(map(name, gone))} left for good, and too few "
            f"{'laptops' if lacks_laptops else 'devices'} remain."
        ), True
    missing = [name(device) for device in laptops if device not in reach]
    if (needed := game.order.majority - (len(laptops) - len(missing))) <= 0:
        return "", False
    return f"Paused until {_some_of(needed, missing)} can be reached.", False


def is_stuck(participant: Participant, attendance: Attendance) -> bool:
    """Phones are mostly asleep, which matters only while the game waits for one."""
    if not attendance.is_short:
        return False
    game, referee = participant.game, participant.game.referee
    is_opening = referee.need is not None or participant.keyring.has_unopened
    awaited = referee.rules.waiting(referee.state).players if referee.state else ()
    return (
        attendance.lacks_laptops
        or (attendance.lacks_holders and is_opening)
        or len(set(game.proposal.holders) - game.leavers) < game.proposal.key.threshold
        or any(name in awaited for name in attendance.unmarkable)
        or any(map(attendance.wish_of, attendance.voters))
    )


def recovering(transcript: Transcript, recovery: Recovery) -> str:
    others = _some_of(recovery.needed, [*map(transcript.name_of, recovery.unheard)])
    return (
        "This laptop lost its copy of the game. "
        f"It can play once it has caught up with {others or 'the others'}."
    )


def phones_to_wake(
    game: StartedGame, seats: Sequence[SeatInfo], reach: Collection[DeviceId], *, is_opening: bool
) -> tuple[list[str], int]:
    """Whose sleep holds the game up, and how many of them it takes."""
    proposal, state = game.proposal, game.referee.state
    sleepers = [seat for seat in seats if seat.asleep]
    needed = proposal.key.threshold - sum(device in reach for device in proposal.holders)
    if is_opening and needed > 0:
        able = {device.hex() for device in proposal.holders if device not in game.leavers}
        holders = [s.name for s in sleepers if s.device == "browser" and s.member in able]
        return holders, needed
    if state is None or (state.pause and not state.pause.objectors):
        return [], 0  # a pause runs out by itself
    awaited = game.referee.rules.waiting(state).players
    names = [seat.name for seat in sleepers if seat.name in awaited]
    return names, len(names)


def wake_call(names: Sequence[str], needed: int) -> str:
    if len(names) <= 1:
        return f"Wake {names[0]}'s phone." if names else ""
    return f"Wake the {'phone' if needed == 1 else 'phones'} of {_some_of(needed, names)}."


def _some_of(needed: int, names: Sequence[str]) -> str:
    return f"{needed} of {listed(names)}" if needed < len(names) else listed(names)


def _device(transcript: Transcript, device: DeviceId) -> str:
    presence = transcript.lobby.presences.get(device)
    kind = "phone" if presence and presence.body.browser else "laptop"
    return f"{transcript.name_of(device)}'s {kind}"
