import pytest

from tui.game import keyboard
from tui.game.cards import large_card


@pytest.fixture(autouse=True)
def quick_fingers(monkeypatch):
    """Tests press keys sooner than anybody means to. Those about that put the times back."""
    monkeypatch.setattr(keyboard, "BOUNCE_SECONDS", 0)
    monkeypatch.setattr(keyboard, "QUIET_SECONDS", 0)
    monkeypatch.setattr(large_card, "SHOWN_SECONDS", 0.01)
