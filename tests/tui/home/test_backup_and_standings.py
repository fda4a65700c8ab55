import zipfile
from pathlib import Path

from tests.support.app import laptop


async def test_a_backup_takes_the_standings_and_the_plays_to_a_new_laptop(tmp_path):
    with zipfile.ZipFile(Path(__file__).parents[2] / "released/format-1.zip") as archive:
        archive.extractall(tmp_path)
    file = tmp_path / "mine.p2pbackup"

    async def through_the_picker(player, key):
        await player.at("HomeScreen")
        await player.press("k")
        await player.sees("Your profile is in")
        await player.press(key)
        (await player.at("FilePicker")).query_one("Input").value = str(file)
        await player.press("enter")

    async with laptop(tmp_path / "home") as old:
        await through_the_picker(old, "b")
        await old.sees("Wrote", "It holds your secrets")
    async with laptop(tmp_path / "new") as new:
        await through_the_picker(new, "r")
        await new.sees("New or added to", "2 questions")
        await new.press("escape", "escape", "p")
        await new.sees("won by")
        await new.press("s")
        await new.sees("1,000 Blank Cards", "1,000 Blank White Questions", "Wins", "Nights")
