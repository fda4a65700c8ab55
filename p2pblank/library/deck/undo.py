"""Takes a merge out of a deck's past."""

from collections import defaultdict

from msgspec.structs import replace

from p2pblank.library.deck.deck import Deck


def without(changes: list[bytes], start: int, end: int) -> list[bytes]:
    """The deck without that run of changes. Later ones depend on it, so their work is redone.

    The merge's changes are dropped rather than countered: a counter-edit would travel on to the
    friend whose cards they were, and would stop the same merge from being made again.
    """
    if end == len(changes):
        return changes[:start]
    deck = Deck(changes[:start])
    merged = deck.fork()
    merged.apply(changes[start:end])
    now = merged.fork()
    now.apply(changes[end:])
    written, edited, restored = [], [], list[str]()
    removed = defaultdict[str, list[str]](list)
    for lineage in now.lineages():
        then = merged.lineage(lineage.card.id)
        # The merge may have given the card its twin's id.
        id = next((b.card.id for b in lineage.births if deck.lineage(b.card.id)), "")
        if then is None or then.card != lineage.card:
            if id:
                edited.append((replace(lineage.card, id=id), then.card if then else None))
            else:
                written.append(lineage.card)
        was_boxed = then is not None and then.is_boxed
        if was_boxed and not lineage.is_boxed:
            restored.append(id or lineage.card.id)
        elif lineage.is_boxed and not was_boxed:
            removed[lineage.versions("boxed")[0].latest.by].append(id or lineage.card.id)
    deck.edit_all(edited)
    deck.add(written)
    deck.restore(restored)
    for remover, ids in removed.items():
        deck.editor = remover  # going home asks about a removal unless it was the owner's
        deck.remove(ids)
    return deck.changes()
