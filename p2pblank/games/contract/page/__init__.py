"""What one seat sees and may do now, as data. A terminal or a browser draws it, and no more."""

from typing import Literal

from msgspec import Struct

from p2pblank.games.contract.page.common import Action, Callout, Prompt, Remark, Toast
from p2pblank.games.contract.page.end import End
from p2pblank.games.contract.page.form import Form
from p2pblank.games.contract.page.lobby import Lobby
from p2pblank.games.contract.page.tabletop import Tabletop


class Page(Struct, frozen=True, kw_only=True):
    stage: Literal["waiting", "lobby", "game", "end"] = "waiting"
    game: str = ""
    """Its name, which is also the first part of its keys' ids."""
    title: str = ""
    you: str | None = None
    """Whose page it is. None for a spectator."""
    headline: str = ""
    """Whose move it is, or what everybody waits for."""
    aside: str = ""
    """Beside the headline, where there is room."""
    is_your_move: bool = False
    callouts: tuple[Callout, ...] = ()
    actions: tuple[Action, ...] = ()
    """All that can be done, in order of need. Those of the callouts are among them."""
    prompt: Prompt | None = None
    """While one is open, it is answered or closed before anything else."""
    form: Form | None = None
    """It lies over the stage, and the callouts and actions are then its own."""
    story: tuple[Remark, ...] = ()
    toasts: tuple[Toast, ...] = ()
    """The latest few. Each is shown once."""
    lobby: Lobby | None = None
    tabletop: Tabletop | None = None
    end: End | None = None
    seen: int = 0
    """Sent back with an act, so that no move is made on a scene that its player never saw."""
    is_sending: bool = False
    """This seat's move is on its way, and no other can be made."""
    is_busy: bool = False
    """The table is about to change, so the actions are kept as they were."""
    nudges: int = 0
    """Goes up whenever the game turns to this seat: the time to ring or buzz."""
    interruptions: int = 0
    """Goes up whenever the game closes a prompt or a form under the player's fingers."""

    def __repr__(self) -> str:
        return f"Page({self.stage})"  # it holds a hand
