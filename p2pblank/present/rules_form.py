"""A game's rules, as a page can show them."""

import re
from collections.abc import Iterator

from p2pblank.games.contract.flow import Editor, Offer
from p2pblank.games.contract.game import Game
from p2pblank.games.contract.page.form import Block, Form, ProseField
from p2pblank.manual import rules_of

_BLOCK_START = re.compile(r"\n\n+|\n(?= *(?:[-|#]|\d+\.) )|\n(?=\|)")
_TABLE_RULE = re.compile(r"[-|: ]+")


class RulesForm(Editor):
    """Making one reads the manual."""

    def __init__(self, game: Game) -> None:
        manual = rules_of(game.name).partition("\n")[2] or game.pages.rules_in_short
        prose = ProseField(id="rules", blocks=tuple(_blocks(manual)))
        self._form = Form(id="rules", kind="rules", title=game.title, fields=(prose,))

    def form(self) -> Form:
        return self._form

    def offers(self) -> Iterator[Offer]:
        yield Offer("done", "Back", self.close)


def _blocks(markdown: str) -> Iterator[Block]:
    for block in _BLOCK_START.split(markdown):
        words = " ".join(re.sub(r"[*`]", "", block).split())
        if words.startswith("#"):
            yield "heading", words.lstrip("# ")
        elif words.startswith("- "):
            yield "item", words[2:]
        elif words.startswith("|") and not _TABLE_RULE.fullmatch(words):
            yield "item", ": ".join(cell.strip() for cell in words.strip("|").split("|"))
        elif words and not words.startswith("|"):
            yield "text", words
