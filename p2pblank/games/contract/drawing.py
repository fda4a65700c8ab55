"""The form in which a picture is drawn, on a card or a question."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Annotated, NamedTuple

from msgspec import Meta
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Editor, Offer, taking
from p2pblank.games.contract.image import MAX_ALL_POINTS, MAX_STROKES, Image, Side, Stroke
from p2pblank.games.contract.page.common import Face
from p2pblank.games.contract.page.form import File, Form, PictureField, UploadField
from p2pblank.games.contract.workshop import Writer

_BARE = Image()
_Strokes = Annotated[tuple[Stroke, ...], Meta(max_length=MAX_STROKES)]


class _Change(NamedTuple):
    before: Image
    after: Image


class Drawing(Editor):
    """Others may draw on the same picture, so undoing takes back this player's strokes alone."""

    def __init__(
        self,
        writer: Writer,
        face: Callable[[], Face],
        draw: Callable[[Image | None], None],
        paint: Offer | None = None,
    ) -> None:
        """`paint` takes a picture in pixels, where one may be had."""
        self._writer, self._face, self._draw, self._paint = writer, face, draw, paint
        self._id = writer.workshop.new_id()
        self._paper = _BARE
        self._done: list[_Change] = []
        self._undone: list[_Change] = []

    def form(self) -> Form:
        face = self._face()
        return Form(
            id=self._id,
            kind="picture",
            title="Picture",
            fields=(
                PictureField(id="drawing", pixels=face.picture, image=face.image),
                UploadField(id="photo", label="Photo underneath", is_photo=True),
            ),
            preview=face,
        )

    def offers(self) -> Iterator[Offer]:
        yield Offer("done", "Done", self.close)
        yield taking("paper", self._take_paper, tuple[Side, Side])
        yield taking("stroke", self._stroke, Stroke)
        yield taking("erase", self._erase, _Strokes)
        yield taking("photo", self._read_photo, File)
        if self._paint:
            yield self._paint
        if self._done:
            yield Offer("undo", "Undo", partial(self._reverse, self._done, self._undone))
        if self._undone:
            yield Offer("redo", "Redo", partial(self._reverse, self._undone, self._done))
        if self._image.strokes:
            yield Offer("clear", "Clear", lambda: self._erase(self._image.strokes))
        if self._image.photo:
            yield Offer("no_photo", "No photo", partial(self._lay_under, _BARE))

    @property
    def _image(self) -> Image:
        return self._face().image or _BARE

    def _take_paper(self, size: tuple[int, int]) -> None:
        """The frame for a first stroke. A picture that has been begun keeps its own."""
        self._paper = Image(width=size[0], height=size[1])

    def _stroke(self, stroke: Stroke) -> None:
        self._change(_with(self._image or self._paper, (*self._image.strokes, stroke)))

    def _erase(self, strokes: tuple[Stroke, ...]) -> None:
        gone = set(strokes)
        self._change(_with(self._image, tuple(s for s in self._image.strokes if s not in gone)))

    def _read_photo(self, file: File) -> None:
        read = partial(self._writer.belongings.photo, file.data)
        self._writer.workshop.later(read, self._lay_under)

    def _lay_under(self, photo: Image) -> None:
        if self.is_open:
            self._change(_with(photo, self._image.strokes))

    def _change(self, image: Image) -> None:
        if image != self._image:
            self._done.append(_Change(self._image, image))
            self._undone.clear()
            self._draw(image or None)

    def _reverse(self, source: list[_Change], target: list[_Change]) -> None:
        (before, after), now = source[-1], self._image
        added, had = set(after.strokes) - set(before.strokes), set(after.strokes)
        stay = {*now.strokes, *(s for s in before.strokes if s not in had)} - added
        strokes = tuple(s for s in dict.fromkeys(before.strokes + now.strokes) if s in stay)
        image = _with(now if now and before.photo == after.photo else before, strokes)
        source.pop()
        target.append(_Change(now, image))
        self._draw(image or None)


def _with(image: Image, strokes: tuple[Stroke, ...]) -> Image:
    strokes = tuple(dict.fromkeys(strokes))
    if len(strokes) > MAX_STROKES or sum(len(s.points) // 2 for s in strokes) > MAX_ALL_POINTS:
        raise Problem("This picture has no room for more ink.", "Rub something out first.")
    return replace(image, strokes=strokes)
