"""What a merge leaves for people to decide. Until they do, every version is kept."""

from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.library.deck import Deck
from p2pblank.library.deck.lineage import FACE, Lineage
from p2pblank.library.deck.records import Field
from p2pblank.library.wording import from_where_they_differ, line_of, name_of, value_of
from sync.hashing import digest


@dataclass(frozen=True)
class Side:
    card: Card | None
    """The card as this side would have it. None is its removal."""
    by: str
    day: str


@dataclass(frozen=True)
class Conflict:
    id: str
    """The same on every laptop, whatever else is decided. It is never a number."""
    card: Card
    field: Field | Literal["removed"]
    sides: tuple[Side, ...]
    """The first is in play until somebody decides."""

    def question(self) -> str:
        if self.field == "removed":
            remover = f"by {by}" if (by := self.sides[1].by) else "on one side"
            return f'"{name_of(self.card)}" was removed {remover}, but kept or edited elsewhere.'
        return f'"{name_of(self.card)}" has {len(self.sides)} versions of its {self.subject}.'

    @property
    def subject(self) -> str:
        return "picture" if self.field == "image" else self.field

    def outcome(self, side: Side | None) -> str:
        """What keeping that side does, or keeping all of them."""
        name = f'"{name_of(self.card)}"'
        if side is None and self.field != "removed":
            return f"{name} is now {len(self.sides)} cards, one for each version."
        if side is None or self.field == "removed":
            return f"{name} is in the box." if side and not side.card else f"{name} stays."
        return f"{name} keeps its {self.subject} as {self.words(side)}"

    def words(self, side: Side) -> str:
        if side.card is None:
            return "removed"
        return line_of(side.card) if self.field == "removed" else value_of(side.card, self.field)

    def differences(self) -> list[str]:
        """What sets each side apart."""
        return from_where_they_differ([self.words(side) for side in self.sides])


def conflicts(deck: Deck) -> list[Conflict]:
    return [
        conflict
        for lineage in deck.lineages()
        if len(lineage.records) > 1 and not lineage.is_boxed
        for conflict in _conflicts_of(lineage)
    ]


def _conflicts_of(lineage: Lineage) -> list[Conflict]:
    card, found = lineage.card, []
    for field in lineage.contested_fields():
        if len(versions := lineage.versions(field)) > 1:
            sides = (
                Side(replace(card, **{str(field): one.value}), one.latest.by, one.latest.day)
                for one in versions
            )
            found.append(Conflict(_id_of(card, field), card, field, tuple(sides)))
    if lineage.is_disputed:
        removal = next(version.latest for version in lineage.versions("boxed") if version.value)
        edits = (edit for edit in lineage.edits if edit.aspect in FACE)
        last = max(edits, key=lambda edit: (edit.step, edit.day, edit.by), default=None)
        kept = Side(card, last.by, last.day) if last else Side(card, card.author, card.made)
        gone = Side(None, removal.by, removal.day)
        found.append(Conflict(_id_of(card, "removed"), card, "removed", (kept, gone)))
    return found


def _id_of(card: Card, field: str) -> str:
    return "c" + digest("conflict", card.id.encode(), field.encode(), size=4).hex()


def resolve(deck: Deck, conflict: Conflict, side: Side) -> None:
    id = conflict.card.id
    if side.card is None:
        deck.remove([id])
    elif conflict.field == "removed":
        deck.restore([id])
    else:
        lineage = deck.lineage(id)
        deck.settle(id, conflict.field, getattr(side.card, conflict.field))
        if lineage and lineage.is_disputed and (now := deck.lineage(id)) and now.is_boxed:
            deck.restore([id])  # picking the remover's words is not yet picking the removal


def keep_all(deck: Deck, conflict: Conflict) -> None:
    """Makes a card of each side."""
    first, *others = conflict.sides
    resolve(deck, conflict, first)
    deck.add(replace(side.card, id="") for side in others if side.card)
