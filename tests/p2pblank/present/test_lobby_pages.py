"""The lobby and the end, worked through pages alone."""

import pytest
from msgspec.structs import replace

from p2pblank.errors import Problem
from p2pblank.games.cards import operations as op
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.contract.lobby import Number
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.library import deck_file
from p2pblank.library.deck import Deck
from p2pblank.library.kept_question import Kept
from p2pblank.runner import commands
from tests.support.decks import deck_of
from tests.support.lobbies import lobby, resumed

CARDS, QUIZ = CardsSettings(first="Ana"), QuestionsSettings(board="short")


def counts(person):
    return dict(person.page.lobby.supplies.counts)


def with_deck(*cards):
    return lambda name, library: library.save("ours", deck_of(*cards).changes())


def is_playing(person):
    return person.snapshot.phase == "playing" and not person.page.is_busy


async def start(*people):
    for person in people:
        person.act("start")
    for person in people:
        await person.until(lambda person=person: is_playing(person))


async def end_on_the_scores(*people):
    for person in people:
        await person.until(lambda person=person: is_playing(person))
        person.act("menu")
        person.choose("End now")
    for person in people:
        await person.until(lambda person=person: person.can("results"))
        person.act("results")


async def test_a_hosted_guest_has_shelves_of_their_own_whatever_they_call_themselves(tmp_path):
    def stock(name, library):
        library.save("Private deck", deck_of(Card(title="Private card")).changes())
        library.surprises.save(Card(title="Private surprise"))
        library.surprises.keep_draft("", Card(title="Private draft"))
        for owner in ("", "Ben"):
            question = Question(question="Private?", answer="Private!", set="Private set")
            library.questions.save(Kept(question=question, owner=owner))

    async with lobby(tmp_path, CARDS, "Ana", stock=stock) as ana:
        ben, cy = await ana.host("Ben", 100), await ana.host("Cy", 101)
        ben.act("write")
        ben.type(title="Ben's secret")
        ben.act("surprise", True)
        ben.act("done")
        await ana.until(lambda: "2 surprises" in ana.page.lobby.supplies.title)
        for person in ana, ben, cy:
            person.act("cards")
            person.act("done")
        ben.act("bring_deck")
        ben.act("close")
        ben.act("settings")
        ben.act("change")
        ben.act("done")
        await ben.until(lambda: ben.can("starters"))
        ben.act("sets")
        ben.act("write")
        ben.type(question="Ben's riddle?", answer="Yes")
        ben.act("done")
        await ben.until(lambda: counts(ben) == {"Ana": 1, "Ben": 1, "Cy": 0})
        ben.act("download")
        assert b"Ben's riddle?" in ben.field("questions").file.data
        assert b"Private" not in ben.field("questions").file.data
        assert "Ben's secret" in "".join(ben.received)
        assert "Private surprise" in "".join(ana.received)
        assert "Private" not in "".join(ben.received + cy.received)
        assert "Ben's" not in "".join(ana.received + cy.received)
        assert len(ana.library.questions.all("Ben")) == len(ana.library.surprises.all()) == 1
        assert "hosts Ben and Cy could read" in cy.page.lobby.privacy
        assert not ben.can("add_friend")


async def test_guests_play_while_the_owner_watches_and_keep_their_things_for_a_rematch(tmp_path):
    async with lobby(tmp_path, QUIZ, "Ana", watch=True) as ana:
        ben, cy = await ana.host("Ben", 100), await ana.host("Cy", 101)
        ben.act("import")
        ben.type(pasted="".join(f"Q: What is {n} doubled?\nA: {2 * n}\n\n" for n in range(12)))
        ben.act("done")
        assert "12 questions added" in ben.told
        await ben.until(lambda: counts(ben)["Ben"] == 12)
        ben.act("ready")
        await ben.until(lambda: ben.page.headline == "Not ready yet: Cy.")
        cy.act("start")
        cy.choose("Add starter questions")
        await end_on_the_scores(ben, cy)
        assert [each.name for each in cy.page.end.standings] == ["Ben", "Cy"]
        ben.act("again")
        await ben.until(lambda: ben.page.lobby and counts(ben).get("Ben") == 12)
        assert cy.page.end
        assert cy.page.callouts[0].words == "A rematch has been opened."
        table = ben.context.status.id
        cy.act("again")
        assert cy.page.lobby
        assert cy.context.status.id == table
        assert ana.page.lobby
        assert "rematch" in ana.told


