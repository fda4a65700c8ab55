from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.runner import commands
from tests.support.playing import cards, copies, table
from tui.game.cards import large_card

CAT = Card(title="Cat", points=2, author="Zoe")
ODD = Card(title="Jam", text="Whoever is stickiest must answer for it.")


async def test_a_point_card_takes_two_keys_and_on_somebody_four(tmp_path):
    async with table(tmp_path, cards(), copies(CAT), names=["Ana", "Ben"]) as (ana, ben):
        await ana.do("1", "enter")
        await ben.sees("Ana plays", "by Zoe", "[Cat +2]", "Your move: play")
        await ana.sees("Waiting for Ben to play")
        await ben.offered("pass")
        await ben.do("2", "g", "1")
        await ana.sees("Ben plays on Ana")
        assert ana.public.scores == {"Ana": 4, "Ben": 0}


async def test_discarding_passing_and_undoing_behind_the_curtain(tmp_path):
    async with table(tmp_path, cards(), copies(CAT), guests=["Ben"]) as ana:
        await ana.do("h", "1", "x", "3", "enter")
        assert len(ana.public.discards) == 2
        await ana.sees("Pass the laptop to Ben", "u Undo")
        await ana.do("u")
        assert ana.story[-1].startswith("Ana takes back: Ana discards")
        await ana.do("h", "x", "asterisk", "enter")
        assert len(ana.public.discards) == 4
        await ana.do("h", "p", "h", "p")
        await ana.sees("The game is getting nowhere", "q End now")
        await ana.do("q", "tab", "q")
        await ana.sees("share the win")
        await ana.goes_on_to_the_results()


async def test_an_unforeseen_card_takes_six_keys_and_then_three(tmp_path):
    # Copies learn apart, so the same card must come back to be played again.
    async with table(tmp_path, cards(hand_size=1), copies(ODD), bots=1, pace=3600) as ana:
        await ana.do("o", "t", "p", ">Ana", "1", "enter")
        assert "step" not in ana.game.offers
        await ana.do("a", "2", "-", "3", "enter", "r")
        await ana.reads("will remember")
        await ana.do("m", ">discards", "1", ">Ana's hand", "1", "enter")
        await ana.sees("It remembers: adjust a chosen")
        await ana.do("2", "d")
        assert ana.public.scores == {"Ana": 0, "Bolt": -6}
        assert ana.public.turn == "Bolt"


async def test_an_amount_that_the_card_names_takes_one_key(tmp_path):
    card = Card(title="Soup", text="Whoever last ate soup is fined 250.")
    async with table(tmp_path, cards(), copies(card), bots=1, pace=3600) as ana:
        await ana.do("1", "enter", "a", "2")
        await ana.sees("a +250", "b -250")
        await ana.do("b", "a", "1", "=-1 a bad bet", "r")
        assert ana.public.scores == {"Ana": -1, "Bolt": -250}
        assert "Ana takes -1 (a bad bet), for “Soup”." in ana.story


async def test_a_wording_is_suggested_and_never_done_unasked(tmp_path):
    card = Card(title="Nap", text="Another player loses a turn. Draw 2 cards.")
    async with table(tmp_path, cards(), copies(card), bots=2, pace=3600) as ana:
        await ana.do("1", "enter")
        await ana.sees("Perhaps: skip a chosen player's")
        assert ana.game.menu.prompt is None and not any(ana.public.owed.values())
        await ana.do("enter", ">Cog", "enter")
        assert ana.public.owed["Cog"] == ("skip",) and ana.public.hand_sizes["Ana"] == 5
        assert "step" not in ana.game.offers


