"""The games' editors, at work on the library and at no table."""

from collections.abc import Callable, Sequence
from functools import partial

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.deck_editor import DeckEditor
from p2pblank.games.contract.workshop import Errand, Writer
from p2pblank.games.questions.page.editor import QuestionEditor
from p2pblank.library.belongings import Belongings
from p2pblank.library.library import Library
from p2pblank.library.replica import Replica
from p2pblank.present.context import Context, User
from p2pblank.present.presenter import Presenter


class LibraryPresenter(Presenter):
    def __init__(
        self, library: Library, run_errand: Callable[[Errand], object], name: str, owner: str
    ) -> None:
        """`owner` is the name of a friend who has shared this laptop."""
        context = Context(User("owner", name), None, lambda _: None, library, run_errand)
        super().__init__((), context)
        self._library, belongings = library, Belongings(library, library.photos, owner)
        self.writer = Writer(owner or name, belongings, self.workshop, bool(owner))
        self.written: list[bytes] = []
        """The changes that were made to a deck."""

    def write_cards(self, deck: str, changes: Sequence[bytes], card: Card | None) -> None:
        def save(new: list[bytes]) -> None:
            self.written += new
            self.workshop.save(partial(self._library.keep, deck, new))

        self.begin(DeckEditor(self.writer, Replica(self.workshop, lambda: changes, save), card))

    def write_surprises(self, card: Card | None) -> None:
        self.begin(DeckEditor(self.writer, None, card))

    def write_questions(self, id: str) -> None:
        self.begin(QuestionEditor(self.writer, id))
