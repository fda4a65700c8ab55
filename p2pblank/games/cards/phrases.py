"""Who and how many, in the plain English of a card: a guess, for `suggestions` to suggest from."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from p2pblank.games.cards.operations import EACH, LEFT, ME, OTHERS, RIGHT, THEM

_LONGEST = 400  # of a sentence; the rest is not read
_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_NUMBER_WORD = re.compile(rf"\b({'|'.join(_NUMBERS)})\b")
_PLAYER = r"(?:player|person|opponent|friend)"
_MENTIONS = {
    OTHERS: r"every(?:one|body) (?:else|but you)|(?:all|each|every) (?:other|opponent)s?"
    r"(?: players?)?|the others|(?:your|all) opponents|other players",
    EACH: rf"every(?:one|body)|(?:all|each|every) {_PLAYER}s?",
    LEFT: rf"(?:the )?{_PLAYER} (?:on|to) (?:your|the) left|(?:the )?next {_PLAYER}",
    RIGHT: rf"(?:the )?{_PLAYER} (?:on|to) (?:your|the) right|(?:the )?previous {_PLAYER}",
    THEM: rf"(?:some|any)(?:one|body)(?: else)?|{_PLAYER}|they|them|their|whoever"
    r"|the (?:winner|loser|leader)",
    ME: r"you|your|yourself",
}
_MENTION = re.compile("|".join(rf"\b({words})\b" for words in _MENTIONS.values()))
_HELPING = re.compile(r"( (of your choice|must|may|will|can|to|has|have|all|each|now|also))* ")
_DENIED = re.compile(r"(not|n't|never|no)( be| get)? $")


def sentences(text: str) -> list[str]:
    text = text.lower().replace("’", "'").replace("−", "-")
    text = _NUMBER_WORD.sub(lambda word: str(_NUMBERS.index(word[0])), text)
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    return [" ".join(sentence.split())[:_LONGEST] for sentence in re.split(r"[.;!?\n]", text)]


@dataclass(frozen=True)
class Phrase:
    """Some words of a sentence, which begin with their verb."""

    match: re.Match[str]

    @property
    def is_denied(self) -> bool:
        return _DENIED.search(self._before) is not None

    @property
    def doer(self) -> str:
        """'Draw 2' and 'you draw 2' mean its player; 'everyone smiles and draws 2' does not."""
        mentions = list(_mentions(self._before))
        if mentions and _HELPING.fullmatch(self._before, mentions[-1][1]):
            return mentions[-1][0]
        if re.match(r"\w+[^s\W]s\b", self.match[0]):
            return next((role for role, _ in mentions if role != ME), THEM)
        return ME

    def named(self, otherwise: str = THEM) -> str:
        """The first player that is named from the verb on, other than the card's own."""
        rest = self.match.string[self.match.start() :]
        return next((role for role, _ in _mentions(rest) if role != ME), otherwise)

    def number(self, otherwise: int = 1) -> int:
        digits = re.search(r"\d+", self.match[0])
        return int(digits[0][:12]) if digits else otherwise

    def says(self, pattern: str) -> bool:
        """Anywhere in the sentence."""
        return re.search(rf"\b(?:{pattern})\b", self.match.string) is not None

    @property
    def _before(self) -> str:
        return self.match.string[: self.match.start()]


def _mentions(words: str) -> Iterator[tuple[str, int]]:
    for match in _MENTION.finditer(words):
        yield list(_MENTIONS)[(match.lastindex or 1) - 1], match.end()
