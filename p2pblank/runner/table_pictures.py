"""Which photos a table has. It reads the deck, the public state and the library, and no hand."""

from p2pblank.library.deck import Deck
from p2pblank.runner.photo_exchange import Pictures
from p2pblank.runner.supplier import Supplier
from p2pblank.table import Table


class TablePictures:
    def __init__(self, table: Table, supplier: Supplier) -> None:
        self._table, self._supplier = table, supplier
        self._seen: object = None

    def news(self) -> Pictures | None:
        """None where nothing has happened that could bring a photo."""
        table, supplier = self._table, self._supplier
        shown = tuple(hash for image in supplier.shown_images() for hash in image.hashes)
        seen = len(table.deck_changes), supplier.restocked, table.seats, shown
        if seen == self._seen:
            return None
        self._seen = seen
        assert isinstance(table.deck, Deck)
        images = [card.image for card in table.deck.cards() if card.image and card.image.photo]
        return Pictures(
            small=tuple(image.hashes[0] for image in images),
            full=(*(image.photo for image in images), *shown, *sorted(table.deck.photo_hashes())),
            secret=tuple(hash for image in supplier.secret_images() for hash in image.hashes),
        )
