"""The form that brings a deck to the table from a file."""

from collections.abc import Iterator
from functools import partial
from pathlib import PurePath

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Editor, Offer, taking
from p2pblank.games.contract.game import MAX_PILE
from p2pblank.games.contract.page.form import File, Form, UploadField
from p2pblank.games.contract.workshop import Workshop
from p2pblank.library.deck import Deck
from p2pblank.library.deck_file import DeckFile
from p2pblank.library.photos import hash_of
from p2pblank.present.context import Context
from p2pblank.runner import commands
from p2pblank.text import counted


class DeckUpload(Editor):
    def __init__(self, context: Context, workshop: Workshop) -> None:
        self._context, self._workshop = context, workshop

    def form(self) -> Form:
        return Form(
            id="deck_file",
            kind="upload",
            title="Bring a deck from a file",
            fields=(UploadField(id="file", label="Choose the file"),),
            advice="A .p2pdeck file, a spreadsheet, or a list of cards. It can be taken back.",
            focus="file",
        )

    def offers(self) -> Iterator[Offer]:
        yield taking("file", self._take, File)
        yield Offer("done", "Back", self.close)

    def _take(self, file: File) -> None:
        self._workshop.later(partial(self._read, file), self._bring)

    def _read(self, file: File) -> tuple[commands.ShareDeckChanges, str]:
        from p2pblank.library import files, formats
        from p2pblank.library.merging.intake import take_in

        read = files.read_deck(file.data, formats.ReadOptions())
        whole = read if isinstance(read, DeckFile) else DeckFile("", [], cards=read.items)
        deck = Deck(whole.changes)
        if not 0 < len(deck.cards()) + len(whole.cards) <= MAX_PILE:
            raise Problem(f"A table takes a deck of 1 to {MAX_PILE:,} cards.", "Try another file.")
        take_in(deck, whole.cards)
        if library := self._context.library:
            named = deck.photo_hashes()
            library.photos.put_all(jpeg for jpeg in whole.photos if hash_of(jpeg) in named)
        name = files.suggested_name(PurePath(file.name), read)
        told = [f'"{name}" has {counted(len(deck.cards()), "card")}.']
        if not isinstance(read, DeckFile):
            told += [f"Line {line} is left out: {reason}" for line, reason in read.skipped[:1]]
            told += [f"So are {len(read.skipped) - 1:,} more."] if read.skipped[1:] else []
            told += read.warnings
        return commands.ShareDeckChanges(deck.changes(), name), " ".join(told)

    def _bring(self, read: tuple[commands.ShareDeckChanges, str]) -> None:
        self._context.send(read[0])
        self._context.toast(read[1])
        self.close()
