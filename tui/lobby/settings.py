"""The settings and house rules of both games: how each is told, and what it can become."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from p2pblank.errors import Problem
from p2pblank.games.cards.operations import MAX_POINTS
from p2pblank.games.cards.settings import MAX_BLANKS, MAX_HAND_SIZE, CardsSettings
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.table import Snapshot
from p2pblank.text import counted

_MAX_MINUTES = 1440


class Number(NamedTuple):
    """A value that is typed. Left empty, it is the `usual` one."""

    least: int
    most: int
    usual: int | None

    def read(self, text: str) -> tuple[int | None]:
        digits = text.strip().replace(",", "").replace(" ", "")
        if not digits:
            return (self.usual,)
        if digits.isdecimal() and len(digits) < 20 and self.least <= int(digits) <= self.most:
            return (int(digits),)
        raise Problem(f"Type a whole number from {self.least} to {self.most:,}, or nothing.")


class Setting(NamedTuple):
    field: str
    label: str
    value: str
    next: Any
    """What picking it changes it to, or the Number to ask for."""
    meaning: str
    in_short: str = ""
    """For the lobby. Empty where it is as usual."""
    is_house_rule: bool = False

    @property
    def title(self) -> str:
        return f"House rule: {self.label.lower()}" if self.is_house_rule else self.label


def settings_of(snapshot: Snapshot) -> list[Setting]:
    settings = snapshot.settings
    if settings is None:
        return []
    names = [seat.name for seat in snapshot.seats]
    first = settings.first if settings.first in names else None
    firsts = [None, *names, None]
    minutes = counted(settings.minutes, "minute") if settings.minutes else ""
    is_cards = isinstance(settings, CardsSettings)
    assert isinstance(settings, CardsSettings | QuestionsSettings)
    own = (
        _cards(settings, snapshot.lobby.suggested_target or 1)
        if isinstance(settings, CardsSettings)
        else _questions(settings, len(names))
    )
    return [
        Setting(
            "game",
            "Game",
            snapshot.title,
            QuestionsSettings(first=first, board="short")
            if is_cards
            else CardsSettings(first=first),
            "Pick this to play the other game with the same people.",
        ),
        Setting(
            "first",
            "First player",
            first or "at random",
            firsts[firsts.index(first) + 1],
            "Play goes on from there in the order of the seats.",
            f"{first} starts" if first else "",
        ),
        *own,
        Setting(
            "minutes",
            "Time limit",
            minutes or "none",
            Number(1, _MAX_MINUTES, None),
            "After this many minutes the game ends on the scores. Leave it empty for no limit.",
            minutes,
            is_house_rule=is_cards,
        ),
    ]


def _switch(field: str, label: str, on: bool, meaning: str) -> Setting:
    value, in_short = ("on", label.lower()) if on else ("off", "")
    return Setting(field, label, value, not on, meaning, in_short, is_house_rule=True)


def _cards(settings: CardsSettings, suggested: int) -> Iterator[Setting]:
    target = f"{settings.target or suggested:,}"
    yield Setting(
        "target",
        "Target score",
        target if settings.target else f"{target} (suggested)",
        Number(1, MAX_POINTS, None),
        f"The first to reach it wins. For this deck and these players we suggest {suggested:,}. "
        "Leave it empty to follow the suggestion.",
        f"First to {target}{'' if settings.target else ' (suggested)'}",
    )
    usual, size = CardsSettings().hand_size, settings.hand_size
    yield Setting(
        "hand_size",
        "Hand size",
        f"{size}",
        Number(1, MAX_HAND_SIZE, usual),
        f"A turn begins by drawing up to this many cards. The rules say {usual}.",
        f"hands of {size}" if size != usual else "",
        is_house_rule=True,
    )
    yield Setting(
        "blanks",
        "Blank cards",
        f"{settings.blanks or 'none'}",
        Number(0, MAX_BLANKS, 0),
        "Blank cards are shuffled in, and written by whoever plays them.",
        counted(settings.blanks, "blank") if settings.blanks else "",
        is_house_rule=True,
    )
    meaning = "An empty pile does not end the game until the hands are empty too."
    yield _switch("play_on", "Play out the hands", settings.play_on, meaning)
    meaning = "Afterwards you vote cards out of the deck, into a box from which they can come back."
    yield _switch("epilogue", "Epilogue", settings.epilogue, meaning)


def _questions(settings: QuestionsSettings, seats: int) -> Iterator[Setting]:
    yield Setting(
        "board",
        "Board",
        f"{settings.board}, {settings.spiral.last} spaces",
        "standard" if settings.board == "short" else "short",
        "The short board suits a first night, with 12 questions each. Bring 20 for the standard.",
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
    yield _switch(
        "miss_ends_turn",
        "A miss also ends your turn",
        settings.miss_ends_turn_with(max(seats, 2)),
        "It is on with two players, for whom missing on purpose would otherwise win.",
    )


def in_short(snapshot: Snapshot) -> str:
    told = [setting for setting in settings_of(snapshot) if setting.in_short]
    told.sort(key=lambda setting: setting.field == "first")  # "Ana starts" reads best at the end
    usual = ", ".join(setting.in_short for setting in told if not setting.is_house_rule)
    house = [setting.in_short for setting in told if setting.is_house_rule]
    if not house:
        return f"{usual}. No house rules."
    return f"{usual}. {'House rule' if len(house) == 1 else 'House rules'}: {', '.join(house)}."
