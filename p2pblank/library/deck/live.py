"""Turns edits into ones that merge with those of others who are writing on the same card."""

from msgspec.structs import replace

from p2pblank.library.deck.lineage import Lineage
from p2pblank.library.deck.records import Edit, encoded
from p2pblank.library.deck.redrawing import redrawing_between
from p2pblank.library.deck.strokes import stroke_between
from sync.hashing import digest


class LiveEdits:
    """Words go through an Automerge text that lasts one sitting; pictures go stroke by stroke."""

    def __init__(self, lineage: Lineage, edits: list[Edit]) -> None:
        self._lineage = lineage
        self.openings: dict[str, str] = {}
        """The words that each shared text begins with, should nobody have made it yet."""
        self.texts: dict[str, str] = {}
        self.edits = [part for edit in edits for part in self._live(replace(edit, live=True))]

    def _live(self, edit: Edit) -> list[Edit]:
        if edit.aspect in ("title", "text"):
            return [self._words(edit)]
        if edit.aspect == "image":
            before = self._lineage.card.image
            return self._on(
                before, edit, value=None, redrawing=redrawing_between(before, edit.value)
            )
        return self._strokes(edit) if edit.aspect == "picture" else [edit]

    def _continued(self, edit: Edit) -> Edit | None:
        """The live edit of this sitting that this one follows."""
        shown = (version.latest for version in self._lineage.versions(edit.aspect)[:1])
        return next((last for last in shown if last.live and last.sitting == edit.sitting), None)

    def _words(self, edit: Edit) -> Edit:
        before = getattr(self._lineage.card, edit.aspect)
        if (last := self._continued(edit)) and last.shared:
            key = last.shared
        else:
            parts = (edit.card, edit.aspect, edit.sitting, before)
            key = digest("shared text", *map(str.encode, parts), size=12).hex()
        self.openings[key], self.texts[key] = before, edit.value
        return replace(edit, shared=key)

    def _strokes(self, edit: Edit) -> list[Edit]:
        before = self._lineage.card.picture
        stroke = stroke_between(before, edit.value)
        return self._on(before, edit, value="", stroke=stroke) if stroke else []

    def _on(self, before: object, edit: Edit, **part: object) -> list[Edit]:
        """The edit as a part of a picture. A sitting first notes what it draws on."""
        if self._continued(edit) or not edit.replaces:
            return [replace(edit, **part)]
        paper = replace(edit, value=before, step=edit.step - 1)
        return [paper, replace(edit, replaces=(encoded(paper)[0],), **part)]
