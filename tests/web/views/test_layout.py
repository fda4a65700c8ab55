"""Every kind of page with the worst text that players bring, on a small phone and a television."""

from io import BytesIO

import cv2
import numpy as np
import PIL.Image
import segno
from msgspec.structs import replace
from playwright.async_api import expect

from p2pblank.games.cards.card import MAX_TEXT, MAX_TITLE
from p2pblank.games.contract.page.common import Action, Callout, Choice, Face, Prompt
from p2pblank.games.contract.page.form import ListField, PictureField, Row, TextField, UploadField
from p2pblank.games.questions.moves import Bring
from p2pblank.games.questions.question import Question
from p2pblank.web.messages import Invitation
from scripts.chromium import TELEVISION
from tests.support import cards, questions
from tests.web.views.pages import SNOWMAN, cards_game, end_page, form_page, lobby_page, page_of
from tests.web.views.staging import IN_CHROMIUM, SMALL

pytestmark = IN_CHROMIUM

MARKUP = "<img src=x onerror=acts.push(1)>"
WORDS = f"{MARKUP} \u202eשלום 👩‍👩‍👧‍👦 {'W' * 120}"
NAMES = ("W" * 24, "محمد بن عبد الله", "👩‍👩‍👧‍👦", "<b>Bo</b>", "Cy", "Di", "Ed", "Flo")
LINK = "http://192.168.100.200:8420/#AAAAbbbbCCCCddddEEEEff"
INVITATION = Invitation(
    "192.168.100.200:8420", tuple("".join(map(str, row)) for row in segno.make(LINK).matrix)
)

_FAULTS = """isTouched => {
    const faults = [];
    const all = selector => [...document.querySelectorAll(selector)]
        .filter(each => each.checkVisibility() && !each.closest(".unseen"));
    const note = (what, each) => faults.push(`${what}: ${each.outerHTML.slice(0, 90)}`);
    for (const each of all("body, main, .scroller, .dock, .inside, .question, .place > .who")) {
        if (each.scrollWidth > each.clientWidth + 1) note("too wide", each);
    }
    for (const each of all("h1, .dock button, .card.large, .question, .board, .place .score")) {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        const isScrolled = each.closest(".scroller, .inside");
        if (left < 0 || right > innerWidth || (!isScrolled && (top < 0 || bottom > innerHeight))) {
            note("out of sight", each);
        }
    }
    for (const each of all("button, a, textarea")) {
        if (isTouched && Math.min(each.offsetWidth, each.offsetHeight) < 44) note("small", each);
        const isNamed = each.ariaLabel || each.labels?.length || each.textContent.trim();
        if (!isNamed) note("no name", each);
    }
    for (const each of all("img, b > b, .name b")) note("markup", each);
    if (document.body.textContent.includes("\\u202e")) faults.push("a reversed sentence");
    return faults;
}"""


def awkward_pages(you):
    card = cards.card(WORDS[:MAX_TITLE], -999_999, (WORDS * 30)[:MAX_TEXT], author=NAMES[0])
    card = replace(card, tags=(MARKUP, "w" * 40))
    deck = [replace(card, id=str(n), image=SNOWMAN if n % 2 else None) for n in range(120)]
    hands = {name: deck[5 * at : 5 * at + 5] for at, name in enumerate(NAMES)}
    game = cards.Game(players=NAMES, first=NAMES[0], hands=hands, top=deck[40:])
    for _ in range(56):
        game.move(game.turn, next(m for m in game.moves(game.turn) if isinstance(m, cards.Play)))
        game.everybody(cards.Done())
    quiz = questions.Game(6, names=NAMES, first=NAMES[0], stock=0, board="standard")
    for name in NAMES[:6]:
        quiz.move(name, Bring(tuple(Question(question=WORDS * n, answer=WORDS) for n in (1, 2))))
    quiz.roll(2)
    quiz.judge(False, False, True)
    face = Face(title=card.title, text=card.text)
    pages = [
        page_of(game, you),
        page_of(quiz, you),
        lobby_page(NAMES, WORDS),
        end_page(NAMES, face),
    ]
    if you is None:
        return pages
    choices = (Choice(WORDS, card=face), Choice(WORDS))
    rows = ListField(id="list", rows=(Row("1", WORDS, (WORDS,)),))
    return [
        *pages,
        replace(pages[0], prompt=Prompt(id="p", question=WORDS, choices=choices, takes_text=True)),
        form_page(TextField(id="text", label="Text", value=WORDS), rows, preview=face, title=WORDS),
        form_page(PictureField(id="pad", image=SNOWMAN)),
    ]


async def faults_of(device, page, role="player"):
    await device.show(page, role, INVITATION)
    await device.at_rest()
    assert MARKUP in await device.page.inner_text("body") or page.form
    return await device.page.evaluate(_FAULTS, role == "player")


async def test_on_a_small_phone_text_stays_text_and_every_target_can_be_hit(phone):
    assert not await phone.page.evaluate("isSecureContext")
    for page in awkward_pages(NAMES[0]):
        assert await faults_of(phone, page) == []
    assert await phone.acts() == []


