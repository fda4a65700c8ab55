"""What the lobby decides about a game of Questions."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, field

from p2pblank.games.contract.state import Settings
from p2pblank.games.questions.spiral import SHAPES, SPIRALS, BoardName, Shape, Spiral
from p2pblank.text import Name

MIN_QUESTIONS = 12
"""Starting with fewer each is a house rule (Q1, Q25)."""
MAX_PAWN_CHOICES = 64

Variant = Literal["there-and-back"]


class QuestionsSettings(Settings, frozen=True, kw_only=True, tag="questions"):
    board: BoardName = "standard"
    variant: Variant | None = None
    miss_ends_turn: bool | None = None
    """The house rule of Q19. None has it on with two players, and off with more."""
    pawns: Annotated[dict[Name, Shape], Meta(max_length=MAX_PAWN_CHOICES)] = field(
        default_factory=dict
    )
    """The shapes that players have asked for. `pawns_for` says who gets which."""

    @property
    def spiral(self) -> Spiral:
        return SPIRALS[self.board]

    @property
    def suggested_questions(self) -> int:
        """How many each player should bring (Q25)."""
        if self.variant:
            return 30
        return MIN_QUESTIONS if self.board == "short" else 20

    def miss_ends_turn_with(self, seats: int) -> bool:
        return seats == 2 if self.miss_ends_turn is None else self.miss_ends_turn

    def pawns_for(
        self, players: Sequence[str], held: Mapping[str, Shape] | None = None
    ) -> dict[str, Shape]:
        """Everybody's pawn, for up to six players. Those in `held` keep theirs.

        The earlier seat wins a clash, and whoever is left takes the first free shape.
        """
        pawns = dict(held or {})
        for player in players:
            wish = self.pawns.get(player)
            if wish and player not in pawns and wish not in pawns.values():
                pawns[player] = wish
        free = [shape for shape in SHAPES if shape not in pawns.values()]
        pawns.update(zip([p for p in players if p not in pawns], free, strict=False))
        return {player: pawns[player] for player in players if player in pawns}
