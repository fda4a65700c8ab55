import pytest
from textual.binding import Binding, BindingsMap

from tui.shell import actions
from tui.shell.actions import fitted

SCREEN = [
    Binding(key, name, id=f"game.{name}")
    for key, name in (("space", "roll"), ("space", "accept"), ("w", "write"), ("?", "ask"))
]


@pytest.fixture(autouse=True)
def all_are_of_the_first_release(tmp_path, monkeypatch):
    (listed := tmp_path / "first.txt").write_text("\n".join(binding.id for binding in SCREEN))
    monkeypatch.setattr(actions, "FIRST_ACTIONS", listed)


def keys_with(**moved):
    """What each action ends up with in Textual, and what the player is told."""
    keymap, problem = fitted({f"game.{name}": key for name, key in moved.items()}, [SCREEN])
    bindings = BindingsMap(SCREEN)
    bindings.apply_keymap(keymap)
    return {binding.action: key for key, binding in bindings}, str(problem or "")


def test_an_action_keeps_the_key_that_it_shared_with_one_that_moves():
    keys, told = keys_with(roll="r")
    assert (keys["roll"], keys["accept"], told) == ("r", "space", "")


def test_two_actions_can_swap_keys():
    keys, told = keys_with(write="space", roll="w", accept="w")
    assert (keys["write"], keys["roll"], keys["accept"], told) == ("space", "w", "w", "")


@pytest.mark.parametrize(
    ("moved", "cause"),
    [
        ({"rol": "r"}, 'No action has the id "game.rol". Did you mean game.roll?'),
        ({"roll": "w"}, 'game.roll cannot have "w" unless game.write moves too.'),
        ({"roll": "?"}, "unless game.ask moves"),
        ({"roll": "w", "write": "?"}, "game.roll cannot"),
    ],
)
def test_a_line_that_cannot_work_is_left_out_with_its_cause(moved, cause):
    keys, told = keys_with(**moved)
    assert keys == keys_with()[0]
    assert cause in told
