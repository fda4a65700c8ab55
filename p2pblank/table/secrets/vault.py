"""The ciphers behind a game's slots, and opening them from shares."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from msgspec import Raw

from p2pblank.games.contract.needs import Slot
from p2pblank.key import group, hiding
from p2pblank.key.group import Cipher, Point
from p2pblank.key.hiding import Hiding
from p2pblank.key.threshold import Share
from p2pblank.table.log.offences import Offences
from p2pblank.table.start.proposals import Proposal
from sync.identity import DeviceId

BATCH = 32
"""Cards worked on at a time, so that opening a whole pile leaves room to answer peers."""


def card_subject(slot: Slot) -> str:
    return f"card {slot}"


def roll_subject(number: int) -> str:
    return f"roll {number}"


class Vault:
    """Public. It also remembers what this device has checked and opened, to do neither twice."""

    def __init__(self, proposal: Proposal) -> None:
        self.key = proposal.key
        self._proposal = proposal
        self._known: dict[Point, Raw] = {}
        self._surprises: list[tuple[Hiding, Point]] = []
        """Each with what to add to the point that stands for it in the pile."""
        self._secrets: dict[Slot, Hiding] = {}
        self.ciphers: list[Cipher] = []
        self.true_shares: set[tuple[str, Share]] = set()
        self.points: dict[str, Point] = {}

    def add(self, ciphers: Sequence[Cipher]) -> tuple[Slot, ...]:
        self.ciphers += ciphers
        return tuple(range(len(self.ciphers) - len(ciphers), len(self.ciphers)))

    def add_plan(self) -> tuple[Slot, ...]:
        """The cards and surprises that the game begins with, unshuffled."""
        proposal = self._proposal
        numbers = map(group.index_bytes, range(len(proposal.plan.cards)))
        points = [group.hash_to_point("card", proposal.id, number) for number in numbers]
        self.bind(points, [group.IDENTITY] * len(proposal.surprises))
        return self.add([*map(self.key.known, points), *(s.cipher for s in proposal.surprises)])

    def bind(self, cards: Sequence[Point], offsets: Sequence[Point]) -> None:
        self._known.update(zip(cards, self._proposal.plan.cards, strict=True))
        self._surprises = list(zip(self._proposal.surprises, offsets, strict=True))

    def add_known(self, face: bytes) -> Slot:
        point = group.hash_to_point("added card", face)
        self._known[point] = Raw(face)
        (slot,) = self.add([self.key.known(point)])
        return slot

    def add_secret(self, secret: Hiding) -> Slot:
        (slot,) = self.add([secret.cipher])
        self._secrets[slot] = secret
        return slot

    def cipher(self, subject: str) -> Cipher | None:
        match subject.split():
            case ["roll", number] if number.isdecimal() and int(number) < 2**63:
                return self.key.dice(int(number))
            case ["card", slot] if slot.isdecimal() and int(slot) < len(self.ciphers):
                return self.ciphers[int(slot)]
        return None

    def face(self, slot: Slot, point: Point) -> bytes:
        if slot in self._secrets:
            return hiding.uncover(point, self._secrets[slot]) or b""
        if point in self._known:
            return bytes(self._known[point])
        faces = (hiding.uncover(group.add(point, by), each) for each, by in self._surprises)
        return next(filter(None, faces), b"")


class Pool:
    """Shares as they come in. One is checked only when it is needed."""

    def __init__(self, vault: Vault, offences: Offences) -> None:
        self._vault = vault
        self._offences = offences
        self._unchecked: defaultdict[str, list[tuple[DeviceId, Share]]] = defaultdict(list)
        self._true: defaultdict[str, dict[int, Share]] = defaultdict(dict)

    def add(self, sender: DeviceId, shares: Iterable[tuple[str, Share]]) -> None:
        for subject, share in shares:
            self._unchecked[subject].append((sender, share))

    def check_all(self) -> int:
        """Those that were never needed too, for an audit. Returns how many shares are true."""
        for subject, unchecked in self._unchecked.items():
            while unchecked and (cipher := self._vault.cipher(subject)):
                self._check(subject, cipher, *unchecked.pop())
        return len(self._vault.true_shares)

    def enough(self, subject: str, cipher: Cipher) -> list[Share] | None:
        needed = self._vault.key.threshold
        true, unchecked = self._true[subject], self._unchecked[subject]
        unchecked.sort(key=lambda sent: (subject, sent[1]) in self._vault.true_shares)
        while len(true) < needed <= len(true) + len(unchecked):
            sender, share = unchecked.pop()
            if share.holder not in true and self._check(subject, cipher, sender, share):
                true[share.holder] = share
        return list(true.values()) if len(true) >= needed else None

    def open(self, subject: str, cipher: Cipher) -> Point | None:
        if (shares := self.enough(subject, cipher)) is None:
            return None
        if subject not in self._vault.points:
            self._vault.points[subject] = self._vault.key.open(cipher, shares)
        return self._vault.points[subject]

    def _check(self, subject: str, cipher: Cipher, sender: DeviceId, share: Share) -> bool:
        known = self._vault.true_shares
        if (subject, share) in known or self._vault.key.is_true(share, subject, cipher):
            known.add((subject, share))
            return True
        self._offences.record(sender, "sent a false share")
        return False
