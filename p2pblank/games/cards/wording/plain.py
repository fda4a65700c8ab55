"""A card's words in one spelling: sentences in lower case, with digits, and roles for players."""

import re

from p2pblank.games.cards import operations as op

THEY = "$they"
"""Whoever was spoken of last."""
WINNER, LOSER = "$winner", "$loser"
PLAYER = r"(?P<p>\$\w+)"
WHOSE = rf"{PLAYER}'s"

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_NUMBERS = {word: n for n, word in enumerate(_UNITS)} | {"fifteen": 15}
_NUMBERS |= {word: 20 + 10 * n for n, word in enumerate(_TENS)}
_SIZES = {"hundred": 100, "thousand": 1_000, "million": 1_000_000}

_SPELLINGS = {
    r"[’‘]": "'",
    r"[−–](?=\d)": "-",
    r"\(\s*keep\s*\)|[*_~]": "",
    r'"[^"\n]*"|“[^”\n]*”': lambda quoted: re.sub(r"[^\w ']", "", quoted[0]),
    r"(?<=\d),(?=\d{3})": "",
    r"\bno[ -]one\b": "nobody",
    rf"\b({'|'.join(_NUMBERS)})\b": lambda word: str(_NUMBERS[word[0]]),
    r"\b([2-9])0-([1-9])\b(?!\d)": r"\1\2",
    rf"\b(a|\d{{1,3}}) ({'|'.join(_SIZES)})\b": lambda size: str(
        int(size[1].replace("a", "1")) * _SIZES[size[2]]
    ),
    r"(?<=\d) ?(?:pts?|points?)\b": " points",
    r"\b(?:minus|negative) (?=\d)": "-",
    r"(?:\bplus|\+) (?=\d)": "+",
    r"\b(?:immediately|instantly|right (?:now|away)|also|just|simply|please|automatically)\b": "",
    r"(?<!from )\bnow\b(?! on)": "",
    r"\b(?:draw (?:pile|deck)|deck)\b": "pile",
    r"\b(?:discard (?:pile|deck)|graveyard|discards pile)\b": "discards",
    r"\bcenter\b|\bmiddle(?: of the table)?\b": "centre",
    r"\b(?:your|their) (?:current |total |own )*(?:points? total|total|points)\b": lambda own: (
        f"{own[0].split()[0]} score"
    ),
    r"\b(?:can ?not|can't)\b": "cannot",
    r"\b(loses?) (\S+(?: points)?) and (a turn|your next turn)": r"\1 \2 and \1 \3",
    r"\b(?:you both|you each|both of you|each of you)\b": "you and they",
    r"\b(?:another player|an opponent|some(?:one|body) else) plays\b": "everyone else plays",
    r"\byou've\b": "you have",
    r"\bwho(?:m?ever) you (?:want|like|choose)\b": "anyone",
    r" - ?or ?- ": " or ",
    r"([+-]\d+(?: points)?) (every(?:one|body))\b": r"\1 to \2",
    r" & ": " and ",
    r"\bw/ ?": "with ",
    r"\bin order to\b": "to",
    r"\blose all (?:of your |your )?(?:points|score)": "lose all your score",
    r"\b(?:when|once) (?:this is )?played,": "",
}

_ONE = r"(?:player|person|opponent|friend)"
_MANY = r"(?:players|people|opponents)"
_SOMEONE = rf"(?:(?:the )?{_ONE} (?:with|who has|who is|who's)|whoever(?: has| is|'s))"
_SCORE = r"(?:score|points)"
_CHOSEN = r"(?: of your (?:choice|choosing)| you (?:choose|like|pick|want))"
_BESIDE = (
    rf"(?:(?:the )?{_ONE} (?:sitting )?(?:on|to) (?:your|the) {{0}}|your {{0}}"
    r"(?:-hand)? neighbou?r)"
)
_SUPERLATIVE = r"(?:\w{3,}est|most \w+|least \w+|best|worst)"
_DESCRIBED = (
    rf"(?:the )?(?:{_SUPERLATIVE}) {_ONE}(?: here| at the table| in the room)?"
    rf"|(?:(?:the )?{_ONE} (?:with|wearing|who|whose|sitting|nearest|closest)|whoever) "
    rf"(?:[\w']+ ){{0,4}}?(?:{_SUPERLATIVE}|most recently|last|next|nearest)\b(?: [\w']+){{0,4}}?"
    r"(?= (?:gains|gets|loses|draws|discards|misses|skips|takes|scores|must|is fined)\b|$)"
)
_ROLES = {
    op.LEADER: rf"the (?:current )?leader|the (?:leading|winning) {_ONE}"
    rf"|{_SOMEONE} (?:currently )?(?:the (?:most|highest) {_SCORE}|winning|in the lead|in first"
    rf"(?: place)?)|the {_ONE} in (?:the lead|first place)",
    op.LAST: rf"the (?:losing|trailing) {_ONE}|the {_ONE} in last(?: place)?"
    rf"|{_SOMEONE} (?:currently )?"
    rf"(?:the (?:fewest|least|lowest) {_SCORE}|losing|in last(?: place)?)",
    op.OTHERS: r"every(?:one|body) (?:else|(?:but|except) you)|(?:each|every) "
    rf"(?:other {_ONE}|opponent)"
    rf"|all (?:the |your )?(?:other {_MANY}|others|opponents)|the others|your opponents"
    rf"|(?:the )?other players",
    op.EACH: rf"every(?:one|body)|(?:each|every) {_ONE}|all (?:the )?{_MANY}",
    op.LEFT: _BESIDE.format("left") + rf"|(?:the )?next {_ONE}(?! (?:to|who|that)\b)",
    op.RIGHT: _BESIDE.format("right") + rf"|(?:the )?previous {_ONE}",
    THEY: rf"they|them|themselves|(?:that|the chosen|said) {_ONE}|he or she",
    op.THEM: rf"{_DESCRIBED}|(?:an?|any|1|another|target|some)"
    rf"(?: 1| other| chosen)? {_ONE}{_CHOSEN}?"
    rf"|(?:some|any)(?:one|body)(?: else)?{_CHOSEN}?|the {_ONE}{_CHOSEN}",
    WINNER: r"(?:the )?winner",
    LOSER: r"(?:the )?loser",
    op.ME: r"you(?:rself)?(?!')|whoever plays this(?: card)?",
}
_MENTION = "|".join(rf"\b({words})\b" for words in _ROLES.values())


def sentences(text: str) -> list[str]:
    text = text.lower()
    for spelling, usual in _SPELLINGS.items():
        text = re.sub(spelling, usual, text)  # type: ignore[call-overload]
    parts = (
        " ".join(part.split()).strip(",: ").removeprefix("- ")
        for part in re.split(r"[.;!?\n()…—]| - ", text)
    )
    return [part.replace(" ,", ",") for part in parts if part]


def last_named(words: str) -> str:
    """Whom "they" would mean after these words."""
    named = re.findall(r"\$(?!me|they|winner|loser)\w+", words)
    return str(named[-1]) if named else op.THEM


def with_roles(sentence: str) -> str:
    named = re.sub(_MENTION, lambda found: list(_ROLES)[(found.lastindex or 1) - 1], sentence)
    named = re.sub(r"\byour(?: own)?\b", f"{op.ME}'s", named)
    named = re.sub(r"\b(?:their|his or her)(?: own)?\b", f"{THEY}'s", named)
    return re.sub(r"(\$\w+)'(?= )", r"\1's", named).replace("you're", f"{op.ME} are")
