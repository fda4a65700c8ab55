"""What a laptop brings to a table from its library, and what it takes home."""

import random
from collections.abc import Sequence

from msgspec.structs import replace

from p2pblank.games.cards.epilogue import lessons, seen_cards
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.state import CardsState
from p2pblank.games.contract.moves import Move
from p2pblank.games.questions.moves import Bring
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.rules import QuestionsRules
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.games.questions.stack import asked_questions
from p2pblank.games.questions.state import QuestionsState
from p2pblank.library.library import MAX_DECK_NAME, STARTER, Library
from p2pblank.library.starter.questions import starter_questions
from p2pblank.table.bodies import Player
from p2pblank.table.plan import Seat
from p2pblank.table.table import Table

_JOINER = " + "


def starter_share(game: bytes, place: int) -> list[Question]:
    """No two seats get the same question, and another game deals them otherwise."""
    questions = list(starter_questions())
    random.Random(game).shuffle(questions)
    return questions[place :: QuestionsRules.max_seats]


def home_name(brought: Sequence[str]) -> str:
    """One deck grows. Several make a new one, and are themselves left as they were."""
    parts = dict.fromkeys(part for name in brought for part in name.split(_JOINER))
    return _JOINER.join(sorted(parts, key=str.casefold))[:MAX_DECK_NAME] or "Our deck"


class Provisions:
    table: Table

    def __init__(self, library: Library, *, with_friends: bool) -> None:
        """A surprise card is not spent on bots alone."""
        self._library = library
        self._is_networked = with_friends
        self._heard: dict[str, int] = {}
        self._taken_home = 0
        self.kept_as = ""
        self.wants_starter_questions = False

    @property
    def _with_friends(self) -> bool:
        """On other laptops, or sharing this one."""
        return self._is_networked or sum(not seat.bot for seat in self.table.lobby.seats) > 1

    def bring_deck(self, name: str) -> None:
        self.table.share_deck(name, self._library.changes(name))

    def bring_starter_if_empty(self) -> None:
        lobby = self.table.lobby
        setup = lobby.setup
        if setup and isinstance(setup.settings, CardsSettings) and self.table.opener.wants_start:
            is_full = len(lobby.seats) >= max(2, setup.seats_wanted)
            if is_full and not lobby.deck_names and not lobby.deck.cards():
                self.bring_deck(STARTER)

    def restock(self) -> None:
        """After something was written in the library."""
        self.table.bring_surprises(self._library.surprises.all() if self._with_friends else ())
        if self.table.part:
            self.table.part.seats.supply_again()

    def counted(self, player: Player) -> Player:
        """With the number of questions that it would bring."""
        own = len(self._own_questions(player.number, player.name)) if not player.bot else 0
        starters = len(starter_questions()) // QuestionsRules.max_seats
        gets_starters = player.bot or self.wants_starter_questions
        return replace(player, questions=own + starters if gets_starters else own)

    def supply(self, seat: Seat) -> Move | None:
        game = self.table.transcript.game
        if game is None or not isinstance(game.attempt.plan.settings, QuestionsSettings):
            return None
        questions = [] if seat.bot else self._own_questions(seat.number, seat.name)
        if self.wants_starter_questions or not questions:
            place = list(game.referee.seating.seats).index(seat.name)
            questions += starter_share(game.attempt.id, place)
        return Bring(tuple(questions))

    def note_who_heard(self) -> None:
        part = self.table.part
        if part is None or not isinstance(state := part.game.referee.state, QuestionsState):
            return
        seats = part.game.referee.seating.seats
        for player in part.seats.players:
            if seats[player].bot or self._heard.get(player, 0) == len(state.asked[player]):
                continue
            listeners = [name for name in state.leftwards(player) if not seats[name].bot]
            asked = asked_questions(state, player, part.keyring.secrets)
            for question in asked[self._heard.get(player, 0) :]:
                self._library.questions.mark_heard(question, listeners)
            self._heard[player] = len(state.asked[player])

    def take_home(self) -> None:
        """The table's deck, with all that the game has added to it so far."""
        revealed = self._harvest()
        lobby = self.table.lobby
        if len(lobby.deck_changes) != self._taken_home and lobby.deck.stories():
            if self._with_friends or not self._is_only_the_starter():
                self.kept_as = self._library.take_home(home_name(lobby.deck_names), lobby.deck)
            self._taken_home = len(lobby.deck_changes)
        # Only now, so that a crash in between loses no card.
        for card in self._library.surprises.all():
            if card.id in revealed:
                self._library.surprises.remove(card.id)

    def _is_only_the_starter(self) -> bool:
        return self.table.lobby.deck_changes.keys() == set(self._library.changes(STARTER))

    def _harvest(self) -> set[str]:
        game = self.table.transcript.game
        if game is None or not isinstance(state := game.referee.state, CardsState):
            return set()
        deck, seen = self.table.lobby.deck.fork(), seen_cards(state)
        deck.add(card for card in seen if not deck.story(card.id))
        for card, before in lessons(state):
            if (kept := deck.card(card.id)) and kept.routine == before:
                deck.edit(replace(kept, routine=card.routine))
        deck.remove(state.boxed)
        self.table.share_deck("", deck.take_new())
        return {card.id for card in seen}

    def _own_questions(self, number: int, name: str) -> list[Question]:
        lobby, seats = self.table.lobby, self.table.transcript.seats
        others = [s.name for s in seats if not s.bot and s.key != (self.table.me, number)]
        settings = lobby.setup.settings if lobby.setup else None
        wanted = settings.suggested_questions if isinstance(settings, QuestionsSettings) else 0
        picked = self._library.questions.for_table(others, owner=name if number else "")
        return picked.fresh + picked.heard[: max(0, wanted - len(picked.fresh))]