async def test_another_laptop_is_told_of_a_rematch(tmp_path):
    async with lobby(tmp_path, CARDS, "Ana", "Ben") as (ana, ben):
        await start(ana, ben)
        await end_on_the_scores(ana, ben)
        ben.act("download")
        saved = Deck(deck_file.unpack(ben.field("deck").file.data).changes)
        assert [card.title for card in saved.cards()] == ben.titles
        ben.act("done")
        ana.act("again")
        await ben.until(lambda: ben.page.callouts)
        assert ben.page.callouts[0].words == "Ana has opened a rematch."
        ben.act("again")
        await ben.until(lambda: ben.page.lobby and len(ben.page.lobby.members) == 2)


async def test_q26_the_count_is_of_fresh_questions_in_the_chosen_sets(tmp_path):
    def stock(name, library):
        for n, group in enumerate(["Birds"] * 3 + ["Fish"] * 4):
            question = Question(question=f"Riddle {n}?", answer="No idea", set=group)
            library.questions.save(Kept(question=question, heard_by=("Ben",) * (n == 0)))

    async with lobby(tmp_path, QUIZ, "Ana", stock=stock) as ana:
        assert counts(ana) == {"Ana": 7}
        await ana.host("Ben", 100)
        await ana.until(lambda: counts(ana)["Ana"] == 6)
        ana.act("sets")
        assert [choice.label for choice in ana.page.prompt.choices][1:] == ["Birds (3)", "Fish (4)"]
        ana.answer([1])
        await ana.until(lambda: counts(ana)["Ana"] == 2)
        await ana.until(lambda: "You bring Birds." in ana.page.lobby.supplies.aside)


async def test_q26_sets_take_in_what_is_written_later_and_hold_when_the_game_is_resumed(tmp_path):
    def stock(name, library):
        for n, group in enumerate(["Birds"] * 12 + ["Fish"] * 4 + [""] * 2):
            library.questions.take_in([Question(question=f"Riddle {n}?", answer="?!", set=group)])

    async def adds_one(ana, count):
        await ana.until(lambda: ana.can("write"))
        ana.act("write")
        ana.type(question=f"Is this number {count}?", answer="Yes")
        ana.act("done")
        await ana.until(lambda: ana.page.tabletop.players[0].holds >= count)
        assert ana.page.tabletop.players[0].holds == count

    quiz = replace(QUIZ, first="Ana")
    async with lobby(tmp_path, quiz, "Ana", stock=stock, bots=1, sets=("Birds",)) as ana:
        ana.runner.send(commands.UseStarters(False))
        await start(ana)
        await adds_one(ana, 13)
    async with resumed(tmp_path, "Ana") as ana:
        await adds_one(ana, 14)


async def test_a_list_that_cannot_be_read_stays_in_its_field(tmp_path):
    async with lobby(tmp_path, QUIZ, "Ana") as ana:
        ana.act("import")
        ana.type(pasted="just some words")
        ana.act("done")
        assert (ana.page.form.tone, ana.field("pasted").value) == ("bad", "just some words")
        for expected in "1 question added.", "0 questions added. You had 1 already.":
            ana.upload("file", "quiz.csv", b"question,answer\nWho wrote Emma?,Austen\n")
            assert ana.page.form.advice == expected


async def test_a_deck_comes_from_a_file_and_goes_back_without_what_was_written_since(tmp_path):
    async with lobby(tmp_path, CARDS, "Ana", "Ben") as (ana, ben):
        ana.write_card(title="Before")
        for name, rows in ("one", "Cat,1\nDog,2"), ("two", "Cat,1\nEel,3"):
            ben.act("bring_deck")
            ben.choose("From a file")
            ben.upload("file", f"{name}.csv", f"title,points\n{rows}\n".encode())
        await ana.until(lambda: sorted(ana.titles) == ["Before", "Cat", "Dog", "Eel"])
        ana.write_card(title="After", points="5")
        await ben.until(lambda: "After" in ben.titles)
        ben.act("bring_deck")
        ben.choose('Take "one" back')
        for each in ana, ben:
            await each.until(lambda e=each: sorted(e.titles) == ["After", "Before", "Cat", "Eel"])
            assert each.snapshot.deck.names == ("two",)
            assert not Deck(each.snapshot.deck.changes).boxed()
        ben.act("bring_deck")
        ben.choose("From a file")
        ben.upload("file", "one.csv", b"title,points\nCat,1\nDog,2\n")
        await ana.until(lambda: sorted(ana.titles) == ["After", "Before", "Cat", "Dog", "Eel"])
        assert not ana.can("conflicts")


