"""This device's work with the table key: its shares, its passes, and the cards that it may see.

What to open, and for whom, is read from the rules' final state and never from a request.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from itertools import islice

import msgspec

from p2pblank.games.contract.needs import Reveal, Slot
from p2pblank.games.contract.state import Secrets
from p2pblank.key import generation
from p2pblank.key.group import Cipher
from p2pblank.key.threshold import Holding, Share
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.statements import Mix, SealedShares, ShareList, Shares
from p2pblank.table.own.dealing import next_to_mix, own_pass
from p2pblank.table.own.stopwatch import Stopwatch
from p2pblank.table.secrets.mixing import Mixing
from p2pblank.table.secrets.vault import BATCH, Pool, card_subject
from p2pblank.table.transcript import StartedGame
from sync.identity import DeviceId, Identity
from sync.signing import seal_to

HOLDER_FIRST_SECONDS = 0.3
"""Whoever holds a card has its shares already, and one entry from them spares one from each."""
MIX_SECONDS, MIX_SECONDS_PER_CARD = 3.0, 0.02
"""How long each device has for its pass, before the next one replaces it."""

_share_list: msgspec.msgpack.Decoder[ShareList] = msgspec.msgpack.Decoder(ShareList)


class Keyring:
    def __init__(self, game: StartedGame, identity: Identity, offences: Offences) -> None:
        self._referee, self._vault = game.referee, game.referee.vault
        self._identity, self._me = identity, identity.id
        self._offences = offences
        proposal = game.proposal
        self._proposal, self._order = proposal, game.order
        self._holding: Holding | None = None
        if self._me in proposal.holders:
            try:
                self._holding = proposal.holding(identity)
            except generation.FalsePart as false:
                # It slept through the start. The dealers alone are enough to open its cards.
                cheat = proposal.key_source.dealers[false.contributor]
                offences.record(cheat, "sent a false part of the table key")
        self._faces: dict[Slot, bytes] = {}
        self.secrets = Secrets(identity.derive("game", game.first_id), self._faces)
        self._private = Pool(self._vault, offences)
        self._own_shares: dict[str, Share] = {}
        self._published: set[str] = set()
        self._sealed: set[tuple[DeviceId, Slot]] = set()
        self._grants: tuple[int, list[tuple[DeviceId, Slot]]] = (0, [])
        self._stopwatch = Stopwatch()

    def add(self, entry: LogEntry[object]) -> None:
        match entry.body:
            case Shares(_, shares):
                self._published.update(subject for subject, _ in shares)
            case SealedShares(_, to, slots) if entry.author == self._me:
                self._sealed.update((to, slot) for slot in slots)
            case SealedShares(sealed=sealed):
                try:
                    shares = _share_list.decode(self._identity.unseal(sealed) or b"")
                except (msgspec.DecodeError, UnicodeError, RecursionError):
                    self._offences.record(entry.author, "sent shares that do not open")
                    return
                self._private.add(entry.author, shares)

    @property
    def has_unopened(self) -> bool:
        return any(to == self._me and slot not in self._faces for to, slot in self._granted())

    def open_cards(self) -> bool:
        """Opens what this device's seats may see. Returns whether there is more to open at once."""
        opened = 0
        for device, slot in self._granted():
            if device == self._me and slot not in self._faces:
                subject, cipher = card_subject(slot), self._vault.ciphers[slot]
                if self._holding:
                    self._share(subject, cipher)
                if point := self._private.open(subject, cipher):
                    self._faces[slot] = self._vault.face(slot, point)
                    if (opened := opened + 1) == BATCH:
                        return True
        return False

    def duty(self, now: float, reach: Collection[DeviceId]) -> Shares | SealedShares | Mix | None:
        if mixing := self._referee.mixing:
            mix = self._mix(mixing, now, reach) if self._holding else None
            mixing.check_ahead()  # after our own pass has begun, since the others wait for that
            return mix
        if self._proposal.preparation and not self._order.final:
            return None  # until then another Start could take this one's place
        return self._publish(now, reach) or self._seal()

    def _granted(self) -> list[tuple[DeviceId, Slot]]:
        referee = self._referee
        if referee.state and self._grants[0] != referee.revision:
            granted, seats = referee.rules.granted(referee.state), referee.seating.seats
            self._grants = referee.revision, [(seats[who].device, slot) for who, slot in granted]
        return self._grants[1]

    def _share(self, subject: str, cipher: Cipher) -> Share:
        assert self._holding is not None
        if subject not in self._own_shares:
            share = self._own_shares[subject] = self._holding.share(subject, cipher)
            self._vault.true_shares.add((subject, share))
            self._private.add(self._me, [(subject, share)])
        return self._own_shares[subject]

    def _publish(self, now: float, reach: Collection[DeviceId]) -> Shares | None:
        if not (awaited := self._referee.awaited()):
            return None
        need = self._referee.need
        with_holder: set[str] = set()
        waited = self._stopwatch.waited_for((self._referee.revision, need), now)
        if isinstance(need, Reveal) and waited < HOLDER_FIRST_SECONDS:
            with_holder = {
                card_subject(s) for d, s in self._granted() if d in reach and d != self._me
            }

        def shares() -> Iterator[list[tuple[str, Share]]]:
            for subject, cipher in awaited.items():
                if subject in self._published:
                    continue
                if whole := self._private.enough(subject, cipher):
                    yield [(subject, share) for share in whole]
                elif self._holding and subject not in with_holder:
                    yield [(subject, self._share(subject, cipher))]

        batch = tuple(share for some in islice(shares(), BATCH) for share in some)
        return Shares(self._vault.key.game, batch) if batch else None

    def _seal(self) -> SealedShares | None:
        if self._holding is None:
            return None
        owed: defaultdict[DeviceId, dict[Slot, None]] = defaultdict(dict)
        for device, slot in self._granted():
            if device != self._me and (device, slot) not in self._sealed:
                owed[device][slot] = None
        for device, all_slots in owed.items():
            slots = tuple(islice(all_slots, BATCH))
            subjects = [(card_subject(slot), self._vault.ciphers[slot]) for slot in slots]
            shares = [(subject, self._share(subject, cipher)) for subject, cipher in subjects]
            sealed = seal_to(device, msgspec.msgpack.encode(shares))
            return SealedShares(self._vault.key.game, device, slots, sealed)
        return None

    def _mix(self, mixing: Mixing, now: float, reach: Collection[DeviceId]) -> Mix | None:
        queue = next_to_mix(mixing, self._proposal.plan.roles, reach)
        if self._me not in queue:
            return None
        patience = MIX_SECONDS + MIX_SECONDS_PER_CARD * len(mixing.pile)
        passes = [link.id for link in mixing.likely_chain()]
        waited = self._stopwatch.waited_for((mixing.number, passes), now)
        is_due = waited >= queue.index(self._me) * patience
        return own_pass(mixing, self._identity) if is_due else None
