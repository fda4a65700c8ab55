"""The stage on which any game is played: snapshots in, and moves out."""

from collections.abc import Iterator, Mapping
from dataclasses import replace as changed
from typing import Any, NamedTuple

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Call, Deed, Offer, Option, offers_in
from p2pblank.games.contract.lobby import LobbyPages
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.page import Page
from p2pblank.games.contract.page.tabletop import Absence, Curtain, Tabletop
from p2pblank.games.contract.playing import PlayPages, Scene
from p2pblank.games.contract.rules import PAUSE_SECONDS
from p2pblank.present.context import Context
from p2pblank.present.dialogue import Dialogue
from p2pblank.present.headline import headline, progress_of
from p2pblank.present.hot_seat import HotSeat
from p2pblank.present.presence import Presence
from p2pblank.present.stage import Stage
from p2pblank.runner.commands import MakeMove

_NOT_IN_THE_MENU = ("yes", "no", "object", "next", "end_now", "leave")


class _Turn(NamedTuple):
    """What the player at the screen may do in the game, and the snapshot that says so."""

    holder: tuple[str | None, bool] = (None, False)
    seen: int = 0
    items: tuple[Call | Offer, ...] = ()
    offers: Mapping[str, Offer] = {}


class _Sent(NamedTuple):
    player: str = ""
    handed_in: int = 0
    seen: int | None = None


