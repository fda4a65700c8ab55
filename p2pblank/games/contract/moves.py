"""Moves that both games have. A move's JSON is the line that a script sends."""

from typing import ClassVar

from msgspec import Struct


class Move(Struct, frozen=True, tag_field="move", forbid_unknown_fields=True):
    timeless: ClassVar[bool] = False
    """Whether it means the same after the scene has changed. Other moves are then refused."""


class Pass(Move, frozen=True, tag="pass"):
    """Let the chance go by: a turn, a guess, or asking a question."""


class Accept(Move, frozen=True, tag="accept"):
    """Let what has just happened stand."""


class Object(Move, frozen=True, tag="object"):
    """Stop the clock on what has just happened, until this player accepts it."""


class EndNow(Move, frozen=True, tag="end_now"):
    """Vote to end the game on the scores, or take that vote back."""

    timeless = True
    agree: bool = True


class Hidden(Move, frozen=True, tag="hidden"):
    """Stands in for a secret move, whose JSON is the slot's face. Only the table makes one."""

    slot: int


SharedMove = Pass | Accept | Object | EndNow
