"""When a typed guess is right at once (Q20).

A guess that does not match still goes to its author, so every doubt is settled as "no match".
"""

import re
import unicodedata

from p2pblank.games.questions.question import Solution
from p2pblank.text import one_line

_CLOSING = " .,;:!?…。、؟،।॥։።"
_ARTICLE = re.compile(r"^(the|an?) (?=\w)")
# A space between digits counts (1 1/2 is not 11/2), unless it only groups thousands.
_SPACING = re.compile(r"(?<!\d) | (?!\d)| (?=\d{3}(?!\d))")
# Accents that Unicode does not take apart, other spellings of one sign, and emoji styling.
_ALIKE = str.maketrans("øłđħıё‘’“”−–‐", "oldhiе''\"\"---", "\ufe0e\ufe0f")
_SCRIPTS_WITH_ACCENTS = ("LATIN", "GREEK")
_GIVING_UP = frozenset(
    {"idontknow", "idonotknow", "dontknow", "dunno", "idunno", "idk", "noidea", "ihavenoidea"}
)


def matches(guess: str, solution: Solution) -> bool:
    accepted = (solution.answer, *solution.also)
    if solution.exact:
        return _tidy(guess) in {_tidy(answer) for answer in accepted} - {""}
    guessed = forms(guess)
    return any(guessed & forms(answer) for answer in accepted)


def gives_up(guess: str) -> bool:
    """Whether it plainly says "I don't know"."""
    return any(form.replace("'", "") in _GIVING_UP for form in forms(guess))


def folded(text: str) -> str:
    """Without case, accents or closing punctuation. Punctuation that stands alone is kept."""
    narrow = _tidy("".join(map(_narrow, text)))
    letters = _without_accents(narrow.casefold().translate(_ALIKE))
    return letters.rstrip(_CLOSING) or letters


def forms(text: str) -> frozenset[str]:
    """Folded and without spacing, both with and without a leading article."""
    whole = folded(text)
    return frozenset(_SPACING.sub("", form) for form in (whole, _ARTICLE.sub("", whole))) - {""}


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text))


def _narrow(character: str) -> str:
    # NFKC for the width forms alone: on everything it would turn 2² into 22.
    has_width = unicodedata.decomposition(character).startswith(("<wide>", "<narrow>"))
    return unicodedata.normalize("NFKC", character) if has_width else character


def _without_accents(text: str) -> str:
    """Elsewhere a mark makes another letter or sign: й is not и, が not か, ≠ not =."""
    kept = []
    takes_accents = False
    for character in unicodedata.normalize("NFD", text):
        if not unicodedata.combining(character):
            takes_accents = unicodedata.name(character, "").startswith(_SCRIPTS_WITH_ACCENTS)
        elif takes_accents and character <= "\u036f":
            continue
        kept.append(character)
    return "".join(kept)
