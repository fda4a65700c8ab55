"""Paper cards on their way into a deck: found in photos, and looked over one after another."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.points import parse_points
from p2pblank.games.contract.image import Image
from p2pblank.library import scan
from p2pblank.library.deck import Deck
from p2pblank.library.disk import read_file
from p2pblank.library.library import Library
from p2pblank.library.merging.plan import Merge, plan_merge
from p2pblank.library.outline import Outline, line_around
from p2pblank.library.photos import Photos, hash_of, photographed
from p2pblank.text import checked, counted, one_line

if TYPE_CHECKING:
    from PIL.Image import Image as Bitmap

MAX_SCANNED = 5_000
_GREEN = 4
_ID_LENGTH = 16
"""Of the photo's hash. With a card's number after it, that tells a photo that came before."""


@dataclass(frozen=True, eq=False)
class _Source:
    name: str
    read: Callable[[], bytes]
    """A folder of photos would not fit in memory, so each is read again when it is needed."""


@dataclass
class Scanned:
    card: Card
    source: _Source
    corners: scan.Corners
    doubt: str = ""
    """Why somebody should check its corners."""
    turns: int = 0
    is_dropped: bool = False


class ScanReview:
    """Whatever makes a picture is slow: do one at a time, and off the interface's thread."""

    def __init__(self, photos: Photos, deck: Deck, author: str = "") -> None:
        """The deck is only read, to tell the photos that it already has."""
        self._photos, self._author = photos, author
        self._known = {
            b.card.id[:_ID_LENGTH] for lineage in deck.lineages() for b in lineage.births
        }
        self._opened: tuple[_Source, scan.Photo] | None = None
        self._stored: set[str] = set()
        self.found: list[Scanned] = []
        self.repeats: list[str] = []
        """The names of the photos that had been scanned before."""
        self.at = 0

    @classmethod
    def into(cls, library: Library, name: str) -> "ScanReview":
        """Whoever scans a shoebox did not write its cards, so they get no author."""
        return cls(library.photos, library.deck(name) if library.has(name) else Deck())

    @property
    def current(self) -> Scanned:
        return self.found[self.at]

    def add(self, name: str, read: Callable[[], bytes]) -> int:
        """Returns how many cards the photo adds. Raises a Problem if it shows none."""
        data, source = read(), _Source(name, read)
        if (mark := hash_of(data)[:_ID_LENGTH]) in self._known:
            self.repeats.append(name)
            return 0
        self._opened = None
        self._opened = source, (photo := scan.open_photo(data))
        outlines = scan.find_cards(photo)
        if len(self.found) + len(outlines) > MAX_SCANNED:
            raise Problem(f"One scan takes at most {MAX_SCANNED:,} cards.", "Scan the rest next.")
        images = [self._store(scan.cut_out(photo, outline.corners)) for outline in outlines]
        self._known.add(mark)
        for number, (outline, image) in enumerate(zip(outlines, images, strict=True)):
            card = Card(id=f"{mark}{number:04x}", image=image, made=date.today().isoformat())
            self.found.append(Scanned(card, source, outline.corners, outline.doubt))
        return len(outlines)

    def add_files(self, paths: Iterable[Path], progress: Callable[[str], object]) -> list[str]:
        """Photos, and folders of them. Returns why each one that gave no card did not."""
        files, faults = [file for path in paths for file in _photos_in(path)], []
        for number, file in enumerate(files, 1):
            progress(f"Photo {number:,} of {len(files):,}, {len(self.found):,} cards so far")
            try:
                self.add(file.name, partial(read_file, file, scan.MAX_FILE_BYTES))
            except Problem as problem:
                faults.append(f"{file.name}: {problem}")
        return faults

    def go(self, step: int) -> bool:
        """To the next card, or back. False where there is none."""
        if is_there := 0 <= self.at + step < len(self.found):
            self.at += step
        return is_there

    def describe(self, points: str, title: str) -> None:
        """Both as typed, and either may be empty. Raises a Problem at what cannot be kept."""
        card = replace(self.current.card, points=parse_points(points), title=one_line(title))
        self.current.card = checked(card, "That title")

    def drop(self) -> None:
        """Or takes that back."""
        self.current.is_dropped = not self.current.is_dropped

    def turn(self, scanned: Scanned | None = None) -> None:
        """A quarter, clockwise. This and the next are about the current card by default."""
        scanned = scanned or self.current
        self._cut(scanned, scanned.corners, (scanned.turns + 1) % 4)

    def move_corners(self, corners: scan.Corners, scanned: Scanned | None = None) -> None:
        """Raises a Problem if they enclose no card."""
        scanned = scanned or self.current
        self._cut(scanned, corners, scanned.turns)
        scanned.doubt = ""

    def whole_photo(self) -> Image:
        """On which to move its corners."""
        return self._store(self._photo(self.current.source).image)

    def overview(self) -> Outline:
        """The whole photo, with a line around each card that was found in it."""
        photo = self.whole_photo()
        lines = (line_around(each.corners, photo, _GREEN) for each in self.from_this_photo())
        return Outline(replace(photo, strokes=tuple(lines)), self.current.corners, as_one=True)

    def from_this_photo(self) -> list[Scanned]:
        return [each for each in self.found if each.source is self.current.source]

    def add_missed(self, corners: scan.Corners) -> None:
        """One more card from the current one's photo. It comes next, and is gone to."""
        beside = self.current
        id = f"{beside.card.id[:_ID_LENGTH]}{len(self.from_this_photo()):04x}"
        missed = Scanned(Card(id=id, made=beside.card.made), beside.source, corners)
        self._cut(missed, corners, beside.turns)
        self.found.insert(self.at + 1, missed)
        self.at += 1

    def close_up(self, scanned: Scanned) -> Outline:
        """For a coarse screen: on the part of the photo around it."""
        photo = self._photo(scanned.source).image
        xs, ys = zip(*scanned.corners, strict=True)
        (left, right), (top, bottom) = _with_margin(xs), _with_margin(ys)
        box = left * photo.width, top * photo.height, right * photo.width, bottom * photo.height
        part = (left, top), (right, top), (right, bottom), (left, bottom)
        return Outline(self._store(photo.crop(box)), scanned.corners, part)

    def cards(self) -> list[Card]:
        kept = (each.card for each in self.found if not each.is_dropped)
        return [replace(card, author=self._author) for card in kept]

    def repeat_notes(self) -> list[str]:
        return [f"{name}: This photo has been scanned already." for name in self.repeats]

    def counts(self) -> dict[str, int]:
        """How many cards each photo gave, since one that was missed can be told no other way."""
        return dict(Counter(each.source.name for each in self.found))

    def doubts(self) -> list[str]:
        """For somebody who has not seen the cards. Those of a photo count in reading order."""
        return [
            f"{each.source.name}, card {int(each.card.id[_ID_LENGTH:], 16) + 1}: {each.doubt}"
            for each in self.found
            if each.doubt
        ]

    def planned(self, library: Library, name: str) -> Merge:
        """Each is a card of its own, even where its typed title is another's."""
        deck = library.deck(name) if library.has(name) else Deck()
        deck.add(cards := self.cards())
        sources = dict.fromkeys(each.source for each in self.found)
        what = self.found[0].source.name if len(sources) == 1 else counted(len(sources), "photo")
        merge = plan_merge(library, name, [deck.take_new()], f"the scan of {what}")
        return dataclasses.replace(merge, on_paper=cards, has_news=bool(cards))

    def close(self, *, is_kept: bool) -> None:
        """Removes the pictures that it stored, but for those of the cards if they are kept."""
        images = [card.image for card in self.cards() if card.image] if is_kept else []
        for hash in self._stored.difference(*(image.hashes for image in images)):
            self._photos.remove(hash)
        self._opened, self._stored = None, set()

    def _cut(self, scanned: Scanned, corners: scan.Corners, turns: int) -> None:
        image = self._store(scan.cut_out(self._photo(scanned.source), corners, turns))
        scanned.card = replace(scanned.card, image=image)
        scanned.corners, scanned.turns = corners, turns

    def _photo(self, source: _Source) -> scan.Photo:
        if self._opened is None or self._opened[0] is not source:
            self._opened = source, scan.open_photo(source.read())
        return self._opened[1]

    def _store(self, bitmap: "Bitmap") -> Image:
        image, jpegs = photographed(bitmap)
        self._stored.update(hash for hash in jpegs if not self._photos.has(hash))
        self._photos.put_all(jpegs.values())
        return image


def _with_margin(places: Sequence[float]) -> tuple[float, float]:
    margin = max((max(places) - min(places)) / 2, 0.05)
    return min(max(min(places) - margin, 0), 0.9), max(min(max(places) + margin, 1), 0.1)


def _photos_in(path: Path) -> list[Path]:
    try:
        inside = sorted(path.iterdir())
    except (OSError, ValueError):
        return [path]  # reading it will say what is wrong, if anything is
    files = [f for f in inside if f.suffix.lower() in scan.SUFFIXES and not f.name.startswith(".")]
    if not files:
        raise Problem(f"There is no photo in {path}.", "Name the folder that holds them.")
    return files
