"""Whether and where browsers are served, as the command line asked."""

from typing import NamedTuple

PORT = 8421
"""Always the same one where it is free, since what a browser stores belongs to the port too."""
_PORTS_TRIED = 20
TURNED_OFF = ("Browsers are turned off.", "Start without --no-browser.")


class Serving(NamedTuple):
    is_on: bool = True
    port: int | None = None
    """0 for any."""

    def ports(self, last: int = 0) -> list[int]:
        """To try in turn. Pages that are still open look for the laptop at its `last` one."""
        if self.port:
            return [self.port]
        usual = range(PORT, PORT + _PORTS_TRIED) if self.port is None else ()
        return [*([last] if last else []), *usual, 0]
