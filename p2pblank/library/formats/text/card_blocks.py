"""Cards as people type them: a title, a value and some text, with an empty line between cards."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from p2pblank.games.cards.card import MAX_TITLE
from p2pblank.games.cards.points import UNIT, is_points
from p2pblank.library.formats.names import field_named
from p2pblank.library.formats.reading import Record, quoted, share
from p2pblank.library.formats.text.lines import Line, blocks_of, is_ruler, lines_of

_LABEL = re.compile(r"\**([^\W\d][\w ]{0,20}?)\**\s?[:：]\**\s*(.*)")
_HEADING = re.compile(r"#{1,6}\s+")
_BULLET = re.compile(r"\A(?:#{1,6}|[-*•])\s+(?!\d++(?! ?[x×] ))")
_NUMBERED = re.compile(r"#?(\d{1,5})[.):]?\s+(?![x×] )(?=\S)")
_COUNTER = re.compile(r"card #?\d+:?", re.IGNORECASE)
_AMOUNT = r"\d+(?:[,.]\d{3})*"
_VALUE = rf"[+\-−–]{_AMOUNT}(?: ?{UNIT})?|{_AMOUNT} ?{UNIT}"
_IN_TITLE = re.compile(
    rf"[(\[](?P<bracketed>{_VALUE}|\d{{1,3}})[)\]]"
    rf"|(?:^|(?<=[\s:,|]))(?P<bare>{_VALUE}|(?<=\s[-–—/]\s){_AMOUNT}(?=\s[-–—/]\s))"
    r"(?=$| [x×]\d+$|\s?[:|]|[.,]\s|\s[-–—/]\s)",
    re.IGNORECASE,
)
_TITLE_AND_TEXT = re.compile(r"(.{1,40}?)(?::| [-–—]) (.+)")
_JOINTS = " \t:|,/-–—"


def is_blocks(start: str) -> bool:
    """Whether it has values on lines of their own, or labels, as no table would."""
    lines = [line.text for line in lines_of(start)]
    return share(lines, lambda line: _label(line)[0] in ("title", "points")) > 0.1


def card_block_records(text: str, warnings: list[str]) -> Iterator[Record]:
    blocks = _cards_with_gaps(text, warnings) or list(_cards_in(text))
    if _has_heading(blocks) and not _has_value((first := blocks[0][0]).text):
        warnings.append(f"Line {first.number} was taken for a heading: {quoted(first.text)}.")
        del blocks[0]
    if len(blocks) > 1 and all(len(block) == 1 for block in blocks):
        warnings.append("Each line was read as one card.")
    for block, title in zip(blocks, _unnumbered([b[0].text for b in blocks]), strict=True):
        cells = _cells([title, *(line.text for line in block[1:])])
        yield Record(block[0].number, typed="yes", **cells)


def is_valued_list(start: str) -> bool:
    """Whether it is such as "- Cat (+2): purrs", which would pass for YAML."""
    lines = [line.text for line in lines_of(start)]
    return not any(_label(_BULLET.sub("", line))[0] for line in lines) and (
        share(lines, _has_value) > 0.4
    )


def _has_value(line: str) -> bool:
    return _label(line)[0] == "points" or bool(_IN_TITLE.search(line[: 2 * MAX_TITLE]))


def _cards_with_gaps(text: str, warnings: list[str]) -> list[list[Line]]:
    """Cards that have empty lines inside, and something else between them. Or else nothing."""
    blocks = list(blocks_of(text))
    if labelled := _by_labels(blocks):
        return labelled
    rulers = {line.number for line in lines_of(text) if is_ruler(line)}
    gaps = [range(above[-1].number, below[0].number) for above, below in pairwise(blocks)]
    for sign, starts in (
        ("an underlined title", _underlined(blocks, rulers)),
        ("a ruler", {gap.stop for gap in gaps if rulers.intersection(gap)}),
        ("two empty lines", {gap.stop for gap in gaps if len(gap) > 2}),
    ):
        cards = list(_cut([line for block in blocks for line in block], starts))
        if 1 < len(cards) < len(blocks) and _have_a_value_each(cards):
            warnings.append(f"A card was taken to begin at {sign}, not at each empty line.")
            return cards
    return []


def _underlined(blocks: list[list[Line]], rulers: set[int]) -> set[int]:
    """The titles, if that is all that rulers are for. A last line of text has one below it too."""
    titles = {block[0].number for block in blocks if block[0].number + 1 in rulers}
    if not titles or len(titles) != len(rulers):
        return set()
    first = min(titles)
    above = (line.text for block in blocks for line in block if line.number < first)
    return set() if any(map(_has_value, above)) else titles


def _by_labels(blocks: list[list[Line]]) -> list[list[Line]]:
    """Where each block begins with a label, a card runs until a title or a label that it has."""
    cards: list[list[Line]] = []
    seen: set[str | None] = set()
    for block in blocks:
        fields = [_label(line.text)[0] for line in block]
        if not fields[0] or "title" in fields[1:] or (not cards and fields[0] != "title"):
            return []
        if fields[0] == "title" or fields[0] in seen:
            cards.append([])
            seen.clear()
        cards[-1] += block
        seen.update(fields)
    return cards


def _have_a_value_each(cards: list[list[Line]]) -> bool:
    """Most have one, and none has two."""
    values = Counter(sum(_has_value(line.text) for line in card) for card in cards)
    return values.keys() <= {0, 1} and values[1] > max(1, values[0])


def _cards_in(text: str) -> Iterator[list[Line]]:
    blocks = list(blocks_of(text))
    lines = [line for block in blocks for line in block]
    headings = [line for line in lines if _HEADING.match(line.text)]
    if len(headings) == 1 and headings[0] == lines[0] and len(blocks) > 1 == len(blocks[0]):
        del blocks[0], lines[0]  # the deck's name
    elif len(headings) > 1 and len(headings) >= len(blocks) / 4:
        depth = max(len(line.text.split()[0]) for line in headings)
        lines = [
            line for line in lines if not re.match(rf"#{{1,{depth}}}(?<!#{{{depth}}})\s", line.text)
        ]
        yield from _cut(lines, {line.number for line in headings})
        return
    if _is_list(blocks):
        yield from ([line] for line in lines)
        return
    for block in blocks:
        yield from _cut(block, _starts_within(block))


def _is_list(blocks: list[list[Line]]) -> bool:
    """Whether each line is a card."""
    texts = [line.text for block in blocks for line in block]
    if any(_label(text)[0] in ("title", "points") for text in texts):
        return False
    valued = share(texts, _has_value)
    is_bulleted = len(texts) > 2 and all(map(_BULLET.match, texts[1:]))
    return valued > 0.7 or is_bulleted or (len(blocks) == 1 and not (len(texts) == 2 and valued))


def _starts_within(block: list[Line]) -> set[int]:
    """Where an empty line was forgotten: a card has one title and one value."""
    fields = [_label(line.text)[0] for line in block]
    titles = [line.number for line, field in zip(block, fields, strict=True) if field == "title"]
    values = [at for at, field in enumerate(fields) if field == "points"]
    if len(titles) > 1:
        return set(titles[1:]) if fields[0] == "title" else set()
    if len(values) < 2 or any(at + 1 in values for at in values[:50]):
        return set()
    if values[0] == 1:
        return {block[at - 1].number for at in values}
    return {block[at + 1].number for at in values[:-1]} if values[-1] == len(block) - 1 else set()


def _cut(lines: list[Line], starts: set[int]) -> Iterator[list[Line]]:
    card: list[Line] = []
    for line in lines:
        if card and line.number in starts:
            yield card
            card = []
        card.append(line)
    if card:
        yield card


def _has_heading(cards: list[list[Line]]) -> bool:
    """A first line that stands alone, above longer cards or above a list with bullets."""
    if len(cards) < 3 or len(cards[0]) > 1 or _BULLET.match(cards[0][0].text):
        return False
    return all(len(card) > 1 or _BULLET.match(card[0].text) for card in cards[1:])


def _unnumbered(texts: list[str]) -> list[str]:
    """Only where most have a number, and these count up: "99 Balloons" is a title."""
    matches = [_NUMBERED.match(text) for text in texts]
    numbers = [int(match[1]) for match in matches if match]
    steps = [after - before for before, after in pairwise(numbers) if after != 1]
    if len(numbers) <= 0.7 * len(texts) or steps.count(1) <= 0.7 * len(steps):
        return texts
    return [text[m.end() :] if m else text for text, m in zip(texts, matches, strict=True)]


@lru_cache(maxsize=64)
def _label(line: str) -> tuple[str | None, str]:
    if is_points(bare := line.strip("()[]*")) and len(bare) < 40:
        return "points", bare
    match = _LABEL.fullmatch(line)
    field = field_named(match[1], of_cards=True) if match else None
    return (field, match[2]) if match and field else (None, line)


def _cells(lines: list[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    text: list[str] = []
    has_title = any(_label(line)[0] == "title" for line in lines)
    if has_title and _COUNTER.fullmatch(lines[0]):
        lines = lines[1:]
    values = sum(_label(line)[0] == "points" for line in lines)
    for at, line in enumerate(lines):
        field, rest = _label(_BULLET.sub("", line))
        is_title = not has_title and "title" not in cells
        if is_title and (field is None or (at == 0 and values > 1)):  # a card may be called "42"
            cells["title"], value, more = _title_line(_BULLET.sub("", line), has_value=values > 0)
            cells |= {"points": value} if value else {}
            if (
                len(lines) == 1
                and not value
                and (parts := _TITLE_AND_TEXT.fullmatch(cells["title"]))
            ):
                cells["title"], more = parts.groups()
            text += [more]
        elif line.lower() == "keep":
            cells["keep"] = "yes"
        elif field and field != "text" and field != "id" and field not in cells:
            cells[field] = rest
        else:
            text.append(rest if field == "text" else line)
    return cells | {"text": "\n".join(text)}


def _title_line(line: str, has_value: bool) -> tuple[str, str, str]:
    """The title, value and text in "Cat (+2): purrs"."""
    title, value, text = line, "", ""
    if not has_value and (match := _IN_TITLE.search(line[: 2 * MAX_TITLE])):
        before, after = line[: match.start()], line[match.end() :]
        # "Lose 5 points" is a sentence, where "Cat - 5 points" and "Cat +5" are not.
        is_apart = before.rstrip()[-1:] in _JOINTS or not match[0][0].isdigit()
        if match["bracketed"] or is_apart:
            title, value, text = before, match["bracketed"] or match["bare"], after
            title, text = title.rstrip(_JOINTS), text.lstrip(_JOINTS + ".")
            if not title:
                title, text = text, ""
    if len(title) > MAX_TITLE:
        title, text = "", f"{title} {text}"
    return title.removesuffix(":"), value, text
