"""Keeps each table that was found on its row, so that a click or a number cannot hit another."""

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from p2pblank.network import Found

HELD_SECONDS = 5.0
"""How long a row is kept from other tables after its own has gone."""


class Row(NamedTuple):
    table: "Found"
    gone_at: float | None = None

    def is_free(self, now: float) -> bool:
        return self.gone_at is not None and now - self.gone_at >= HELD_SECONDS


def updated(rows: list[Row], found: "list[Found]", now: float) -> list[Row]:
    """A new table takes a free row or goes last. Only free rows at the end are dropped."""
    unplaced = {table.room_id: table for table in found}
    kept = []
    for row in rows:
        if table := unplaced.pop(row.table.room_id, None):
            kept.append(Row(table))
        else:
            kept.append(Row(row.table, now) if row.gone_at is None else row)
    new = [Row(table) for table in unplaced.values()]
    kept = [new.pop(0) if new and row.is_free(now) else row for row in kept] + new
    while kept and kept[-1].is_free(now):
        kept.pop()
    return kept
