"""Errors that are meant for a player to read."""

from sync.errors import NewerFormat, Problem

__all__ = ["NeedsLaptop", "NewerFormat", "Problem", "Refused", "RefusedAgain"]


class Refused(Problem):
    """A move that the rules do not allow now. The game is as it was."""


class RefusedAgain(Refused):
    """The same move in the same state, so the table was not asked, and no snapshot follows."""


class NeedsLaptop(Problem):
    """In a browser, the libraries for some formats are not there."""

    def __init__(self) -> None:
        super().__init__("This kind of file cannot be read here.", "Save it as CSV or plain text.")
