"""Quizzes kept as plain text, in the formats of quiz bots, Moodle and Quizlet."""

import re
from collections.abc import Iterator

from p2pblank.library.formats.headings import could_be_heading, is_heading
from p2pblank.library.formats.reading import Record, is_asked, is_label, share
from p2pblank.library.formats.tables.delimited import separator_named
from p2pblank.library.formats.text.lines import blocks_of, lines_of

_TRIVIA_QA = re.compile(r"^[ \t]*#Q\b", re.IGNORECASE | re.MULTILINE)
_ESSENCE = re.compile(r"(.*?)#([^#]+)#(.*)")
"""MoxQuizz marks the part of an answer that is enough."""
_ASKED_AND_ANSWERED = re.compile(r"[^?\t]+\? +[^?\t,;|*:][^?\t;|]*")
_Q = re.compile(r"\A(?:Q|Question)[:.] +")
_A = re.compile(r"\A(?:A:|(?i:ans|answer):) +")
_GIFT = re.compile(r"\{\s*(?:[=~#][^{}]*|T|F|TRUE|FALSE)\}")
_GIFT_PARTS = re.compile(r"(?:::.*?::)?\s*(?:\[\w+\])?([^{}]*)\{([^{}]*)\}(.*)", re.DOTALL)
_GIFT_CHOICE = re.compile(r"([=~])(%-?[\d.]+%)?([^=~#]*)(?:#[^=~]*)?")
_ESCAPED = str.maketrans("=~#{}:", "\ue000\ue001\ue002\ue003\ue004\ue005")
_UNESCAPED = {hidden: shown for shown, hidden in _ESCAPED.items()}
_ONE_DASH = str.maketrans("–—", "--")
_DASHES = (" - ", " = ", " :: ", "::", " -> ", " => ")


def is_trivia_qa(start: str) -> bool:
    return bool(_TRIVIA_QA.search(start))


def trivia_qa_records(text: str) -> list[Record]:
    """OpenTriviaQA: "#Q" and a question of any number of lines, "^" and the answer, options."""
    records: list[Record] = []
    for number, line in lines_of(text, blanks=True):
        if _TRIVIA_QA.match(line):
            flaw = "It has no answer after a ^."
            records.append(Record(number, flaw, question=line[2:], spelt="yes"))
        elif records and "answer" not in (record := records[-1]):
            if line.startswith("^"):
                record["answer"], record.flaw = line[1:], ""
            elif len(record["question"]) < 10_000:
                record["question"] += f"\n{line}"
        elif records and re.match(r"[A-Z]\s", line):
            record.options.append(line[2:])
        elif line.startswith("^"):
            records.append(Record(number, "It is an answer with no #Q line before it.", answer=""))
    return records


def is_gift(start: str) -> bool:
    return len(_GIFT.findall(start)) > start.count("{") / 2


def gift_records(text: str) -> Iterator[Record]:
    """Moodle's GIFT: "::name:: question {=right ~wrong}"."""
    name = ""
    text = re.sub(r"\\([=~#{}:])", lambda match: match[1].translate(_ESCAPED), text)
    for block in blocks_of(re.sub(r"(?m)^[ \t]*//.*|(?<=\})(?=\n::)", "\0", text)):
        lines = [line for line in block if line.text != "\0"]
        if lines and lines[0].text.startswith("$CATEGORY:"):
            name = lines.pop(0).text.removeprefix("$CATEGORY:").rpartition("/")[2]
        for part in filter(str.strip, "\n".join(line.text for line in lines).split("\0")):
            record = _gift_record(lines[0].number, part.strip()[:10_000])
            record.update({f: words.translate(_UNESCAPED) for f, words in record.items()})
            record.update(set=name, spelt="yes")
            yield record


def _gift_record(line: int, text: str) -> Record:
    if not (match := _GIFT_PARTS.fullmatch(text)) or "->" in match[2] or "{" in match[3]:
        return Record(line, "It is no question with one answer between { and }.")
    body, _, notes = match[2].strip().partition("####")
    question = f"{match[1]}_____{match[3]}" if match[3].strip() else match[1]
    if (truth := body.partition("#")[0].strip()) in ("T", "TRUE", "F", "FALSE"):
        body = "=True ~False" if truth[0] == "T" else "=False ~True"
    elif body.startswith("#"):  # a number, with its tolerance
        body = re.sub(r":[\d.]+", "", "=" + body.lstrip("#= \n")).replace("..", " to ")
    right, wrong = list[str](), list[str]()
    for mark, weight, words in _GIFT_CHOICE.findall(body):
        is_right = weight[1] not in "-0" if weight else mark == "="
        (right if is_right else wrong).append(words.strip().translate(_UNESCAPED))
    answer, *also = [", ".join(right)] if "=" not in body else right or [""]
    record = Record(line, question=question, answer=answer, notes=notes)
    record.also, record.options = also, wrong and wrong + right
    return record


