"""The settings and house rules, which anybody at the table may change."""

from collections.abc import Iterator

from msgspec.structs import replace

from p2pblank.games.contract.fields import Pointer
from p2pblank.games.contract.flow import Ask, Asking, Editor, Offer
from p2pblank.games.contract.lobby import Number, Setting
from p2pblank.games.contract.page.form import Form, Row
from p2pblank.present.context import Context
from p2pblank.present.tableside import Tableside
from p2pblank.runner import commands
from p2pblank.table import Secrecy


class SettingsForm(Editor):
    def __init__(self, context: Context, table: Tableside) -> None:
        self._context, self._table = context, table
        self._list = Pointer("setting", _row)

    def follow(self) -> None:
        self._list.show([*_settings(self._table), *_threshold(self._context.snapshot.secrecy)])

    def form(self) -> Form:
        return Form(
            id="settings",
            kind="settings",
            title="Settings and house rules",
            fields=(self._list.field(pick="change"),),
            advice=self._list.current.meaning if self._list.current else "",
        )

    def offers(self) -> Iterator[Offer]:
        yield from self._list.offers()
        yield Offer("change", "Change", self._change, listed=False)
        yield Offer("done", "Done", self.close)

    def _change(self) -> Asking[None]:
        setting = self._list.items[self._list.at]
        value = setting.next
        if isinstance(value, Number):
            words = f"{setting.label}. {setting.meaning}"
            value = yield Ask(words, typed=value.read, hint=setting.value)
        if setting.field == "game":
            self._context.send(commands.SetUp(value))
        elif setting.field == "threshold":
            self._context.send(commands.SetThreshold(value))
        else:
            self._table.change(**{setting.field: value})


def in_short(table: Tableside) -> str:
    told = [setting for setting in _settings(table) if setting.in_short]
    told.sort(key=lambda setting: setting.field == "first")  # "Ana starts" reads best at the end
    usual = ", ".join(setting.in_short for setting in told if not setting.is_house_rule)
    house = [setting.in_short for setting in told if setting.is_house_rule]
    rules = f"{'House rule' if len(house) == 1 else 'House rules'}: {', '.join(house)}."
    return f"{usual}{usual and '. '}{rules if house else 'No house rules.'}"


def _settings(table: Tableside) -> list[Setting]:
    names, games = [person.name for person in table.people], [*table.games, *table.games]
    first = table.settings.first if table.settings.first in names else None
    firsts = [None, *names, None]
    return [
        Setting(
            "game",
            "Game",
            table.game.title,
            replace(games[games.index(table.game) + 1].first_settings, first=first),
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
        *table.pages.options(),
    ]


def _threshold(secrecy: Secrecy) -> Iterator[Setting]:
    if secrecy.can_be_raised:
        yield Setting(
            "threshold",
            "Devices to open a card",
            f"{secrecy.threshold} of {secrecy.holders}",
            secrecy.threshold + 1 if secrecy.threshold < secrecy.holders else 0,
            f"{secrecy.words} With more, that many must be awake for every draw.",
        )


def _row(setting: Setting) -> Row:
    label = f"House rule: {setting.label.lower()}" if setting.is_house_rule else setting.label
    return Row(setting.field, label, (setting.value,))
