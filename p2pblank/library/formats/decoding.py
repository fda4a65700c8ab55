"""From bytes to text, whatever saved them."""

import re

import chardet
import ftfy.bad_codecs  # noqa: F401

from p2pblank.errors import Problem
from p2pblank.library.formats.reading import quoted

# Those that people's files come in. Among all that chardet knows, a short file gets a stranger.
_ENCODINGS = """ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252
    cp1250 iso8859-2 cp1254 cp1257 mac-roman cp850 cp1251 koi8-r cp866 cp1253 cp1255 cp1256 cp874
    cp932 euc_jis_2004 gb18030 big5hkscs cp949"""
# IRC's styles and the end mark of DOS are no sign of a binary file.
_STYLES = bytes.maketrans(b"\x02\x03\x0f\x1a\x1b\x1f", b" " * 6)
_UNUSUAL_WORD = re.compile(r"\w{0,20}[^\x00-\x7f]\S{0,20}")


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and a warning where its encoding was a guess."""
    name = (
        encoding
        or chardet.detect(
            data.translate(_STYLES), max_bytes=len(data) + 1, include_encodings=_ENCODINGS.split()
        )["encoding"]
    )
    if not name:
        raise Problem("The file is not text, or is damaged.", "Save it as CSV, xlsx or plain text.")
    # With its five unused bytes, so that ftfy can mend any line of UTF-8 in it.
    codec = "sloppy-cp1252" if name.lower() in ("cp1252", "windows-1252") else name
    try:
        text = data.decode(codec).lstrip("\ufeff").rstrip("\0\x1a")
    except UnicodeError:
        raise Problem(
            f"The file is not all {name}: it is cut short, or in another encoding.",
            "Save it again as UTF-8, or name its encoding with --encoding.",
        ) from None
    except (LookupError, ValueError):
        raise Problem(
            f"There is no encoding called {quoted(name)}.",
            "Try --encoding with utf-8, utf-16, cp1252 or the like.",
        ) from None
    if encoding or name.lower().startswith(("utf", "ascii")) or text.isascii():
        return text, []
    lines = (line for line in text.split("\n", 10_000) if not line.isascii())
    example = quoted(" ".join(_UNUSUAL_WORD.findall(next(lines)[:10_000])[:3]))
    return text, [
        f"The file is not all UTF-8. It was read as {name}, which gives {example}."
        " If that is wrong, name the encoding with --encoding."
    ]
