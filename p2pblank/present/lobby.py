"""The stage before a game: who is in, what they bring, and Start."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from p2pblank.games.contract.flow import Ask, Asking, Deed, Offer, confirm, taking
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.form import Typed
from p2pblank.games.contract.page.lobby import Lobby
from p2pblank.present.context import Context
from p2pblank.present.dialogue import Dialogue
from p2pblank.present.downloads import download_offers
from p2pblank.present.members import Members
from p2pblank.present.settings_form import SettingsForm, in_short
from p2pblank.present.stage import Stage
from p2pblank.present.tableside import Tableside
from p2pblank.runner import commands
from p2pblank.table import SeatInfo
from p2pblank.text import checked_name, listed, remark


class LobbyStage(Stage):
    def __init__(self, context: Context, dialogue: Dialogue, table: Tableside) -> None:
        super().__init__(context, dialogue)
        self._table, self._members = table, Members(context, table)
        self._is_owner = context.user.role == "owner"
        self._has_pressed_start = False
        self._game = ""
        self._supplies_actions: tuple[str, ...] = ()

    def follow(self) -> None:
        context = self.context
        self._has_pressed_start &= not context.snapshot.lobby.failure
        if self._game != context.snapshot.game:
            if self._game and not isinstance(self.dialogue.editor, SettingsForm):
                context.interruptions += self.dialogue.put_aside()
            self._game = context.snapshot.game
            if self._may_write:
                self._table.pages.begin()

    def offers(self) -> Iterator[Offer]:
        context, snapshot = self.context, self.context.snapshot
        if context.user.role == "screen":
            return
        label = "Waiting…" if self._has_pressed_start else "Start"
        start = Offer("start", label, partial(self._get_ready, to_start=True))
        ready = Offer("ready", "Not yet" if self._is_ready else "I'm ready", self._get_ready)
        if self._own_seats and (self._has_company or self._has_pressed_start):
            is_host = self._is_owner and not context.user.is_in_browser
            yield from (start, ready) if is_host or self._is_ready else (ready, start)
        else:
            yield start
        supplying = list(self._table.pages.offers()) if self._may_write else []
        self._supplies_actions = tuple(offer.name for offer in supplying)
        yield from supplying
        if snapshot.has_room:
            yield from self._seating()
        yield Offer("settings", "Settings", partial(SettingsForm, context, self._table))
        yield from download_offers(context, self._table)
        yield Offer("leave", "Leave", self._leave)
        yield taking("seat", self._members.menu, str)
        yield taking("say", self._say, Typed)

    def page(self) -> Page:
        context, snapshot, status = self.context, self.context.snapshot, self.context.status
        is_networked, supplies = bool(status and status.code), self._table.pages.supplies()
        is_alone = all(member.mine for member in snapshot.spectators) and all(
            seat.mine and seat.device != "hosted" for seat in snapshot.seats
        )
        where = "lobby" if self._has_company else "everybody on this laptop"
        lobby = Lobby(
            heading=f"{snapshot.title} · {where}",
            code=status.code if status and self._is_owner else "",
            address=status.address if status and self._is_owner else "",
            is_networked=is_networked,
            is_alone=is_networked and is_alone,
            trouble=" ".join((status.trouble if status else "", *snapshot.warnings)).strip(),
            members_title=self._members.title(),
            members=tuple(self._members.listed(with_states=self._has_company)),
            supplies=supplies and replace(supplies, actions=self._supplies_actions),
            rules=in_short(self._table),
            privacy=self._privacy(),
            is_ready=self._is_ready,
        )
        return Page(
            stage="lobby",
            you=context.name if context.people else None,
            headline=self._awaited() or self._next_step(),
            lobby=lobby,
        )

    @property
    def _may_write(self) -> bool:
        return self.context.library is not None and self.context.user.role != "screen"

    @property
    def _own_seats(self) -> list[SeatInfo]:
        """Those for which this user says that they are ready."""
        bots = [s for s in self.context.snapshot.seats if s.mine and s.bot and self._is_owner]
        return self.context.people + bots

    @property
    def _is_ready(self) -> bool:
        return any(seat.ready for seat in self._own_seats)

    @property
    def _has_company(self) -> bool:
        status, seats = self.context.status, self.context.snapshot.seats
        is_networked = self.context.user.is_in_browser or bool(status and status.code)
        return is_networked or any(seat.device == "hosted" for seat in seats)

    def _seating(self) -> Iterator[Offer]:
        context, user, send = self.context, self.context.user, self.context.send
        if not user.is_in_browser:
            yield Offer("add_bot", "Add bot", partial(send, commands.AddBot()))
            if self._is_owner:
                yield Offer("add_friend", "Add friend", self._add_friend)
        if self._is_owner and all(seat.number for seat in context.people):
            yield Offer("sit", "Sit", partial(send, commands.TakeSeat()))
        elif not context.people:
            sit = commands.AddGuest(user.name, hosted=True, number=user.seat)
            yield Offer("sit", "Take a seat", partial(send, sit))

    def _get_ready(self, *, to_start: bool = False) -> Asking[Deed]:
        if instead := (yield from self._table.pages.before_ready()):
            return instead
        self._has_pressed_start, number = to_start, self.context.hosted_number
        if to_start:
            self.context.send(commands.Start(number))
        else:
            self.context.send(commands.SetReady(not self._is_ready, number))
        return None

    def _add_friend(self) -> Asking[None]:
        name = yield Ask("Who shares this laptop with you?", typed=checked_name, hint="Their name")
        self.context.send(commands.AddGuest(name))

    def _say(self, words: str) -> None:
        self.context.send(commands.Chat(self.context.name, remark(words)))

    def _leave(self) -> Asking[None]:
        words = "Leave? What you wrote is kept." if self._is_owner else "Leave the table?"
        if (yield confirm(words, "Leave")):
            self.context.leave(False)

    def _privacy(self) -> str:
        snapshot, told = self.context.snapshot, list[str]()
        if any(seat.device == "browser" for seat in snapshot.seats):
            told.append(snapshot.secrecy.words)
        if hosted := [seat.name for seat in snapshot.seats if seat.device == "hosted"]:
            told.append(f"The laptop that hosts {listed(hosted)} could read what they hold.")
        return " ".join(told)

    def _next_step(self) -> str:
        if self._has_pressed_start:
            return "Starting…"
        return self._table.pages.next_step() or "All set. Press Start!"

    def _awaited(self) -> str:
        """What Start waits for, leaving out what pressing it would mend."""
        snapshot, lobby = self.context.snapshot, self.context.snapshot.lobby
        if lobby.failure or lobby.awaited:
            waiting = f"Starting. Waiting for {listed(lobby.awaited)}…"
            return lobby.failure or snapshot.wake_call or waiting
        is_empty = not (snapshot.deck.cards or snapshot.deck.names)
        mended = (lobby.unready, lobby.deck_trouble if is_empty else "")
        lacks = [lack for lack in lobby.lacks if lack not in mended]
        others = [seat for seat in snapshot.seats if seat not in self._own_seats]
        gone = [s.name for s in others if s.device == "laptop" and not (s.online or s.number)]
        if gone:
            lacks.append(f"Offline: {listed(gone)}.")
        busy: dict[object, str] = {}
        for seat in others:
            if not seat.ready and (seat.online or seat.device != "laptop"):
                # A laptop goes by its first seat.
                busy.setdefault(seat if seat.device == "hosted" else seat.member, seat.name)
        if busy:
            lacks.append(f"Not ready yet: {listed(busy.values())}.")
        return " ".join([*lacks, snapshot.wake_call]).strip()
