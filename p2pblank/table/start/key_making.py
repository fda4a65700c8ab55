"""Two rounds that give a table its key: each dealer endorses with a part, and then confirms."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from p2pblank.key import generation, hiding
from p2pblank.key.generation import Contribution
from p2pblank.key.hiding import Hiding
from p2pblank.key.threshold import Holding, TableKey
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import TWO_FACED, Offences
from p2pblank.table.log.statements import Complaint, Confirmation, Endorsement, Id
from sync.identity import DeviceId, Identity


def surprise_purpose(number: int) -> str:
    return f"surprise {number}"


class KeyMaking(ABC):
    def __init__(
        self,
        id: Id,
        hides: Mapping[DeviceId, int],
        dealers: tuple[DeviceId, ...],
        threshold: int,
        offences: Offences,
    ) -> None:
        """`hides` has each holder, with how many secrets its confirmation puts under the key."""
        self.id, self.holders, self.hides = id, tuple(hides), hides
        self.dealers, self.threshold = dealers, threshold
        self.offences = offences
        self.endorsements: dict[DeviceId, LogEntry[Endorsement]] = {}
        self.confirmations: dict[DeviceId, Confirmation] = {}
        self.complaint: LogEntry[Complaint] | None = None
        self.two_faced: DeviceId | None = None
        """It stops a game that has this key, and no other."""
        self._signed: dict[tuple[DeviceId, type], Id] = {}
        self._unchecked: list[LogEntry[Confirmation]] = []

    @property
    @abstractmethod
    def key_source(self) -> "KeyMaking":
        """The one whose endorsements hold the parts of the key."""

    @property
    def is_endorsed(self) -> bool:
        return len(self.endorsements) == len(self.dealers)

    @property
    def is_confirmed(self) -> bool:
        return len(self.confirmations) == len(self.dealers)

    @property
    def awaited(self) -> list[DeviceId]:
        answered = self.confirmations if self.is_endorsed else self.endorsements
        return [device for device in self.dealers if device not in answered]

    @property
    def endorsement_ids(self) -> tuple[Id, ...]:
        return tuple(self.key_source.endorsements[device].id for device in self.key_source.dealers)

    @property
    def contributions(self) -> list[Contribution]:
        endorsements = (self.key_source.endorsements[device] for device in self.key_source.dealers)
        return [part for each in endorsements if (part := each.body.contribution)]

    @cached_property
    def key(self) -> TableKey:
        return generation.table_key(self.id, self.contributions)

    @property
    def surprises(self) -> list[Hiding]:
        return [each for device in self.dealers for each in self.confirmations[device].surprises]

    def least_hidden_by(self, dealer: DeviceId) -> int:
        return self.hides[dealer]

    def holding(self, identity: Identity) -> Holding:
        """Raises FalsePart, which numbers the cheat among the dealers of `key_source`."""
        at = self.key_source.holders.index(identity.id)
        return generation.holding(self.key, identity, at, self.contributions)

    def add(self, entry: LogEntry[Any]) -> None:
        author = entry.author
        match entry.body:
            case _ if author not in self.dealers:
                self.offences.record(author, "signed for a game that it is not part of")
            case Complaint():
                self.complaint = entry
            case body if self._signed.setdefault((author, type(body)), entry.id) != entry.id:
                self.two_faced = min(author, self.two_faced or author)
                self.offences.record(author, TWO_FACED)
            case Confirmation():
                self._unchecked.append(entry)
            case Endorsement(_, contribution) if self._is_sound(author, contribution):
                self.endorsements[author] = entry
            case Endorsement():
                self.offences.record(author, "sent a false part of the table key")
        while self.is_endorsed and self._unchecked:
            self._check(self._unchecked.pop())

    def _is_sound(self, author: DeviceId, part: Contribution | None) -> bool:
        if self.key_source is not self or part is None:
            return self.key_source is not self and part is None
        return generation.is_sound(self.id, author, len(self.holders), self.threshold, part)

    def _check(self, entry: LogEntry[Confirmation]) -> None:
        author, surprises = entry.author, entry.body.surprises
        if entry.body.endorsements != self.endorsement_ids:
            return  # its author may be honest, and have been sent another's second endorsement
        if self.least_hidden_by(author) <= len(surprises) <= self.hides[author] and all(
            hiding.is_sound(self.key, author, surprise_purpose(number), surprise)
            for number, surprise in enumerate(surprises)
        ):
            self.confirmations[author] = entry.body
        else:
            self.offences.record(author, "sent a false confirmation of the table key")
