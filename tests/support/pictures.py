"""Small drawings and photos."""

from io import BytesIO

import PIL.Image
from PIL import ImageDraw

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.picture import painted
from p2pblank.games.contract.image import Image, Stroke


def stroke(number, ink=0, width=6):
    """A level line, lower for each number."""
    return Stroke(ink, width, (100, 50 + 10 * number, 900, 50 + 10 * number))


def drawing(*numbers, **backdrop):
    return Image(strokes=tuple(map(stroke, numbers)), **backdrop)


def bitmap(colour="red", size=(1000, 600)):
    """A white card with a blot in its top left quarter."""
    card = PIL.Image.new("RGB", size, "white")
    ImageDraw.Draw(card).rectangle((size[0] / 8, size[1] / 8, size[0] / 2, size[1] / 2), colour)
    return card


def saved(picture, format="JPEG", **options):
    file = BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def laid_out(*colours):
    """A JPEG of cards in a row on a dark table."""
    table = PIL.Image.new("RGB", (200 + 500 * len(colours), 700), (70, 45, 30))
    for number, colour in enumerate(colours):
        card = bitmap(colour, (400, 240))
        ImageDraw.Draw(card).ellipse((240, 110, 360, 210), outline="black", width=3)
        table.paste(card, (150 + 500 * number, 230))
    return saved(table, quality=90)


def photo_cards(photos, count, first=0):
    """Each with a small photo of its own, which goes into `photos`."""
    colours = ((n % 16 * 16, n // 16 * 16, 90) for n in range(first, first + count))
    return [Card(points=1, image=photos.add(bitmap(colour, (400, 240)))) for colour in colours]


def pixel(picture, at, colour):
    return painted(picture, {at: colour})
