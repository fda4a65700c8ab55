"""Whether the terminal shows true images, by Sixel or by Kitty's protocol."""

import importlib
import os
import re
import sys

_LIBRARY = "textual_image.widget"
_KITTY_QUERY, _ATTRIBUTES_QUERY = b"\x1b_Gi=1,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\", b"\x1b[c"
_ATTRIBUTES = re.compile(rb"\x1b\[\?([0-9;]*)c")
_PATIENCE_SECONDS = 0.5


def prepare() -> None:
    """Before the app takes the terminal, since textual-image questions it on being imported.

    That takes a tenth of a second and more, which a terminal with no graphics is spared.
    """
    if sys.stdin.isatty() and sys.stdout.isatty() and _may_have_graphics():
        importlib.import_module(_LIBRARY)


def has_true_images() -> bool:
    library = sys.modules.get(_LIBRARY)
    return library is not None and library.AutoRenderable in (
        library.SixelRenderable,
        library.TGPRenderable,
    )


def _may_have_graphics() -> bool:
    if sys.platform == "win32":
        return "WT_SESSION" in os.environ
    import fcntl
    import select
    import termios
    import tty

    terminal, answer = sys.stdin.fileno(), b""
    if not any(fcntl.ioctl(terminal, termios.TIOCGWINSZ, bytes(8))[4:]):
        return False  # it does not know its size in pixels
    mode = termios.tcgetattr(terminal)
    try:
        tty.setcbreak(terminal, termios.TCSANOW)
        # Every terminal answers the second, so none is waited for. Some print the first.
        os.write(sys.stdout.fileno(), _KITTY_QUERY + b"\r\x1b[K" + _ATTRIBUTES_QUERY)
        while not (attributes := _ATTRIBUTES.search(answer)):
            is_ready = select.select([terminal], [], [], _PATIENCE_SECONDS)[0]
            if not (is_ready and (more := os.read(terminal, 256))):
                return False
            answer += more
    finally:
        termios.tcsetattr(terminal, termios.TCSANOW, mode)
    return b";OK" in answer or b"4" in attributes[1].split(b";")
