"""A view of Questions, laid out as a page's table."""

from functools import cache

from msgspec.structs import astuple

from p2pblank.games.contract.page.tabletop import (
    Answer,
    Asked,
    Attempt,
    Board,
    Player,
    Quiz,
    Space,
    Tabletop,
    Walk,
)
from p2pblank.games.contract.playing import Scene
from p2pblank.games.questions.spiral import SPIRALS, Spiral
from p2pblank.games.questions.state import Guess
from p2pblank.games.questions.view import AskingView, QuestionsView

_HOW_TO_PLAY = "Whoever owns the shape that you land on asks you a question."
_HOW_IT_ENDS = {
    None: "Two right answers in the centre end the game, and the highest score wins.",
    "there-and-back": "The first to the centre and back ends the game. The highest score wins.",
}


def tabletop(scene: Scene[QuestionsView], settled: list[AskingView]) -> Tabletop:
    """`settled` are the latest questions whose answers were shown. They outlast the next roll."""
    view, spiral = scene.view, SPIRALS[scene.view.board]
    asking = view.asking or (settled[-1] if settled else None)
    earlier = [old for old in settled if asking and old.number < asking.number]
    homeward = {player.name: player.homeward for player in view.players}
    return Tabletop(
        players=tuple(
            Player(
                name=player.name,
                score=view.scores[player.name],
                has_turn=player.name == view.turn,
                holds=player.stock,
                absence=scene.absences.get(player.name, ""),
                pawn=player.shape,
                space=player.space,
                is_homeward=player.homeward,
            )
            for player in view.players
        ),
        board=Board(
            side=spiral.side,
            spaces=_spaces(spiral),
            walk=Walk(*astuple(view.roll)) if view.roll else None,
            is_homeward=homeward.get(scene.player or "", homeward[view.turn]),
        ),
        quiz=Quiz(
            asked=_asked(asking, _caption(view, asking)) if asking else None,
            before=_asked(earlier[-1], "") if earlier else None,
            welcome=f"{_HOW_TO_PLAY}\n\n{_HOW_IT_ENDS[view.variant]}",
        ),
    )


@cache
def _spaces(spiral: Spiral) -> tuple[Space, ...]:
    """Clockwise and inwards, from the top left."""
    spaces: list[Space] = []
    column, row, across, down = -1, 0, 1, 0
    for leg in range(2 * spiral.side - 1):
        for _ in range(spiral.side - (leg + 1) // 2):
            column, row = column + across, row + down
            spaces.append(Space(column, row, spiral.shapes(len(spaces) + 1)))
        across, down = -down, across
    return tuple(spaces)


def _caption(view: QuestionsView, asking: AskingView) -> str:
    if view.asking and view.centre:
        number = 2 if view.earlier and view.centre.answered_by else 1
        return f"Centre, {number} of 2: {asking.author} asks"
    return f"{asking.author} {'asks' if view.asking else 'asked'}"


def _asked(asking: AskingView, caption: str) -> Asked:
    return Asked(
        number=asking.number,
        caption=caption,
        text=asking.text.strip(),
        image=asking.image,
        answer=_answer(asking),
        attempts=tuple(map(_attempt, asking.guesses)),
        awards=asking.awards,
        is_void=asking.void,
    )


def _answer(asking: AskingView) -> Answer | None:
    if (solution := asking.solution) is None:
        return None
    return Answer(
        text=solution.answer,
        also=solution.also,
        is_secret=not asking.shown,
        is_exact=solution.exact,
    )


def _attempt(guess: Guess) -> Attempt:
    words = {
        "typed": f": {guess.text}",
        "spoken": " answered aloud",
        "passed": " does not know",
        None: " answered aloud" if guess.right is not None else " to answer…",
    }[guess.how]
    return Attempt(player=guess.player, words=words, right=guess.right, challenged=guess.challenged)
