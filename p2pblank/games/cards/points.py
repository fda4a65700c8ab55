"""A card's value, as people write it."""

import re
import unicodedata
from decimal import Decimal

from p2pblank.errors import Problem
from p2pblank.games.cards.operations import MAX_POINTS
from p2pblank.text import shortened

UNIT = (
    r"(?:points?|pts?|pnts?|p|vps?|punkte?n?|pkte?|puntos?|ptos?|pontos?|punt[io]?|punten"
    r"|punkt(?:y|ów)|poäng|poeng|pistettä|bod[yů]?|puan|pont|очк(?:о|а|ов)|балл(?:а|ов)?"
    r"|点|點|分|점|ポイント)\.?"
)

NO_POINTS = frozenset({"", "-", "--", "n/a", "na", "none", "null", "nil", "nan", "no points"})
_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒➖", "-") | {"➕": "+", "’": "'", "\u066c": ","})
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,9})?e\+0[0-9]")
_VALUE = re.compile(
    rf"""(?:{UNIT}\s?:?\s?)?
    (?P<sign>[+-]|plus|minus)?\s?
    (?P<whole>
        [1-9]\d{{0,2}}(?P<mark>[,.' ])\d{{3}}(?:(?P=mark)\d{{3}})*  # 1,000 and 1.000
      | \d{{1,2}}(?:,\d\d)+,\d{{3}}  # 1,00,000
      | \d+
    )
    (?:[.,]0+)?
    (?P<thousands>k)?
    \s?(?:{UNIT})?!*""",
    re.VERBOSE,
)


def parse_points(text: str) -> int | None:
    """`+2`, `2 pts` or `-1,000`; None for no value. Points are whole, so `1.000` is a thousand."""
    plain = " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).lower().split())
    plain = plain.removeprefix("'")  # how a spreadsheet is told to keep a plus sign
    if plain in NO_POINTS:
        return None
    if plain.startswith(("(+", "(-")) and plain.endswith(")"):
        plain = plain[1:-1]
    if plain.endswith("-"):  # as some accounts are kept
        plain = f"-{plain[:-1]}"
    if _SCIENTIFIC.fullmatch(plain) and Decimal(plain) % 1 == 0:  # from a narrow column
        plain = str(int(Decimal(plain)))
    match = _VALUE.fullmatch(plain) if len(plain) <= 60 else None
    if not match:
        raise Problem(
            f'"{shortened(text[:200], 41)}" is not a whole number of points.',
            "Write it like 3, +2 or -1,000, and put anything else in the card's text.",
        )
    size = int(re.sub(r"\D", "", match["whole"])) * (1000 if match["thousands"] else 1)
    if size > MAX_POINTS:
        raise Problem(f"A card is worth at most {MAX_POINTS:,} points, up or down.", "Use fewer.")
    return -size if match["sign"] in ("-", "minus") else size


def is_points(text: str) -> bool:
    try:
        return any(map(str.isdigit, text[:200])) and parse_points(text) is not None
    except Problem:
        return False


def parse_whole_number(text: str, least: int, most: int) -> int:
    value = parse_points(text) if is_points(text) else None
    if value is None or not least <= value <= most:
        raise Problem(f"That needs a whole number from {least:,} to {most:,}.")
    return value