async def test_standing_rules_and_a_long_call_leave_every_button_in_sight(phone):
    page = page_of(cards_game())
    table = replace(page.tabletop.cards, standing=(f"{MARKUP} is the rule.",) * 4)
    labels = {"wait": "Wait", "carry_on": "Carry on…", "end": "End on the scores…", "go": "Leave…"}
    call = Callout("Paused until 1 of Ben and Cy can be reached.", "bad", tuple(labels))
    kept = (action for action in page.actions if action.id in ("new_card", "menu"))
    actions = (*map(Action, labels, labels.values()), *kept)
    tabletop = replace(page.tabletop, cards=table)
    paused = replace(page, tabletop=tabletop, callouts=(call,), actions=actions)
    assert await faults_of(phone, paused) == []


async def test_the_question_and_its_picture_are_in_sight_while_the_answer_is_typed(phone):
    quiz = questions.Game(2, stock=0)
    quiz.move("Ben", Bring((Question(question="Who is this?", answer="Olaf", image=SNOWMAN),)))
    quiz.roll(2)
    await phone.show(page_of(quiz, "Ana", ("answer",)))
    sheet = phone.page.get_by_role("dialog")
    for height in (SMALL["height"], 300):  # the second is what a keyboard leaves
        await phone.page.set_viewport_size(SMALL | {"height": height})
        await phone.at_rest()
        for part in (sheet.locator(".ink"), sheet.get_by_text("Who is"), phone.field("prompt")):
            await expect(part).to_be_in_viewport(ratio=1)


async def test_a_question_s_picture_has_the_board_s_room_until_the_answer_is_out(phone):
    quiz = questions.Game(2, stock=0)
    quiz.move("Ben", Bring((Question(question="Who is this?", answer="Olaf", image=SNOWMAN),)))
    quiz.roll(2)
    await phone.show(page_of(quiz))
    await phone.at_rest()
    assert (await phone.page.locator(".picture").bounding_box())["height"] > 180
    quiz.judge(True)
    await phone.show(page_of(quiz))
    assert await phone.page.locator(".board").is_visible()


async def test_a_form_that_only_takes_a_file_leads_with_that(phone):
    await phone.show(form_page(UploadField(id="file", label="Choose the file"), advice="Any list."))
    box = await phone.page.get_by_text("Choose the file").bounding_box()
    assert 200 < box["y"] < 400
    assert await phone.page.locator(".dock .main").count() == 0


async def test_a_large_card_shows_the_tags_by_which_it_is_matched(phone):
    await phone.show(form_page(preview=Face(title="Tabby", tags=("cat", "pet"))))
    assert "#cat #pet" in await phone.page.locator(".card.large").inner_text()


async def test_the_table_view_holds_eight_players_and_a_code_that_scans(staging):
    screen = await staging(TELEVISION, color_scheme="dark")
    for page in awkward_pages(None):
        assert await faults_of(screen, page, "screen") == []
        assert await screen.page.locator(".button, input").count() == 0
        if not page.end:
            shot = PIL.Image.open(BytesIO(await screen.page.locator(".invite svg").screenshot()))
            assert cv2.QRCodeDetector().detectAndDecode(np.array(shot.convert("L")))[0] == LINK


async def test_a_long_card_shrinks_to_be_read_whole_on_the_table_view(staging):
    wordy = cards.card("Terms", 1, "Everybody reads this aloud, slowly. " * 11, image=SNOWMAN)
    game = cards.Game(hands={"Ana": [wordy]})
    game.play("Terms")
    screen = await staging(TELEVISION)
    await screen.show(page_of(game, None), "screen")
    await screen.at_rest()
    body = screen.page.locator(".large .body")
    assert await body.evaluate("body => body.scrollHeight - body.clientHeight") <= 1
    assert 0.55 < float(await body.evaluate("body => body.style.getPropertyValue('--fit')")) < 1


async def test_with_text_twice_as_large_a_card_can_still_be_played(phone):
    await phone.page.add_style_tag(content=":root { font-size: 200% }")
    game = cards_game()
    card = page_of(game).tabletop.cards.hand[0]
    await phone.show(page_of(game, "Ana", ("choose", card.id)))
    await phone.page.locator(".dock").get_by_role("button", name="Play", exact=True).tap()
    assert await phone.acts() == [("play", None)]
    assert await phone.page.evaluate("document.querySelector('main').scrollWidth") == 360


async def test_a_screen_reader_is_told_the_move_the_scores_and_the_cards(phone):
    await phone.show(page := page_of(cards_game()))
    told = await phone.page.locator("body").aria_snapshot()
    ben, card = page.tabletop.players[1], page.tabletop.cards.hand[0]
    assert 'heading "Your move: play"' in told
    assert f"Ben {ben.score} points" in told
    assert f'button "{card.title} A picture +{card.value} points"' in told
    live = " ".join(await phone.page.locator("[aria-live=polite]").all_text_contents())
    assert page.story[-1].text in live
    assert page.callouts[0].words in live
