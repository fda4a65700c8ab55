"""One player's pages during a game of Cards."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from p2pblank.games.cards import moves as m
from p2pblank.games.cards import places
from p2pblank.games.cards.blanks import next_blank
from p2pblank.games.cards.page import dares, reading
from p2pblank.games.cards.page.attention import Attention
from p2pblank.games.cards.page.tabletop import tabletop
from p2pblank.games.cards.page.turn import Turn, under_way
from p2pblank.games.cards.routines import filter_in
from p2pblank.games.cards.view import CardsView
from p2pblank.games.contract.flow import Call, Deed, Offer
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.page.tabletop import Tabletop
from p2pblank.games.contract.playing import PlayPages, Scene, pause_call


class CardsPlay(PlayPages[CardsView]):
    rules_in_short = (
        "On your turn play one card, discard any number, or pass. The first to the goal wins. "
        "People decide what a card means: do what it says with the operations, which everybody "
        "sees. Anybody can undo the last thing that was done."
    )

    def __init__(self, write: Callable[..., Deed] | None = None) -> None:
        super().__init__(write)
        self._attention = Attention()
        self._latest_play: int | None = None
        self._opened: object = None
        """What last opened by itself. It does so once, so that the player can back out."""

    def tabletop(self, scene: Scene[CardsView]) -> Tabletop:
        attention, play = self._attention, scene.public.play
        if play and play.number != self._latest_play:
            attention.reading = None  # a new play is for everybody to see
        self._latest_play = play.number if play else None
        if attention.card_in(scene.view.hand) is None:
            attention.chosen = None
        elif isinstance(scene.pending, m.Play | m.Interrupt):
            attention.reading = attention.chosen
        return tabletop(scene, attention)

    def moves(self, scene: Scene[CardsView]) -> Iterator[Call | Offer]:
        turn = Turn(scene, self._attention.card_in(scene.view.hand))
        yield from turn.in_the_open()
        if not scene.is_covered:
            yield from turn.with_the_hand(self._write_blank)
            yield from turn.at_any_time()
            yield from self._attention.offers(scene.own.hand)
        yield from turn.undo()

    def for_onlookers(self, scene: Scene[CardsView]) -> Iterator[Call]:
        yield from dares.countdown(scene.public)
        if scene.public.pause:
            yield pause_call(scene, scene.public.pause, scene.public.objectors)

    def browsing(self, scene: Scene[CardsView]) -> Iterator[Offer]:
        if reading.readable(view := scene.view):
            read = partial(reading.read, view)
            yield Offer("read", "Read", read, about=bool(view.looks), takes=str | None)
            yield Offer("peek", "", self._attention.peek, listed=False, takes=str)

    def has_secret(self, scene: Scene[CardsView]) -> bool:
        return scene.player is not None

    def wanted(self, waiting: Sequence[str], here: Mapping[str, Scene[CardsView]]) -> Sequence[str]:
        return [name for name, scene in here.items() if scene.own.looks] or waiting

    def is_opening(self, scene: Scene[CardsView]) -> bool:
        return bool(scene.own.unopened) or any(look.unopened for look in scene.own.looks)

    def doing(self, scene: Scene[CardsView]) -> str:
        view = scene.view
        if scene.pending:
            return under_way(scene.pending, view.hand)
        if view.looks and not (view.pause or scene.is_replay):
            return f"▶ You are looking at {places.in_words(view.looks[-1].place)}"
        return ""

    def decided(self, move: Move, offer: str) -> None:
        is_secret = isinstance(move, m.Play) and move.face_down
        if is_secret or not isinstance(move, m.Play | m.Interrupt):
            self._attention.chosen = self._attention.reading = None

    def unprompted(self, scene: Scene[CardsView], offers: Mapping[str, Offer]) -> Deed:
        """A blank card, and a remembered step with a gap in it, ask without waiting for a key."""
        if (play := scene.view.play) is None:
            return None
        runs = scene.each(m.Run)
        name = "step" if runs and _asks(runs[0]) and not play.suggested else "write"
        if name not in offers or self._opened == (name, play.number, play.steps):
            return None
        self._opened = (name, play.number, play.steps)
        return name

    def _write_blank(self) -> Deed:
        return self.write() if self.write else None


def _asks(run: m.Run) -> bool:
    return bool(run.player or next_blank(run.step) or filter_in(run.step))