class GameStage(Stage):
    def __init__(
        self,
        context: Context,
        dialogue: Dialogue,
        pages: type[PlayPages[Any]],
        writing: LobbyPages[Any],
    ) -> None:
        super().__init__(context, dialogue)
        self._pages, self._writing = pages(self._write if context.library else None), writing
        self._needed: object = None
        self._seat = HotSeat()
        self._pending: Move | None = None
        self._sent = _Sent()
        self._turn, self._is_stale = _Turn(), True
        self._seen_when_taken = 0
        self._refusal = ""
        self._warned: set[str] = set()

    def follow(self) -> None:
        context, snapshot, seat = self.context, self.context.snapshot, self._seat
        sight = snapshot.sights.get(self._sent.player)
        if sight is None or (sight.handed_in > self._sent.handed_in and not sight.pending):
            self._pending = None
        if seat.follow([s.name for s in context.people], self._wanted()) and context.runner:
            context.nudges += 1
        if seat.is_shared and not self._has_secret():
            seat.covered = True  # by the next secret, others may be looking again
        for warning in set(snapshot.warnings) - self._warned:
            self._warned.add(warning)
            context.toast(warning, "warn")
        self._is_stale = not self._is_busy()  # or the actions would flicker
        self._call_away_from_writing()

    def offers(self) -> Iterator[Call | Offer]:
        self._work_out_turn()
        context, seat, scene = self.context, self._seat, self._scene()
        presence = Presence(context, seat.player) if context.runner else None
        if self._refusal:
            yield Call(self._refusal, tone="bad")
        for call in presence.calls() if presence else ():
            yield changed(call, offers=()) if context.user.role == "screen" else call
        if presence and context.snapshot.result:
            yield Call("The game is over.", (Offer("results", "See the results", self._finish),))
        if presence and scene and not (scene.player or context.snapshot.paused):
            yield from self._pages.for_onlookers(scene)
        if context.user.role == "screen":
            return
        has_secret = self._has_secret()
        if has_secret and seat.covered:
            show = Offer("cover", "Show", seat.toggle_cover)
            yield show if seat.is_shared else Call("What only you may see is hidden.", (show,), "")
        yield from () if context.snapshot.paused else self._turn.items
        yield from self._pages.browsing(scene) if scene else ()
        if scene and scene.player and context.library and not seat.covered:
            yield from self._writing.while_waiting(scene)
        if has_secret and not seat.covered:
            yield Offer("cover", "Hide", seat.toggle_cover)
        if seat.is_shared:
            yield Offer("hand_over", "Somebody else", seat.hand_over)
        if presence:
            yield from presence.offers()
            yield Offer("menu", "Menu", lambda: presence.menu(self._menu()), listed=False)

    def page(self) -> Page:
        context, snapshot, seat = self.context, self.context.snapshot, self._seat
        scene, status = self._scene(), context.status
        player = seat.player if context.runner else None
        doing = "" if snapshot.paused or scene is None else self._pages.doing(scene)
        sending = self._pending is not None and not snapshot.paused
        is_hidden = seat.is_shared and seat.covered and self._has_secret()
        has_code = status and status.code and context.user.role == "owner"
        return Page(
            stage="game",
            you=seat.player,
            headline=doing
            or ("Sending your move…" if sending else "")
            or headline(snapshot, player, by_name=seat.is_shared),
            aside=progress_of(snapshot) or (f"Code {status.code}" if status and has_code else ""),
            is_your_move=player in self._wanted(),
            tabletop=replace(
                self._pages.tabletop(scene) if scene else Tabletop(),
                curtain=Curtain(seat.player) if seat.player and is_hidden else None,
                is_over=snapshot.result is not None,
                is_paused=bool(snapshot.paused),
            ),
            seen=self._turn.seen,
            is_sending=sending,
            is_busy=self._is_busy(),
        )

    def unprompted(self) -> Deed:
        scene = self._scene()
        if scene is None or not self.context.runner or self._is_busy():
            return None
        self._seen_when_taken = self._turn.seen
        return self._pages.unprompted(scene, self.dialogue.offers)

    def is_move(self, offer: Offer) -> bool:
        return self._turn.offers.get(offer.name) is offer

    def may_take(self, offer: Offer, seen: int | None) -> bool:
        is_second_tap = seen is not None and seen == self._sent.seen != self._turn.seen
        if self.is_move(offer) and (self._pending is not None or is_second_tap):
            return False
        self._seen_when_taken = self._turn.seen if seen is None else seen
        self._refusal, self._is_stale = "", True
        return True

    def make_move(self, move: Move) -> None:
        taken = self.dialogue.taken.name if self.dialogue.taken else ""
        # Behind a curtain that has just come down, it is still the last player who undoes.
        player = (taken == "undo" and self._seat.before) or self._seat.player
        if self.context.runner and player:
            self._pages.decided(move, taken)
            handed_in = self.context.snapshot.sights[player].handed_in
            self._pending, self._sent = move, _Sent(player, handed_in, self._seen_when_taken)
            self.context.send(MakeMove(player, move, self._seen_when_taken))

    def refused(self, problem: Problem) -> None:
        self._refusal, self._pending, self._is_stale = str(problem), None, True
        self._sent = self._sent._replace(seen=None)

    def _write(self) -> Deed:
        scene = self._scene()
        return self._writing.write_in_game(scene) if scene else None

    def _call_away_from_writing(self) -> None:
        snapshot = self.context.snapshot
        if self._is_busy():
            return
        here = {seat.name for seat in self.context.people}.intersection(self._wanted())
        was = self._needed
        self._needed = (here, snapshot.waiting.to) if here or snapshot.result else None
        scene, editor = self._scene(), self.dialogue.editor
        is_overtaken = scene and editor and not editor.fits(scene.moves)
        if editor and (is_overtaken or self._needed not in (None, was)):
            self.dialogue.put_aside()
            self.context.interruptions += 1
            self.context.toast("The game needs you. Your draft will be there when you write again.")

    def _work_out_turn(self) -> None:
        holder = (self._seat.player, self._seat.covered)
        has_changed_hands, taken = holder != self._turn.holder, self.dialogue.taken
        if has_changed_hands and self.dialogue.is_asking and not (taken and taken.name == "talk"):
            self.dialogue.stop_asking()
            self.context.interruptions += 1
        if has_changed_hands or (self._is_stale and self._pending is None):
            scene = self._scene()
            can_move = scene and scene.player and self.context.runner
            items = tuple(self._pages.moves(scene)) if scene and can_move else ()
            offers = {offer.name: offer for offer in offers_in(items)}
            self._turn = _Turn(holder, self.context.snapshot.seen, items, offers)
            self._is_stale = False

    def _scene(self, player: str | None = None) -> Scene[Any] | None:
        """None until the game has been dealt."""
        snapshot, is_replay = self.context.snapshot, self.context.runner is None
        if snapshot.public is None:
            return None
        player = player or self._seat.player
        sight = snapshot.sights.get(player or "")
        absences: dict[str, Absence] = {
            seat.name: "away" if seat.away else "asleep" if seat.asleep else "offline"
            for seat in snapshot.seats
            if seat.away or not (seat.online or is_replay)
        }
        return Scene(
            player=player if sight else None,
            public=snapshot.public,
            own=sight.view if sight else snapshot.public,
            moves=sight.moves if sight else (),
            is_covered=self._seat.covered,
            is_replay=is_replay,
            pending=self._pending,
            bots=frozenset(seat.name for seat in snapshot.seats if seat.bot),
            absences=absences,
            pause_seconds=PAUSE_SECONDS,
        )

    def _wanted(self) -> tuple[str, ...]:
        scenes = ((seat.name, self._scene(seat.name)) for seat in self.context.people)
        here = {name: scene for name, scene in scenes if scene and scene.player}
        return tuple(self._pages.wanted(self.context.snapshot.waiting.players, here))

    def _has_secret(self) -> bool:
        scene = self._scene()
        is_over = self.context.snapshot.result is not None
        return scene is not None and not is_over and self._pages.has_secret(scene)

    def _is_busy(self) -> bool:
        scene, sight = self._scene(), self.context.snapshot.sights.get(self._seat.player or "")
        is_opening = scene is not None and self._pages.is_opening(scene)
        return self._pending is not None or bool(sight and sight.busy) or is_opening

    def _menu(self) -> list[Option]:
        """The offers once more, since a screen may not have room for them all."""
        return [
            Option(offer.label, name, action=name)
            for name, offer in self.dialogue.offers.items()
            if offer.listed and name not in _NOT_IN_THE_MENU
        ]

    def _finish(self) -> None:
        self.context.wants_results = True
