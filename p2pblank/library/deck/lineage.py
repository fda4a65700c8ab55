"""One card's records, and the card that they add up to."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from p2pblank.games.cards.card import MAX_TEXT, MAX_TITLE, Card
from p2pblank.games.contract.image import Image
from p2pblank.library.deck.likeness import folded, likeness
from p2pblank.library.deck.records import FIELDS, Aspect, Birth, Edit, Field, Record
from p2pblank.library.deck.redrawing import redrawing_between, redrawn
from p2pblank.library.deck.strokes import painted
from sync.hashing import digest

SharedText = Callable[[str], str | None]

FACE: tuple[Field, ...] = ("title", "points", "keep", "text", "picture", "tags", "routine", "image")
"""The fields that people can disagree about. Of two authors, the earlier is simply credited."""

DRAWN: tuple[Field, ...] = ("picture", "image")
"""The fields whose values may be added up from several edits."""

_BLANK = Card()
_MAX_RIVALS = 32
"""Bounds the work that a flood of versions can cause. Any further ones all stand."""


@dataclass(frozen=True, slots=True, repr=False)
class Version:
    """A value that stands, and the records that an edit of it replaces."""

    value: Any
    names: tuple[str, ...]
    latest: Edit


class Lineage:
    """Never changed once made. The records of twins are told as one lineage."""

    def __init__(self, records: dict[str, Record], shared_text: SharedText) -> None:
        self.records = records
        self._shared_text = shared_text
        self._versions: dict[Aspect, list[Version]] = {}
        self.births = [record for record in records.values() if isinstance(record, Birth)]
        self.edits = [record for record in records.values() if isinstance(record, Edit)]
        if len(self.births) > 1:
            self.births.sort(key=lambda born: (born.place, born.card.id, born.slot))
        first = self.births[0]
        self.order = first.place, first.card.id
        self.card, self.slot = first.card, first.slot
        self.is_boxed = self.is_disputed = False
        if len(records) > 1:
            self._add_up()
        self.likeness = "" if self.card.is_blank else likeness(self.card, self.slot)

    def _add_up(self) -> None:
        touched = {edit.aspect for edit in self.edits} if len(self.births) == 1 else self._writes
        fields = [field for field in FIELDS if field in touched]
        self.card = replace(self.card, **{str(f): self.versions(f)[0].value for f in fields})
        if "slot" in touched:
            self.slot = max(version.value for version in self.versions("slot"))
        if "boxed" not in touched:
            return
        # A removal names the face that was removed, so an edit that it never saw outweighs it.
        removals = {version.value for version in self.versions("boxed")}
        if any(removals):
            self.is_boxed = self.face in removals and "" not in removals
            self.is_disputed = not self.is_boxed

    @cached_property
    def face(self) -> str:
        values = [
            sorted(msgspec.json.encode(value) for value in self._standing(field)) for field in FACE
        ]
        if values[-1] == [b"null"]:
            values.pop()  # the removals of format 1 name faces without an image
        return digest("face", msgspec.json.encode(values), size=10).hex()

    def _standing(self, field: Field) -> list[Any]:
        return [_gist(version.value) for version in self.versions(field)] or [
            getattr(_BLANK, field)
        ]

    @property
    def likenesses(self) -> Collection[str]:
        """All that the card has been, apart from what it passed through while being typed."""
        if len(self.records) == 1:
            return (self.likeness,) if self.likeness else ()
        return self._all_likenesses

    @cached_property
    def _all_likenesses(self) -> set[str]:
        born = (likeness(b.card, b.slot) for b in self.births if not b.card.is_blank)
        return {self.likeness, *born, *(edit.was for edit in self.edits)} - {""}

    def is_draft_of(self, sitting: str) -> bool:
        return self.births[0].card.is_blank and all(e.sitting == sitting for e in self.edits)

    def versions(self, aspect: Aspect) -> list[Version]:
        """The one that is shown comes first. More than one is a conflict."""
        if aspect not in self._versions:
            self._versions[aspect] = self._find_versions(aspect)
        return self._versions[aspect]

    def contested_fields(self) -> list[Field]:
        """Those that were written more than once, and so may have several versions."""
        return [field for field in FACE if len(self._writes.get(field, ())) > 1]

    def writes_of(self, aspect: Aspect, value: Any) -> list[str]:
        """The records that ever gave it this value."""
        writes = self._writes.get(aspect, {}).items()
        return [name for name, e in writes if not e.is_partial and _gist(e.value) == _gist(value)]

    @cached_property
    def _writes(self) -> dict[Aspect, dict[str, Edit]]:
        writes: dict[Aspect, dict[str, Edit]] = defaultdict(dict)
        for name, record in self.records.items():
            if isinstance(record, Edit):
                writes[record.aspect][name] = record
                continue
            card = record.card
            if record.slot:
                writes["slot"][name] = Edit(card.id, "slot", record.slot)
            for field in FIELDS:
                # What a card was born without, such as a picture, erases nothing.
                if (value := getattr(card, field)) != getattr(_BLANK, field):
                    writes[field][name] = Edit(card.id, field, value, day=card.made)
        return writes

    def _find_versions(self, aspect: Aspect) -> list[Version]:
        writes = self._writes.get(aspect)
        if not writes:
            return []
        if len(writes) == 1 and aspect not in DRAWN:
            return [Version(edit.value, (name,), edit) for name, edit in writes.items()]
        replaced = {name for edit in writes.values() for name in edit.replaces}
        together = defaultdict(list)
        for name in sorted(writes.keys() - replaced, key=lambda name: _rank(name, writes[name])):
            edit = writes[name]
            together[(edit.card, edit.sitting, edit.shared) if edit.live else name].append(name)
        versions = [
            Version(self._merged(names, writes), tuple(names), writes[names[0]])
            for names in together.values()
        ]
        return _distinct(versions, writes) if len(versions) > 1 else versions

    def picture_after(self, names: Iterable[str]) -> str:
        """As these records left it: the last whole picture, and the strokes since."""
        writes = self._writes["picture"]
        past = _past(names, writes, through=lambda edit: bool(edit.stroke))
        edits = [writes[name] for name in sorted(past, key=lambda n: (writes[n].step, n))]
        paper = next((edit.value for edit in reversed(edits) if not edit.stroke), "")
        return painted(paper, (edit.stroke for edit in edits))

    def image_after(self, names: Sequence[str]) -> Image | None:
        """As these records of one sitting left it: the image that it began with, redrawn."""
        writes = self._writes["image"]
        past = _past(names, writes, through=lambda edit: edit.is_partial)
        edits = [
            writes[name]
            for name in sorted(past, key=lambda n: (writes[n].is_partial, writes[n].step, n))
            if writes[name].sitting == writes[names[0]].sitting
        ]
        if len(edits) == 1 and not edits[0].is_partial:
            return cast(Image | None, edits[0].value)
        return redrawn(None, (e.redrawing or redrawing_between(None, e.value) for e in edits))

    @property
    def photo_hashes(self) -> set[str]:
        """Of all that the card has ever shown."""
        edits = [edit for edit in self.edits if edit.aspect == "image"]
        images = [birth.card.image for birth in self.births]
        images += [edit.redrawing.backdrop if edit.redrawing else edit.value for edit in edits]
        return {hash for image in images if image for hash in image.hashes}

    def _merged(self, names: list[str], writes: dict[str, Edit]) -> Any:
        latest = writes[names[0]]
        if latest.aspect == "picture":
            return self.picture_after(names)
        if latest.aspect == "image":
            return self.image_after(names)
        if len(names) > 1 and latest.aspect in ("title", "text"):
            words = self._shared_text(latest.shared)
            if words is not None:
                return words[: MAX_TITLE if latest.aspect == "title" else MAX_TEXT]
        return latest.value


def _rank(name: str, edit: Edit) -> tuple[int, str, str]:
    """The last edit first; of births, the earliest."""
    return -edit.step, edit.day or "unknown", name


def _gist(value: Any) -> Any:
    if isinstance(value, Image):
        return value or None
    return folded(value) if isinstance(value, str) else value


def _past(
    names: Iterable[str], writes: dict[str, Edit], through: Callable[[Edit], bool] = lambda _: True
) -> set[str]:
    """These writes and all that they replaced."""
    found, unvisited = set(), list(names)
    while unvisited:
        name = unvisited.pop()
        if name in writes and name not in found:
            found.add(name)
            if through(writes[name]):
                unvisited += writes[name].replaces
    return found


def _distinct(versions: list[Version], writes: dict[str, Edit]) -> list[Version]:
    """Equal values are one version, and a value that the other side had too, and left, is none."""
    alike = defaultdict(list)
    for version in versions:
        alike[_gist(version.value)].append(version)
    names = {gist: [name for one in same for name in one.names] for gist, same in alike.items()}
    everything = _past((name for version in versions for name in version.names), writes)
    typed_over = {
        name
        for edit in writes.values()
        for name in edit.replaces
        if name in writes and writes[name].sitting == edit.sitting
    }
    held = defaultdict(set)
    for name in everything - typed_over:
        if not writes[name].is_partial:
            held[_gist(writes[name].value)].add(name)
    left = [gist for gist in list(alike)[:_MAX_RIVALS] if held[gist] - _past(names[gist], writes)]
    standing = [gist for gist in alike if gist not in left]
    if standing:
        names[standing[0]] += [name for gist in left for name in names[gist]]
    return [
        Version(alike[gist][0].value, tuple(names[gist]), alike[gist][0].latest)
        for gist in standing or alike
    ]
