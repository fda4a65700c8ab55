"""What a laptop takes from browsers. docs/phones.md states these."""

from p2pblank.games.contract.page.form import MAX_UPLOAD

MAX_CONNECTIONS = 256
"""Of any kind. A browser opens up to six to load the page."""
MAX_CONNECTIONS_EACH = 32
"""From one address."""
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
MAX_UPLOADS = 4
"""Under way at once."""
MAX_PHOTOS_ASKED = 4_000

MESSAGES_A_SECOND = 50
MESSAGES_IN_A_BURST = 500

GREETING_SECONDS = 10.0
"""For a request, and then for a handshake."""
BEAT_SECONDS = 2.0
"""A socket is never silent for longer, so the page can tell a dead one."""
