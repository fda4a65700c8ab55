"""One stretch of the night: the lobby, the game or the end."""

from collections.abc import Iterable

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Call, Deed, Offer
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.page import Page
from p2pblank.present.context import Context
from p2pblank.present.dialogue import Dialogue


class Stage:
    """As it stands, the wait for a table."""

    def __init__(self, context: Context, dialogue: Dialogue) -> None:
        self.context, self.dialogue = context, dialogue

    def offers(self) -> Iterable[Call | Offer]:
        """In order of need."""
        return ()

    def page(self) -> Page:
        """The presenter adds the title, the story, the toasts and all of the dialogue."""
        return Page(headline="Setting the table…")

    def follow(self) -> None:
        """The context has a new snapshot."""

    def unprompted(self) -> Deed:
        """What opens by itself now, when no question is open."""
        return None

    def is_move(self, offer: Offer) -> bool:
        return False

    def may_take(self, offer: Offer, seen: int | None) -> bool:
        """`seen` is that of the page on which the player took it up."""
        return True

    def make_move(self, move: Move) -> None:
        raise Problem("No game is being played.")

    def refused(self, problem: Problem) -> None:
        self.context.toast(str(problem), "warn")
