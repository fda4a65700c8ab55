"""Turns a greeted connection into a link with a device that has a right to be in the room.

1. Noise NN (Perrin, "The Noise Protocol Framework", revision 34), with both greetings as its
   prologue, gives a channel and a hash that names it.
2. Each side signs that hash, which binds the channel to its key (section 11.2 there).
3. Unless each knows the other, they run SPAKE2 (Abdalla and Pointcheval, 2005) on the code with
   that hash as their identities, and confirm the key. A man in the middle has two channels with
   two hashes, so he can relay neither signatures nor SPAKE2.
"""

import asyncio
import hmac
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated

import msgspec
from cryptography.exceptions import InvalidTag
from noise.connection import NoiseConnection
from noise.exceptions import NoiseInvalidMessage, NoiseValueError

from sync import twins
from sync.code import Code
from sync.errors import Problem
from sync.guesses import Guesses, SentProofs
from sync.hashing import digest
from sync.identity import DeviceId, Identity, Signature, is_signed
from sync.link import Link
from sync.wire import Garbled, Greeting, Wire

_MAX_SENTENCE = 200
_Sentence = Annotated[str, msgspec.Meta(max_length=_MAX_SENTENCE)]


class WrongCode(Problem):
    def __init__(self) -> None:
        super().__init__("That code is not right.", "Check its two words, and try again.")


class TurnedAway(Problem):
    """The other side will not have us, for a reason in its own words."""


class _Introduction(msgspec.Struct):
    signature: Signature
    needs_code: bool
    run: Annotated[bytes, msgspec.Meta(max_length=16)] = b""


class _Share(msgspec.Struct):
    element: Annotated[bytes, msgspec.Meta(min_length=33, max_length=33)]


class _Confirmation(msgspec.Struct):
    tag: bytes


class _Verdict(msgspec.Struct):
    refusal: tuple[_Sentence, _Sentence] | None
    twin: Signature | None = None


@dataclass
class Credentials:
    identity: Identity
    code: Code
    guesses: Guesses = field(default_factory=Guesses)
    sent_proofs: SentProofs = field(default_factory=SentProofs)
    run: bytes = field(default_factory=lambda: secrets.token_bytes(16))


async def _no_twin(link: Link) -> None:
    return None


async def shake_hands(
    wire: Wire,
    ours: Greeting,
    theirs: Greeting,
    credentials: Credentials,
    *,
    dialled: bool,
    knows: Callable[[DeviceId], bool],
    bars: Callable[[DeviceId], Problem | None],
    is_linked: Callable[[DeviceId], bool],
    twin_proof: Callable[[Link], Awaitable[Signature | None]] = _no_twin,
) -> Link:
    """Raises a Problem for a refusal by either side, and OSError for all else."""
    greetings = (ours, theirs) if dialled else (theirs, ours)
    link, channel = await _encrypt(wire, theirs.device, msgspec.msgpack.encode(greetings), dialled)

    our_role, their_role = (b"dials", b"answers") if dialled else (b"answers", b"dials")
    needs_code = not knows(link.peer)
    signature = credentials.identity.sign("link", our_role, channel)
    link.say(_Introduction(signature, needs_code, credentials.run))
    introduction = await link.hear(_Introduction)
    if not is_signed(link.peer, introduction.signature, "link", their_role, channel):
        raise Garbled
    link.run = introduction.run

    if needs_code or introduction.needs_code:
        key = await _agree_on_key(link, credentials.code, channel, dialled)
        our_tag, their_tag = (digest("code", role, key=key) for role in (our_role, their_role))
        await (_offer_code if dialled else _check_code)(link, credentials, our_tag, their_tag)

    if proof := await twin_proof(link):
        link.say(_Verdict(None, proof))
        raise Problem("Its twin is here already.")

    # The lower key has the last word, so that of two dials that cross both keep the same one.
    if ours.device < theirs.device:
        await _hear_verdict(link, credentials)
        if is_linked(link.peer):
            raise ConnectionAbortedError
        _give_verdict(link, bars(link.peer))
    else:
        _give_verdict(link, bars(link.peer))
        await _hear_verdict(link, credentials)
    return link


async def _encrypt(
    wire: Wire, peer: DeviceId, prologue: bytes, dialled: bool
) -> tuple[Link, bytes]:
    noise = NoiseConnection.from_name(b"Noise_NN_25519_ChaChaPoly_SHA256")
    noise.set_prologue(digest("greetings", prologue))
    (noise.set_as_initiator if dialled else noise.set_as_responder)()
    noise.start_handshake()
    for our_turn in (dialled, not dialled):
        if our_turn:
            wire.write(_checked(noise.write_message, b""))
        else:
            _checked(noise.read_message, await wire.read())
    link = Link(wire, peer, noise.encrypt, partial(_checked, noise.decrypt))
    return link, noise.get_handshake_hash()


def _checked(operation: Callable[[bytes], bytes], data: bytes) -> bytes:
    try:
        return bytes(operation(data))
    except (InvalidTag, NoiseInvalidMessage, NoiseValueError, ValueError) as error:
        raise Garbled from error


async def _agree_on_key(link: Link, code: Code, channel: bytes, dialled: bool) -> bytes:
    """A wrong code gives another key, silently. The arithmetic is slow, so it is off the loop."""

    def start() -> tuple[bytes, Callable[[bytes], bytes]]:
        from spake2 import SPAKE2_A, SPAKE2_B

        side = (SPAKE2_A if dialled else SPAKE2_B)(str(code).encode(), idA=channel, idB=channel)
        return side.start(), side.finish

    element, finish = await asyncio.to_thread(start)
    link.say(_Share(element))
    share = await link.hear(_Share)
    try:
        return await asyncio.to_thread(finish, share.element)
    except Exception as error:  # for a bad element spake2 raises anything, down to assertions
        raise Garbled from error


async def _offer_code(link: Link, credentials: Credentials, ours: bytes, theirs: bytes) -> None:
    if not credentials.sent_proofs.add(link.peer):
        raise ConnectionAbortedError
    link.say(_Confirmation(ours))
    await _hear_verdict(link, credentials)
    if not hmac.compare_digest((await link.hear(_Confirmation)).tag, theirs):
        raise WrongCode
    credentials.sent_proofs.answered(link.peer)


async def _check_code(link: Link, credentials: Credentials, ours: bytes, theirs: bytes) -> None:
    confirmation = await link.hear(_Confirmation)
    # Nothing is awaited from here on, so guesses made side by side are still counted one by one.
    refusal = credentials.guesses.refusal()
    if not refusal and not hmac.compare_digest(confirmation.tag, theirs):
        credentials.guesses.count_wrong()
        refusal = WrongCode()
    _give_verdict(link, refusal)
    link.say(_Confirmation(ours))


def _give_verdict(link: Link, refusal: Problem | None) -> None:
    if refusal:
        link.say(_Verdict((refusal.cause[:_MAX_SENTENCE], refusal.next_step[:_MAX_SENTENCE])))
        raise refusal
    link.say(_Verdict(None))


async def _hear_verdict(link: Link, credentials: Credentials) -> None:
    verdict = await link.hear(_Verdict)
    if verdict.twin:
        is_true = twins.is_proof(verdict.twin, credentials.identity, credentials.run)
        raise twins.Twin if is_true else Garbled
    if refusal := verdict.refusal:
        raise WrongCode() if refusal == WrongCode().args else TurnedAway(*refusal)
