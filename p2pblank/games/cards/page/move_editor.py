"""Writing a card that goes straight into the game, such as a blank that has been played (C20)."""

from collections.abc import Callable, Iterator, Sequence

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.page.card_form import CardForm
from p2pblank.games.contract.flow import Asking, Deed, Offer, confirm
from p2pblank.games.contract.moves import Move
from p2pblank.games.contract.workshop import Writer
from p2pblank.text import one_line


class MoveEditor(CardForm):
    """If the game overtakes its author, the draft is left in `drafts`."""

    def __init__(self, writer: Writer, drafts: dict[str, Card], move: Callable[[Card], Move]):
        super().__init__(writer, drafts.pop(writer.name, Card(author=writer.name)))
        self._drafts, self._move = drafts, move

    def heading(self) -> str:
        return "Write a card"

    def offers(self) -> Iterator[Offer]:
        yield Offer("done", "Done", self._finish)
        yield from super().offers()
        yield Offer("back", "Back", self._give_up)

    def fits(self, moves: Sequence[Move]) -> bool:
        return type(self._move(self.card)) in map(type, moves)

    def close(self) -> None:
        self._drafts[self.writer.name] = self.card
        super().close()

    def _finish(self) -> Deed:
        if not self.is_sound():
            return None
        self.finish_writing()
        card = self.card
        if not (card.is_blank or card.image or one_line(card.title + card.text)):
            raise Problem("The card needs a title or some text.")
        self.is_open = False
        return None if self.card.is_blank else self._move(self.card)

    def _give_up(self) -> Asking[None]:
        if self.card.is_blank or (yield confirm("Throw away what you wrote?", "Throw away")):
            self.is_open = False
