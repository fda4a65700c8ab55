"""Cards to print and cut out."""

import re
from collections.abc import Sequence

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.library.formats.printing.pictures import PhotoOf, draw_image, draw_pixels
from p2pblank.library.formats.printing.sheets import GAP, Sheets
from p2pblank.library.formats.printing.typesetting import Box
from p2pblank.text import one_line, printable

_PADDING = 10
_HEADING, _FOOTING = 30, 9
_READABLE = 9


def print_cards(
    name: str, cards: Sequence[Card], paper: str, photo_of: PhotoOf
) -> tuple[bytes, list[str]]:
    if not cards:
        raise Problem("There are no cards to print.", "Add some to the deck first.")
    texts = [(c.title or c.text, f"{c.title} {c.text} {c.author}") for c in cards]
    sheets, cut_off = Sheets(name, paper, (text for _, text in texts)), []
    for card, place in zip(cards, sheets.places(), strict=False):
        is_upright = bool(card.image and card.image.height > card.image.width)
        middle = place.x + place.width / 2, place.y + place.height / 2
        turn = (place.width - place.height) / 2 * is_upright
        with sheets.pdf.rotation(90 * is_upright, *middle):
            if not (card.is_blank or _draw(sheets, card, place.inset(turn, -turn), photo_of)):
                cut_off.append(card.title or card.text)
    return bytes(sheets.pdf.output()), sheets.warnings("card", texts, cut_off)


def picture_and_text(sheets: Sheets, text: str, room: Box) -> tuple[Box, Box]:
    """The picture is as large as leaves the text readable."""
    for share in (0.85, 0.75, 0.65, 0.55, 0.45, 0.3) if text else (1,):
        picture, rest = room.split(share * room.height, GAP)
        if rest.height > 14 and sheets.setter.fit(text, rest, 11) >= _READABLE:
            break
    return picture, rest


def _draw(sheets: Sheets, card: Card, place: Box, photo_of: PhotoOf) -> bool:
    """False if its text does not fit even in the smallest print."""
    text = re.sub(r"\n{3,}", "\n\n", printable(card.text).strip())
    points = "" if card.points is None else f"{card.points:+,}".replace("-", "−").replace("+0", "0")
    inside, title = place.inset(_PADDING, _PADDING - 2), one_line(card.title)
    body, footing = inside.split(inside.height - _FOOTING - 1, 1)
    notes = ["KEEP" if card.keep else ""]
    sheets.pdf.set_text_color(0)
    fits = True
    if card.image and not text and (card.image.photo or not (title or points)):
        notes = [points, title, *notes]  # its words are in the picture, which gets all the room
    else:
        heading, body = body.split(_HEADING, GAP)
        corner = min(90, 12 * len(points))
        left = heading.width - corner
        fits = sheets.put(title, heading._replace(width=left - GAP * bool(points)), 16, True)
        sheets.put(points, heading._replace(x=heading.x + left, width=corner), 20, True, "end")
        sheets.rule(heading.x, heading.y + _HEADING + 1, heading.width)
    if has_picture := bool(card.image or card.picture):
        room, body = picture_and_text(sheets, text, body)
        if card.image:
            draw_image(sheets.pdf, card.image, photo_of(card.image), room)
        else:
            draw_pixels(sheets.pdf, card.picture, room)
    if text:
        align = "centre" if len(text) < 200 else "start"
        fits &= sheets.put(text, body, 11 if has_picture else 14, align=align)
    sheets.pdf.set_text_color(100)
    left = footing.width * (0.6 if card.author else 1)
    fits &= sheets.put("  ".join(filter(None, notes)), footing._replace(width=left), 7, True)
    credit = footing._replace(x=footing.x + left, width=footing.width - left)
    sheets.put(one_line(card.author), credit, 7, align="end")
    return fits
