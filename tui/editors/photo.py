"""Choosing an image file to import as a picture."""

import asyncio
from contextlib import suppress
from pathlib import Path

import platformdirs
from textual.widget import Widget

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Picture
from tui.widgets.dialogs import Choose, Notice
from tui.widgets.file_picker import FilePicker

_OFFERED = 8
_SUFFIXES = (".png", ".jpg", ".jpeg")


async def ask_for_photo(busy: Widget) -> Picture | None:
    """Call it in a worker. `busy` is covered while the file is read."""
    app = busy.app
    path: Path | bool | None = False
    if recent := await asyncio.to_thread(_newest_images):
        options: list[tuple[str, Path | bool]] = [
            (f"{image.name}  ({image.parent.name})", image) for image in recent
        ]
        options.append(("Another file…", False))
        path = await app.push_screen_wait(Choose("Which image? The newest are first.", options))
    if path is False:
        path = await app.push_screen_wait(FilePicker("Which PNG or JPEG?", suffixes=_SUFFIXES))
    if not isinstance(path, Path):
        return None
    busy.loading = True
    try:
        return await asyncio.to_thread(_read, path)
    except Problem as problem:
        app.push_screen(Notice(str(problem)))
        return None
    finally:
        busy.loading = False


def _read(path: Path) -> Picture:
    from p2pblank.library.pixelating import picture_from_file  # Pillow is slow to import

    return picture_from_file(path)


def _newest_images() -> list[Path]:
    found = {}
    for folder in (platformdirs.user_downloads_path(), platformdirs.user_pictures_path(), Path()):
        with suppress(OSError):
            for path in folder.absolute().iterdir():
                if path.suffix.lower() in _SUFFIXES:
                    found[path] = path.stat().st_mtime
    return sorted(found, key=found.__getitem__, reverse=True)[:_OFFERED]