async def test_the_curtain_shows_a_hand_to_its_holder_alone(tmp_path):
    deck = [Card(title=f"Secret{n:02}", points=1) for n in range(30)]
    async with table(tmp_path, cards(), deck, guests=["Ben", "Cy"]) as laptop:

        def holders():
            sights = laptop.snapshot.sights.items()
            return {who for who, s in sights if any(c.title in laptop.text for c in s.view.hand)}

        async def shown(at_least=0):
            """A hand is drawn a frame after the curtain has made way for it."""
            await laptop.pilot.pause()
            await laptop.until(lambda: len(holders()) >= at_least)
            return holders()

        assert await shown() == set()
        await laptop.do("h", "2")
        assert await shown(1) == {"Ana"}
        await laptop.do("l", ">Cy's hand", ">Ana")
        assert await shown() == set()
        await laptop.do("y")
        assert await shown() == set()
        await laptop.do("h")
        assert await shown(2) == {"Ana", "Cy"}
        await laptop.do("space", "1", "enter")
        await laptop.sees("Pass the laptop to Ben")
        assert await shown() == set()
        await laptop.do("tab", ">Cy", "h")
        assert await shown(1) == {"Cy"}
        await laptop.do("1", "i")
        assert laptop.story[-1].startswith("Cy plays") and "out of turn" in laptop.story[-1]


async def test_a_win_can_be_held_up_and_cancelled_out_of_turn(tmp_path):
    card = Card(title="Veto", points=5, text="Cancel the latest play.")
    async with table(tmp_path, cards(target=5), copies(card), names=["Ana", "Ben"]) as (ana, ben):
        await ana.do("1", "enter", "d")
        await ben.offered("object")
        await ben.do("n")
        await ben.sees("says: wait!", "space Let it stand")
        await ben.do("1", "i", "enter", "d")
        await ana.offered("accept")
        await ana.do("space")
        await ben.until(lambda: ben.snapshot.result)
        assert ben.snapshot.result.winners == ("Ben",)


async def test_a_play_stays_on_show_when_the_next_comes_fast(tmp_path, monkeypatch):
    monkeypatch.setattr(large_card, "SHOWN_SECONDS", 3600)
    async with table(tmp_path, cards(), copies(CAT), bots=2) as ana:
        await ana.do("1", "enter")
        await ana.reads("Cog plays")
        await ana.sees("Ana plays ▄")
        monkeypatch.setattr(large_card, "SHOWN_SECONDS", 0.01)
        seen, lay = [], ana.game.large.lay
        monkeypatch.setattr(ana.game.large, "lay", lambda c, at: (seen.append(at), lay(c, at)))
        ana.game.large._next()
        await ana.sees("Cog plays ▄")
        assert seen[0] == "Bolt plays"


async def test_a_blank_is_written_and_cards_are_voted_out(tmp_path):
    settings = cards(target=9, blanks=20, hand_size=12, epilogue=True)
    async with table(tmp_path, settings, copies(CAT, 5), guests=["Ben"]) as ana:
        await ana.do("h")
        blank = next(
            at for at, card in enumerate(ana.snapshot.sights["Ana"].view.hand) if card.is_blank
        )
        await ana.do(str(blank + 1), "enter")
        editor = await ana.at("CardEditor")
        editor.query_one("#title").insert_text_at_cursor("Moon")
        editor.query_one("#points").insert_text_at_cursor("9")
        ana.hit("ctrl+s")
        await ana.reads("Ana writes “Moon”")
        await ana.offered("accept")
        await ana.do("space", "enter", ">Moon", "enter", "enter", ">Moon", "enter")
        await ana.reads("votes 1 card into the box")


async def test_a_long_hand_and_a_long_card_can_be_read_and_played_by_mouse(tmp_path):
    card = Card(title="Saga", points=1, text="And then. " * 60 + "THE END")
    async with table(tmp_path, cards(hand_size=12), copies(card), bots=1, pace=3600) as ana:
        await ana.sees("▌▶")
        await ana.click("▶", last=True)
        await ana.sees("◀", "▶ 5", "In your hand")
        await ana.do("1", "left")
        await ana.sees("↓ more (pgdn)")
        assert "THE END" not in ana.text
        await ana.do("pagedown", "pagedown")
        await ana.sees("THE END")
        last = ana.snapshot.sights["Ana"].view.hand[-1].slot
        for words in ("enter Play", "o Operations", "Adjust a score", "2 Bolt", "+10", "d Done"):
            await ana.click(words)
            await ana.rest()
        await ana.reads("is done")
        assert ana.public.tables["Ana"][0].slot == last and ana.public.scores["Bolt"] == 10
        ana.app.at_table.runner.send(commands.MakeMove("Ana", op.Pin(last, "mind the gap"), 1))
        await ana.click("[Saga +1 mind the gap]")
        await ana.sees("mind the gap ▄")
