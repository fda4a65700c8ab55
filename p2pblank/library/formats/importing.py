"""The way in for a file. The readers are many, and load only when there is one to read."""

from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library.formats.reading import Reading, ReadOptions

_BY_CONTENT = ReadOptions()


def read_cards(data: bytes, options: ReadOptions = _BY_CONTENT) -> Reading[Card]:
    from p2pblank.library.formats.dispatch import read

    return read(data, options, of_cards=True)


def read_questions(
    data: bytes, options: ReadOptions = _BY_CONTENT, *, name: str = ""
) -> Reading[Question]:
    """From a file, an upload or pasted text. Its `name` settles only what the content cannot."""
    from p2pblank.library.formats.dispatch import read

    return read(data, options, of_cards=False, name=name)
