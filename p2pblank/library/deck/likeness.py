"""When two cards are the same card, whoever typed them."""

import unicodedata
from hashlib import blake2b

import msgspec

from p2pblank.games.cards.card import Card


def folded(text: str) -> str:
    """Without the differences of case, spacing and Unicode form."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def likeness(card: Card, slot: int = 0) -> str:
    """Equal for twins. Copies that were made on purpose differ in their slot."""
    words = f"{folded(card.title)}\n{folded(card.text)}"
    picture = "" if card.title or card.text else _picture(card)
    face = f"{words}\n{card.points}\n{card.keep}\n{picture}\n{slot}"
    # Not sync.hashing.digest, which takes four times as long, for every card that is opened.
    return blake2b(face.encode(), digest_size=10, person=b"p2pblank/1/like").hexdigest()


def _picture(card: Card) -> str:
    if card.image:
        return card.image.photo + msgspec.json.encode(card.image.strokes).decode()
    return card.picture
