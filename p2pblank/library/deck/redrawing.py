"""What one edit did to a full-size picture, in a form that merges with what others did."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from p2pblank.games.contract.image import MAX_ALL_POINTS, MAX_STROKES, Image, Stroke

_Strokes = Annotated[tuple[Stroke, ...], Meta(max_length=MAX_STROKES)]
_BARE = Image()


class Redrawing(Struct, frozen=True, omit_defaults=True):
    drawn: _Strokes = ()
    erased: _Strokes = ()
    backdrop: Image | None = None
    """The new size and photo, if either changed."""


def redrawing_between(before: Image | None, after: Image | None) -> Redrawing:
    before, after = (_BARE if image is None else image for image in (before, after))
    old, new = set(before.strokes), set(after.strokes)
    backdrop = replace(after, strokes=())
    return Redrawing(
        drawn=tuple(stroke for stroke in after.strokes if stroke not in old),
        erased=tuple(stroke for stroke in before.strokes if stroke not in new),
        backdrop=None if backdrop == replace(before, strokes=()) else backdrop,
    )


def redrawn(image: Image | None, redrawings: Iterable[Redrawing]) -> Image | None:
    """Should several people's strokes together pass a limit, the latest are left out."""
    backdrop = _BARE if image is None else image
    strokes = dict.fromkeys(backdrop.strokes)
    for redrawing in redrawings:
        if redrawing.backdrop is not None:
            backdrop = redrawing.backdrop
        for stroke in redrawing.erased:
            strokes.pop(stroke, None)
        strokes.update(dict.fromkeys(redrawing.drawn))
    totals = accumulate(len(stroke.points) // 2 for stroke in strokes)
    fitting = min(sum(total <= MAX_ALL_POINTS for total in totals), MAX_STROKES)
    image = replace(backdrop, strokes=tuple(strokes)[:fitting])
    return None if image == _BARE else image
