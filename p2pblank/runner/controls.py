"""All that a screen or a script can ask of its place at a table. Nothing here waits."""

from collections.abc import Sequence

from p2pblank.games.contract.moves import Move
from p2pblank.runner.place import Place
from p2pblank.runner.stay import Stay
from p2pblank.table.plan import GameSettings
from p2pblank.table.snapshot import SeatInfo


class Controls(Place):
    def set_ready(self, ready: bool) -> None:
        self.do(lambda stay: stay.attendance.set_ready(ready))

    def start(self) -> None:
        """Also says that this laptop is ready. The game starts once the lobby lacks nothing."""
        self.set_ready(True)
        self.do(lambda stay: stay.table.start())

    def set_up(self, settings: GameSettings) -> None:
        self.do(lambda stay: stay.table.set_up(settings))
        self.restock()

    def order_seats(self, seats: Sequence[SeatInfo]) -> None:
        order = tuple((bytes.fromhex(seat.member), seat.number) for seat in seats)
        self.do(lambda stay: stay.table.set_up(order=order))

    def add_bot(self) -> None:
        self.do(lambda stay: stay.attendance.add(None))

    def add_guest(self, name: str) -> None:
        """A friend with no laptop, who shares this one."""
        self.do(lambda stay: stay.attendance.add(name))

    def take_a_seat(self) -> None:
        self.do(lambda stay: stay.attendance.take_a_seat())

    def give_up_seat(self, seat: SeatInfo) -> None:
        """One of this laptop's. With none left, it watches."""
        self.do(lambda stay: stay.attendance.drop(seat.number))

    def rename(self, seat: SeatInfo, name: str) -> None:
        self.do(lambda stay: stay.attendance.rename(seat.number, name))

    def remove(self, member: str, *, barred: bool) -> None:
        """Another laptop, from the lobby. Unless it is `barred` it may come back."""
        self.do(lambda stay: stay.table.remove(bytes.fromhex(member), barred=barred))

    def bring_deck(self, name: str) -> None:
        self.do(lambda stay: stay.provisions.bring_deck(name))

    def share_deck_changes(self, changes: Sequence[bytes]) -> None:
        """What an editor has written in the table's deck."""
        self.do(lambda stay: stay.table.share_deck("", changes))

    def restock(self, *, starter_questions: bool | None = None) -> None:
        """Call it after a question or a surprise card has been saved in the library."""

        def restock(stay: Stay) -> None:
            if starter_questions is not None:
                stay.provisions.wants_starter_questions = starter_questions
            stay.provisions.restock()
            stay.attendance.announce()

        self.do(restock)

    def chat(self, name: str, text: str) -> None:
        self.do(lambda stay: stay.table.chat(name, text))

    def move(self, player: str, move: Move, seen: int) -> None:
        """`seen` is that of the snapshot that the player was looking at."""
        self.do(lambda stay: stay.table.move(player, move, seen))

    def mark_away(self, member: str) -> None:
        """A vote. For this laptop itself, or one that nobody can reach, it is enough."""
        self.do(lambda stay: stay.table.mark_away(bytes.fromhex(member)))

    def come_back(self) -> None:
        self.do(lambda stay: stay.table.come_back())
