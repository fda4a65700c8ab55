"""Merges one whole library into another, as restoring a backup does."""

from msgspec.structs import replace

from p2pblank.library.deck.likeness import folded
from p2pblank.library.library import Library


def absorb(library: Library, other: Library) -> dict[str, int]:
    """Returns how much was new, by kind.

    It leaves the photos' files, what visitors wrote, and what the other could have undone.
    """
    with library.transaction():
        decks = [name for name in other.deck_names() if _absorb_deck(library, other, name)]
        library.absorb_deleted(other)
        library.told_apart.add(other.told_apart.all())
        library.on_paper.add(other.on_paper.all())
        library.photos_at_tables.add(other.photos_at_tables.all())
        library.plays.absorb(other.plays)
        for owner, draft in other.surprises.drafts().items():
            if not library.surprises.draft(owner):
                library.surprises.keep_draft(owner, draft)
        return {
            "decks": len(decks),
            "questions": library.questions.absorb(other.questions),
            "surprises": _absorb_surprises(library, other),
        }


def _absorb_deck(library: Library, other: Library, name: str) -> bool:
    changes = other.changes(name)
    name = library.name_for(name, changes) if changes else name
    is_known = folded(name) in map(folded, library.deck_names())
    if is_known and set(changes) <= set(library.changes(name)):
        return False
    library.save(name, changes, undoable_as="a backup" if is_known else "")
    return True


def _absorb_surprises(library: Library, other: Library) -> int:
    """One that has since been played is in a deck, and is no surprise any more."""
    own = {replace(card, id=""): card.id for card in library.surprises.all()}
    new = [card for card in other.surprises.all() if replace(card, id="") not in own]
    for name in library.deck_names() if new else ():
        deck = library.deck(name)
        new = [card for card in new if not deck.lineage(card.id)]
    for card in new:
        library.surprises.save(replace(card, id="") if card.id in own.values() else card)
    return len(new)
