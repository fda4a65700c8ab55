"""How to get in: the table's code and address."""

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.widgets import Static

from tui.shell.large_type import LargeType


class Banner(VerticalGroup):
    DEFAULT_CSS = """
    Banner {
        #code { color: $text-accent; }
        #address { color: $text-muted; }
        Static { text-align: center; height: 1; }
    }
    """

    def compose(self) -> ComposeResult:
        yield LargeType(id="code")
        yield LargeType(id="address")
        yield Static()

    def show(self, code: str, address: str, for_phones: str, *, large_address: bool) -> None:
        self.display = bool(code)
        self.query_one("#code", LargeType).show(code.replace("-", "  "))
        large = self.query_one("#address", LargeType)
        large.show(address)
        large.display = large_address
        parts = {"Code ": code, "Address ": address, "Phones ": for_phones}
        line = [Text.assemble(name, (value, "bold")) for name, value in parts.items() if value]
        self.query_one(Static).update(Text("  ").join(line), layout=False)
