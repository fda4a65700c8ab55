"""Dares, contests and conditions: what people settle, and what follows either way (C21)."""

import re
from typing import Any

from msgspec.structs import replace

from p2pblank.games.cards import operations as op
from p2pblank.games.cards.blanks import with_players
from p2pblank.games.cards.operations import EVERYONE, ME, THEM, WHO
from p2pblank.games.cards.wording.clauses import MUST, at_once
from p2pblank.games.cards.wording.later import GAME_WORDS, STATE, after_task, sentence
from p2pblank.games.cards.wording.plain import LOSER, THEY, WINNER, last_named
from p2pblank.games.cards.wording.said import Steps

IS_IT_SO = "Is it so?"

_DARED = re.compile(
    r"(?:(?:dare|challenge|make|force|choose|pick) (?P<chosen>\$\w+),? (?:to|who must) "
    rf"|(?P<doer>\$\w+) {MUST})"
)
_FAILS = r"(?:cannot|can't|don't|doesn't|do not|does not|won't|fails?|refuses?|chickens? out)"
_OTHERWISE = re.compile(
    rf"(?:otherwise|or else|or|else|if not|failure|fail(?: and)?|refuse and|on (?:a )?failure|wrong"
    rf"|(?:if )?tails|if \$\w+ {_FAILS}(?: or {_FAILS})?(?: to)?(?: do (?:it|so))?)[,:]? "
    r"(?:then )?(?P<deed>.+)"
)
_IF_SO = re.compile(
    r"(?:success|succeed and|on (?:a )?success|(?:if )?heads|correct|right|if so|if successful"
    r"|if \$\w+ (?:do|does|succeeds?|can|manages?|wins?)(?: it| so)?)[,:]? (?:then )?(?P<deed>.+)"
)
_OUTDOES = re.compile(r"whoever .*\b(?:the (?:\w{3,}est|most|best|worst|least)|first)\b")
_ROBS = re.compile(r"(?:mug|rob|tax|fine|sue|hit|attack|charge|bill) \$\w+")
_GOES_ON = re.compile(r"\b(?:before|until|during|while|ever|next|again|still|later)\b")
_EFFECT = re.compile(
    r"(?<!\w)[+-]\d|\d points|\b(?:gain|lose|get|win|pay|draw)s? \d+(?:$|,| and | or | cards?)"
    r"|\bdiscard|\bwhenever|\bsteal.* cards?\b|\bdraw an? card|'s score\b"
)
_HEDGES = re.compile(
    r"^(?:on an?|odds?|evens?|\d+)\b|\b"
    r"(?:if|or|else|otherwise|unless|when\w*|who\w*|each|every|per|first|last|try)\b"
    r"|\b(?:gets?|gains?|loses?|is|are|\$\w+)$|\$(?:winner|loser)"
)
_TO_GAIN = r"(?:,? (?:to|(?<!\$me )and)|(?P<price> for))"


def dared_in(task: str) -> str:
    found = _DARED.match(task)
    who = (found["chosen"] or found["doer"]) if found else ME
    return THEM if who == THEY else who


def _dare(who: str, won: Any = (), lost: Any = (), task: str = "") -> Steps:
    return [op.SetDare(who, won, lost, task)] if won or lost else []


def _outcome(deed: str, who: str, task: str = "") -> tuple[op.Operation, ...]:
    """One who is dared is "you" or "they". A deed with no doer is theirs too."""
    steps = at_once(deed, WHO, WHO if who != ME else last_named(task))
    return tuple(with_players(s, lambda p: WHO if p == who == ME else p) for s in steps)


def _is_task(words: str) -> bool:
    return bool(words) and not (GAME_WORDS.search(words) or _GOES_ON.search(words))


def _can_be_dared(words: str) -> bool:
    """Where the stakes say that it is a dare, it may be anything but a further effect."""
    return bool(words) and not _EFFECT.search(words)


def is_loss(steps: Steps) -> bool:
    match steps[0]:
        case op.Adjust(_, int(by)):
            return by < 0
        case op.MoveCards(to=to) | op.AskToPick(to=to):
            return to == "discards"
    return isinstance(steps[0], op.Skip)


def in_one(words: str) -> Steps:
    """ "Sing or lose 5", "sing to gain 5", "lose 5 unless you sing"."""
    who = dared_in(words)
    for joint in reversed(list(re.finditer(r",? or (?:else,? )?|,? (?=otherwise|if not)", words))):
        task, deed = words[: joint.start()], words[joint.end() :]
        deed = found["deed"] if (found := _OTHERWISE.fullmatch(deed)) else deed
        if lost := _outcome(deed, who, task):
            task = task.removeprefix("either ")
            first = in_one(task) or _condition(task, "")
            if first and isinstance(first[0], op.SetDare) and not first[0].lost:
                return [replace(first[0], lost=lost)]
            won = _outcome(task.removeprefix(f"{who} "), who)
            if won and (isinstance(won[0], op.Adjust) or not is_loss(lost)):
                return ()  # a choice between two effects is no dare
            return _dare(who, won, lost) if won or _can_be_dared(task) else ()
    if found := re.fullmatch(r"(?P<deed>.+?),? unless (?P<task>.+)", words):
        lost = _outcome(found["deed"], who)
        return _dare(who, (), lost) if _can_be_dared(found["task"]) else ()
    for joint in re.finditer(f"{_TO_GAIN} ", words):
        task, deed = words[: joint.start()], words[joint.end() :]
        is_price = re.fullmatch(r"\+\d+|\+?\d+ (?:\w+ )?points", deed)
        is_task = _can_be_dared(task) if joint[0].endswith(("to ", "for ")) else _is_task(task)
        if is_task and (not joint["price"] or (is_price and not _ROBS.fullmatch(task))):
            won = _outcome(f"gain {deed}" if is_price else deed, who)
            if won and isinstance(won[0], op.Adjust | op.ExtraTurn) and not is_loss(won):
                return _dare(who, won)
    return ()


