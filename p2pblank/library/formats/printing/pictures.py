"""Pictures on a page, at full resolution: a photo as the JPEG that it is, strokes as lines."""

from collections.abc import Callable
from io import BytesIO
from itertools import groupby

from fpdf import FPDF

from p2pblank.games.cards.card import PICTURE_HEIGHT, PICTURE_WIDTH, Picture
from p2pblank.games.cards.picture import PALETTE, PAPER, grid
from p2pblank.games.contract.image import INKS, Image
from p2pblank.library.formats.printing.typesetting import Box

PhotoOf = Callable[[Image], bytes | None]


def draw_image(pdf: FPDF, image: Image, photo: bytes | None, room: Box) -> None:
    """As large as fits. A photo that is missing leaves a blank frame."""
    frame = _fitted(image.width, image.height, room)
    if photo:
        pdf.image(BytesIO(photo), *frame)
    elif image.photo:
        with pdf.local_context(draw_color=190):
            pdf.rect(*frame)
    if not image.strokes:
        return
    scale = frame.width / image.width
    with pdf.rect_clip(*frame), pdf.local_context(stroke_cap_style=1, stroke_join_style=1):
        for stroke in image.strokes:
            pdf.set_draw_color(INKS[stroke.ink])
            pdf.set_line_width(stroke.width * scale)
            path = [(frame.x + x * scale, frame.y + y * scale) for x, y in stroke.path]
            pdf.polyline([*path, path[-1]])  # a dot is a line of no length


def draw_pixels(pdf: FPDF, picture: Picture, room: Box) -> None:
    frame = _fitted(PICTURE_WIDTH, PICTURE_HEIGHT, room)
    pixel = frame.width / PICTURE_WIDTH
    for row, inks in enumerate(grid(picture)):
        column = 0
        for ink, run in groupby(inks):
            length = len(list(run))
            if ink != PAPER:
                pdf.set_fill_color(*PALETTE[ink])
                # A hair too large, or viewers show seams between the rows.
                x, y = frame.x + column * pixel, frame.y + row * pixel
                pdf.rect(x, y, length * pixel + 0.3, pixel + 0.3, style="F")
            column += length


def _fitted(width: int, height: int, room: Box) -> Box:
    scale = min(room.width / width, room.height / height)
    return room.inset((room.width - scale * width) / 2, (room.height - scale * height) / 2)
