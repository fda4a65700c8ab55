import pytest
from msgspec.structs import replace
from playwright.async_api import expect

from p2pblank.games.cards.moves import Run
from p2pblank.games.contract.page.common import Callout, Choice, Prompt, Toast
from p2pblank.library.starter import starter_cards
from tests.support import cards
from tests.web.views.pages import cards_game, page_of, questions_game
from tests.web.views.staging import IN_CHROMIUM

pytestmark = IN_CHROMIUM

_WATCH_PAWN = """pawn => {
    window.spaces = [];
    new MutationObserver(() => spaces.push(+pawn.dataset.space))
        .observe(pawn, { attributeFilter: ["data-space"] });
}"""


async def test_a_tap_shows_a_card_large_and_the_next_plays_it_once(phone):
    game = cards_game()
    await phone.show(page := page_of(game))
    card = page.tabletop.cards.hand[1]
    await phone.button("choose", card.id).tap()
    assert await phone.acts() == [("choose", card.id)]

    await phone.show(chosen := page_of(game, "Ana", ("choose", card.id)))
    await expect(phone.page.locator(".card.large")).to_contain_text(card.title)
    held = phone.page.locator(".hand [aria-pressed=true]")
    await held.tap()
    await phone.show(replace(chosen, is_sending=True))
    await held.tap(force=True)
    assert await phone.acts() == [("play", None)]


async def test_a_played_card_is_turned_over_and_left_up_until_it_has_been_read(phone):
    await phone.page.clock.install(time=0)
    await phone.page.clock.pause_at(1000)
    first, second, third = (page_of(cards_game(plays)) for plays in (1, 2, 3))
    titles = [page.tabletop.cards.spotlight.card.title for page in (first, second, third)]
    large = phone.page.locator(".card.large")
    await phone.show(first)
    assert await large.evaluate("card => getComputedStyle(card).animationName") == "none"
    await phone.show(second)
    assert await large.evaluate("card => getComputedStyle(card).animationName") == "reveal"
    await phone.show(third)
    assert titles[1] in await large.inner_text()
    await phone.page.clock.run_for(3000)
    assert titles[2] in await large.inner_text()


@pytest.mark.parametrize(("motion", "steps"), [("no-preference", [1, 2, 3, 4]), ("reduce", [4])])
async def test_a_pawn_walks_every_space_unless_motion_is_reduced(staging, motion, steps):
    phone = await staging(reduced_motion=motion)
    await phone.show(page_of(questions_game(die=None)))
    pawn = phone.page.locator(".pawn").first
    await pawn.evaluate(_WATCH_PAWN)
    await phone.show(page_of(questions_game(die=4)))
    await expect(pawn).to_have_attribute("data-space", "4")
    assert await phone.page.evaluate("spaces") == steps
    name = await phone.page.locator(".die").evaluate("die => getComputedStyle(die).animationName")
    assert (name == "none") == (motion == "reduce")


async def test_catch_stands_by_the_rule_and_leaves_play_the_main_button(phone):
    rule = next(card for card in starter_cards() if card.title == "The Um Jar")
    game = cards.Game(hands={"Ana": [rule]})
    game.play(rule.title)
    for step in [move for move in game.moves("Ana") if isinstance(move, Run)]:
        game.move("Ana", step)
    game.everybody(cards.Done())
    card = page_of(game, "Ben").tabletop.cards.hand[0]
    await phone.show(page_of(game, "Ben", ("choose", card.id)))
    await expect(phone.page.locator(".dock .main")).to_have_text("Play")
    await phone.page.locator(".standing", has_text="um").get_by_text("Catch").tap()
    assert await phone.acts() == [("catch", None)]


