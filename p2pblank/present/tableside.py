"""The table and the library, as far as one user's lobby and editors may reach them."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Ask, Asking, Option
from p2pblank.games.contract.game import Game, game_of
from p2pblank.games.contract.lobby import LobbyPages, Person
from p2pblank.games.contract.state import Settings
from p2pblank.games.contract.workshop import Workshop, Writer
from p2pblank.library.belongings import Belongings
from p2pblank.present.context import Context
from p2pblank.present.table_deck import TableDeck
from p2pblank.runner import commands


class Tableside:
    """It lasts the whole night, rematches included."""

    def __init__(self, games: Sequence[Game], context: Context, workshop: Workshop) -> None:
        self.games, self._context, self.workshop = games, context, workshop
        self.deck = TableDeck(context, workshop)
        self._pages = {game.name: game.lobby(self) for game in games}

    @property
    def settings(self) -> Settings:
        if (settings := self._context.snapshot.settings) is None:
            raise Problem("The table's settings are on their way.", "Try again in a moment.")
        return settings

    @property
    def game(self) -> Game:
        return game_of(self.games, self.settings)

    @property
    def pages(self) -> LobbyPages[Any]:
        return self._pages[self.game.name]

    @property
    def people(self) -> list[Person]:
        plays, seats = self._context.user.plays, self._context.snapshot.seats
        return [Person(seat.name, seat.questions, plays(seat), seat.ready) for seat in seats]

    @property
    def suggested_target(self) -> int | None:
        return self._context.snapshot.lobby.suggested_target

    @property
    def surprises(self) -> int:
        return self._context.snapshot.lobby.surprises

    def writer(self, name: str | None = None) -> Writer:
        context, people = self._context, self._context.people
        library, name = context.library, name or context.name
        if library is None:
            raise Problem("Nothing can be written here.")
        if context.user.role == "owner":
            is_friend = any(seat.name == name and seat.number for seat in people)
            belongings = Belongings(library, library.photos, name if is_friend else "")
        else:
            night = context.status.night if context.status else ""
            visitor = library.visitors.at(night, context.user.seat or 0)
            belongings = Belongings(visitor, library.photos)
        return Writer(name, belongings, self.workshop, is_one_of_several=len(people) > 1)

    def choose_writer(self, question: str = "Who is writing?") -> Asking[Writer]:
        names = [Option(seat.name, seat.name) for seat in self._context.people]
        return self.writer((yield Ask(question, names)) if names[1:] else None)

    def change(self, **settings: Any) -> None:
        now = self.settings
        if all(hasattr(now, field) for field in settings):  # the game may have changed meanwhile
            self._context.send(commands.SetUp(replace(now, **settings)))

    def use_starters(self, wanted: bool) -> None:
        self._context.send(commands.UseStarters(wanted, self._context.hosted_number))

    @property
    def sets(self) -> tuple[str, ...]:
        status = self._context.status
        return status.sets.get(self._seat_number, ()) if status else ()

    def bring_sets(self, sets: tuple[str, ...]) -> None:
        self._context.send(commands.BringSets(sets, self._seat_number))

    @property
    def _seat_number(self) -> int:
        people = self._context.people
        return people[0].number if people else self._context.hosted_number or 0
