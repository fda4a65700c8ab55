"""A view of Cards, laid out as a page's table."""

from collections import Counter
from collections.abc import Iterator

from p2pblank.games.cards import places
from p2pblank.games.cards.page import dares
from p2pblank.games.cards.page.attention import Attention
from p2pblank.games.cards.page.faces import FACE_DOWN, face
from p2pblank.games.cards.view import CardsView
from p2pblank.games.contract.page.tabletop import (
    CardTable,
    Heap,
    Note,
    Player,
    Spotlight,
    Tabletop,
)
from p2pblank.games.contract.playing import Scene
from p2pblank.text import listed

_OWED = {
    "skip": Note("misses a turn", "skip"),
    "turn": Note("extra turn", "+turn"),
    "play": Note("extra play", "+play"),
}


def tabletop(scene: Scene[CardsView], attention: Attention) -> Tabletop:
    view = scene.view
    backs = view.hand_sizes.get(scene.player or "", 0) - len(view.hand)
    chosen = attention.card_in(view.hand)
    return Tabletop(
        players=tuple(_player(scene, name) for name in view.players),
        goal=view.target,
        cards=CardTable(
            hand=(*map(face, view.hand), *[FACE_DOWN] * backs),
            chosen=face(chosen).id if chosen else None,
            pile=Heap(place=places.PILE, label="Pile", count=view.pile),
            discards=Heap(
                place=places.DISCARDS,
                label="Discards",
                count=len(view.discards),
                cards=tuple(map(face, view.discards[-1:])),
            ),
            centre=Heap(
                place=places.CENTRE,
                label="The centre",
                count=len(view.centre),
                cards=tuple(map(face, view.centre)),
            ),
            spotlight=_spotlight(scene),
            reading=attention.being_read(view),
            standing=tuple(_standing(view)),
            is_reversed=view.reversed,
        ),
    )


def _player(scene: Scene[CardsView], name: str) -> Player:
    view = scene.public
    return Player(
        name=name,
        score=view.scores[name],
        has_turn=name == view.turn,
        holds=view.hand_sizes[name],
        cards=(*map(face, view.tables[name]), *[FACE_DOWN] * view.face_down[name]),
        place=places.table(name),
        notes=tuple(_notes(view, name)),
        absence=scene.absences.get(name, ""),
    )


def _notes(view: CardsView, name: str) -> Iterator[Note]:
    for kind, times in Counter(view.owed[name]).items():
        note, again = _OWED[kind], f" ×{times}" if times > 1 else ""
        yield Note(note.words + again, note.short + again)
    for team in (team for team in view.teams if name in team):
        mates = [mate for mate in team if mate != name]
        yield Note(f"with {listed(mates)}", "".join(f"&{mate[:3]}" for mate in mates))


def _standing(view: CardsView) -> Iterator[str]:
    if view.dare and view.dare.judge != view.you:
        yield dares.in_words(view.dare)
    for each in view.standing:
        yield (each.words or each.title) + (f" ({each.left})" if each.left else "")


def _spotlight(scene: Scene[CardsView]) -> Spotlight | None:
    view = scene.view
    if (play := view.play) is None:
        return None
    is_own = play.player == scene.player and not scene.is_covered
    return Spotlight(
        number=play.number,
        card=face(play.card),
        player=play.player,
        on=play.on,
        is_urgent=is_own or bool(view.pause or view.winners) or scene.is_replay,
    )
