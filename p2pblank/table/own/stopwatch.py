"""How long a device has waited for one thing, by the time that it is given."""


class Stopwatch:
    def __init__(self) -> None:
        self._awaited: object = None
        self._since = 0.0

    def waited_for(self, awaited: object, now: float) -> float:
        """It starts again whenever something else is awaited."""
        if awaited != self._awaited:
            self._awaited, self._since = awaited, now
        return now - self._since

    def stop(self) -> None:
        self._awaited = None
