"""Writing a blank card that has been played (C20)."""

from collections.abc import Callable

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.moves import Write
from tui.editors.card import CardEditor
from tui.game.screen import GameScreen


class Writing:
    """Keeps the draft if the game overtakes its author, as when a card is played out of turn."""

    def __init__(self, screen: GameScreen, finish: Callable[[Write], None]) -> None:
        self._screen, self._finish = screen, finish
        self._editor: CardEditor | None = None
        self._draft: Card | None = None

    def begin(self) -> None:
        author = self._screen.chair.player or ""
        draft = self._draft if self._draft and self._draft.author == author else None
        self._editor = CardEditor(draft, author=author)
        self._screen.app.push_screen(self._editor, self._closed)

    def put_aside(self) -> None:
        if editor := self._editor:
            self._editor, self._draft = None, editor.card
            self._screen.step_aside(editor)

    def _closed(self, card: Card | None) -> None:
        if self._editor:  # and not put aside
            self._editor = self._draft = None
        if card:
            self._finish(Write(card.title, card.points, card.keep, card.text, card.picture))
