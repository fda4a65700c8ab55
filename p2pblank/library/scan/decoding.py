"""An image file's bytes as a photo, within a bound on memory."""

import hashlib
import math
import warnings
from io import BytesIO

import pi_heif
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from p2pblank.errors import Problem
from p2pblank.library.scan.model import MAX_FILE_BYTES, Photo

MAX_JPEG_PIXELS = 260_000_000
MAX_PIXELS = 65_000_000
"""For the other formats and progressive JPEG, whose decoders hold the whole image."""
MIN_SIDE = 64

_KEPT_PIXELS = 25_000_000  # enough for twenty cards to have a picture's side each
_USUAL_LENS_MM, _FILM_DIAGONAL_MM = 26, 43.3

pi_heif.register_heif_opener()


def open_photo(data: bytes) -> Photo:
    if len(data) > MAX_FILE_BYTES:
        raise _too_large(f"{MAX_FILE_BYTES // 10**6} MB")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of odd metadata
            image = _opened(data)
            focal_length = _lens_mm(image) / _FILM_DIAGONAL_MM
            ImageOps.exif_transpose(image, in_place=True)
            image = _plain(image)
            image.load()
    except Problem:
        raise
    except Image.DecompressionBombError:
        raise _too_large(f"{MAX_PIXELS // 10**6} megapixels") from None
    except UnidentifiedImageError:
        raise Problem(
            "This is not a photo.", "Use a JPEG, PNG, HEIC, TIFF, WebP or BMP file."
        ) from None
    except Exception:  # Pillow's decoders raise all kinds
        raise Problem("This photo is damaged.", "Copy it from the camera again.") from None
    return Photo(hashlib.sha256(data).hexdigest(), image, focal_length)


def _opened(data: bytes) -> Image.Image:
    """Reads the header alone."""
    if data.startswith(b"\xff\xd8\xff"):
        image: Image.Image = JpegImageFile(BytesIO(data))  # Image.open stops at 179 megapixels
        limit = MAX_PIXELS if image.info.get("progressive") else MAX_JPEG_PIXELS
    else:
        image = Image.open(BytesIO(data), formats=("PNG", "HEIF", "TIFF", "WEBP", "BMP"))
        limit = MAX_PIXELS
    if image.width * image.height > limit:
        raise _too_large(f"{limit // 10**6} megapixels")
    if min(image.size) < max(MIN_SIDE, max(image.size) / 10):
        raise Problem(
            f"This photo is too small or narrow, at {image.width} by {image.height} pixels.",
            "Use the original from the camera or scanner.",
        )
    shrink = 2 ** math.ceil(math.log2(_excess(image)))
    image.draft("RGB", (image.width // shrink, image.height // shrink))
    return image


def _excess(image: Image.Image) -> int:
    """By how many times its sides are longer than they need be."""
    return math.ceil(math.sqrt(image.width * image.height / _KEPT_PIXELS))


def _lens_mm(image: Image.Image) -> int:
    stated = image.getexif().get_ifd(ExifTags.IFD.Exif).get(ExifTags.Base.FocalLengthIn35mmFilm)
    return stated if isinstance(stated, int) and 10 <= stated <= 300 else _USUAL_LENS_MM


def _plain(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):  # converting alone would clip it
        image = image.point(lambda level: level / 256).convert("L")
    if image.has_transparency_data:
        clear, image = image.convert("RGBA"), Image.new("RGB", image.size, "white")
        image.paste(clear, mask=clear)
    if image.mode != "RGB":
        image = image.convert("RGB")
    if _excess(image) > 1:
        image = image.reduce(_excess(image))
    image.info = {}
    return image


def _too_large(limit: str) -> Problem:
    return Problem(f"This photo is over the limit of {limit}.", "Save a smaller copy as a JPEG.")
