"""Runs a laptop's tables, from sitting down to the last rematch, on a thread of its own."""

import asyncio
import logging
import secrets
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial
from typing import Any, Literal

from p2pblank import crash
from p2pblank.errors import Problem
from p2pblank.games.contract.game import Game
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.profile import Profile
from p2pblank.runner import endings, saved
from p2pblank.runner.commands import Command
from p2pblank.runner.news import Closed, GuestRefused, Host, Join, News, Party, Resume, Way
from p2pblank.runner.relay import Relay
from p2pblank.runner.saved import SavedGame
from p2pblank.runner.scout import Scout, rematch_of
from p2pblank.runner.session import TableSession
from p2pblank.table import Catalogue
from sync.code import Code
from sync.identity import DeviceId
from sync.mesh import Listener, Mesh, Room
from sync.replica import DOCUMENT
from sync.store import StorageDamaged
from sync.tasks import Tasks

_JOB_THREADS = 4

_Leaving = Literal["", "for now", "for good", "again"]

# With no handler, asyncio's warnings about lost connections would be written over the screen.
logging.getLogger("asyncio").addHandler(logging.NullHandler())


class Runner:
    """No method waits, except `join`. `tell` is called on the table's thread, and must not wait."""

    def __init__(
        self,
        games: Sequence[Game],
        profile: Profile,
        party: Party,
        way: Way,
        tell: Callable[[News], None],
    ) -> None:
        self._catalogue = Catalogue(games, Deck)
        self._profile, self._party, self._way, self._tell = profile, party, way, tell
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(self._report_fault)
        self._last_fault = ""
        self._errands = ThreadPoolExecutor(1, thread_name_prefix="endings")
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)
        self._session: TableSession | None = None
        self._endings: endings.Endings | None = None
        self._scout: Scout | None = None
        self._leaving: _Leaving = ""
        self._arriving: asyncio.Task[None] | None = None

    @property
    def relay(self) -> Relay | None:
        """That of the table that it sits at now."""
        session = self._session
        return session.relay if session and session.device.has_arrived else None

    def open(self) -> None:
        self._thread.start()

    def send(self, command: Command, guest: int | None = None) -> None:
        self.do(lambda session: command.apply(session.device), guest)

    def do(self, work: Callable[[TableSession], None], guest: int | None = None) -> None:
        """Runs the work on the table's thread. A Problem that it raises comes back as news."""

        def run() -> None:
            try:
                if self._session is None:
                    raise Problem("You are not at the table yet.", "Try again in a moment.")
                work(self._session)
                self._session.wake()
            except Problem as problem:
                self._tell(problem if guest is None else GuestRefused(guest, problem))

        self._call(run)

    def close(self, *, for_good: bool = False) -> None:
        """Unless it is `for_good`, a game that has begun can be resumed."""
        self._call(lambda: self._leave("for good" if for_good else "for now"))

    def play_again(self) -> None:
        """Moves to a new table with the same code, where the others who choose so will be."""
        self._call(lambda: self._leave("again"))

    def join(self) -> None:
        self._thread.join()

    def _call(self, callback: Callable[[], None]) -> None:
        try:
            self._loop.call_soon_threadsafe(callback)
        except RuntimeError:
            return  # it has closed already, and has said so

    def _report_fault(self, loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """One in a command or a link. It ends that alone, so no peer can end the night with it."""
        error = context.get("exception")
        if error is None or (isinstance(error, OSError) and "handle" not in context):
            return  # a connection broke, and the mesh dials again
        problem = crash.report(error, self._profile.crash_path)
        if problem.cause != self._last_fault:
            self._last_fault = problem.cause
            self._tell(problem)

    def _leave(self, how: _Leaving) -> None:
        if how == "again" and self._arriving:
            return
        if self._leaving in ("", "again"):
            self._leaving = how
        if self._arriving:
            self._arriving.cancel()
        elif self._session:
            self._session.wake()

    def _run(self) -> None:
        problem = None
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
                runner.run(self._run_tables())
        except asyncio.CancelledError:
            pass
        except Problem as raised:
            problem = raised
        except BaseException as error:  # a panic in Automerge is no Exception
            problem = crash.report(error, self._profile.crash_path)
        self._tell(Closed(problem))

    async def _run_tables(self) -> None:
        self._arriving = None if self._leaving else asyncio.current_task()
        executor = ThreadPoolExecutor(_JOB_THREADS, thread_name_prefix="job")
        with (
            self._profile.seated(),
            closing(Library(self._profile)) as library,
            executor,
            self._errands,
        ):
            for name in self._party.decks:
                library.changes(name)  # a wrong name is refused before anybody waits for us
            for name in self._party.sets:
                library.questions.set_named(name)
            last: TableSession | None = None
            while self._leaving in ("", "again"):
                async with self._entered(library, executor, last) as session:
                    await self._run_until_asked_to_leave(session)
                last = session

    async def _run_until_asked_to_leave(self, session: TableSession) -> None:
        self._arriving = None
        await session.run_until(lambda: bool(self._leaving))
        if self._leaving == "again":
            session.table.go_on_to_rematch()
        await session.depart(for_good=self._leaving != "for now")

    @asynccontextmanager
    async def _entered(
        self, library: Library, executor: ThreadPoolExecutor, last: TableSession | None
    ) -> AsyncIterator[TableSession]:
        way, self._leaving = self._way, ""
        async with AsyncExitStack() as stack:
            stack.callback(setattr, self, "_session", None)
            table, mesh = await self._find_table(stack, last)
            is_joining = isinstance(way, Join) and last is None
            stack.callback(self._forget_if_second_twin, table, mesh)
            game = stack.enter_context(closing(self._saved(table, may_fetch=is_joining)))
            session = self._session = TableSession(
                game,
                self._profile.identity,
                self._catalogue,
                library,
                self._party,
                mesh,
                executor,
                self._tell,
                joining=is_joining,
            )
            stack.callback(session.clear_up)
            if mesh:
                self._exchange_endings(stack, session, mesh)
            if isinstance(way, Host) and last is None:
                session.table.set_up(way.settings, seats_wanted=way.seats_wanted, waits=way.waits)
            await session.catch_up()
            if last:
                session.device.follow(last.device)
            else:
                session.device.arrive(self._party.decks)
            yield session

    def _forget_if_second_twin(self, table: bytes, mesh: Mesh | None) -> None:
        """What it signed while cut off has reached nobody, and might contradict the other."""
        if mesh and mesh.twins.found:
            saved.set_aside(self._profile, table, "twin")

    def _exchange_endings(self, stack: AsyncExitStack, session: TableSession, mesh: Mesh) -> None:
        def send(peer: DeviceId, message: bytes) -> None:
            self._call(lambda: mesh.send(peer, message))

        def run(work: Callable[[], None]) -> None:
            if self._session is session:
                self._loop.run_in_executor(self._errands, work)

        table, tasks = session.table, Tasks()
        self._endings = endings.Endings(self._profile, self._catalogue, table.id, send, run)
        self._scout = Scout(table, mesh.room.code, partial(self._mesh, 0), session.wake)
        tasks.start(self._scout.run(mesh.sightings))
        stack.push_async_callback(tasks.stop)

    async def _find_table(
        self, stack: AsyncExitStack, last: TableSession | None
    ) -> tuple[bytes, Mesh | None]:
        way, port = self._way, self._party.port
        addresses: tuple[str, ...] = ()
        if isinstance(way, Join) and last is None:
            code, mesh = Code.parse(way.code), self._mesh(port)
            stack.push_async_callback(mesh.close)
            return (await mesh.join(code, way.address)).id, mesh
        if isinstance(way, Host) and last is None:
            table, words = secrets.token_bytes(16), "" if way.offline else str(Code.new())
        else:
            summary = last.saved.summary if last else self._unfinished()
            # The others may be several rematches ahead of one who slept through the end.
            found = self._scout.found if self._scout else None
            table = (found or rematch_of(summary.table)) if last else summary.table
            words, addresses, port = summary.code, summary.addresses, port or summary.port
        if not words:
            return table, None
        try:
            await (mesh := self._mesh(port)).open(Room(table, Code.parse(words)), addresses)
        except Problem:
            if port == self._party.port:
                raise
            # The old port only helps the others to find us. Any will do.
            await (mesh := self._mesh(0)).open(Room(table, Code.parse(words)), addresses)
        stack.push_async_callback(mesh.close)
        return table, mesh

    def _mesh(self, port: int, listener: Listener | None = None) -> Mesh:
        return Mesh(
            self._profile.identity,
            listener or _MeshListener(lambda: self._session, lambda: self._endings),
            purpose="table",
            interface=self._party.interface,
            port=port,
        )

    def _unfinished(self) -> saved.Summary:
        assert isinstance(self._way, Resume)
        if self._way.id:
            games = [saved.find(self._profile, self._way.id)]
        else:
            games = saved.unfinished(self._profile)
            for game in saved.summaries(self._profile):
                # The game that is wanted may be the damaged one, so an older one must not hide it.
                if game.status == "unreadable" and not (games and games[0].started > game.started):
                    games.insert(0, game)
        if games and games[0].status == "unreadable":
            self._saved(games[0].table, may_fetch=False).close()  # raises the cause
        if not games or not games[0].is_unfinished:
            raise Problem("There is no unfinished game to resume.", "Host one, or join one.")
        return games[0]

    def _saved(self, table: bytes, *, may_fetch: bool) -> SavedGame:
        try:
            with closing(SavedGame(self._profile, table)) as game:
                game.store.changes(DOCUMENT)
                game.upgrade()
        except StorageDamaged as damage:
            if not may_fetch:
                raise Problem(damage.cause, _FETCH_AFRESH) from None
            saved.set_aside(self._profile, table)
        return SavedGame(self._profile, table)


_FETCH_AFRESH = "If the others are playing, join with their code: your seat and hand come back."


class _MeshListener:
    """Takes the mesh's calls. There is a mesh a moment before there is a table."""

    def __init__(
        self,
        session: Callable[[], TableSession | None],
        endings: Callable[[], endings.Endings | None],
    ) -> None:
        self._session, self._endings = session, endings

    def linked(self, peer: DeviceId) -> None:
        if session := self._session():
            session.relay.met(peer)
            session.linked(peer)
            if exchange := self._endings():
                exchange.linked(peer)

    def unlinked(self, peer: DeviceId) -> None:
        if session := self._session():
            session.unlinked(peer)

    def received(self, peer: DeviceId, message: bytes) -> None:
        if message.startswith(endings.MARK):
            if exchange := self._endings():
                exchange.received(peer, message)
        elif session := self._session():
            session.received(peer, message)

    def bars(self, peer: DeviceId) -> Problem | None:
        return session.bars(peer) if (session := self._session()) else None

    def knows(self, peer: DeviceId) -> bool:
        return (session := self._session()) is not None and session.table.knows(peer)
