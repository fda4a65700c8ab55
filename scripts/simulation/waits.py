"""How long moves wait while phones sleep: python -m scripts.simulation.waits --games 20

One laptop and four phones play, with no faults. A move waits from when it is handed in until its
own screen shows the outcome, and every screen that is on has the cards that it was dealt.
"""

import argparse
from statistics import quantiles

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library.starter import starter_cards
from scripts.simulation.habits import Habits
from scripts.simulation.room import Device, Room

LONG_SECONDS = 2.0
_THINKING_SECONDS = 5.0


class SleepyNight(Room):
    def __init__(self, seed: int, awake: float) -> None:
        super().__init__(seed, 1, phones=4, pace=_THINKING_SECONDS)
        self.delay = lambda: self.random.uniform(0.005, 0.05)
        self.waits: list[float] = []
        self.phone_seconds = self.awake_seconds = 0.0
        self._habits = Habits(self, awake)
        self._handed_in = dict.fromkeys(self.devices, 0)
        self._waiting: list[tuple[Device, float]] = []

    def play(self, game: str) -> "SleepyNight":
        if game == "cards":
            self.open(CardsSettings(minutes=15, target=10**6), starter_cards())
        else:
            self.open(QuestionsSettings(minutes=15))
        self.run_until(lambda: self.laptops[0].snapshot.result, 3600)
        return self

    def turn(self) -> None:
        self._habits.act()
        began = self.now
        super().turn()
        self.phone_seconds += (self.now - began) * len(self.phones)
        self.awake_seconds += (self.now - began) * sum(phone.is_up for phone in self.phones)
        parts = {x: x.table.participant for x in self.up if x.table.participant}
        is_dealt = not any(part.keyring.has_unopened for part in parts.values())
        for device, since in self._waiting[:]:
            if is_dealt and not (device in parts and parts[device].seats.pending(device.name)):
                self._waiting.remove((device, since))
                self.waits.append(began - since)
        for device, part in parts.items():
            if part.seats.handed_in.total() > self._handed_in[device]:
                self._handed_in[device] = part.seats.handed_in.total()
                self._waiting.append((device, began))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="of each kind")
    parser.add_argument("--awake", type=float, default=0.2, help="while nothing needs the phone")
    options = parser.parse_args()
    for game in ("cards", "questions"):
        nights = [SleepyNight(seed, options.awake).play(game) for seed in range(options.games)]
        waits = [wait for night in nights for wait in night.waits]
        awake = sum(x.awake_seconds for x in nights) / sum(x.phone_seconds for x in nights)
        long = sum(wait > LONG_SECONDS for wait in waits) / len(waits)
        print(
            f"{game}: {long:.1%} of {len(waits):,} moves wait over {LONG_SECONDS:g} s, "
            f"95th percentile {quantiles(waits, n=20)[-1]:.2f} s, "
            f"phones awake {awake:.0%} of the time in all"
        )


if __name__ == "__main__":
    main()
