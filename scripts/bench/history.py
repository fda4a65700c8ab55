"""The app with 200 nights behind it, beside 20: python -m scripts.bench.history

A night is a real game of Cards and one of Questions, played once by bots and then copied.
"""

import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from p2pblank.library.library import STARTER, Library
from p2pblank.profile import Profile
from p2pblank.runner import saved
from scripts.bench.app import running
from scripts.bench.laptops import PATIENCE
from scripts.bench.measuring import clock, medians, report

ROUNDS = 9
_APP = ("-m", "tui")


def profile_after(nights: int, home: Path) -> None:
    profile = Profile(home)
    profile.prefer("name", "Ana")
    for game in ("cards", "questions"):
        demo = [sys.executable, *_APP, "--home", str(home), "demo", game, "--auto", "--headless"]
        subprocess.run([*demo, "--pace=0"], check=True, stdout=subprocess.DEVNULL)
    played = list(profile.games_folder.glob("*.sqlite3"))
    with closing(Library(profile)) as library:
        cards = [card.id for card in library.deck(STARTER).cards()][:40]
        for number in range(2, 2 * nights):
            table = number.to_bytes(16)
            shutil.copy(played[number % 2], profile.games_folder / f"{table.hex()}.sqlite3")
            with closing(saved.SavedGame(profile, table)) as copy:
                copy.note(table=table)
            library.plays.note(table.hex(), cards)
    assert len(saved.summaries(profile)) == 2 * nights


def after_keys(home: str, *steps: tuple[bytes, bytes]) -> float:
    """From the first key to the words that the last brings up. With none, from the start."""
    began = clock()
    with running(home, *_APP) as app:
        app.read(PATIENCE, until=b"Host")
        if steps:
            app.read(2)
            began = clock()
        for key, words in steps:
            app.press(key)
            app.read(PATIENCE, until=words)
        return clock() - began


def main() -> None:
    trials = {
        "Start to first screen": (),
        "Hosting, to the lobby": ((b"h", b"Which game?"), (b"1", b"Players")),
        "Past games, to the standings": ((b"p", b"won by"), (b"s", b"Nights")),
    }
    with tempfile.TemporaryDirectory() as long, tempfile.TemporaryDirectory() as short:
        profile_after(200, Path(long))
        profile_after(20, Path(short))
        for what, steps in trials.items():
            both = (partial(after_keys, home, *steps) for home in (long, short))
            report(what, *medians(ROUNDS, *both), 1.5)


if __name__ == "__main__":
    main()
