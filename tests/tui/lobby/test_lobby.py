from contextlib import closing
from pathlib import Path

from rich.cells import cell_len
from textual import events

from p2pblank.games.cards.card import Card
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.library.deck import Deck
from p2pblank.library.library import Library
from p2pblank.runner import commands
from p2pblank.runner.news import Host, Party
from p2pblank.web.reach import squares_of
from tests.support.app import hosting, laptop
from tests.support.captures import matches_capture
from tests.support.decks import deck_of
from tests.support.staged import LONG_NAMES
from tui.lobby import lobby
from tui.lobby.banner import Banner
from tui.phones import qr_code

CAPTURES = Path(__file__).with_name("captures")
HOSTILE = ["[/]", "[@click=app.quit]x", "[blank]猫🐈"]


def titles(one):
    return [card.title for card in one.snapshot.deck.cards]


async def test_two_laptops_write_one_card_together_and_start(tmp_path):
    async with hosting(tmp_path / "a") as ana, laptop(tmp_path / "b", "Ben") as ben:
        await ana.sees("It needs 1 more player", ana.status.code, ana.status.address)
        await ben.join(ana)
        await ana.sees("Not ready yet: Ben")
        await ana.press("w")
        await ana.sees("Card 1 of 6", "plain point cards")
        await ana.type("Cat")
        await ana.press("f2")
        await ben.sees("Deck: 1 card")
        await ben.press("c")
        await ben.sees("The table's deck", "Cat")
        await ben.press("enter")
        await ben.sees("Edit a card")
        await ben.press("end")
        await ben.type(" nap")
        await ana.sees("Cat nap")
        await ana.press("ctrl+n", "ctrl+t")
        await ana.type("Hush")
        await ana.press("escape")
        await ana.sees("1 surprise", "(2 so far)", "too small")
        assert titles(ana) == titles(ben) == ["Cat nap"]

        await ana.press("d")
        await ana.click("The starter deck")
        await ana.sees("Brought: starter")
        await ana.press("s")
        await ana.sees("Waiting…", "Not ready yet: Ben")
        ben.app.at_table.runner.send(commands.SetReady(True))  # with his editor still open
        for one in ana, ben:
            await one.at("GameScreen")
            await one.until(lambda one=one: one.snapshot.phase == "playing")
        assert ben.snapshot.public.pile == len(titles(ben)) + 1 - 8


async def test_hostile_names_stay_text_in_every_place(tmp_path):
    host, guest, other = HOSTILE
    async with laptop(tmp_path / "a", host) as ana, laptop(tmp_path / "b", other, (80, 50)) as ben:
        await ana.sees(f"Hello, {host}")
        await ana.host()
        runner = ana.app.at_table.runner
        runner.send(commands.AddGuest(guest))
        runner.send(commands.Chat(host, "\x1b[31m[b]hi"))
        library = await ana.app.library()
        library.create("[/] deck")
        runner.send(commands.BringDeck("[/] deck"))
        await ben.sees(f"Join {host} and {guest[:8]}")
        await ben.join(ana)
        await ben.sees(host, guest[:15], f"{host}: [31m[b]hi", "Brought: [/]")
        await ana.sees(other)
        assert {cell_len(line) for line in ana.text.split("\n") if line[-1:] == "│"} == {80}
        await ana.click(other)
        await ana.click("Go first")
        await ben.sees("starts · ")
        await ana.press("o")
        await ana.sees("First player", other)
        await ana.press("escape", "p", "enter")
        await ana.click("Remove their laptop")
        await ben.sees("You were removed from this table")
        await ben.press("enter")
        await ben.at("HomeScreen")


