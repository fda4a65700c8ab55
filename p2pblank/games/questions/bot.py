"""A bot for Questions. It sees one seat's view, and knows a part of the starter questions."""

import random
import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from p2pblank.games.contract.moves import Accept, EndNow, Move, Pass
from p2pblank.games.questions.matching import folded, matches
from p2pblank.games.questions.moves import Answer, Judge, Roll, Score, TypedOnly, Vote
from p2pblank.games.questions.question import Solution
from p2pblank.games.questions.spiral import SPIRALS
from p2pblank.games.questions.starter import starter_questions
from p2pblank.games.questions.state import Guess, Phase
from p2pblank.games.questions.view import AskingView, QuestionsView

KNOWN_SHARE = 0.55
HUNCH_SHARE = 0.6
"""How often it tries something, where it does not know."""

_LETTERS_PER_SLIP = 5
_PADDING = re.compile(
    r"an?|the|i|it'?s?|that('s)?|is|was|are|they('re)?|in|of|on|my|his|her|their|think|guess|say"
    r"|believe|must|be|maybe|perhaps|probably|surely|definitely|answer|called|u[mh]|er|hm+|well"
)
_HEDGES = frozenset({"not", "no", "never", "isn't", "or", "and", "nor", "north", "south"})


def choose(view: QuestionsView, moves: Sequence[Move], rng: random.Random) -> Move | None:
    """One of the moves, with its text filled in. None if there is nothing to do now."""
    others_would_end = set(view.votes_to_end) - {view.you}
    if (vote := EndNow(agree=bool(others_would_end))) in moves:
        return vote
    for move in (Accept(), Roll()):
        if move in moves:
            return move
    if view.phase is Phase.WRITE and Pass() in moves:
        return Pass()
    if Score(3) in moves:
        return Score(1 if _is_worth_another_roll(view) else 3)
    if view.asking is None:
        return None
    if view.challenge and Vote(overturn=True) in moves:
        return Vote(overturn=_was_misjudged(view.challenge.guess, view.asking))
    if Answer() in moves and view.you:
        return _guess(view.you, view.asking, rng)
    guess = view.asking.guesses[-1]
    if guess.how == "typed" and Judge(right=True) in moves:
        return Judge(right=is_close(guess.text, view.asking.text, view.asking.solution))
    return TypedOnly() if TypedOnly() in moves else None


def is_close(guess: str, question: str, solution: Solution | None) -> bool:
    """Whether a fair author would accept it: a match, but for a slip or a few more words."""
    if solution is None:
        return False
    if matches(guess, solution):
        return True
    if solution.exact:
        return False
    answers = (solution.answer, *solution.also)
    # "Paris, France" is Paris, but "3 million" is not 3.
    spare_word = not any(character.isdigit() for answer in answers for character in answer)
    return any(
        _says(_words(guess), _words(answer), _words(question), spare_word) for answer in answers
    )


@lru_cache(maxsize=16)
def knowledge(name: str) -> dict[str, str]:
    """The starter questions that a bot of this name has learnt, with their answers."""
    lessons = random.Random(name)
    return {q.question: q.answer for q in starter_questions() if lessons.random() < KNOWN_SHARE}


def _guess(name: str, asking: AskingView, rng: random.Random) -> Move:
    known = knowledge(name)
    if asking.text in known:
        return Answer(known[asking.text])
    if rng.random() >= HUNCH_SHARE:
        return Pass()
    tried = {guess.text for guess in asking.guesses}
    untried = [question for question, answer in known.items() if answer not in tried]
    alike = process.extract(asking.text, untried, scorer=fuzz.token_set_ratio, limit=3)
    return Answer(known[rng.choice(alike)[0]])


def _is_worth_another_roll(view: QuestionsView) -> bool:
    """A leader hurries over the last stretch, to end the game while still ahead."""
    you = next(player for player in view.players if player.name == view.you)
    lead = view.scores[you.name] - max(s for name, s in view.scores.items() if name != you.name)
    if view.variant:
        return lead > 0 and you.homeward and you.space <= 6
    return lead > 0 and SPIRALS[view.board].is_centre(you.space + 6)


def _was_misjudged(guess: Guess, asking: AskingView) -> bool:
    """It did not hear a spoken guess, so there it trusts the author."""
    if guess.how != "typed":
        return False
    return is_close(guess.text, asking.text, asking.solution) != guess.right


def _words(text: str) -> list[str]:
    words = re.split(r"[.,;:!?]* +", folded(text))
    return [word for word in words if not _PADDING.fullmatch(word)] or words


def _says(guess: list[str], answer: list[str], question: list[str], spare_word: bool) -> bool:
    """Words echoed from the question add nothing, so they are left out."""
    if _HEDGES.intersection(guess).difference(answer):
        return False
    words = [word for word in guess if word in answer or word not in question]
    readings = [words, words[1:], words[:-1]] if spare_word else [words]
    return any(_is_slip("".join(reading), "".join(answer)) for reading in readings)


def _is_slip(guess: str, answer: str) -> bool:
    """Numbers and signs allow none, and a word must begin right: Ireland is not Iceland."""
    if not (answer.isalpha() and guess[:2] == answer[:2]):
        return guess == answer
    slips = min(2, len(answer) // _LETTERS_PER_SLIP)
    return guess == f"{answer}s" or OSA.distance(guess, answer) <= slips
