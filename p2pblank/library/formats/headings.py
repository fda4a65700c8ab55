"""The lines that give a quiz its shape: numbers, rounds, and the word above a list of answers."""

import re
from functools import lru_cache

from p2pblank.library.formats.names import folded
from p2pblank.library.formats.reading import is_asked

NUMBER = re.compile(r"(?:(?:[QA]|Question |#)(?=\d)|\()?(\d{1,5})(?:[.):]+| [-–—]|(?<=[QA]\d))\s+")
_COUNTS = "one two three four five six seven eight nine ten i ii iii iv v vi vii viii ix x"
_WORDS = "round|runde|ronde|manche|ronda|rodada|runda|kolo|раунд|тур|part|teil|section"
_COUNT = rf"\d{{1,3}}|{_COUNTS.replace(' ', '|')}"
_ROUND = re.compile(
    rf"(?:(?:{_WORDS}) ?#?(?P<after>{_COUNT})|(?P<before>\d\d?)(?:\.|st|nd|rd|th|e|a) (?:{_WORDS})"
    r"|(?:round|runde|category|topic)(?=\s?:))\b(?:\s*[-–—:.,|)]+\s*|\s+(?=(?:\S+ ?){1,4}$)|$)"
    r"(?P<name>.*)|(?:[\w&']+ ){1,3}round|tie[- ]?break(?:er)?s?",
    re.IGNORECASE,
)
_ANSWERS = (
    r"(?:the |(?:quiz|correct) )?(?:answers|answer ?(?:key|sheet|list)|solutions|key$|antworten"
    r"|(?:auf)?lösungen|auflösung|r[ée]ponses|corrigé|respuestas|soluciones|respostas|gabarito"
    r"|risposte|soluzioni|antwoorden|oplossingen|facit|odpowiedzi|ответы|解答|答案)"
)
_ABOVE_ANSWERS = re.compile(
    rf"{_ANSWERS}(?:\W+(?:(?:to|for|zu|de|du) )?(?P<after>.*))?|(?P<before>.+?)\W+{_ANSWERS}\)?",
    re.IGNORECASE,
)
_ORNAMENT = " \t#*_=~:-–—[]"


def bare(text: str) -> str:
    """Empty for what cannot be a heading."""
    return "" if len(text) > 80 or is_asked(text) else text.strip(_ORNAMENT)


def is_round(text: str) -> bool:
    return bool(_ROUND.fullmatch(bare(text)))


def answers_for(text: str) -> str | None:
    """The round that "Round 2 answers" names, "" for plain "Answers", None for any other line."""
    match = None if NUMBER.match(text) else _ABOVE_ANSWERS.fullmatch(bare(text))
    name = match and (match["after"] or match["before"] or "")
    return name if name is not None and (is_round(name) or len(name.split()) < 4) else None


def speaks_of_answers(text: str) -> bool:
    """As "The answers are below, so no peeking!" does."""
    return bool(re.search(rf"\b{_ANSWERS}\b", text[:200], re.IGNORECASE))


def is_heading(text: str) -> bool:
    return is_round(text) or answers_for(text) is not None


def could_be_heading(text: str) -> bool:
    """As "Food and drink" could."""
    return 0 < len(bare(text).split()) <= 5 and not text.endswith(".") and not NUMBER.match(text)


@lru_cache(maxsize=256)
def set_name(heading: str) -> str:
    """Of "Round 1: Animals" it is "Animals"."""
    match = _ROUND.fullmatch(heading[:200])
    name = (match and (match["name"] or "").strip(" ()*")) or heading
    return f"Round {name}" if name.isdecimal() else name


def is_same_round(one: str, other: str) -> bool:
    counts = _count(one), _count(other)
    if all(counts):
        return counts[0] == counts[1]
    return bool(one) and folded(set_name(one)) == folded(set_name(other))


@lru_cache(maxsize=256)
def _count(heading: str) -> str:
    match = _ROUND.fullmatch(f"Round {heading}" if heading.isdecimal() else heading[:200])
    count = ((match and (match["after"] or match["before"])) or "").lower()
    return str(_COUNTS.split().index(count) % 10 + 1) if count in _COUNTS.split() else count
