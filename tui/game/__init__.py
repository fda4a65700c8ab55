"""The screens that draw a game's pages."""

from p2pblank.games.contract.page import Page
from tui.game.screen import GameScreen
from tui.shell.page_screen import Act

__all__ = ["GameScreen", "game_screen"]


def game_screen(page: Page, act: Act) -> GameScreen:
    """A game that has no screen of its own gets the card table."""
    if page.game == "questions":
        from tui.game.questions.screen import QuestionsScreen

        return QuestionsScreen(page, act)
    from tui.game.cards.screen import CardsScreen

    return CardsScreen(page, act)
