"""The games' editors, at work on the library and at no table."""

from collections.abc import Sequence
from functools import partial

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.deck_editor import DeckEditor
from p2pblank.games.contract.workshop import Workshop, Writer
from p2pblank.games.questions.page.editor import QuestionEditor
from p2pblank.library.belongings import Belongings
from p2pblank.library.library import Library
from p2pblank.library.replica import Replica


class LibraryEditors:
    def __init__(self, library: Library, workshop: Workshop, name: str, owner: str) -> None:
        """`owner` is the name of a friend who has shared this laptop."""
        self._library, belongings = library, Belongings(library, library.photos, owner)
        self.writer = Writer(owner or name, belongings, workshop, is_one_of_several=bool(owner))
        self.written: list[bytes] = []
        """The changes that were made to a deck."""

    def for_deck(self, name: str, changes: Sequence[bytes], card: Card | None) -> DeckEditor:
        workshop = self.writer.workshop

        def save(new: list[bytes]) -> None:
            self.written += new
            workshop.save(partial(self._library.keep, name, new))

        return DeckEditor(self.writer, Replica(workshop, lambda: changes, save), card)

    def for_surprises(self, card: Card | None) -> DeckEditor:
        return DeckEditor(self.writer, None, card)

    def for_questions(self, id: str) -> QuestionEditor:
        return QuestionEditor(self.writer, id)
