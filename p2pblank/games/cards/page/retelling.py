"""The cards that a game is remembered by."""

from collections.abc import Iterator, Mapping

from p2pblank.games.cards.page.faces import face
from p2pblank.games.cards.view import CardsView, Seen
from p2pblank.games.contract.page.end import Highlight
from p2pblank.games.contract.retelling import Retelling, quoted
from p2pblank.games.contract.state import leaders


class CardsRetelling(Retelling[CardsView]):
    _view: CardsView | None = None

    def note(self, view: CardsView) -> tuple[Mapping[str, int], str]:
        earlier, self._view = self._view and self._view.play, view
        play = view.play
        if play is None or (earlier and earlier.number == play.number and not earlier.open):
            return view.scores, ""  # somebody worked the table between plays
        if play.player in leaders(view.scores):
            return view.scores, f" with {_title(play.card)}"
        return view.scores, f" when {play.player} played {_title(play.card)}"

    def highlights(self) -> Iterator[Highlight]:
        tables = self._view.tables if self._view else {}
        held = [(player, card) for player, cards in tables.items() for card in cards]
        if gains := [each for each in held if _value(each) > 0]:
            player, best = max(gains, key=_value)
            yield Highlight("Best card", _worth(player, best), face(best))
        if losses := [each for each in held if _value(each) < 0]:
            yield Highlight("Cruellest card", _worth(*min(losses, key=_value)))


def _value(held: tuple[str, Seen]) -> int:
    return held[1].value or 0


def _worth(player: str, card: Seen) -> str:
    author = f" by {card.author}" if card.author else ""
    return f"{_title(card)}{author}, worth {card.value:+,} to {player}."


def _title(card: Seen) -> str:
    return quoted(card.label) if card.title or card.text else card.label