async def test_a_countdown_goes_on_in_a_prompt_that_covers_it(phone):
    await phone.page.clock.install(time=0)
    await phone.page.clock.pause_at(1000)
    page = replace(page_of(cards_game()), callouts=(Callout("Sing!", seconds=30),))
    await phone.show(page)
    await phone.page.clock.run_for(10_300)
    assert await phone.page.get_by_role("timer").inner_text() == "20"
    await phone.show(replace(page, prompt=Prompt(id="p", question="Who?")))
    assert await phone.page.locator("dialog [role=timer]").inner_text() == "20"


async def test_a_prompt_is_answered_by_a_choice_by_ticks_or_by_a_line(phone):
    page, choices = page_of(cards_game()), (Choice("Tea"), Choice("Soup"), Choice("Toast"))
    await phone.show(replace(page, prompt=Prompt(id="1", question="Which?", choices=choices)))
    await phone.page.get_by_role("button", name="Soup").tap()
    assert await phone.acts() == [("1", 1)]

    ticks = Prompt(id="2", question="Which?", choices=choices, ticked=(0,))
    await phone.show(replace(page, prompt=ticks))
    for name in ("Toast", "Tea", "Soup", "Go on"):
        await phone.page.locator("dialog").get_by_role("button", name=name).press("Enter")
    assert await phone.acts() == [("2", [2, 1])]

    await phone.show(replace(page, prompt=Prompt(id="3", question="Say", takes_text=True)))
    await phone.page.keyboard.type("an emu\n")
    await phone.page.keyboard.press("Escape")
    assert await phone.acts() == [("3", "an emu"), ("close", None)]


async def test_a_half_typed_guess_outlasts_its_prompt_and_a_reload_but_not_its_question(phone):
    game = questions_game()
    await phone.show(asking := page_of(game, "Ana", ("answer",)))
    await expect(phone.page.locator("dialog")).to_contain_text(asking.tabletop.quiz.asked.text)
    await phone.page.keyboard.type("an em")
    await phone.page.reload()
    await phone.show(asking)
    await expect(phone.field("prompt")).to_have_value("an em")

    quiz = asking.tabletop.quiz
    later = replace(asking.tabletop, quiz=replace(quiz, asked=replace(quiz.asked, number=9)))
    await phone.show(replace(asking, tabletop=later, prompt=replace(asking.prompt, id="next")))
    await expect(phone.field("prompt")).to_have_value("")


async def test_the_table_and_the_chat_are_one_tap_away_and_back_closes_them(phone):
    await phone.show(page := page_of(cards_game()))
    sheet = phone.page.get_by_role("dialog")
    await phone.page.tap("[data-open=table]")
    await expect(sheet).to_contain_text(page.tabletop.players[2].cards[0].title)
    await phone.page.go_back()
    await expect(sheet).to_have_count(0)

    await phone.page.tap("[data-open=story]")
    await phone.field("say").fill("good card")
    await phone.page.keyboard.press("Enter")
    assert await phone.acts() == [("say", "good card")]
    await expect(phone.field("say")).to_have_value("")


async def test_a_turn_buzzes_and_a_toast_shows_but_neither_again_after_a_reload(phone):
    await phone.page.evaluate("navigator.vibrate = () => ++buzzes; window.buzzes = 0")
    page = replace(page_of(cards_game()), nudges=3, toasts=(Toast(1, "Old news"),))
    await phone.show(page)
    await phone.show(replace(page, nudges=4, toasts=(*page.toasts, Toast(2, "Fresh news"))))
    await expect(phone.page.locator(".toast")).to_have_text(["Fresh news"])
    assert await phone.page.evaluate("buzzes") == 1


async def test_the_keyboard_goes_on_from_the_dock_when_its_button_has_gone(phone):
    await phone.show(page_of(questions_game(die=None)))
    await phone.page.get_by_role("button", name="Roll", exact=True).press("Enter")
    await phone.show(page_of(questions_game()))
    await phone.page.keyboard.press("Tab")
    await phone.page.keyboard.press("Enter")
    assert await phone.acts() == [("roll", None), ("answer", None)]
