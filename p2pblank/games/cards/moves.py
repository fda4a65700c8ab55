"""The moves of Cards, besides the table operations."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from p2pblank.games.cards.card import MAX_TAGS, MAX_TEXT, MAX_TITLE, Card, Picture
from p2pblank.games.cards.operations import MAX_CARDS, Operation, Points, Routine, Slots, Tag
from p2pblank.games.contract.image import Image
from p2pblank.games.contract.moves import Move, SharedMove
from p2pblank.text import Name, Remark


class Play(Move, frozen=True, tag="play", omit_defaults=True):
    card: int
    on: Name | None = None
    face_down: bool = False


class Interrupt(Move, frozen=True, tag="interrupt"):
    """Play a card out of turn (C19)."""

    timeless = True
    card: int | None = None
    answering: int | None = None
    """The number of the latest play, so that a cancel never hits a later one."""


class TurnUp(Move, frozen=True, tag="turn_up"):
    """Turn up one's own face-down card, which is then played, in or out of turn."""

    timeless = True
    card: int


class Discard(Move, frozen=True, tag="discard"):
    cards: Slots


class Suggest(Move, frozen=True, tag="suggest"):
    """What the player's device makes of the wording of a card that remembers nothing.

    It is a move so that reading English is no part of the rules that a game is verified by.
    """

    steps: Routine


class Dare(Move, frozen=True, tag="dare", omit_defaults=True):
    """How the dare went (C21)."""

    did: bool
    player: Name | None = None
    """Who was dared, or who won, where the card leaves that open."""


class Catch(Move, frozen=True, tag="catch"):
    """Catch a player breaking the standing rule of a card (C21)."""

    timeless = True
    card: int | None = None
    player: Name | None = None


class Run(Move, frozen=True, tag="run"):
    """Do the next step of the card's routine, and those after it that have no blank."""

    step: Operation
    player: Name | None = None
    """Who was chosen for the step's role, if it has one."""


class Done(Move, frozen=True, tag="done", omit_defaults=True):
    remember: bool = False


class Write(Move, frozen=True, tag="write"):
    """Write the blank card that was just played (C20)."""

    title: Annotated[str, Meta(max_length=MAX_TITLE)] = ""
    points: Points | None = None
    keep: bool = False
    text: Annotated[str, Meta(max_length=MAX_TEXT)] = ""
    picture: Picture = ""
    # Left out where they are not given, which keeps the move as the first release signed it.
    image: Image | UnsetType = UNSET
    tags: Annotated[tuple[Tag, ...], Meta(max_length=MAX_TAGS)] | UnsetType = UNSET
    routine: Routine | UnsetType = UNSET


class Add(Move, frozen=True, tag="add"):
    """Shuffle a card that was just written into the pile (C20)."""

    timeless = True
    card: Card | None = None


class Consent(Move, frozen=True, tag="consent"):
    give: bool


class Pick(Move, frozen=True, tag="pick", omit_defaults=True):
    card: int | None = None
    player: Name | None = None
    text: Remark | None = None

    def __repr__(self) -> str:
        return "Pick(...)"  # it may be a secret one


class CloseLook(Move, frozen=True, tag="close"):
    timeless = True


class Undo(Move, frozen=True, tag="undo"):
    timeless = True
    action: int | None = None
    """Its number, so that somebody else's later action is never undone by mistake."""


class Box(Move, frozen=True, tag="box"):
    """The ids of the cards that this player would vote out of the deck (C20)."""

    cards: Annotated[
        tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=MAX_CARDS)
    ] = ()


CardsMove = (
    Play
    | Interrupt
    | TurnUp
    | Discard
    | Suggest
    | Dare
    | Catch
    | Add
    | Run
    | Done
    | Write
    | Consent
    | Pick
    | CloseLook
    | Undo
    | Box
    | Operation
    | SharedMove
)
