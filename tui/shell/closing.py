"""Lets a screen be closed, and the app be left, at any moment."""

from typing import Any

from textual import events
from textual._context import active_message_pump
from textual.app import App
from textual.css.query import NoMatches
from textual.dom import NoScreen
from textual.errors import NoWidget
from textual.message_pump import MessagePump
from textual.screen import Screen
from textual.worker import WorkerFailed, get_current_worker


class ClosingApp(App[None]):
    """Textual takes a screen's widgets away while its handlers and workers may still run."""

    async def _replace_screen(self, screen: Screen[Any]) -> Screen[Any]:
        if screen._task is not None:  # or it would be told to mount without its widgets
            await screen._mounted_event.wait()
        return await super()._replace_screen(screen)

    async def on_event(self, event: events.Event) -> None:
        if not (isinstance(event, events.MouseEvent) and self._points_at_a_closed_widget(event)):
            await super().on_event(event)

    def _points_at_a_closed_widget(self, event: events.MouseEvent) -> bool:
        """One stays in the layout until the next, as the footer's keys do when they change."""
        if not isinstance(event, events.MouseDown | events.MouseMove) or event.is_forwarded:
            return False
        try:
            return not self.get_widget_at(event.x, event.y)[0].is_attached
        except NoWidget:
            return False

    def missed_a_closed_widget(self, error: Exception) -> bool:
        """Whether all that went wrong is that something on its way out looked for its parts."""
        cause: BaseException
        seeker: MessagePump
        if isinstance(error, WorkerFailed):
            cause, seeker = error.error, get_current_worker().node
        else:
            cause, seeker = error, active_message_pump.get(self)
        is_leaving = self._exit or not self.is_running or getattr(seeker, "_pruning", False)
        return is_leaving and isinstance(cause, NoMatches | NoScreen)
