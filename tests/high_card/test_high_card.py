import asyncio
import re

from tests.high_card.game import HAND, HIGH_CARD, HighCardSettings
from tests.support.readers import readers


def ranks_in(text):
    return set(re.findall(r"Rank (\d+)", text))


async def test_a_third_game_is_played_with_hidden_cards_on_two_laptops(tmp_path):
    async def play(reader):
        for _ in range(HAND):
            await reader.until(lambda: reader.can("play"))
            reader.act("play")
            reader.answer(0)
        await reader.until(lambda: reader.page.tabletop.is_over)

    async with readers(tmp_path, HighCardSettings(), games=[HIGH_CARD], bots=1) as (ana, ben):
        await asyncio.gather(play(ana), play(ben))

    assert ana.result == ben.result and sum(ana.result.scores.values()) == HAND
    seen_by_ana, seen_by_ben = (ranks_in("".join(reader.received)) for reader in (ana, ben))
    assert len(seen_by_ana) == len(seen_by_ben) == HAND and not seen_by_ana & seen_by_ben
    shown = [line.text for line in ben.page.story if line.text.startswith("Ana shows")]
    assert sorted(shown) == sorted(f"Ana shows {rank}." for rank in seen_by_ana)
