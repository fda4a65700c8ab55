"""A QR code in half blocks."""

from rich.text import Text
from textual.widgets import Static

from p2pblank.web.reach import squares_of

_MARGIN = 4
# The light squares are the ink, so that it is right without colour on a dark terminal too.
_BLOCKS = {"00": "█", "01": "▀", "10": "▄", "11": " "}


class QrCode(Static):
    DEFAULT_CSS = "QrCode { width: auto; height: auto; text-wrap: nowrap; }"

    def show(self, url: str) -> None:
        self.update(Text("\n".join(drawn(url)) if url else "", "#ffffff on #000000"))


def drawn(url: str) -> list[str]:
    side = len(squares := squares_of(url)) + 2 * _MARGIN
    above = ["0" * side] * _MARGIN
    rows = [*above, *(row.center(side, "0") for row in squares), *above, "0" * side]
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return ["".join(_BLOCKS[a + b] for a, b in zip(*pair, strict=True)) for pair in pairs]
