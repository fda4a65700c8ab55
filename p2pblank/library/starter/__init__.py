"""What comes in the box, so that a first game needs no writing."""

import tomllib
from functools import cache
from importlib.resources import files

import msgspec

from p2pblank.games.cards.card import Card, Picture
from p2pblank.games.cards.picture import from_grid

_PIXELS = ".#+-roylgsbvpwtc"
"""How pictures.txt spells each colour of the palette."""


@cache
def starter_cards() -> tuple[Card, ...]:
    pictures = _pictures()
    return tuple(
        msgspec.convert(fields | {"id": f"starter-{name}", "picture": pictures.get(name, "")}, Card)
        for name, fields in tomllib.loads(_read("cards.toml")).items()
    )


def _pictures() -> dict[str, Picture]:
    _legend, *blocks = _read("pictures.txt").split("\n\n")
    return {
        name.strip("[]"): from_grid(map(_PIXELS.index, row) for row in rows)
        for name, *rows in map(str.split, blocks)
    }


def _read(name: str) -> str:
    return (files(__name__) / name).read_text(encoding="utf-8")