async def test_seats_pawns_and_settings_by_mouse_alone(home, profile):
    async with laptop(home) as ana:
        await ana.click("Everybody on this laptop")
        await ana.click("White Questions")
        await ana.click("Add bot")
        await ana.sees("House rule: a miss")
        await ana.click("1 ● Ana")
        await ana.click("Choose a pawn")
        await ana.click("triangle (swap with")
        await ana.click("1 ▲ Ana")
        await ana.click("Move down")
        await ana.click("2 ▲ Ana")
        await ana.click("Change name")
        await ana.at("Prompt")
        ana.app.focused.value = "Annie"
        await ana.click("OK")
        await ana.sees("2 ▲ Annie")
        await ana.until(lambda: profile.name == "Annie")
        await ana.click("Settings")
        await ana.click("House rule: a miss also ends your turn  ")
        await ana.until(lambda: ana.snapshot.settings.miss_ends_turn is False)
        await ana.click("Done")
        await ana.sees("No house rules")
        await matches_capture(ana, CAPTURES / "questions.txt")
        await ana.click("s Start")
        await ana.sees("12 questions each. Annie has none")
        await ana.click("Add starter questions")
        await ana.until(lambda: ana.snapshot.phase == "playing")
        assert [player.shape for player in ana.snapshot.public.players] == ["circle", "triangle"]


async def test_a_guests_questions_are_their_own(home, profile):
    async with hosting(home, "questions", offline=True) as ana:
        await ana.press("f")
        await ana.type("Ben")
        await ana.press("enter")
        await ana.sees("Players: 2")
        await ana.press("w")
        await ana.sees("Who is writing?")
        await ana.press("2")
        await ana.sees("Ben: 0 of 12")
        for words in "Who wrote Emma?", "Austen":
            await ana.type(words)
            await ana.press("enter")
        await ana.until(lambda: [seat.questions for seat in ana.snapshot.seats] == [0, 1])
        await ana.click("Who wrote Emma?")  # it can still be mended
        await ana.sees("Austen")


async def test_friends_at_one_laptop_get_its_surprise_cards_and_bots_do_not(home, profile):
    library = Library(profile)
    library.surprises.save(Card(title="Hush"))
    library.close()
    async with hosting(home, offline=True) as ana:
        await ana.press("b")
        await ana.sees("Players: 2")
        assert ana.snapshot.lobby.surprises == 0
        ana.app.at_table.runner.send(commands.AddGuest("Ben"))
        await ana.sees("1 surprise")


async def test_a_spectator_can_sit_down_and_a_lonely_host_gets_advice(tmp_path, monkeypatch):
    monkeypatch.setattr(lobby, "ADVICE_SECONDS", 0.01)
    async with hosting(tmp_path / "a") as ana, laptop(tmp_path / "b", "Ben") as ben:
        await ana.sees("Nobody yet?")
        await ben.join(ana, "#watch")
        await ana.sees("1 watching")
        await ben.sees("you watch")
        await ben.press("i", "t")
        await ben.type("hello")
        await ben.press("enter")
        await ana.sees("Players: 2", "Ben: hello")


async def test_a_full_table_with_long_names_and_house_rules_fits(home):
    async with hosting(home, offline=True) as ana:
        runner = ana.app.at_table.runner
        runner.send(commands.BringDeck("starter"))
        for number in range(8):
            runner.send(commands.AddGuest(f"Wolfeschlegelsteinhaus {number}"))
        await ana.until(lambda: any("is full" in n.message for n in ana.app._notifications))
        ana.app.clear_notifications()
        await ana.press("o")
        await ana.click("Target score")
        await ana.at("Prompt")
        await ana.type("1,000")
        await ana.press("enter")
        await ana.click("House rule: epilogue")
        await ana.until(lambda: ana.snapshot.settings.epilogue)
        await ana.press("escape")
        await ana.sees("First to 1,000", "Players: 8 of 8")
        await matches_capture(ana, CAPTURES / "cards.txt")


