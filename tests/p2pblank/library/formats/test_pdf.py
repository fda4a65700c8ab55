import io

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from pypdf import PdfReader

from p2pblank.errors import Problem
from p2pblank.games.cards.card import MAX_TEXT, Card
from p2pblank.games.cards.picture import PALETTE
from p2pblank.library.formats import write_cards
from p2pblank.library.formats.printing import fonts

ALEF, BET = "\u05d0", "\u05d1"


@pytest.fixture(autouse=True)
def font_folder(tmp_path, monkeypatch):
    """A machine that has no fonts, until a test installs one."""
    monkeypatch.setattr(fonts, "font_folders", lambda: [tmp_path])
    return tmp_path


def install_font(folder, characters):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((0, 500))
    pen.lineTo((500, 0))
    pen.closePath()
    names = {ord(character): f"u{ord(character):04X}" for character in characters}
    order = [".notdef", *names.values()]
    font = FontBuilder(1000)
    font.setupGlyphOrder(order)
    font.setupCharacterMap(names)
    font.setupGlyf(dict.fromkeys(order, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(order, (600, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Wedge", "styleName": "Regular", "fullName": "Wedge"})
    font.setupOS2(sCapHeight=700)
    font.setupPost()
    font.save(folder / "Wedge.ttf")


def printed(*cards, paper="a4"):
    data, warnings = write_cards("Ours", cards, ".pdf", paper)
    return PdfReader(io.BytesIO(data)).pages, warnings


def operands(page, operator):
    found = page.get_contents().operations
    return [[float(value) for value in values] for values, name in found if name == operator]


def squeezed(page):
    return "".join(page.extract_text().split())


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_eight_cards_to_a_page_between_cut_marks_of_the_right_size(paper, size):
    pages, _ = printed(*[Card()] * 9, paper=paper)
    assert len(pages) == 2
    assert (round(pages[0].mediabox.width), round(pages[0].mediabox.height)) == size
    lines = list(zip(operands(pages[0], b"m"), operands(pages[0], b"l"), strict=True))
    xs = sorted({start[0] for start, end in lines if start[0] == end[0]})
    ys = sorted({start[1] for start, end in lines if start[1] == end[1]})
    assert [(x - xs[0]) / 72 for x in xs] == pytest.approx([0, 3.5, 7], abs=0.001)
    assert [(y - ys[0]) / 72 for y in ys] == pytest.approx([0, 2.5, 5, 7.5, 10], abs=0.001)


def test_latin_greek_and_cyrillic_need_no_font_on_the_machine():
    card = Card(title="Żółw “Việt”", points=-1000, text="Кот γάτα {nb}", keep=True, author="Zoë")
    (page,), warnings = printed(card)
    assert (squeezed(page), warnings) == ("Żółw“Việt”−1,000Котγάτα{nb}KEEPZoë", [])


def test_a_card_that_no_font_can_draw_is_named():
    _, (warning,) = printed(Card(title="Cat"), Card(title="Dog", text="犬"))
    assert '1 card: "Dog"' in warning


def test_an_installed_font_is_found_and_a_damaged_one_passed_over(font_folder):
    (font_folder / "Broken.ttf").write_bytes(b"not a font")
    install_font(font_folder, "犬")
    (page,), warnings = printed(Card(title="Dog 犬"))
    assert (squeezed(page), warnings) == ("Dog犬", [])


def test_a_right_to_left_line_begins_at_the_right(font_folder):
    install_font(font_folder, ALEF + BET)
    (page,), _ = printed(Card(text=f"{ALEF} one two {BET}"))
    drawn = []
    page.extract_text(visitor_text=lambda text, *_: drawn.append(text.strip()))
    assert "".join(drawn).replace(" ", "") == f"{BET}onetwo{ALEF}"


def test_the_longest_text_shrinks_to_fit_and_what_cannot_is_named():
    text = ("draw a card " * MAX_TEXT)[: MAX_TEXT - 4] + " end"
    (page,), warnings = printed(Card(title="Long", text=text, picture="1" * 512))
    assert (squeezed(page)[-3:], warnings) == ("end", [])
    _, (warning,) = printed(Card(title="Tall", text="a\n" * 500))
    assert 'cut off on 1 card: "Tall"' in warning


def test_a_picture_is_drawn_in_its_colours_on_bare_paper():
    (page,), _ = printed(Card(picture="44" + "0" * 509 + "a"))
    colours = {tuple(round(part * 255) for part in colour) for colour in operands(page, b"rg")}
    assert {PALETTE[4], PALETTE[10]} <= colours
    (left, top, wide, _), (right, bottom, narrow, _) = operands(page, b"re")
    assert left < right and top > bottom and wide > narrow


def test_an_empty_deck_is_not_printed():
    with pytest.raises(Problem, match="no cards"):
        printed()