def irc_mark(start: str) -> str | None:
    """The * or ` that most lines have between a question and its answer."""
    lines = [line for _, line in lines_of(start) if not _is_comment(line)]
    tabs = share(lines, lambda line: "\t" in line)
    for mark in "`*":
        # Not a marked option beside a separator, nor a sum in a table's question.
        between = re.compile(rf"[^,;|\t\s*] ?\{mark} ?(?![,;|\t*]|$)(?![^{mark}]*\?\"?[,;|\t])")
        if share(lines, between.search) > max(0.45, tabs):
            return mark
    return None


def irc_records(text: str, mark: str) -> Iterator[Record]:
    """question*answer*further answer, as IRC quiz bots have it."""
    lines = list(lines_of(text))
    parts = [line.text.split(mark, 2) for line in lines[:500]]
    has_categories = share([p[-1] if len(p) == 3 else "" for p in parts], bool) > 0.9 and (
        is_label([p[0] for p in parts]) or share([p[1] for p in parts if p[1:]], is_asked) > 0.5
    )
    for number, line in lines:
        if _is_comment(line) and mark not in line:
            continue
        category = line.partition(mark)[0] if has_categories and line.count(mark) > 1 else ""
        if category:
            line = line.replace(mark, ": ", 1)
        # A mark before the question ends is part of it, as in "Who starred in M*A*S*H?*Alda".
        ends = re.search(rf"\?[\"')]? ?{re.escape(mark)}", line)
        tight = ends or re.search(rf"(?<! ){re.escape(mark)}", line)  # not that in "2 * 3"
        cut = tight.end() - len(mark) if tight else line.find(mark)
        if cut < 0:
            yield Record(number, f"It has no {mark} between a question and an answer.")
            continue
        question, rest = line[:cut], line[cut + len(mark) :]
        answers = [answer for answer in rest.split(mark) if answer.strip()] or [""]
        flaw = ""
        if not ends and answers[1:] and re.match(r"\d\*\d", line[cut - 1 :]):
            flaw = f"It is not clear which {mark} ends the question."
        elif len(answers) > 2 and all(len(part) == 1 and part.isupper() for part in answers[:2]):
            if not ends and len(answers[-1].strip()) > 1:
                flaw = f"It is not clear which {mark} ends the question."
            answers = [rest]  # M*A*S*H
        answer, also = with_essence(answers[0])
        record = Record(number, flaw, question=question, answer=answer, category=category)
        record.also = also + answers[1:]
        yield record


def _is_comment(line: str) -> bool:
    return line.startswith(("#", "//", ";"))


def with_essence(answer: str) -> tuple[str, list[str]]:
    if answer.count("#") == 2 and (match := _ESSENCE.fullmatch(answer.strip())):
        is_sharp = match[1][-1:].isalnum()  # C# and F#
        if not is_sharp:
            return "".join(match.groups()), [match[2]]
    return answer, []


def pair_marks(start: str) -> tuple[str, str] | None:
    """What Quizlet was told to put after a term and after a card, where that makes no table."""
    lines = [line.translate(_ONE_DASH) for _, line in lines_of(start) if not is_heading(line)]
    if len(lines) == 1 and len(cards := lines[0].rstrip(";").split(";")) > 1:
        for mark in ("\t", *_DASHES, ","):
            if sum(mark in card for card in cards) >= 0.7 * len(cards):
                return mark, ";"
    for mark in _DASHES:
        found = sum(mark in line and "\t" not in line for line in lines) / max(len(lines), 1)
        if found >= 0.7 and share(lines, re.compile(r"\S[,;|]\S").search) < found:
            return mark, "\n"
    if (
        share([line for line in lines if not could_be_heading(line)], _ASKED_AND_ANSWERED.fullmatch)
        >= 0.8
        and share(lines, is_asked) > 0.6
    ):
        return " ", "\n"
    return None


def pair_records(text: str, between: str, after: str) -> Iterator[Record]:
    between = separator_named(between)
    for number, line in lines_of(text):
        for card in _cards_on(line, between, after):
            alike = card.translate(_ONE_DASH) if "-" in between else card
            cut = alike.find(f"?{between}") + 1 or alike.find(between)
            if cut <= 0 or between == " " or is_heading(card):  # left to the mapper
                yield Record(number, question=_Q.sub("", card))
            else:
                answer = _A.sub("", card[cut + len(between) :].strip())
                yield Record(number, question=_Q.sub("", card[:cut]), answer=answer)


def _cards_on(line: str, between: str, after: str) -> list[str]:
    """Quizlet escapes nothing, so a piece with no term is the rest of the definition before it."""
    cards: list[list[str]] = []
    for piece in filter(str.strip, line.split(after)):
        if cards and between not in piece:
            cards[-1].append(piece)
        else:
            cards.append([piece])
    return [after.join(pieces) for pieces in cards]
