"""What to tell an author about a question: what bars it, and what only weakens it (Q1)."""

import re

from p2pblank.games.questions.matching import forms
from p2pblank.games.questions.question import MAX_ALSO, MAX_ANSWER, MAX_QUESTION, Question
from p2pblank.text import one_line

_YES_OR_NO = frozenset({"yes", "no", "true", "false", "yep", "nope"})
_ASKS_YES_OR_NO = re.compile(
    r"(is|are|was|were|am|do|does|did|has|have|had|can|could|would|should)(n['’]t)? "
    r"(?!you (name|tell|say|spell|list|guess|know|remember)\b)[^.!:]*$"
    r"|.*\b(true or false|yes or no)\b"
)
_LISTS_OPTIONS = re.compile(
    r"\bwhich (one )?of (these|the following)\b|(^|[\s(])a[).:] .*[\s(]b[).:] |\b1\) .*\b2\) "
)


def is_blank(text: str) -> bool:
    return not one_line(text).strip("\u200c\u200d ")


def fault_in(question: Question) -> str:
    """Why it cannot be played. Empty if it can."""
    if is_blank(question.question):
        return "The question is empty."
    if is_blank(question.answer):
        return "The question has no answer."
    if len(question.question) > MAX_QUESTION:
        return f"A question can have at most {MAX_QUESTION:,} characters."
    if any(len(answer) > MAX_ANSWER for answer in (question.answer, *question.also)):
        return f"An answer can have at most {MAX_ANSWER:,} characters."
    if len(question.also) > MAX_ALSO:
        return f"A question can have at most {MAX_ALSO} further answers."
    return ""


def warning_for(question: Question) -> str:
    """A word against yes/no and multiple-choice questions, which stay allowed. Empty if none."""
    text = one_line(question.question).casefold()
    offers_choice = _LISTS_OPTIONS.search(text) or _offers_its_answer(text, question.answer)
    if forms(question.answer) & _YES_OR_NO or (_ASKS_YES_OR_NO.match(text) and not offers_choice):
        return "This looks like a yes/no question: after one miss, the next player cannot be wrong."
    if offers_choice:
        return "This looks like multiple choice: each miss makes it easier for the next player."
    return ""


def _offers_its_answer(text: str, answer: str) -> bool:
    """As in "Which is bigger, Mars or Venus?"."""
    option = re.escape(re.sub(r"^(the|an?) ", "", one_line(answer).casefold()))
    return bool(option and " or " in text and re.search(rf"(?<!\w){option}(?!\w)", text))
