"""What a player may take away as files: the table's deck, and their own questions."""

import re
from collections.abc import Iterator
from functools import partial

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Asking, Editor, Offer
from p2pblank.games.contract.page.form import DownloadField, File, Form
from p2pblank.library import deck_file
from p2pblank.library.belongings import Belongings
from p2pblank.library.deck import Deck
from p2pblank.library.photos import Photos
from p2pblank.present.context import Context
from p2pblank.present.tableside import Tableside
from p2pblank.runner.supplier import home_name
from p2pblank.table import DeckView


class _Downloads(Editor):
    def __init__(self, fields: tuple[DownloadField, ...]) -> None:
        if not fields:
            raise Problem("There is nothing to save yet.", "Write some cards or questions first.")
        self._fields = fields

    def form(self) -> Form:
        return Form(id="download", kind="download", title="Save to a file", fields=self._fields)

    def offers(self) -> Iterator[Offer]:
        yield Offer("done", "Done", self.close)


def download_offers(context: Context, table: Tableside) -> Iterator[Offer]:
    def prepare(photos: Photos) -> Asking[None]:
        own = (yield from table.choose_writer("For whom?")).belongings
        table.workshop.later(lambda: tuple(_files(context.snapshot.deck, own, photos)), _Downloads)

    if context.library:
        yield Offer("download", "Save files", partial(prepare, context.library.photos))


def _files(view: DeckView, own: Belongings, photos: Photos) -> Iterator[DownloadField]:
    from p2pblank.library import formats

    if view.cards:
        name, deck = home_name(view.names), Deck(view.changes)
        stem = re.sub(r"[^\w +-]", "_", name)
        jpegs = tuple(photos.get_all(sorted(deck.photo_hashes())).values())
        whole = deck_file.pack(deck_file.DeckFile(name, deck.changes(), jpegs))
        yield DownloadField(id="deck", label="The deck", file=File(stem + deck_file.SUFFIX, whole))
        sheet = File(f"{stem}.csv", formats.write_cards(name, view.cards, ".csv").data)
        yield DownloadField(id="sheet", label="The deck, as a spreadsheet", file=sheet)
    if questions := own.questions_file():
        yield DownloadField(id="questions", label="Your questions", file=questions)
