"""What a table tells its players apart from the game's story: waits, pauses and offences."""

from collections.abc import Collection, Iterator, Mapping

from p2pblank.games.contract.needs import Roll
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.statements import Complaint
from p2pblank.table.secrets.keyring import next_to_mix
from p2pblank.table.snapshot import Progress
from p2pblank.table.transcript import StartedGame, Transcript
from p2pblank.text import listed
from sync.identity import DeviceId


def warnings(transcript: Transcript, turned_away: Mapping[DeviceId, str]) -> Iterator[str]:
    name = transcript.name_of
    if transcript.game and transcript.was_left_out:
        holders = listed(map(name, transcript.game.proposal.holders))
        yield f"The game began without this laptop. Only {holders} can keep its secrets."
    for device, offence in transcript.offences.by_device.items():
        yield f"{name(device)}'s laptop {offence}. It was refused."
    for device in transcript.lobby.clashing:
        yield f"Cards from {name(device)} clash with others at this table, and were left out."
    for device, cause in turned_away.items():
        yield f"{name(device)}'s laptop was turned away. {cause}"


def stopped_by(transcript: Transcript) -> str:
    if transcript.offences.fraud is None:
        return ""
    device, offence = transcript.offences.fraud
    return f"The game is stopped: {transcript.name_of(device)}'s laptop {offence}. Start another."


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
        queue = next_to_mix(mixing, game.proposal.holders, reach)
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
    holders, name = game.proposal.holders, transcript.name_of
    gone = [device for device in holders if device in game.leavers and device not in reach]
    missing = [device for device in holders if device not in reach and device not in gone]
    needed = game.order.majority - (len(holders) - len(missing) - len(gone))
    if needed <= 0:
        return "", False
    if needed > len(missing):
        return (
            f"{listed(map(name, gone))} left for good, and too few laptops remain. "
            "Close the game as unfinished, and start another with the same deck."
        ), True
    some_of = f"{needed} of " if needed < len(missing) else ""
    return f"Paused until {some_of}{listed(map(name, missing))} can be reached.", False
