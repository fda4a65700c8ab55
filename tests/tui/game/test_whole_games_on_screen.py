"""Two real screens of 80x24 over loopback, played by the keys that they show."""

import asyncio

from tests.support.playing import cards, questions, table


async def play_out(players, keys_for):
    async def play(one):
        while not one.snapshot.result:
            await one.until(lambda: one.snapshot.result or keys_for(one))
            await one.do(*keys_for(one) or ())

    await asyncio.gather(*map(play, players))
    results = [one.snapshot.result for one in players]
    assert results[0] == results[1] and results[0].digest
    for one in players:
        await one.goes_on_to_the_results()
    return results[0]


def first_offered(one, keys):
    if not one.game.is_busy:
        return next((keys[name] for name in keys if name in one.game.offers), None)
    return None


async def test_a_game_of_cards(tmp_path):
    keys = {"yes": ["y"], "accept": ["space"], "done": ["d"], "discard": ["1", "enter"]}

    def keys_for(one):
        return ["escape"] if one.game.menu.prompt else first_offered(one, keys)

    async with table(tmp_path, cards(target=12), names=["Ana", "Ben"], whole_app=True) as players:
        result = await play_out(players, keys_for)
        assert max(result.scores.values()) >= 12 or not players[0].public.pile


async def test_a_game_of_questions(tmp_path):
    keys = {"accept": ["space"], "roll": ["space"], "yes": ["y"], "three": ["3"]}
    captions = set()

    def keys_for(one):
        captions.add(one.game.query_one("#question").border_title if one.game.is_attached else "")
        return first_offered(one, keys)

    async with table(tmp_path, questions(first=None), names=["Ana", "Ben"]) as players:
        await play_out(players, keys_for)
        assert max(player.space for player in players[0].public.players) > 22
        assert {c[:14] for c in captions if c} >= {"Centre, 1 of 2", "Centre, 2 of 2"}
