"""The keys of Cards, and the help that explains them."""

from functools import partial

from textual.binding import BindingType

from p2pblank.games.cards.page.operations import SHORTCUTS
from tui.game.bindings import SHARED, game_key
from tui.game.cards.hand import DIGITS

HELP = """\
# 1,000 Blank Cards
On your turn play one card, discard any number, or pass. The first to the goal wins. People decide
what a card means: do what it says with the operations, which everybody sees.

- **1** to **0**, or **←** **→**, choose a card in your hand.
- **enter** plays it, **g** plays it on somebody, and **i** plays it out of turn.
- **x** discards, and **p** passes.
- **o** has the operations: draw, steal, skip, change scores, cancel and more.
- **d** says that you are done. **r** also lets the card remember what you did.
- **y** and **n** say how a dare went, and **!** catches somebody breaking a standing rule.
- **-** plays a card face down, and **+** turns one up.
- **u** undoes the last thing that anybody did.
- **z** reads any card on the table or in the discards.
- **h** hides your hand, and **t** talks.
- **esc** has the code, who is away, ending and leaving.
"""
_key = partial(game_key, "cards")

BINDINGS: list[BindingType] = [
    *SHARED,
    *(_key(f"card_{digit}", digit, f"Choose card {digit}") for digit in DIGITS),
    _key("previous", "left", "Choose the card before"),
    _key("next", "right", "Choose the next card"),
    _key("play", "enter", "Play the card"),
    _key("play_on", "g", "Play the card on somebody"),
    _key("interrupt", "i", "Play the card out of turn"),
    _key("face_down", "minus", "Play the card face down"),
    _key("turn_up", "plus", "Turn up a face-down card"),
    _key("catch", "exclamation_mark", "Catch somebody breaking a standing rule"),
    _key("timer", "enter", "Start a timer for the time that the card names"),
    _key("discard", "x", "Discard"),
    _key("pass", "p", "Pass"),
    _key("step", "enter", "Do what the card remembers or suggests"),
    _key("done", "d", "Done with the card"),
    _key("remember", "r", "Done, and let the card remember"),
    _key("write", "enter", "Write the blank card"),
    _key("new_card", "ctrl+n", "Write a card while you wait"),
    _key("pick", "enter", "Pick or vote"),
    _key("keep", "space", "Vote no card out"),
    _key("stop_looking", "space", "Finish looking"),
    _key("take", "s", "Take a card that you are looking at"),
    _key("look_closer", "z", "Read the cards that you are looking at"),
    _key("undo", "u", "Undo"),
    _key("read", "z", "Read cards"),
    _key("operations", "o", "Table operations"),
    *(_key(name, key, f"Operation: {name}") for key, name in SHORTCUTS.items()),
]
