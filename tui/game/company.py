"""What concerns the people rather than the game: who is here, talking, ending and leaving."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from p2pblank.errors import Problem
from p2pblank.games.contract.moves import Accept, EndNow, Object
from p2pblank.runner import commands
from p2pblank.runner.news import Status
from p2pblank.runner.runner import Runner
from p2pblank.table import SeatInfo, Sight, Snapshot
from p2pblank.text import MAX_REMARK, listed, one_line
from tui.game.bars import progress_of
from tui.game.chair import Chair
from tui.game.offers import Ask, Asking, Call, Offer, Option, Outcome


class Company:
    def __init__(
        self,
        snapshot: Snapshot,
        status: Status | None,
        chair: Chair,
        runner: Runner,
        leave: Callable[[bool], None],
    ) -> None:
        self._snapshot, self._status, self._chair = snapshot, status, chair
        self._runner, self._leave = runner, leave
        self._own = [seat for seat in snapshot.seats if seat.mine]
        self._can_seat = snapshot.phase == "playing" and snapshot.has_room

    def calls(self) -> Iterator[Call]:
        snapshot = self._snapshot
        if self._status and self._status.trouble:
            yield Call(self._status.trouble, tone="bad")
        if snapshot.paused:
            yield Call(snapshot.paused, (Offer("leave", "Leave…", self._leaving),), "bad")
        elif snapshot.phase == "dealing":
            yield Call(progress_of(snapshot) or "Getting ready…", tone="")
        elif snapshot.phase != "playing":
            return
        elif any(seat.away for seat in self._own):
            back = Offer("back", "I'm back", lambda: self._runner.send(commands.ComeBack()))
            yield Call("You are marked away, so your turns are skipped.", (back,), "warn")
        elif offline := [seat for seat in snapshot.seats if not (seat.online or seat.away)]:
            names = listed(seat.name for seat in offline)
            away = Offer("away", "Mark away, and play on", partial(self._mark_away, offline))
            yield Call(f"{names} cannot be reached.", (away,) if self._own else (), "warn")
        elif voted := [s for s in snapshot.seats if s.votes_for_away and not (s.away or s.mine)]:
            away = Offer("away", "I agree", partial(self._mark_away, voted))
            words = f"There is a vote to mark {listed(seat.name for seat in voted)} away."
            yield Call(words, (away,) if self._own else (), "warn")

    def offers(self) -> Iterator[Offer]:
        if self._chair.player is None and self._can_seat:
            yield Offer("sit", "Take a seat", lambda: self._runner.send(commands.TakeSeat()))
        yield Offer("talk", "Talk", self._talk)

    def menu(self, others: Sequence[Option]) -> Asking[Outcome]:
        options = list(others)
        sight = self._snapshot.sights.get(self._chair.player or "")
        if self._own and self._snapshot.phase == "playing":
            options.append(Option("Mark somebody away…", self._choose_away))
        if self._can_seat:
            options.append(Option("Add a friend here…", self._add_guest))
        for move in sight.moves if sight else ():
            if isinstance(move, EndNow):
                options.append(Option(_ending(move), move))
        options.append(Option("Leave…", self._leaving))
        notes = list(self._snapshot.warnings)
        if self._status and self._status.code:
            notes.insert(0, f"To join: code {self._status.code}, address {self._status.address}")
        if watching := [member.name for member in self._snapshot.spectators if member.online]:
            notes.append(f"Watching: {listed(watching)}")
        chosen = yield Ask("The table", options, hint="\n".join(notes))
        outcome: Outcome = (yield from chosen()) if callable(chosen) else chosen
        return outcome

    def _talk(self) -> Asking[None]:
        watching = (member.name for member in self._snapshot.spectators if member.mine)
        speaker = self._chair.player or next(watching, "?")
        if words := (yield Ask("Say to the table", typed=remark)):
            self._runner.send(commands.Chat(speaker, words))

    def _add_guest(self) -> Asking[None]:
        if name := (yield Ask("Who will share this laptop?", typed=one_line, hint="Their name")):
            self._runner.send(commands.AddGuest(name))

    def _choose_away(self) -> Asking[None]:
        laptops: dict[str, list[SeatInfo]] = {}
        for seat in self._snapshot.seats:
            if not seat.away:
                laptops.setdefault(seat.member, []).append(seat)
        options = [Option(_laptop(seats), seats) for seats in laptops.values()]
        hint = "Their turns are skipped. For another laptop that is still on, most must agree."
        self._mark_away((yield Ask("Who is away?", options, hint=hint)))

    def _mark_away(self, seats: Sequence[SeatInfo]) -> None:
        for member in dict.fromkeys(seat.member for seat in seats):
            self._runner.send(commands.MarkAway(member))

    def _leaving(self) -> Asking[None]:
        for_good = "Close the game as unfinished" if self._snapshot.paused else "Leave for good"
        options = [Option("Leave for now, and keep my seat", False), Option(for_good, True)]
        if self._snapshot.phase == "stopped":
            del options[0]
        self._leave((yield Ask("Leave the table?", options)))


def shared_calls(sight: Sight, pause: str | None, *, stalled: bool = False) -> Iterator[Call]:
    """The pause before a win, and the vote to end on the scores."""
    if pause:
        answers = [Offer("accept", "Let it stand", Accept()), Offer("object", "Wait!", Object())]
        open_to = tuple(offer for offer in answers if offer.does in sight.moves)
        has_objected = len(open_to) == 1
        then = "The table waits for you." if has_objected else "It stands unless somebody objects."
        yield Call(f"{pause}. {then}", open_to, "warn")
        return
    votes = sight.view.votes_to_end
    for move in sight.moves:
        if isinstance(move, EndNow) and (votes or stalled):
            words = f"{listed(votes)} would end now." if votes else "The game is getting nowhere."
            yield Call(words, (Offer("end_now", _ending(move), move),), "")


def remark(words: str) -> str:
    if len(words := one_line(words)) > MAX_REMARK:
        raise Problem(f"That can have at most {MAX_REMARK} characters.", "Shorten it.")
    return words


def _laptop(seats: Sequence[SeatInfo]) -> str:
    names = listed(seat.name for seat in seats)
    return f"{names} (this laptop)" if seats[0].mine else names


def _ending(move: EndNow) -> str:
    return "End now on the scores" if move.agree else "Play on after all"
