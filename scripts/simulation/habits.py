"""How people treat their phones: they look now and then, and pick one up when it is called for."""

from scripts.simulation.room import Device, Room

GLANCE_SECONDS = 15.0
REACTION_SECONDS = 4.0


class Habits:
    def __init__(self, room: Room, awake: float) -> None:
        """A phone is `awake` for this share of the time in which nothing needs it."""
        self._room = room
        self._nap_seconds = GLANCE_SECONDS * (1 - awake) / awake
        self._changes_at: dict[Device, float] = {}
        self._called_at: dict[Device, float] = {}

    def act(self) -> None:
        room = self._room
        laptops = [laptop.snapshot for laptop in room.laptops if laptop.is_up]
        called = {name for snapshot in laptops for name in snapshot.to_wake}
        is_over = any(snapshot.result for snapshot in laptops)
        for phone in room.phones:
            if not (phone.is_asleep and (is_over or phone.name in called)):
                self._called_at.pop(phone, None)
            elif room.now - self._called_at.setdefault(phone, room.now) >= REACTION_SECONDS:
                self._changes_at[phone] = room.now
            if phone not in self._changes_at:
                self._keep_as_it_is(phone, GLANCE_SECONDS)
            elif room.now < self._changes_at[phone]:
                pass
            elif phone.is_asleep:
                room.wake(phone)
                self._keep_as_it_is(phone, GLANCE_SECONDS)
            elif phone.is_up and not (is_over or _is_in_use(phone)):
                room.put_to_sleep(phone)
                self._keep_as_it_is(phone, self._nap_seconds)

    def _keep_as_it_is(self, phone: Device, mean_seconds: float) -> None:
        self._changes_at[phone] = self._room.now + self._room.random.expovariate(1 / mean_seconds)


def _is_in_use(phone: Device) -> bool:
    snapshot = phone.snapshot
    is_seated = any(seat.mine for seat in snapshot.seats)
    is_deciding = phone.name in snapshot.waiting.players
    return not is_seated or is_deciding or any(sight.pending for sight in snapshot.sights.values())
