"""Who has done what no honest device does."""

from collections.abc import Hashable

from sync.identity import DeviceId

TWO_FACED = "signed two different histories"


class Offences:
    def __init__(self) -> None:
        self.by_device: dict[DeviceId, str] = {}
        """The first of each device. What it sent was refused, and the game goes on."""
        self.fraud: tuple[DeviceId, str] | None = None
        """Signatures that contradict each other. They stop the game."""
        self._signed: dict[Hashable, Hashable] = {}

    def record(self, device: DeviceId, offence: str) -> None:
        self.by_device.setdefault(device, offence)

    def halt(self, device: DeviceId, offence: str) -> None:
        # The lowest, so that devices with the same entries name the same one.
        self.fraud = min((device, offence), self.fraud or (device, offence))

    def signs_once(self, device: DeviceId, occasion: Hashable, value: Hashable) -> bool:
        """Whether this agrees with all that the device has signed for the occasion."""
        agrees = self._signed.setdefault((device, occasion), value) == value
        if not agrees:
            self.halt(device, TWO_FACED)
        return agrees