async def test_a_networked_lobby_alone_and_full_small_and_large(home, monkeypatch):
    monkeypatch.setattr(lobby, "ADVICE_SECONDS", 0.01)
    show = Banner.show

    def steadily(banner, code, address, for_phones, **options):
        show(banner, "42-otter-lamp", "192.168.1.20:40123", "192.168.1.20:8421", **options)

    monkeypatch.setattr(Banner, "show", steadily)
    url = f"http://192.168.1.20:8421/#{'x' * 22}"
    monkeypatch.setattr(qr_code, "squares_of", lambda _: squares_of(url))
    async with hosting(home, "questions") as ana:
        await ana.sees("Nobody yet?", "the address.")
        await matches_capture(ana, CAPTURES / "networked.txt")
        for name in LONG_NAMES[1:6]:
            ana.app.at_table.runner.send(commands.AddGuest(name))
        await ana.sees("Players: 6 of 6", "0 Bo")
        await ana.until(lambda: "Add bot" not in ana.text)
        await matches_capture(ana, CAPTURES / "networked_full.txt")
        await ana.pilot.resize_terminal(160, 48)
        await matches_capture(ana, CAPTURES / "networked_large.txt")


async def test_a_conflict_is_settled_and_going_home_asks_about_a_guests_removal(home, profile):
    deck = deck_of(Card(title="Cat", picture="1" * 512), Card(title="Dog"), Card(title="Eel"))
    deck.propose([(deck.cards()[0].id, "picture", "4" * 512)])
    with closing(Library(profile)) as library:
        library.save("ours", deck.changes())
    party = Party(name="Ana", decks=("ours",))
    async with laptop(home, party=party, way=Host(CardsSettings(), offline=True)) as ana:
        await ana.click("x 1 conflict")
        await ana.sees("2 versions of its picture")
        assert len(ana.app.screen.query("CardFace")) == 2
        await ana.press("2")
        await ana.until(lambda: not ana.snapshot.deck.conflicts)
        guests = Deck(ana.snapshot.deck.changes)
        guests.editor = "Ben"
        guests.remove(card.id for card in guests.cards()[1:])
        ana.app.at_table.runner.send(commands.ShareDeckChanges(guests.take_new()))
        await ana.sees("Deck: 1 card")
        await ana.press("escape", "y")
        for title, answer in ("Dog", "1"), ("Eel", "2"):
            await ana.sees(f'"{title}" was removed by Ben')
            await ana.press(answer)
        library = await ana.app.library()
        await ana.until(lambda: [c.title for c in library.deck("ours").cards()] == ["Cat", "Dog"])
        told = "1 card changed, 1 card removed."
        await ana.until(lambda: any(told in n.message for n in ana.app._notifications))


async def test_a_list_comes_from_a_file_and_its_sets_are_ticked(home, tmp_path):
    rows = "".join(f"Riddle {n}?,No idea,{'Birds' if n else 'Fish'}\n" for n in range(5))
    (path := tmp_path / "quiz.csv").write_text(f"question,answer,round\n{rows}")
    async with hosting(home, "questions", offline=True) as ana:
        await ana.press("l")
        await ana.click("From a file")
        await ana.at("FilePicker")
        await ana.type(str(path))
        await ana.press("enter")
        await ana.sees("5 questions added")
        await ana.press("escape")
        await ana.sees("5 Ana")
        await ana.press("e")
        await ana.click("[ ] Birds (4)")
        await ana.click("OK")
        await ana.sees("4 Ana", "You bring")
        await ana.press("e")
        await ana.sees("[x] Birds")
        await ana.press("2", "down", "down", "space", "enter")
        await ana.sees("1 Ana", "You bring Fish")


async def test_a_pasted_chat_line_is_kept_whole_and_stays_if_it_is_too_long(home):
    async with hosting(home) as ana:
        await ana.press("t")
        ana.app.post_message(events.Paste("one\r\ntwo"))
        await ana.press("enter", "t")
        await ana.sees("Ana: one two")
        await ana.type("x" * 301)
        await ana.press("enter")
        await ana.until(lambda: any("at most 300" in n.message for n in ana.app._notifications))
        assert len(ana.app.focused.value) == 301


async def test_letters_typed_while_the_editor_opens_are_kept(home):
    async with hosting(home) as ana:
        ana.app.screen.act("write")
        for letter in "Cat":
            ana.app.post_message(events.Key(letter, letter))
        await ana.sees("Title  Cat  ")
