"""A key and a shuffle that are made in the lobby, before anybody knows what the cards will say.

The pile is of placeholders. An *open* one is a point that everybody knows. A *blind* one is a point
that only its dealer knows, so it can stand for one of that dealer's surprises.
"""

from functools import cached_property
from typing import Any

from p2pblank.key import group
from p2pblank.key.group import Cipher, Point
from p2pblank.table.log.entries import LogEntry
from p2pblank.table.log.offences import Offences
from p2pblank.table.log.plan import Roles
from p2pblank.table.log.statements import EarlyMix, Id, Mix, Prepare
from p2pblank.table.start.key_making import KeyMaking


def is_sound(prepare: Prepare) -> bool:
    return (
        len(set(prepare.dealers)) == len(prepare.dealers) >= prepare.threshold > 0
        and set(prepare.dealers) <= prepare.blinds.keys()
        and all(device in prepare.dealers for device, count in prepare.blinds.items() if count)
        and sum(prepare.blinds.values()) <= prepare.size
    )


class Preparation(KeyMaking):
    def __init__(self, entry: LogEntry[Prepare], offences: Offences) -> None:
        body = entry.body
        super().__init__(entry.id, body.blinds, body.dealers, body.threshold, offences)
        self.size, self.rank = body.size, (body.number, entry.id)
        self.passes: dict[Id, LogEntry[Mix]] = {}

    @property
    def key_source(self) -> KeyMaking:
        return self

    @cached_property
    def open_points(self) -> list[Point]:
        numbers = map(group.index_bytes, range(self.size - sum(self.hides.values())))
        return [group.hash_to_point("placeholder", self.id, number) for number in numbers]

    @cached_property
    def pile(self) -> list[Cipher]:
        return [*map(self.key.known, self.open_points), *(each.cipher for each in self.surprises)]

    def serves(self, roles: Roles, cards: int) -> bool:
        """Whether it has the very holders and threshold of a game, and is large enough for it."""
        is_theirs = set(self.holders) == set(roles.holders) and self.threshold == roles.threshold
        return is_theirs and 1 < cards <= self.size

    def add(self, entry: LogEntry[Any]) -> None:
        if not isinstance(entry.body, EarlyMix):
            super().add(entry)
        elif entry.author in self.holders:
            self.passes[entry.id] = LogEntry(entry.id, entry.author, entry.body.mix)
