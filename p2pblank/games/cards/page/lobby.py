"""The lobby of Cards: its deck and its house rules."""

from collections.abc import Iterator
from functools import partial

from msgspec import UNSET
from msgspec.structs import replace

from p2pblank.games.cards import moves as m
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.operations import MAX_POINTS
from p2pblank.games.cards.page.deck_list import DeckList
from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.page.move_editor import MoveEditor
from p2pblank.games.cards.page.writing import FIRST_CARDS, CardWriting
from p2pblank.games.cards.settings import MAX_BLANKS, MAX_HAND_SIZE, CardsSettings
from p2pblank.games.cards.view import CardsView
from p2pblank.games.contract.flow import Deed, Offer
from p2pblank.games.contract.lobby import (
    LobbyPages,
    LobbyTable,
    Number,
    Setting,
    switch,
    time_limit,
)
from p2pblank.games.contract.page.lobby import Supplies
from p2pblank.games.contract.playing import Scene
from p2pblank.text import counted, listed

_LATEST_SHOWN = 30


class CardsLobby(LobbyPages[CardsSettings]):
    motto = "any card you can think of"

    def __init__(self, table: LobbyTable) -> None:
        super().__init__(table)
        self._writing = CardWriting(table)
        self._drafts: dict[str, Card] = {}

    def begin(self) -> None:
        self._writing.read_surprises()

    def supplies(self) -> Supplies:
        cards, names = self._writing.deck.cards, self._writing.deck.names
        playing, surprises = self.settings.in_play(cards), self.table.surprises
        hidden = f", {counted(surprises, 'surprise')}" if surprises else ""
        asides = [f"Brought: {listed(names)}."] if names else []
        if out := len(cards) - len(playing):
            asides.append(f"Left out tonight: {out:,}.")
        if not (cards or names):
            asides.append("Or bring a deck. With none, Start takes the starter deck.")
        return Supplies(
            title=f"Deck: {counted(len(playing), 'card')}{hidden}",
            lead=self._lead(),
            aside=" ".join(asides),
            latest=tuple(map(face, reversed(playing[-_LATEST_SHOWN:]))),
        )

    def offers(self) -> Iterator[Offer]:
        yield Offer("write", "Write", self._writing.write)
        yield from self._writing.deck.offers(face)
        yield Offer("cards", "Cards", partial(DeckList, self._writing))

    def afterwards(self) -> Iterator[Offer]:
        write = partial(self._writing.write, goal=0)
        yield Offer("write", "Add cards", write)
        yield Offer("surprise", "Add a surprise", partial(write, surprise=True))

    def write_in_game(self, scene: Scene[CardsView]) -> Deed:
        return MoveEditor(self.table.writer(scene.player), self._drafts, _blank_as)

    def while_waiting(self, scene: Scene[CardsView]) -> Iterator[Offer]:
        def write() -> Deed:
            writer = self.table.writer(scene.player)
            if not goes_in:
                return self._writing.editor(writer)
            marks = {"id": writer.workshop.new_id(), "made": writer.workshop.today()}
            return MoveEditor(writer, self._drafts, lambda card: m.Add(replace(card, **marks)))

        goes_in = m.Add() in scene.moves
        detail = "It goes into this pile" if goes_in else "For the next game"
        yield Offer("new_card", "Write a card", write, detail=detail)

    def options(self) -> Iterator[Setting]:
        settings, suggested = self.settings, self.table.suggested_target
        target, advice = settings.target or suggested, "to play until the pile is out"
        note = "" if settings.target else " (suggested)"
        yield Setting(
            "target",
            "Target score",
            f"{target:,}{note}" if target else f"none{note}",
            Number(1, MAX_POINTS, None),
            "The first to reach it wins. For this deck and these players we suggest "
            f"{f'{suggested:,}' if suggested else advice}. Leave it empty to follow that.",
            f"First to {target:,}{note}" if target else "Until the pile is out",
        )
        usual, size = CardsSettings().hand_size, settings.hand_size
        yield Setting(
            "hand_size",
            "Hand size",
            f"{size}",
            Number(1, MAX_HAND_SIZE, usual),
            f"A turn begins by drawing up to this many cards. The rules say {usual}.",
            f"hands of {size}" if size != usual else "",
            is_house_rule=True,
        )
        yield Setting(
            "blanks",
            "Blank cards",
            f"{settings.blanks or 'none'}",
            Number(0, MAX_BLANKS, 0),
            "Blank cards are shuffled in, and written by whoever plays them.",
            counted(settings.blanks, "blank") if settings.blanks else "",
            is_house_rule=True,
        )
        meaning = "An empty pile does not end the game until the hands are empty too."
        yield switch("play_on", "Play out the hands", settings.play_on, meaning)
        meaning = "Afterwards you vote cards out of the deck, into a box from which they can "
        yield switch("epilogue", "Epilogue", settings.epilogue, meaning + "come back.")
        meaning = "A card that is written during the game is shuffled into its pile."
        yield switch("write_in", "New cards join the pile", settings.write_in, meaning)
        yield time_limit(settings, is_house_rule=True)

    def _lead(self) -> str:
        written = {p.name: self._writing.cards_by(p.name) for p in self.table.people if p.is_here}
        behind = [name for name, count in written.items() if count < FIRST_CARDS]
        if not behind:
            return "You have written your share." if written else "You can write cards too."
        who = f"{behind[0]}, write" if len(written) > 1 else "Write"
        so_far = f" ({written[behind[0]]} so far)" if written[behind[0]] else ""
        return f"{who} {FIRST_CARDS} to 8 cards{so_far}."


def _blank_as(card: Card) -> m.Write:
    more = card.image or UNSET, card.tags or UNSET, card.routine or UNSET
    return m.Write(card.title, card.points, card.keep, card.text, card.picture, *more)