async def test_cards_that_are_left_out_miss_the_pile_and_stay_in_the_deck(tmp_path):
    cards = [Card(title=f"Card {n:02}", points=1, tags=("rude",) * (n < 3)) for n in range(20)]
    async with lobby(tmp_path, CARDS, "Ana", stock=with_deck(*cards), decks=("ours",)) as ana:
        ana.act("cards")
        ana.point_at("card", "Card 10")
        ana.act("leave_out")
        await ana.until(lambda: "1 left out" in ana.page.form.title)
        ana.act("by_tag")
        ana.choose("Leave out #rude (3)")
        await ana.until(lambda: "4 left out" in ana.page.form.title)
        ana.act("done")
        assert ana.page.lobby.supplies.title == "Deck: 16 cards"
        ana.act("add_bot")
        await start(ana)
        assert ana.snapshot.public.pile == 16 - 8
        assert len(ana.library.deck("ours").cards()) == 20


async def test_a_conflict_is_shown_side_by_side_and_settled_for_everybody(tmp_path):
    common = deck_of(Card(title="Cat"))

    def stock(name, library):
        own = Deck(common.changes())
        own.edit(replace(own.cards()[0], picture={"Ana": "1", "Ben": "2"}[name] * 512))
        library.save("ours", own.changes())

    async with lobby(tmp_path, CARDS, "Ana", "Ben", stock=stock, decks=("ours",)) as (ana, ben):
        await ben.until(lambda: ben.can("conflicts"))
        ben.act("conflicts")
        shown = [choice.card.picture for choice in ben.page.prompt.choices if choice.card]
        assert sorted(shown) == ["1" * 512, "2" * 512]
        ben.answer(1)
        await ana.until(lambda: [c.picture for c in ana.snapshot.deck.cards] == shown[1:])
        assert not ana.can("conflicts")


async def test_a_conflict_that_somebody_else_has_settled_meanwhile_is_left_as_they_chose(tmp_path):
    deck = deck_of(Card(title="Cat", points=1), Card(title="Dog", points=1))
    deck.propose([(card.id, "points", 2) for card in deck.cards()])

    def stock(name, library):
        library.save("ours", deck.changes())

    async with lobby(tmp_path, CARDS, "Ana", stock=stock, decks=("ours",)) as ana:
        ben = await ana.host("Ben", 100)
        for person in ana, ben:
            person.act("conflicts")
        ben.choose("+2")
        await ana.until(lambda: ana.snapshot.deck.conflicts == 1)
        ana.choose("+1")
        assert ana.told == "Somebody else got to that card first."
        ana.choose("+1")
        await ana.until(lambda: not ana.snapshot.deck.conflicts)
        assert [card.points for card in ana.snapshot.deck.cards] == [2, 1]


async def test_taking_a_deck_back_does_not_forget_who_removed_a_card(tmp_path):
    stock = with_deck(Card(title="Cat"), Card(title="Dog"))
    async with lobby(tmp_path, CARDS, "Ana", stock=stock, decks=("ours",)) as ana:
        ben = await ana.host("Ben", 100)
        ben.act("bring_deck")
        ben.choose("From a file")
        ben.upload("file", "more.csv", b"title,points\nEel,3\n")
        await ben.until(lambda: "Eel" in ben.titles)
        ben.act("cards")
        ben.point_at("card", "Dog")
        ben.act("remove")
        ben.choose("Remove")
        await ana.until(lambda: "Dog" not in ana.titles)
        ana.act("bring_deck")
        ana.choose('Take "more" back')
        await ana.until(lambda: ana.titles == ["Cat"])
        [dog] = (each for each in Deck(ana.snapshot.deck.changes).lineages() if each.is_boxed)
        assert [version.latest.by for version in dog.versions("boxed")] == ["Ben"]


async def test_two_people_write_and_draw_on_one_card_and_undo_only_their_own(tmp_path):
    async with lobby(tmp_path, CARDS, "Ana", "Ben") as (ana, ben):
        ana.act("write")
        ana.type(title="cat")
        ana.act("share")
        await ben.until(lambda: ben.titles == ["cat"])
        ben.act("cards")
        ben.act("edit")
        ana.type(title="Fat cat")
        ben.type(title="cat nap")
        for person, ink in (ana, 1), (ben, 2):
            person.act("picture")
            person.act("stroke", [ink, 4, [10, 10, 90, 90]])

        def inks(person):
            return sorted(stroke.ink for stroke in person.field("drawing").image.strokes)

        for person in ana, ben:
            await person.until(lambda person=person: inks(person) == [1, 2])
        ana.act("undo")
        await ben.until(lambda: inks(ben) == [2])
        ana.act("redo")
        await ben.until(lambda: inks(ben) == [1, 2])
        ben.act("done")
        assert ben.field("title").value == "Fat cat nap"


