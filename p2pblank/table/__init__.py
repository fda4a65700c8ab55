"""One device at one table, with no I/O, clock or threads. Nothing outside uses more than this."""

from p2pblank.table.catalogue import Catalogue, ChosenGame
from p2pblank.table.history import Account, Recollection, Replay, Untrue, Verdict, audit
from p2pblank.table.jobs import Jobs
from p2pblank.table.log.plan import Seat, unique_name
from p2pblank.table.log.statements import Player
from p2pblank.table.snapshot import (
    DeckView,
    Line,
    LobbyView,
    MemberInfo,
    OtherGame,
    Progress,
    Result,
    SeatInfo,
    Secrecy,
    Sight,
    Snapshot,
    Standstill,
)
from p2pblank.table.table import Table
from p2pblank.table.viewer import Viewer

__all__ = [
    "Account",
    "Catalogue",
    "ChosenGame",
    "DeckView",
    "Jobs",
    "Line",
    "LobbyView",
    "MemberInfo",
    "OtherGame",
    "Player",
    "Progress",
    "Recollection",
    "Replay",
    "Result",
    "Seat",
    "SeatInfo",
    "Secrecy",
    "Sight",
    "Snapshot",
    "Standstill",
    "Table",
    "Untrue",
    "Verdict",
    "Viewer",
    "audit",
    "unique_name",
]
