"""The lobby of Questions: what everybody brings, the board and the pawns."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.contract.flow import Ask, Asking, Deed, Offer, Option
from p2pblank.games.contract.lobby import (
    LobbyPages,
    LobbyTable,
    Person,
    Setting,
    switch,
    time_limit,
)
from p2pblank.games.contract.page.lobby import Supplies
from p2pblank.games.contract.playing import Scene
from p2pblank.games.questions.page.editor import QuestionEditor
from p2pblank.games.questions.page.importing import ImportForm
from p2pblank.games.questions.settings import MIN_QUESTIONS, QuestionsSettings
from p2pblank.games.questions.spiral import SHAPES, Shape
from p2pblank.games.questions.state import Phase
from p2pblank.games.questions.view import QuestionsView
from p2pblank.text import listed


class QuestionsLobby(LobbyPages[QuestionsSettings]):
    motto = "your own quiz"

    def __init__(self, table: LobbyTable) -> None:
        super().__init__(table)
        self._uses_starters = False
        self._in_hand: dict[str, str] = {}
        """By a player's name, the question that the game called them away from."""

    @classmethod
    def for_a_first_night(cls, usual: QuestionsSettings) -> QuestionsSettings:
        return replace(usual, board="short")

    def supplies(self) -> Supplies:
        people, wanted = self.table.people, self.settings.suggested_questions
        here = [person for person in people if person.is_here]
        is_enough = here and all(person.brings >= wanted for person in here)
        asides = [f"You bring {listed(self.table.sets)}."] if self.table.sets else []
        if any(person.brings < MIN_QUESTIONS for person in people):
            asides.append(f"Starting with fewer than {MIN_QUESTIONS} is a house rule.")
        return Supplies(
            title="Fresh questions",
            lead="You have enough." if is_enough else f"Write about {wanted} each.",
            aside=" ".join(asides),
            counts=tuple((person.name, person.brings) for person in people),
        )

    def offers(self) -> Iterator[Offer]:
        yield Offer("write", "Write", self._write)
        label = "Drop starters" if self._uses_starters else "Add starters"
        yield Offer("starters", label, partial(self._use_starters, not self._uses_starters))
        yield Offer("import", "Add a list", self._import)
        yield Offer("sets", "Sets", self._read_sets)

    def afterwards(self) -> Iterator[Offer]:
        yield Offer("write", "Write questions", self._write)

    def write_in_game(self, scene: Scene[QuestionsView]) -> Deed:
        once = scene.own.phase is Phase.WRITE and scene.own.asker == scene.player
        writer = self.table.writer(scene.player)
        return QuestionEditor(
            writer,
            self._in_hand.pop(writer.name, ""),
            in_game=True,
            once=once,
            put_aside=lambda id: self._in_hand.update({writer.name: id}),
        )

    def next_step(self) -> str:
        return "Write your questions, or add starters. Then press Start." if self._short() else ""

    def before_ready(self) -> Asking[str | None]:
        if not (short := self._short()):
            return None
        counts = listed(f"{person.name} has {person.brings or 'none'}" for person in short)
        options = [Option("Add starter questions", "starters"), Option("Write more first", "write")]
        if all(person.brings for person in short):
            options.append(Option("Play with fewer, as a house rule", "fewer"))
        words = f"The rules ask for {MIN_QUESTIONS} questions each. {counts}."
        choice = yield Ask(words, options)
        if choice == "starters":
            self._use_starters(True)
        return "write" if choice == "write" else None

    def pawns(self) -> dict[str, Shape]:
        return self.settings.pawns_for([person.name for person in self.table.people])

    def choose_pawn(self, name: str) -> Asking[None]:
        swaps = {s: f" (swap with {other})" for other, s in self.pawns().items() if other != name}
        options = [Option(shape + swaps.get(shape, ""), shape) for shape in SHAPES]
        shape = yield Ask(f"A pawn for {name}", options)
        if name in (pawns := self.pawns()):
            swapped = {other: pawns[name] for other, theirs in pawns.items() if theirs == shape}
            self.table.change(pawns=pawns | swapped | {name: shape})

    def renamed(self, old: str, new: str) -> dict[str, Any]:
        pawns = {new if name == old else name: pawn for name, pawn in self.pawns().items()}
        return super().renamed(old, new) | {"pawns": pawns}

    def options(self) -> Iterator[Setting]:
        settings = self.settings
        yield Setting(
            "board",
            "Board",
            f"{settings.board}, {settings.spiral.last} spaces",
            "standard" if settings.board == "short" else "short",
            "The short board suits a first night, with 12 questions each. "
            "Bring 20 for the standard.",
            f"{settings.board.capitalize()} board",
        )
        yield Setting(
            "variant",
            "There and Back Again",
            "on" if settings.variant else "off",
            None if settings.variant else "there-and-back",
            "Pawns turn in the centre, and the first to step off the outer end finishes the game. "
            "Bring 30 questions each.",
            "There and Back Again" if settings.variant else "",
        )
        yield switch(
            "miss_ends_turn",
            "A miss also ends your turn",
            settings.miss_ends_turn_with(max(len(self.table.people), 2)),
            "It is on with two players, for whom missing on purpose would otherwise win.",
        )
        yield time_limit(settings)

    def _short(self) -> list[Person]:
        """Those at this screen who have too few questions, and have not settled for that (Q25)."""
        here = [] if self._uses_starters else [p for p in self.table.people if p.is_here]
        return [p for p in here if p.brings < MIN_QUESTIONS and not p.is_ready]

    def _use_starters(self, wanted: bool) -> None:
        self._uses_starters = wanted
        self.table.use_starters(wanted)

    def _write(self) -> Asking[Deed]:
        goal = self.settings.suggested_questions
        return QuestionEditor((yield from self.table.choose_writer()), goal=goal)

    def _import(self) -> Asking[Deed]:
        return ImportForm((yield from self.table.choose_writer("Whose questions are they?")))

    def _read_sets(self) -> None:
        writer = self.table.writer()
        writer.workshop.later(writer.belongings.sets, self._choose_sets)

    def _choose_sets(self, sizes: dict[str, int]) -> Asking[None]:
        if not sizes:
            raise Problem("None of your questions is in a set.", "A list's rounds become sets.")
        options = [Option("All my questions", "")]
        options += [Option(f"{name} ({size:,})", name) for name, size in sizes.items()]
        ticked = frozenset(at for at, o in enumerate(options) if o.value in self.table.sets)
        chosen = yield Ask("Which sets do you bring?", options, ticked=ticked)
        self.table.bring_sets(() if "" in chosen else chosen)
