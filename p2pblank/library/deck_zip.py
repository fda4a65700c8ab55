"""A deck as a .zip that any program opens: a spreadsheet, and a picture file for each card.

`cards.json` and the JPEGs that it names by hash are what is read when it comes back in.
"""

import re
import zipfile
from collections.abc import Sequence
from io import BytesIO

import msgspec
from msgspec import Struct

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.contract.image import MAX_PHOTO_BYTES
from p2pblank.library.deck_file import MAX_BYTES, MAX_PHOTOS, MAX_UNPACKED, DeckFile
from p2pblank.library.formats import exporting
from p2pblank.library.photos import Photos, hash_of

SUFFIX = ".zip"
_CARDS = "cards.json"
_START = b"PK\x03\x04"
_FIRST_NAME = slice(30, 30 + len(_CARDS))


class _Version(Struct):
    version: int


class _Export(Struct):
    name: str
    cards: list[Card]


def is_deck_zip(data: bytes) -> bool:
    """A workbook is a zip too."""
    return data.startswith(_START) and data[_FIRST_NAME] == _CARDS.encode()


def pack(name: str, cards: Sequence[Card], photos: Photos) -> bytes:
    from p2pblank.library.bitmaps import picture_file

    packed, names, written = BytesIO(), [], set()
    with zipfile.ZipFile(packed, "w") as archive:
        listing = msgspec.json.format(exporting.write_cards(name, cards, ".json").data, indent=-1)
        archive.writestr(_CARDS, listing, zipfile.ZIP_DEFLATED)
        for number, card in enumerate(cards, 1):
            suffix = ".jpg" if card.image and not card.image.strokes else ".png"
            words = "-".join(re.findall(r"\w+", card.title))[:40]
            file = f"pictures/{number:04}{words and '-'}{words}{suffix}"
            if data := picture_file(card, photos, suffix):
                archive.writestr(file, data)
                written.add(hash_of(data))
            names.append(file if data else "")
        named = {hash for card in cards if card.image for hash in card.image.hashes}
        for hash, jpeg in photos.get_all(sorted(named - written)).items():
            archive.writestr(f"photos/{hash}.jpg", jpeg)
        sheet = exporting.write_cards_with_files(zip(cards, names, strict=True))
        archive.writestr("cards.csv", sheet, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(data: bytes) -> DeckFile:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            jpegs = [
                entry
                for entry in archive.infolist()
                if entry.filename.endswith(".jpg") and entry.file_size <= MAX_PHOTO_BYTES
            ]
            _check_size(listing := archive.getinfo(_CARDS), jpegs)
            text = _read(archive, listing)
            if msgspec.json.decode(text, type=_Version).version > exporting.VERSION:
                raise NewerFormat("The deck's .zip")
            export = msgspec.json.decode(text, type=_Export)
            return DeckFile(export.name, [], [_read(archive, e) for e in jpegs], export.cards)
    except Problem:
        raise
    except Exception:  # zipfile and its decompressors raise all kinds
        raise Problem("The deck's .zip is damaged.", "Copy or export it again.") from None


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("The other methods unpack without a bound.")
    with archive.open(entry) as file:
        return file.read(entry.file_size)


def _check_size(listing: zipfile.ZipInfo, jpegs: list[zipfile.ZipInfo]) -> None:
    size, most = sum(entry.file_size for entry in jpegs), MAX_UNPACKED // 4
    if listing.file_size > most or size > MAX_BYTES or len(jpegs) > MAX_PHOTOS:
        raise Problem(
            f"A deck's .zip holds at most {most >> 20} MB of cards, and {MAX_PHOTOS:,} photos"
            f" in {MAX_BYTES >> 20} MB.",
            "Export the deck in parts, with --since or --card.",
        )
