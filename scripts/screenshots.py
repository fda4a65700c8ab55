"""Makes docs/table.svg: the app's own screenshot, some turns into a real game against bots."""

import asyncio
import re
import tempfile
from pathlib import Path

from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.view import CardsView
from p2pblank.profile import Profile
from p2pblank.runner.news import Host, Party
from tui.app import BlankApp

PICTURE = Path(__file__).resolve().parents[1] / "docs" / "table.svg"
SIZE = 120, 36
CARDS_ON_THE_TABLE = 9
PACE = 2.0
"""Slow enough that the screen has caught up with each play before the next."""
PLAYER = "Ana"


def is_worth_a_picture(app: BlankApp) -> bool:
    """Somebody else has just played a card with words and a picture, at a table in full swing."""
    view = app.at_table and app.at_table.snapshot.public
    if not isinstance(view, CardsView) or not view.play or view.play.player == PLAYER:
        return False
    is_busy = sum(map(len, view.tables.values())) >= CARDS_ON_THE_TABLE
    return is_busy and view.play.open and bool(view.play.card.picture and view.play.card.text)


async def screenshot(home: Path) -> str | None:
    """None if the game ended without such a moment."""
    party = Party(name=PLAYER, bots=3, ready=True, auto=True, pace=PACE)
    way = Host(CardsSettings(target=25), 4, offline=True)
    app = BlankApp(Profile(home), "127.0.0.1", party=party, way=way)
    try:
        async with app.run_test(size=SIZE) as pilot:
            while not (app.problem or (app.at_table and app.at_table.snapshot.result)):
                await pilot.pause(0.05)
                if is_worth_a_picture(app):
                    await pilot.pause(PACE / 4)
                    return app.export_screenshot()
    finally:
        app.put_away()
    return None


def main() -> None:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        while not (svg := asyncio.run(screenshot(Path(home)))):
            print("That game had no such moment. Playing another.")
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)  # fetched from the internet
    # Without this, some viewers drop the spaces that a run of text begins with.
    PICTURE.write_text(svg.replace("<text ", '<text xml:space="preserve" '), encoding="utf-8")
    print(f"Wrote {PICTURE}.")


if __name__ == "__main__":
    main()
