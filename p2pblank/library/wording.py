"""Cards and their fields in a few words, for lists and previews."""

from collections.abc import Iterable, Sized

from rapidfuzz.distance import Prefix

from p2pblank.games.cards.card import Card
from p2pblank.games.contract.image import Image
from p2pblank.library.deck.lineage import FACE
from p2pblank.library.deck.records import Field
from p2pblank.text import counted, one_line

_SHARED_LETTERS_SHOWN = 20


def name_of(card: Card) -> str:
    return one_line(card.title or card.text[:60]) or card.label


def points_of(card: Card) -> str:
    return "" if card.points is None else f"{card.points:+,}" if card.points else "0"


def value_of(card: Card, field: Field) -> str:
    match field:
        case "points":
            words = points_of(card)
        case "keep":
            words = "kept" if card.keep else "not kept"
        case "tags":
            words = ", ".join(card.tags)
        case "picture":
            inked = len(card.picture) - card.picture.count("0")
            words = f"a picture of {counted(inked, 'dot')}" if card.picture else ""
        case "image":
            words = _described(card.image) if card.image else ""
        case "routine":
            words = ", ".join(str(step.__struct_config__.tag) for step in card.routine)
        case _:
            words = getattr(card, field)
    return one_line(words) or "(none)"


def _described(image: Image) -> str:
    photo = [f"the photo {image.photo[:6]}"] if image.photo else []
    strokes = [f"a drawing of {counted(len(image.strokes), 'stroke')}"] if image.strokes else []
    return " under ".join(photo + strokes)


def differing_fields(one: Card, other: Card) -> list[Field]:
    return [field for field in FACE if getattr(one, field) != getattr(other, field)]


def tally(kinds: Iterable[tuple[str, Sized]]) -> list[str]:
    """Such as "2 cards added", for each kind that has any."""
    return [f"{counted(len(cards), 'card')} {how}" for how, cards in kinds if cards]


def credit(by: str, day: str) -> str:
    return ", ".join(part for part in (by, day) if part)


def changes_of(old: Card, new: Card) -> list[str]:
    lines = []
    for field in differing_fields(old, new):
        now, was = from_where_they_differ([value_of(new, field), value_of(old, field)])
        lines.append(f"{'picture' if field == 'image' else field}: {now}  (was {was})")
    return lines


def from_where_they_differ(texts: list[str]) -> list[str]:
    """Without a long start that they share, which is all that a line would have room for."""
    shared = min(Prefix.similarity(texts[0], text) for text in texts)
    if shared <= _SHARED_LETTERS_SHOWN or len(set(texts)) == 1:
        return texts
    start = texts[0].rfind(" ", shared - _SHARED_LETTERS_SHOWN, shared - 4) + 1 or shared - 4
    return [f"…{text[start:]}" for text in texts]


def line_of(card: Card) -> str:
    text = one_line(card.text) if card.title else ""
    return "  ".join(part for part in (name_of(card), points_of(card), text) if part)
