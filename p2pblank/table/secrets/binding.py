"""Makes a game's pile out of the placeholders that were shuffled in the lobby.

The surplus is opened at the bottom and dropped, and the cards are bound in order to what is left.
That depends only on which were dropped, so the order of the rest is still uniform and unknown.

A surprise is bound to a blind placeholder of its author, by opening the difference of their two
points. That tells nobody either point, and whoever draws the one can work out the other.
"""

from collections.abc import Sequence

from p2pblank.games.contract.needs import Needing, Reveal, Shuffle, Slot
from p2pblank.key import group, hiding
from p2pblank.key.group import Cipher, Point
from p2pblank.key.hiding import Hiding
from p2pblank.table.secrets.vault import Vault, card_subject
from p2pblank.table.start.preparation import Preparation
from p2pblank.table.start.proposals import Proposal


def bound_pile(
    proposal: Proposal, preparation: Preparation, vault: Vault
) -> Needing[tuple[Slot, ...] | None]:
    """None if a dealer has too few blinds left, or planted false ones. No hand is dealt by then."""
    shuffled: tuple[Slot, ...] = yield Shuffle(vault.add(preparation.pile))
    surplus = len(shuffled) - proposal.plan.size
    dropped = yield from _opened(vault, shuffled[:surplus])
    gone, everybodys = set(dropped), set(preparation.open_points)
    unknown = gone - everybodys

    differences: list[Cipher] = []
    unused: list[Cipher] = []
    for dealer in proposal.dealers:
        surprises = proposal.confirmations[dealer].surprises
        blinds = preparation.confirmations[dealer].surprises if preparation.hides[dealer] else ()
        left = [blind.cipher for blind in blinds if not _is_among(blind, unknown)]
        if len(left) < len(surprises):
            return None
        differences += map(_difference, surprises, left)
        unused += left[len(surprises) :]
    if any(cipher.mask == group.IDENTITY for cipher in differences):
        return None

    points = yield from _opened(vault, vault.add([*differences, *unused]))
    offsets, disclosed = points[: len(differences)], points[len(differences) :]
    places = [*(point for point in preparation.open_points if point not in gone), *disclosed]
    # Each card must have a point of its own, that is still in the pile.
    if not len(proposal.plan.cards) == len(places) == len(set(places) - gone):
        return None
    vault.bind(places, offsets)
    return shuffled[surplus:]


def _opened(vault: Vault, slots: Sequence[Slot]) -> Needing[list[Point]]:
    if slots:
        yield Reveal(tuple(slots))
    return [vault.points[card_subject(slot)] for slot in slots]


def _is_among(blind: Hiding, points: set[Point]) -> bool:
    return any(hiding.fits(point, blind) for point in points)


def _difference(surprise: Hiding, blind: Cipher) -> Cipher:
    cipher = surprise.cipher
    return Cipher(group.subtract(cipher.mask, blind.mask), group.subtract(cipher.body, blind.body))
