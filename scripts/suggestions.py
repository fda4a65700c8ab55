"""How many cards get a suggestion, and how many of those are wholly right.

    python -m scripts.suggestions [FILE...] [--show]

A line of a file is a card's text, " => ", and the steps that it means, as `short` writes them.
"?" marks a mechanical card that no steps carry out as it stands, "!" one that needs a workaround
even by hand, and "-" one with nothing mechanical in it. Other right readings follow " || ".
"""

import argparse
from pathlib import Path

import msgspec

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import Operation
from p2pblank.games.cards.suggestions import suggest

WORDINGS = Path(__file__).parents[1] / "tests" / "p2pblank" / "games" / "cards" / "wordings"
NO_STEPS = ("?", "!", "-")


def short(value: object) -> str:
    """Such as "adjust me -5; skip left". A field that is as its type has it is left out."""
    if isinstance(value, tuple):
        is_steps = any(isinstance(each, Operation) for each in value)
        return f"[{('; ' if is_steps else ' ').join(map(short, value))}]"
    if not isinstance(value, msgspec.Struct):
        return str(value).replace("$", "")
    fields = msgspec.structs.fields(value)
    given = [short(v) for f in fields if (v := getattr(value, f.name)) != f.default]
    tag = value.__struct_config__.tag
    return " ".join([str(tag), *given]) if tag else f"<{' '.join(given)}>"


def labelled(path: Path) -> list[tuple[str, list[str]]]:
    lines = (line.partition(" => ") for line in path.read_text(encoding="utf-8").splitlines())
    return [(text, right.split(" || ")) for text, _, right in lines if right]


def suggested(text: str) -> str:
    return short(suggest(Card(text=text)))[1:-1]


def report(path: Path, *, show: bool) -> None:
    cards = [(text, right, suggested(text)) for text, right in labelled(path)]
    mechanical = [got for _, right, got in cards if right != ["-"]]
    offered = [got in right for _, right, got in cards if got]
    workable = sum(right != ["!"] for _, right, _ in cards)
    print(
        f"{path.name}: {sum(map(bool, mechanical))} of {len(mechanical)} mechanical cards get a "
        f"suggestion; {sum(offered)} of {len(offered)} suggestions are right; "
        f"{workable} of {len(cards)} cards need no workaround"
    )
    for text, right, got in cards if show else ():
        if got not in right and (got or right[0] not in NO_STEPS):
            print(f"  {'wrong' if got else 'none '} {text}\n        {got}  is not  {right[0]}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(WORDINGS.glob("*.txt")))
    parser.add_argument("--show", action="store_true", help="list the wrong and missing ones")
    arguments = parser.parse_args()
    for file in arguments.files:
        report(file, show=arguments.show)
