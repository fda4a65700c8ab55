"""Every version that a card has had, on any laptop whose deck was merged into this one."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from p2pblank.games.cards.card import Card
from p2pblank.library.deck.deck import Deck
from p2pblank.library.deck.lineage import Lineage
from p2pblank.library.deck.records import Edit
from p2pblank.text import listed


@dataclass(frozen=True)
class Moment:
    what: str
    by: str
    day: str
    card: Card


def history(deck: Deck, id: str) -> list[Moment]:
    """Oldest first. What was typed at one sitting is one moment."""
    lineage = deck.lineage(id)
    if lineage is None:
        return []
    born = sorted((birth.card for birth in lineage.births), key=lambda card: (card.made, card.id))
    moments = [Moment("written", c.author, c.made, c) for c in born if not c.is_blank]
    # Twins began apart, so each has its own run of versions.
    cards = {card.id: card for card in born}
    for edits in _sittings(lineage):
        last = list(edits.values())[-1]
        was = cards[last.card]
        by = ", ".join(dict.fromkeys(edit.by for edit in edits.values() if edit.by))
        if last.aspect == "boxed":
            moments.append(Moment("removed" if last.value else "brought back", by, last.day, was))
            continue
        values = {str(edit.aspect): edit.value for edit in edits.values()}
        if "picture" in values:
            values["picture"] = lineage.picture_after(edits)
        if "image" in values:
            values["image"] = lineage.image_after(_last_redrawings(edits))
        card = cards[last.card] = replace(was, **values)
        if was.is_blank:
            moments.append(Moment("written", by or card.author, last.day, card))
        else:
            moments.append(Moment(f"changed {listed(values)}", by, last.day, card))
    return moments


def _last_redrawings(edits: dict[str, Edit]) -> list[str]:
    replaced = {name for edit in edits.values() for name in edit.replaces}
    return [name for name, edit in edits.items() if edit.aspect == "image" and name not in replaced]


def _sittings(lineage: Lineage) -> Iterator[dict[str, Edit]]:
    """Each in one piece, though those of two laptops may overlap. A removal stands alone."""
    edits = [
        (n, e) for n, e in lineage.records.items() if isinstance(e, Edit) and e.aspect != "slot"
    ]
    sittings: dict[tuple[str, str], list[tuple[str, Edit]]] = {}
    for name, edit in sorted(edits, key=lambda pair: (pair[1].day, pair[1].step, pair[0])):
        sittings.setdefault((edit.card, edit.sitting or name), []).append((name, edit))
    for sitting in sittings.values():
        for _, run in groupby(sitting, key=lambda pair: pair[1].aspect == "boxed" and pair[0]):
            yield dict(run)
