"""Who has met whom. Keys cost nothing to make up, so a device counts against whoever vouches."""

from collections import defaultdict
from collections.abc import Collection

from sync.identity import DeviceId

MAX_AUTHORS = 256


class Sponsors:
    def __init__(self, me: DeviceId) -> None:
        self._me = me
        self._admitted: defaultdict[DeviceId, set[DeviceId]] = defaultdict(set)
        self.met: set[DeviceId] = set()
        """Those that this device has itself been linked with."""

    def add(self, sponsor: DeviceId, device: DeviceId) -> None:
        if sponsor == self._me:
            self.met.add(device)
        if len(self._admitted[sponsor]) < MAX_AUTHORS:
            self._admitted[sponsor].add(device)

    def vouched_for(self, *, without: DeviceId | None = None) -> set[DeviceId]:
        """Those that some chain of meetings leads to from here, if need be around one device."""
        found, latest = {self._me}, set(self.met)
        while latest:
            found |= latest
            sponsors = (latest - {without}) & self._admitted.keys()
            latest = {device for each in sponsors for device in self._admitted[each]} - found
        return found

    def owed(self, authors: Collection[DeviceId]) -> set[DeviceId]:
        """Whom this device has yet to vouch for. The first release vouched for nobody."""
        due = self.met.intersection(authors) | (set(authors) - self.vouched_for())
        return due - self._admitted[self._me]
