"""Undoes what web services, spreadsheets and earlier saves have done to a text."""

import base64
import html
import re
import unicodedata
from collections.abc import Callable
from html.entities import html5
from urllib.parse import unquote, unquote_plus

from ftfy import fix_encoding

from p2pblank.errors import Problem
from p2pblank.games.cards.card import MAX_TEXT
from p2pblank.text import printable

Decoder = Callable[[str], str]

# With its semicolon only: "R&D&copy" is no entity.
_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|([A-Za-z][A-Za-z0-9]{1,31}));")
_ABOUT_ENTITIES = re.compile(r"\b(?:HTML|XML|entity|tags?)\b")
_PERCENT = re.compile(r"%[0-9A-F]{2}")
_HIDDEN = re.compile(r"<(style|script)\b[^<>]*>[^<]*</\1>|<!--[^<>]*-->|\[sound:[^\[\]]*\]")
_BREAK = re.compile(r"</?(?:br|div|p|li|tr|hr|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][A-Za-z0-9:-]*+(?:\s[^<>]*+)?/?>")
_STYLING = re.compile(
    r"[^<>]</(?:[abiup]|em|strong|div|span|su[bp]|font|code|mark|small|li)>|[^<>\s]<br ?/?>", re.I
)
_LINK = re.compile(r"\[([^\[\]]+)\]\(https?://[^\s\[\]]+\)")
_WRAPPED = re.compile(r'\*\*([^*]+)\*\*|="([^"]*)"')  # bold, or kept from making 7 of 007
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m|\x03(?:\d\d?(?:,\d\d?)?)?")  # of terminals and IRC
_SCRIPTS = re.compile(r"<(su[bp])>([^<>]*)</\1>")
_RAISED = {
    "sup": str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻"),
    "sub": str.maketrans("0123456789+-", "₀₁₂₃₄₅₆₇₈₉₊₋"),
}


def tidy(text: str) -> str:
    """With one kind of line end and of accent, and no controls or spaces around its lines."""
    if len(text) > 20 * MAX_TEXT:
        raise Problem(f"It has a cell of {len(text):,} characters.")
    if not text.isascii():
        text = unicodedata.normalize("NFC", fix_encoding(text)).replace("\xa0", " ")
    if not text.isprintable():
        lines = COLOUR_CODE.sub("", text).splitlines()
        text = "\n".join(printable(line).strip() for line in lines)
    return text.strip()


def unwrapped(text: str) -> str:
    return (match[1] or match[2] or "") if (match := _WRAPPED.fullmatch(text)) else text


def decoder_for(questions: list[str]) -> Callable[[str], Decoder]:
    """From all of a file's questions, what gives the decoder for one question's texts."""
    filled = [question.strip() for question in questions if question.strip()]
    packed = [question for question in filled if " " not in question]
    if len(packed) > 0.8 * len(filled):
        if sum(bool(_PERCENT.search(text)) for text in packed) > len(packed) / 2:
            decode = unquote if any("%20" in text for text in packed) else unquote_plus
            return lambda _: decode
        if sum(" " in _from_base64(text) for text in packed) > 0.8 * len(packed):
            return lambda _: _from_base64
    # In a file with no other entity, a question about one means it as it is written.
    if all(_ABOUT_ENTITIES.search(text) for text in filled if _ENTITY.search(text)) and not any(
        "&quot;" in text or "&#039;" in text for text in filled
    ):
        return lambda question: str if _ABOUT_ENTITIES.search(question) else without_styling
    return lambda question: (
        without_entities if _ABOUT_ENTITIES.search(question) else without_styling
    )


def _from_base64(text: str) -> str:
    try:
        return base64.b64decode(text.strip(), validate=True).decode()
    except ValueError:
        return text


def without_styling(text: str) -> str:
    text = _LINK.sub(r"\1", text) if "](" in text else text
    return (_STYLING.search(text) and without_html(text)) or without_entities(text)


def without_entities(text: str) -> str:
    def character(match: re.Match[str]) -> str:
        return html5.get(f"{match[1]};", match[0]) if match[1] else html.unescape(match[0])

    return _ENTITY.sub(character, text) if "&" in text else text


def without_html(text: str) -> str:
    text = _SCRIPTS.sub(lambda match: match[2].translate(_RAISED[match[1]]), _HIDDEN.sub("", text))
    lines = without_entities(_TAG.sub("", _BREAK.sub("\n", text))).splitlines()
    return "\n".join(line for line in lines if line.strip())