@pytest.mark.parametrize("write_in", [False, True])
async def test_c20_a_card_written_while_waiting_joins_the_deck_or_the_pile(tmp_path, write_in):
    stock = with_deck(*(Card(title=f"Card {n}", points=1) for n in range(12)))
    settings = replace(CARDS, write_in=write_in, target=100)
    async with lobby(tmp_path, settings, "Ana", stock=stock, decks=("ours",)) as ana:
        ben = await ana.host("Ben", 100)
        await start(ana, ben)
        pile = ben.snapshot.public.pile
        ben.act("new_card")
        ben.type(title="Late")
        ana.act("pass")
        await ben.until(lambda: ben.page.form is None)
        assert "Your draft will be there" in ben.told
        await ben.until(lambda: ben.can("new_card"))
        ben.act("new_card")
        assert ben.field("title").value == "Late"
        ben.act("joke", True)
        ben.act("done")
        if write_in:
            await ben.until(lambda: ben.snapshot.public.pile == pile + 1)
        else:
            await ben.until(lambda: "Late" in ben.titles)
            assert ben.snapshot.deck.cards[-1].routine == (op.Nothing(),)
            assert ben.snapshot.public.pile == pile


async def test_the_start_of_the_game_publishes_no_draft(tmp_path):
    async with lobby(tmp_path, CARDS, "Ana") as ana:
        ben = await ana.host("Ben", 100)
        ben.act("ready")
        ben.act("write")
        ben.type(title="Half a thought")
        await start(ana)
        assert (ben.page.form, ben.page.interruptions) == (None, 1)
        assert "Half a thought" not in "".join(ana.received) + str(ana.titles)


async def test_paper_cards_are_scanned_looked_over_and_added(tmp_path):
    from tests.support.photos import table_photo

    photo = table_photo(1, "wood", count=3, size=(1000, 750)).jpeg
    async with lobby(tmp_path, CARDS, "Ana") as ana:
        ben = await ana.host("Ben", 100)
        ben.act("scan")
        ben.upload("photo", "notes.jpg", b"no photo")
        assert ben.page.form.tone == "bad"
        ben.upload("photo", "table.jpg", photo)
        assert ben.page.form.title == "Card 1 of 3"
        ben.type(points="lots")
        ben.act("next")
        assert "whole number" in ben.page.form.advice
        ben.type(points="5", title="Cat")
        ben.act("next")
        ben.act("drop")
        ben.act("next")
        assert next(action.label for action in ben.page.actions if action.listed) == "Add 2 cards"
        before = ben.page.form.preview.image
        ben.act("outline")
        ben.act("corners", [each + 9 for each in ben.field("corners").corners])
        ben.act("cut")
        ben.act("turn")
        after = ben.page.form.preview.image
        assert (after.width > after.height) != (before.width > before.height)
        ben.act("done")
        await ana.until(lambda: ana.titles == ["Cat", ""])
        cat, other = ana.snapshot.deck.cards
        assert (cat.points, cat.author, other.image) == (5, "Ben", after)
        assert ana.library.photos.has(cat.image.photo)
        ben.act("scan")
        ben.upload("photo", "again.jpg", photo)
        assert "scanned before" in ben.page.form.advice


async def test_the_rules_can_be_read_and_a_long_chat_line_gets_plain_words(tmp_path):
    async with lobby(tmp_path, CARDS, "Ana") as ana:
        ana.act("say", "x" * 301)
        assert ana.told == "That can have at most 300 characters, and has 301. Shorten it."
        ana.act("rules")
        blocks = ana.field("rules").blocks
        assert ("heading", "The rules") in blocks
        assert ("heading", "Keys") not in blocks
        assert not any("---" in words or "**" in words for _, words in blocks)


@pytest.mark.parametrize("typed", ["0", "13", "-1", "2.5", "four", "²", "9" * 5000], ids=range(7))
def test_a_setting_refuses_what_is_not_a_number_in_its_range(typed):
    with pytest.raises(Problem, match="from 1 to 12"):
        Number(1, 12, 4).read(typed)


async def test_c20_a_blank_is_drawn_on_by_whoever_plays_it(tmp_path):
    settings = replace(CARDS, blanks=20)
    async with lobby(tmp_path, settings, "Ana", stock=with_deck(), decks=("ours",)) as ana:
        ben = await ana.host("Ben", 100)
        await start(ana, ben)
        await ana.until(lambda: ana.can("card_1"))
        ana.act("card_1")
        ana.act("play")
        await ana.until(lambda: ana.page.form and not ana.page.is_busy)
        ana.type(points="3", tags="art")
        ana.act("done")
        assert "needs a title" in ana.told
        ana.act("picture")
        ana.act("stroke", [0, 4, [10, 10, 90, 90]])
        ana.act("done")
        ana.act("done")
        await ben.until(lambda: ben.snapshot.public.scores["Ana"] == 3)
        [card] = ben.snapshot.public.tables["Ana"]
        assert (len(card.image.strokes), card.tags) == (1, ("art",))
