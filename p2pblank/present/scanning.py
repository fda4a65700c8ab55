"""The form in which photos of paper cards become cards of the table's deck."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from p2pblank.errors import Problem
from p2pblank.games.contract.fields import Words
from p2pblank.games.contract.flow import Asking, Editor, Offer, confirm, taking
from p2pblank.games.contract.image import Image
from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.page.form import Corners, CornersField, Field, File, Form, UploadField
from p2pblank.games.contract.workshop import Workshop
from p2pblank.library import scan
from p2pblank.library.deck import Deck
from p2pblank.library.replica import Replica
from p2pblank.library.scan_review import ScanReview
from p2pblank.present.context import Context
from p2pblank.text import counted

MAX_PHOTO_BYTES_HELD = 200 << 20

_HOW = "Lay up to 20 cards on a plain table, apart from each other, and take a photo from above."

T = TypeVar("T")


class ScanForm(Editor):
    """The review is for one thread at a time, so it is left alone while an errand has it."""

    def __init__(
        self, context: Context, workshop: Workshop, deck: Replica, face: Callable[[Any], Face]
    ) -> None:
        if context.library is None:
            raise Problem("Photos cannot be kept here.")
        self._workshop, self._deck, self._face = workshop, deck, face
        self._points = Words("points", "Points", "+2, -1 or none")
        self._title = Words("title", "Title", "if you like")
        self._review: ScanReview | None = None
        self._shown: tuple[int, Face] | None = None
        self._outline: tuple[Image, tuple[int, ...]] | None = None
        self._errands = self._bytes = self._refusals = 0
        self._fault = ""
        photos, changes, author = (
            context.library.photos,
            context.snapshot.deck.changes,
            context.name,
        )
        deck.open(author)

        def begin() -> None:
            self._review = ScanReview(photos, Deck(changes), author)

        self._work(begin)

    def form(self) -> Form:
        at, face = self._shown or (0, None)
        label = "Another photo" if face else "Choose a photo"
        upload = UploadField(id="photo", label=label, suffixes=scan.SUFFIXES, is_photo=True)
        fields: list[Field] = [self._points.field(), self._title.field()] if face else []
        if self._outline:
            image, corners = self._outline
            fields = [CornersField(id="corners", image=image, corners=corners)]
        title, doubt = "Scan paper cards", ""
        if face and self._review:
            scanned = self._review.found[at]
            title = (
                f"Card {at + 1} of {len(self._review.found)}" + " · dropped" * scanned.is_dropped
            )
            doubt = scanned.doubt
        return Form(
            id=f"scan {at} {bool(face)} {bool(self._outline)}",
            kind="scan",
            title=title,
            fields=(*fields, upload),
            preview=face,
            advice="Working…" if self._errands else self._fault or doubt or ("" if face else _HOW),
            tone="" if self._errands else "bad" if self._fault else "warn" if doubt else "",
            focus="points" if face else "photo",
            refusals=self._refusals,
            submit="next",
        )

    def offers(self) -> Iterator[Offer]:
        review = self._review
        count = len(review.cards()) if review else 0
        done = Offer("done", f"Add {counted(count, 'card')}" if count else "Done", self._finish)
        yield taking("photo", self._add, File)
        yield from (self._points.offer(), self._title.offer())
        if review and self._shown and self._outline:
            yield taking("corners", self._move_corners, Corners)
            yield Offer("cut", "Cut it here", self._cut)
        elif review and self._shown and not self._errands:
            go_on = Offer("next", "Next", partial(self._go, 1))
            is_last = review.at == len(review.found) - 1
            yield from (done, replace(go_on, listed=False)) if is_last else (go_on, done)
            yield Offer("turn", "Turn", partial(self._work, review.turn))
            yield Offer("drop", "Keep it" if review.current.is_dropped else "Drop", review.drop)
            if review.at:
                yield Offer("previous", "Previous", partial(self._go, -1))
            yield Offer(
                "outline", "Corners", lambda: self._work(review.whole_photo, self._outlined)
            )
        if self._errands or self._outline or not self._shown:
            yield done
        yield Offer("back", "Cancel", self._give_up)

    def close(self) -> None:
        """The cards join the deck as they stand, and can be mended there."""

        def finish() -> list[Any]:
            assert self._review is not None
            self._review.close(is_kept=True)
            return self._review.cards()

        def add(cards: list[Any]) -> None:
            self._deck.change(lambda deck: deck.add(cards))
            if cards:
                self._workshop.toast(f"{counted(len(cards), 'card')} added to the deck.")

        self._describe()
        self._workshop.later(finish, add)
        super().close()

    def _work(self, work: Callable[[], T], then: Callable[[T], None] = lambda _: None) -> None:
        def attempt() -> T | Problem:
            try:
                return work()
            except Problem as problem:
                return problem

        def finish(outcome: T | Problem) -> None:
            self._errands -= 1
            if isinstance(outcome, Problem):
                self._fault = str(outcome)
            else:
                then(outcome)
            self._show()

        self._errands, self._fault = self._errands + 1, ""
        self._workshop.later(attempt, finish)

    def _show(self) -> None:
        if not (self._review and self._review.found):
            return
        at, card = self._review.at, self._review.current.card
        if self._shown is None or self._shown[0] != at:
            self._points.start("" if card.points is None else str(card.points))
            self._title.start(card.title)
        self._shown = at, self._face(card)

    def _add(self, file: File) -> None:
        def add() -> None:
            assert self._review is not None
            if not self._review.add(file.name, lambda: file.data):
                raise Problem("That photo has been scanned before.", "Take one of other cards.")

        self._bytes += len(file.data)
        if self._bytes > MAX_PHOTO_BYTES_HELD:
            raise Problem("That is enough photos for one scan.", "Add these cards, and scan again.")
        self._work(add)

    def _describe(self) -> bool:
        try:
            if self._review and self._shown and not self._errands:
                self._review.describe(self._points.value, self._title.value)
        except Problem as problem:
            self._fault, self._refusals = str(problem), self._refusals + 1
            return False
        self._fault = ""
        return True

    def _go(self, step: int) -> None:
        if self._review and self._describe():
            if not self._review.go(step):
                self._workshop.toast("That was the last one. Add them, or take another photo.")
            self._show()

    def _outlined(self, photo: Image) -> None:
        assert self._review is not None
        points = ((x * photo.width, y * photo.height) for x, y in self._review.current.corners)
        self._outline = photo, tuple(max(round(each), 0) for point in points for each in point)

    def _move_corners(self, corners: tuple[int, ...]) -> None:
        self._outline = self._outline and (self._outline[0], corners)

    def _cut(self) -> None:
        assert self._review is not None
        assert self._outline is not None
        (photo, xy), self._outline = self._outline, None
        corners: Any = tuple((xy[n] / photo.width, xy[n + 1] / photo.height) for n in (0, 2, 4, 6))
        self._work(partial(self._review.move_corners, corners))

    def _finish(self) -> None:
        if self._describe():
            self.close()

    def _give_up(self) -> Asking[None]:
        if self._outline:
            self._outline = None
        elif not self._shown or (yield confirm("Throw away the scanned cards?", "Throw away")):
            self._workshop.later(
                lambda: self._review.close(is_kept=False) if self._review else None
            )
            self.is_open = False
