"""A table without its majority, as its players' pages show it."""

from p2pblank.games.cards.settings import CardsSettings
from tests.support.readers import readers

SETTINGS = CardsSettings(first="Ana", target=100)


def offered(reader):
    return [action.id for action in reader.page.actions]


async def test_two_of_four_agree_to_carry_on_and_the_last_ends_on_the_scores(tmp_path):
    async with readers(tmp_path, SETTINGS, ("Ana", "Ben", "Cy", "Di")) as (ana, ben, cy, di):
        await ana.until(lambda: ana.can("pass"))
        for reader in (cy, di):
            reader.runner.close()
        for reader in (ana, ben):
            await reader.is_told("Paused until 1 of")
            assert {"wait", "carry_on", "end_here"} <= {*offered(reader)}
        ana.act("carry_on")
        ana.choose("Carry on")
        await ben.is_told("Ana would carry on. Waiting for Ben.")
        await ana.is_told("Ana would carry on.")
        assert (ana.page.actions[0].id, ana.page.actions[0].label) == ("wait", "Take that back")
        ben.act("carry_on")
        ben.choose("Carry on")
        await ana.until(lambda: "dealt again" in ana.page.story[-1].text and ana.can("pass"))

        ben.act("menu")
        ben.choose("Leave")
        assert "The game stops for Ana" in ben.page.prompt.hint
        ben.runner.close(for_good=True)
        await ana.is_told("Ben left for good")
        assert not {"wait", "carry_on"} & {*offered(ana)}
        ana.act("end_here")
        ana.choose("End it")
        await ana.until(lambda: ana.result)
        assert ana.result.scores.keys() == {"Ana", "Ben", "Cy", "Di"}


async def test_a_guest_of_the_last_laptop_chooses_to_carry_on(tmp_path):
    async with readers(tmp_path, SETTINGS) as (ana, ben):
        gus = ana.guest("Gus", 100)
        await gus.until(lambda: gus.can("sit"))
        gus.act("sit")
        await gus.until(lambda: gus.page.you == "Gus" and not gus.page.is_busy)
        ben.runner.close(for_good=True)
        await gus.until(lambda: "carry_on" in offered(gus))
        gus.act("carry_on")
        gus.choose("Carry on")
        await gus.until(lambda: "dealt again" in gus.page.story[-1].text and not gus.page.is_busy)
        assert gus.page.tabletop.cards.hand and not gus.page.tabletop.is_paused
