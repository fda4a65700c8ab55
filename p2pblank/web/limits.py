"""What a laptop takes from browsers. docs/phones.md states these."""

import time

from p2pblank.games.contract.page.form import MAX_UPLOAD

MAX_CONNECTIONS = 256
"""Of any kind. A browser opens up to six to load the page."""
MAX_CONNECTIONS_EACH = 64
"""From one address."""
CONNECTIONS_A_SECOND = 20
CONNECTIONS_IN_A_BURST = 400
MAX_TABS = 4
"""Sockets of one guest. A further one takes the place of the oldest, which is often dead."""
MAX_SCREENS = 16
"""Sockets of the table view."""
MAX_GUESTS = 32
"""Players, watchers and screens that have been let in."""
MAX_KNOCKS = 4

MAX_STRANGER_BYTES = 1 << 10
MAX_MESSAGE_BYTES = 1 << 20
MAX_UPLOAD_BYTES = MAX_UPLOAD
MAX_UPLOADED_BYTES = 500 << 20
"""From one guest in a night."""
MAX_UPLOADS = 4
"""Under way at once. The others wait their turn."""
MAX_PHOTOS_ASKED = 4_000

MESSAGES_A_SECOND = 50
MESSAGES_IN_A_BURST = 1_000

GREETING_SECONDS = 10.0
"""For a request, and then for a handshake."""
UPLOAD_SECONDS = 120.0
STALL_SECONDS = 30.0
"""For a browser to read what was sent."""
LAST_WORDS_SECONDS = 1.0
BEAT_SECONDS = 2.0
"""A socket is never silent for longer, so the page can tell a dead one."""

LINE_BEAT_SECONDS = 1.0
ASLEEP_SECONDS = 4.0
"""A device answers what it hears on its line. One that is silent for so long is asleep."""
PROOF_SECONDS = 60.0
"""For a device to read its stored game, and say who it is."""
REQUESTS_A_SECOND = 5
REQUESTS_IN_A_BURST = 200
"""On a line, beside the table's own messages."""


class Allowance:
    """A token bucket."""

    def __init__(self, a_second: float, burst: int) -> None:
        self._a_second, self._burst = a_second, burst
        self._left, self._counted_at = float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