def priced(words: str, *, is_first: bool) -> Steps:
    """A joke or a task that ends in its points, with no "if" about it: "eat a leek +5"."""
    label, _, rest = words.partition(": ")
    if rest:  # a later one may name an outcome: "odd: gain 5"
        is_heading = is_first and _is_task(label) and not _HEDGES.search(label)
        return sentence(rest) if is_heading else ()
    shapes = (
        r"(.+?)[,:]? ([+-]\d.*)",
        r"(.+?)(?:,|,? and|,? then) ((?:\$me |\$they ).+|(?:lose|gain) .+)",
    )
    for found in filter(None, (re.fullmatch(shape, words) for shape in shapes)):
        if _is_task(found[1]) and dared_in(found[1]) == ME and not _HEDGES.search(found[1]):
            return at_once(found[2], ME, last_named(found[1]))
    return ()


def after(words: str, task: str, last: op.Operation | None) -> Steps:
    """A sentence that says what follows. It goes into the dare before it, if that has room."""
    open_dare = last if isinstance(last, op.SetDare) else None
    who = (open_dare.player or ME) if open_dare else dared_in(task)
    if not open_dare and re.match(r"if \$they", words) and who == ME and THEM in task:
        who = THEM if re.search(_FAILS, words) or _IF_SO.fullmatch(words) else ME
    steps: Steps = ()
    if (found := _OTHERWISE.fullmatch(words)) and (task or open_dare):
        steps = _dare(who, (), _outcome(found["deed"], who, task))
    elif (found := _IF_SO.fullmatch(words)) and task:
        steps = _dare(who, _outcome(found["deed"], who, task))
    steps = steps or _contest(words, task) or _condition(words, task)
    if not (steps and open_dare and isinstance(new := steps[0], op.SetDare)):
        return steps
    if open_dare.won and open_dare.lost:
        return ()
    if open_dare.player == EVERYONE == new.player:  # a winner and a loser
        return [open_dare, new]
    if found and _OTHERWISE.fullmatch(words) and open_dare.lost:  # "if you fall, …; otherwise …"
        return [replace(open_dare, won=new.lost)]
    won, lost = (
        (*(open_dare.won or ()), *(new.won or ())),
        (*(open_dare.lost or ()), *(new.lost or ())),
    )
    is_duel = bool(new.won and new.lost and not open_dare.task)
    return [replace(open_dare, won=won, lost=lost)] if is_duel or (won and lost) else ()


def _contest(words: str, task: str) -> Steps:
    if WINNER in words or LOSER in words:
        if not task:
            return ()
        rival = last_named(task)
        if rival in task and rival not in (op.EACH, op.OTHERS):
            won = at_once(words.replace(WINNER, WHO).replace(LOSER, rival))
            lost = at_once(words.replace(WINNER, rival).replace(LOSER, WHO))
            return _dare(ME, won, lost) if won and lost else ()
        one = WINNER if WINNER in words else LOSER
        words = words.replace(one, WHO).replace(LOSER, op.ANYONE)
        return () if op.OTHERS in words else _dare(EVERYONE, at_once(words, WHO, WHO))
    if re.match(r"(?:the )?(?:first|last|best|worst|\w{3,}est) ", words) or _OUTDOES.match(words):
        return _dare(EVERYONE, after_task(words, 2))
    return ()


def _condition(words: str, task: str) -> Steps:
    group = r"(?:\$(?P<each>each|others|them)|players) (?:wearing|with|without|born|who {})\b"
    group = group.format(f"(?:{STATE}|{_FAILS})")
    if found := re.match(rf"{group}|whoever (?:is|has|owns|can|cannot|fails|refuses) ", words):
        who = op.OTHERS if found["each"] == "others" else op.EACH
        steps = after_task(words, 2)
        if task and re.match(rf"\S+ (?:who )?{_FAILS}", words):
            return _dare(who, (), steps)
        return _dare(who, steps, (), IS_IT_SO)
    shapes = (
        r"if (?P<cause>[^,]+), (?:then )?(?P<deed>.+)",
        r"if (?P<cause>\$me [^,]+?) (?P<deed>(?:\$\w+ )?"
        r"(?:gain|get|lose|draw|take|miss|skip)\w* .+)",
        r"(?P<deed>.+?),? if (?P<cause>.+)",
    )
    for found in filter(None, (re.fullmatch(shape, words) for shape in shapes)):
        is_theirs = found["cause"].startswith(THEY) and not task
        who = dared_in(found["deed"] if is_theirs else task)
        if found["cause"].startswith((THEM, op.EACH)) and THEY in found["deed"]:
            break  # "if anybody laughs, they lose 5" is about nobody in particular
        if _is_task(found["cause"]) and (steps := _outcome(found["deed"], who, task)):
            if task or re.match(r"\$me can ", found["cause"]):
                return _dare(who, (), steps) if is_loss(steps) else _dare(who, steps)
            return _dare(who, steps, (), IS_IT_SO)
    return ()
