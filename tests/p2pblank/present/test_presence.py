from p2pblank.games.cards.settings import CardsSettings
from p2pblank.runner import commands
from tests.support.readers import readers


async def test_a_guest_sits_late_sleeps_is_passed_over_and_comes_back_alone(tmp_path):
    async with readers(tmp_path, CardsSettings(first="Ben", target=1000)) as (ana, ben):
        cy = ana.guest("Cy", 101)
        await cy.until(lambda: cy.can("sit"))
        cy.act("sit")
        await cy.until(lambda: cy.page.you == "Cy")
        ana.runner.send(commands.SetAwake(101, False))
        await ben.until(lambda: ben.page.tabletop.players[-1].absence == "asleep")
        assert not ben.can("away")  # nobody is held up yet

        ben.act("pass")
        await ben.is_told("Cy")
        ben.act("away")
        await ana.until(lambda: ana.can("away"))
        ana.act("away")
        await cy.is_told("You are marked away")
        await ana.until(lambda: ana.page.is_your_move)

        ana.runner.send(commands.SetAwake(101, True))
        cy.act("back")
        await ben.until(lambda: not any(player.absence for player in ben.page.tabletop.players))
