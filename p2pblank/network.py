"""What the interface may know of the network: codes, the tables nearby, checks and advice."""

from sync.checkup import Check, check_network, firewall_advice
from sync.code import Code
from sync.discovery import NOBODY_FOUND, Found, RoomFinder

__all__ = [
    "NOBODY_FOUND",
    "Check",
    "Code",
    "Found",
    "RoomFinder",
    "check_network",
    "firewall_advice",
]
