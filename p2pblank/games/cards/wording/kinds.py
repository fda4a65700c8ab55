"""Cards that are named by their kind: "all your cat cards", "each negative card in play"."""

import re

from p2pblank.games.cards import places
from p2pblank.games.cards.operations import Matching
from p2pblank.games.cards.wording.plain import THEY

_NOT_A_KIND = (
    r"(?!(?:cards?|points?|scores?|players?|turns?|rounds?|hands?|this|that|it|the|other|next|of"
    r"|all|every|each|rules?|effects?|\w*ones?|times?|seconds?|minutes?|\d+)\b)"
)
_PARTS = (
    r"(?:everything|(?:(?:all|every|each) (?:of )?(?:the )?)?(?:(?P<owner>\$\w+)'s )?"
    rf"(?:(?:(?P<noun>{_NOT_A_KIND}[a-z-]+) )?cards?|(?P<plural>{_NOT_A_KIND}[a-z-]+)))"
    r"(?: (?:with|containing|that mentions?|mentioning) the word '?(?P<word>\w+)'?"
    r"(?: on (?:it|\$they))?)?"
    r"(?: in play| on the table| in front of (?P<front>\$\w+)| (?P<have>\$\w+) (?:have|has|own)s?"
    r"(?:(?<=cards \$me have)|(?<=card \$me have)| in play)| in the (?P<discards>discards))?"
)
KIND = f"(?P<kind>{re.sub(r'[?]P<[a-z]+>', '?:', _PARTS)})"


def kind_of(words: str, they: str) -> Matching:
    parts = re.fullmatch(_PARTS, words)
    assert parts is not None
    owner = parts["owner"] or parts["front"] or parts["have"]
    place = places.table(they if owner == THEY else owner) if owner else places.OUT
    place = places.DISCARDS if parts["discards"] else place
    noun = parts["noun"] or re.sub(r"(?<!s)s$", "", parts["plural"] or "")
    if noun in ("positive", "negative"):
        return Matching(place, word=parts["word"] or "", sign="+" if noun == "positive" else "-")
    return Matching(place, tag=noun, word=parts["word"] or "")
