"""A player's stack of sealed questions: putting them in, and opening them.

Keys come from the device's seed and a public tag, so nothing needs storing. The tag is a keyed
hash of the author and the whole question: a key never seals two things, and a question that is
brought again is known by its tag.
"""

from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec

from p2pblank.errors import Refused
from p2pblank.games.contract.image import Image
from p2pblank.games.contract.state import Secrets
from p2pblank.games.questions.advice import fault_in, is_blank
from p2pblank.games.questions.moves import MAX_BATCH, TAG_SIZE, Bring, Sealed, Stock
from p2pblank.games.questions.question import MAX_QUESTION, Question, Solution
from p2pblank.games.questions.state import QuestionsState
from p2pblank.key.envelope import seal, unseal
from p2pblank.text import counted
from sync.hashing import digest

MAX_STACK = 2_000
"""Questions from one player in one game, asked or not."""
MAX_STACK_BYTES = 4_000_000
MAX_BATCH_BYTES = 600_000

_BEFORE_IMAGE = b"\xff"  # never occurs in UTF-8


def key_to(half: Literal["question", "answer"], tag: bytes, secrets: Secrets) -> bytes:
    return digest(f"{half} key", tag, key=secrets.seed)


def next_lot(state: QuestionsState, player: str, bring: Bring, secrets: Secrets) -> Stock:
    try:
        return stock_of(state, player, bring.questions, secrets)
    except Refused:
        if not bring.heard:
            raise
    return Stock(stock_of(state, player, bring.heard, secrets).sealed, held_back=state.version > 1)


def stock_of(
    state: QuestionsState, player: str, questions: Iterable[Question], secrets: Secrets
) -> Stock:
    """The move that publishes the new ones, as many as fit."""
    held = _held(state, player)
    room = min(MAX_BATCH, MAX_STACK - len(held))
    bytes_left = min(MAX_BATCH_BYTES, MAX_STACK_BYTES - _size(held))
    batch: list[Sealed] = []
    for sealed in _seal_new(player, questions, {each.tag for each in held}, secrets):
        bytes_left -= sealed.size
        if len(batch) >= room or bytes_left < 0:
            if not batch:
                raise _full()
            break
        batch.append(sealed)
    if not batch:
        raise _nothing_new()
    return Stock(tuple(batch))


def add(state: QuestionsState, player: str, stock: Stock) -> None:
    held = _held(state, player)
    known = {each.tag for each in held}
    new = tuple({each.tag: each for each in stock.sealed if each.tag not in known}.values())
    if not new:
        raise _nothing_new()
    if len(stock.sealed) > MAX_BATCH or _size(stock.sealed) > MAX_BATCH_BYTES:
        raise Refused("That is too many questions for one move.", "Bring them in smaller lots.")
    if len(held) + len(new) > MAX_STACK or _size(held + new) > MAX_STACK_BYTES:
        raise _full()
    if stock.held_back:
        state.reserves[player] = state.reserves.get(player, ()) + new
        state.tell(f"{player} holds back {counted(len(new), 'question')}, heard here before.")
        top_up(state, player)
    else:
        state.stacks[player] += new
        state.tell(f"{player} {'adds' if held else 'brings'} {counted(len(new), 'question')}.")


def top_up(state: QuestionsState, player: str) -> None:
    if not state.stacks[player] and player in state.reserves:
        state.stacks[player] = state.reserves.pop(player)
        state.tell(f"{player} has no fresh question left, and goes on with heard ones.")


def open_question(sealed: Sealed, key: bytes) -> tuple[str | None, Image | None]:
    """Its words, or None if it does not open, and its picture."""
    words, _, picture = (unseal(key, sealed.question) or b"").partition(_BEFORE_IMAGE)
    text = words.decode(errors="replace")
    if len(text) > MAX_QUESTION or is_blank(text):
        return None, None
    try:
        return text, msgspec.msgpack.decode(picture, type=Image)
    except (ValueError, RecursionError):
        return text, None


def open_answer(sealed: Sealed, key: bytes) -> Solution | None:
    try:
        solution = msgspec.json.decode(unseal(key, sealed.answer) or b"", type=Solution)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
    return None if is_blank(solution.answer) else solution


def own_solution(sealed: Sealed, secrets: Secrets) -> Solution | None:
    return open_answer(sealed, key_to("answer", sealed.tag, secrets))


def asked_questions(state: QuestionsState, player: str, secrets: Secrets) -> tuple[Question, ...]:
    """Those that the table has heard, in order and as they were brought. Only for their author."""
    questions = []
    for sealed in state.asked.get(player, ()):
        text, image = open_question(sealed, key_to("question", sealed.tag, secrets))
        if text and (solution := own_solution(sealed, secrets)):
            questions.append(
                Question(question=text, image=image, **msgspec.structs.asdict(solution))
            )
    return tuple(questions)


def _seal_new(
    player: str, questions: Iterable[Question], known: set[bytes], secrets: Secrets
) -> Iterator[Sealed]:
    for question in questions:
        if fault_in(question):
            continue
        try:
            text, solution = question.question.encode(), msgspec.json.encode(question.solution)
        except UnicodeError:
            continue
        if question.image:
            text += _BEFORE_IMAGE + msgspec.msgpack.encode(question.image)
        tag = digest(
            "question tag", player.encode(), text, solution, size=TAG_SIZE, key=secrets.seed
        )
        if tag not in known:
            known.add(tag)
            yield Sealed(
                tag,
                seal(key_to("question", tag, secrets), text),
                seal(key_to("answer", tag, secrets), solution),
            )


def _held(state: QuestionsState, player: str) -> tuple[Sealed, ...]:
    heaps = (state.stacks, state.reserves, state.asked)
    return tuple(sealed for heap in heaps for sealed in heap.get(player, ()))


def _size(stack: Iterable[Sealed]) -> int:
    return sum(sealed.size for sealed in stack)


def _full() -> Refused:
    return Refused("Your stack can take no more in this game.", "Keep the rest for the next one.")


def _nothing_new() -> Refused:
    return Refused("There is no new question in that.", "A question is asked once: write another.")
