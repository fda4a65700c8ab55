"""The keys that both games have.

Each game lists them with its own: inherited ones would give way wherever the two share a key.
"""

from functools import partial

from textual.binding import Binding, BindingType

from tui.shell.page_screen import offered


def game_key(screen: str, name: str, keys: str, description: str) -> Binding:
    return offered(keys, name, description, f"{screen}.{name}", show=False)


REPLAY_KEYS = {
    "left": "Back",
    "right": "Forward",
    "pageup": "Far back",
    "pagedown": "Far forward",
    "home": "Start",
    "end": "End",
    "escape": "Close",
}
_key = partial(game_key, "game")

SHARED: list[BindingType] = [
    *(game_key("replay", f"turn_{key}", key, label) for key, label in REPLAY_KEYS.items()),
    _key("menu", "escape", "The table's menu"),
    _key("yes", "y", "Yes"),
    _key("no", "n", "No"),
    _key("accept", "space", "Let a win stand"),
    _key("object", "n", "Object to a win"),
    _key("end_now", "q", "Vote to end on the scores"),
    _key("cover", "h", "Hide or show your secrets"),
    _key("hand_over", "tab", "Hand the keyboard to somebody here"),
    _key("talk", "t", "Talk"),
    _key("away", "f", "Mark an absent player away"),
    _key("back", "b", "Say that you are back"),
    _key("sit", "s", "Take a seat"),
    _key("leave", "q", "Leave a game that cannot go on"),
    _key("wait", "w", "Wait for those who are missing"),
    _key("carry_on", "c", "Carry on without a majority"),
    _key("end_here", "e", "End on the scores without a majority"),
    _key("rejoin", "j", "Go over to the game that the others are at"),
    _key("results", "enter", "On to the results"),
    Binding("up", "story(-1)", "Earlier in the story", show=False, id="game.earlier"),
    Binding("down", "story(1)", "Later in the story", show=False, id="game.later"),
    Binding("pageup", "page(-1)", "Scroll a long text up", show=False, id="game.page_up"),
    Binding("pagedown", "page(1)", "Scroll a long text on", show=False, id="game.page_down"),
]
