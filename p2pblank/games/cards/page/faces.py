"""Cards as a page holds them."""

from functools import lru_cache

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.view import Seen
from p2pblank.games.contract.page.common import Face

FACE_DOWN = Face(is_face_down=True)


@lru_cache(maxsize=4096)
def face(card: Card) -> Face:
    return Face(
        id=str(card.slot) if isinstance(card, Seen) else card.id,
        title=card.title,
        text=card.text,
        points=card.points,
        value=card.value if isinstance(card, Seen) else card.points,
        is_kept=card.is_kept,
        picture=card.picture,
        image=card.image,
        tags=card.tags,
        author=card.author,
        marks=card.marks if isinstance(card, Seen) else (),
    )
