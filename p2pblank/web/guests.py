"""A presenter for each browser's user, all following one table."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from p2pblank.errors import Problem
from p2pblank.games.contract.game import Game
from p2pblank.library.library import Library
from p2pblank.present.context import Context, User
from p2pblank.profile import Profile
from p2pblank.runner.commands import Command, GiveUpSeat, MarkAway, SetAwake
from p2pblank.runner.news import GuestRefused, News, Status
from p2pblank.runner.runner import Runner
from p2pblank.table import SeatInfo, Snapshot
from p2pblank.web.feed import Presented

OWNER, SCREEN = 0, -1
"""Beside the numbers of guests' seats."""


@dataclass(frozen=True)
class _OnBehalf:
    runner: Runner
    guest: int

    def send(self, command: Command) -> None:
        self.runner.send(command, self.guest)

    def play_again(self) -> None:
        self.runner.play_again()


class Guests:
    def __init__(self, games: Sequence[Game], runner: Runner, profile: Profile) -> None:
        self._games, self.runner, self._profile = games, runner, profile
        self._feeds: dict[int, Presented] = {}
        self._awake: set[tuple[str, int, bool]] = set()
        self.status: Status | None = None
        self.snapshot = Snapshot()

    @cached_property
    def library(self) -> Library:
        return Library(self._profile)

    @property
    def seats(self) -> dict[int, SeatInfo]:
        """Those that are played from browsers through this laptop."""
        return {s.number: s for s in self.snapshot.seats if s.mine and s.device == "hosted"}

    def take(self, news: News) -> None:
        match news:
            case Status():
                self.status = news
                self._tell(news, *self._feeds)
            case Snapshot():
                self.snapshot = news
                self._tell(news, *self._feeds)
            case GuestRefused():
                self._tell(news.problem, news.number)
            case Problem():
                self._tell(news, OWNER)

    def feed(self, number: int, user: User, leave: Callable[[bool], object]) -> Presented:
        """It is made when it is first wanted, and outlasts every socket."""
        if number not in self._feeds:
            runner = self.runner if number == OWNER else _OnBehalf(self.runner, number)
            feed = Presented(self._games, Context(user, runner, leave, self.library))
            for news in (self.status, self.snapshot):
                if news:
                    feed.take(news)
            self._feeds[number] = feed
        return self._feeds[number]

    def owners_feed(self, remove_guest: Callable[[int], None]) -> Presented:
        """Where the laptop's seat has no terminal."""
        feed = self.feed(OWNER, User("owner"), lambda final: self.runner.close(for_good=final))
        feed.presenter.context.remove_guest = remove_guest
        return feed

    def leave(self, number: int, *, for_good: bool) -> bool:
        """Returns whether a seat is kept for them."""
        if (seat := self.seats.get(number)) is None:
            return False
        is_kept = not for_good and self.snapshot.phase not in ("lobby", "over")
        away = MarkAway(seat.member, number, by=number)
        self.runner.send(away if is_kept else GiveUpSeat(number), number)
        return is_kept

    def dismiss(self, number: int) -> None:
        self.leave(number, for_good=True)
        if number != OWNER and (feed := self._feeds.pop(number, None)):
            feed.close(wait=False)

    def note_awake(self, numbers: set[int]) -> None:
        """Those with a socket open. The others are asleep, which is not away."""
        table = self.status.id if self.status else ""
        awake = {(table, number, number in numbers) for number in self.seats}
        for _, number, is_awake in awake - self._awake:
            self.runner.send(SetAwake(number, is_awake), number)
        self._awake = awake

    def show_results(self) -> None:
        for feed in self._feeds.values():
            feed.presenter.act("results")
            feed.stir()

    def close(self) -> None:
        for feed in self._feeds.values():
            feed.close(wait=True)
        self.library.close()

    def _tell(self, news: Status | Snapshot | Problem, *numbers: int) -> None:
        for number in numbers:
            if feed := self._feeds.get(number):
                # Each by itself, so that a fault in one's page leaves the others theirs.
                asyncio.get_running_loop().call_soon(feed.take, news)
