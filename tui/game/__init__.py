"""The screens on which both games are played."""

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.library.library import Library
from p2pblank.runner.runner import Runner
from p2pblank.table import Snapshot
from tui.game.screen import GameScreen

__all__ = ["GameScreen", "game_screen"]


def game_screen(snapshot: Snapshot, runner: Runner | None, library: Library | None) -> GameScreen:
    """For a game that has left the lobby. Without `controls` it is a replay."""
    if isinstance(snapshot.settings, CardsSettings):
        from tui.game.cards.screen import CardsScreen

        return CardsScreen(snapshot, runner, library)
    from tui.game.questions.screen import QuestionsScreen

    return QuestionsScreen(snapshot, runner, library)
