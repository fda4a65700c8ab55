from tests.support.browsers import browsers
from tests.support.callers import table
from tests.support.seats import room

__all__ = ["browsers", "room", "table"]
