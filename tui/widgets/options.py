"""A list of options that is safe to page through and to click on."""

from textual import events, on
from textual.widgets import OptionList


def can_page(options: OptionList) -> bool:
    """Textual fails on a list that has no room, as before it is first laid out."""
    return bool(options.scrollable_content_region)


class Options(OptionList):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action not in ("page_up", "page_down") or can_page(self)

    @on(events.Click)
    def _ignore_a_row_that_has_gone(self, event: events.Click) -> None:
        if event.style.meta.get("option", 0) >= self.option_count:
            event.prevent_default().stop()
