"""Tells the format of a file from its start."""

import re

from p2pblank.errors import Problem
from p2pblank.games.cards.points import is_points
from p2pblank.library.formats.headings import NUMBER
from p2pblank.library.formats.names import names_cards, names_questions
from p2pblank.library.formats.reading import ReadOptions, WrongKind, share
from p2pblank.library.formats.tables.delimited import Row, is_one_column, read_rows
from p2pblank.library.formats.text import quiz_lines
from p2pblank.library.formats.text.anki import has_settings, is_anki
from p2pblank.library.formats.text.card_blocks import is_blocks, is_valued_list
from p2pblank.library.formats.text.lines import lines_of
from p2pblank.library.formats.text.quiz_blocks import has_answer_lines, has_question_blocks
from p2pblank.library.formats.trees import parsing

START = 30_000
"""How many characters it is told from."""

_WEB_PAGE = re.compile(r"\s*<(?:!doctype|html|\?xml)", re.IGNORECASE)
_SETTINGS = re.compile(r"^\[\[?[\w .\"-]+\]\]?\n[a-z_]+ ?= ?\S", re.MULTILINE)
_ANSWERED = re.compile(r"\?\"?(?::| [-–—=]) \S")
_SURELY_YAML = re.compile(r"^[ \t]*- [\w\"']+: |\?[\"']?:$", re.MULTILINE)
_NUMBERED_QUESTION = re.compile(r"^\**\d+[.)] .*\?\**$", re.MULTILINE)


def workbook_format(data: bytes) -> str | None:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "ods" if b"META-INF/" in data else "xlsx"
    return "xls" if data.startswith(b"\xd0\xcf\x11\xe0") else None


def format_of(start: str, options: ReadOptions, of_cards: bool) -> str:
    """The surest signs come first."""
    _refuse_others(start)
    if parsing.is_json(start):
        return "json"
    if quiz_lines.is_gift(start):
        return "gift"
    rows, separator = read_rows(start, options.separator)
    headed = any(names_cards(row.cells) or names_questions(row.cells) for row in rows[:10])
    if is_anki(start) and (not headed or (has_settings(start) and not of_cards)):
        return "anki"
    if options.separator in ("*", "`"):
        return "irc"
    if (
        headed
        or is_one_column(start)
        or options.separator
        or (options.columns and not parsing.is_yaml(start))
    ):
        return "csv"
    if quiz_lines.is_trivia_qa(start):
        return "opentriviaqa"
    answered = has_answer_lines(start)
    is_typed = answered or (of_cards and is_blocks(start))  # with a list in some text
    is_list = is_valued_list(start) if of_cards else bool(_NUMBERED_QUESTION.search(start))
    if parsing.is_yaml(start) and not is_list and (_SURELY_YAML.search(start) or not is_typed):
        return "yaml"
    if answered:
        if of_cards:
            raise WrongKind(holds_cards=False)
        return "blocks"
    if not is_typed and quiz_lines.irc_mark(start):
        return "irc"
    lines = [line.text for line in lines_of(start)]
    cut = sum(len(row.cells) > 1 for row in rows) / max(len(rows), 1)
    if not of_cards:
        return _of_questions(start, lines, cut)
    if share(lines, _ANSWERED.search) > 0.6 and not is_blocks(start) and "\n\n" not in start:
        return "quizlet"
    return "csv" if _is_card_table(rows, separator, lines, cut) else "blocks"


def _refuse_others(start: str) -> None:
    """These would be read as lines of nonsense."""
    if _WEB_PAGE.match(start):
        raise Problem("The file is a web page or XML.", "Download the file itself, not its page.")
    if start.startswith("{\\rtf"):
        raise Problem("The file is a rich text document.", "Save it as plain text.")
    if _SETTINGS.search(start):
        raise Problem("The file is TOML or INI.", "Save its content as CSV, JSON or YAML.")


def _of_questions(start: str, lines: list[str], cut: float) -> str:
    """`cut` is the share of rows that a separator cuts."""
    if (
        cut < 0.8 or share(lines, re.compile(r"[,;](?! )|[|\t]").search) < 0.2
    ) and has_question_blocks(start):
        return "blocks"
    if quiz_lines.pair_marks(start):
        return "quizlet"
    if cut < 0.6 and is_blocks(start):
        raise WrongKind(holds_cards=True)
    if cut < 0.6 and share(lines, NUMBER.match) > 0.3:
        return "blocks"
    return "yaml" if parsing.is_flat_yaml(lines) else "csv"


def _is_card_table(rows: list[Row], separator: str, lines: list[str], cut: float) -> bool:
    # Sentences have commas too, but with a space after them.
    tight = share(lines, re.compile(rf"{re.escape(separator)}(?! )").search)
    valued = sum(any(map(is_points, row.cells[1:])) for row in rows) / max(len(rows), 1)
    return cut > 0.6 and (separator != "," or max(tight, valued) > 0.6)
