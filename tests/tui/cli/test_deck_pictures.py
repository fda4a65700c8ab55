"""Pictures on the command line: in from paper, through every kind of file, and out again."""

import csv
import io
import shutil
import zipfile

import PIL.Image
import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from pypdf import PdfReader

from p2pblank.errors import NewerFormat, Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library import deck_zip
from p2pblank.library.kept_question import Kept
from p2pblank.library.library import Library
from sync.store import StorageFailed
from tests.support.decks import CAT, DOG, deck_of, edited, merged, picture
from tests.support.pictures import bitmap, drawing, laid_out, photo_cards
from tests.tui.cli.test_deck import folder, run
from tui.cli import cli

__all__ = ["folder"]


@pytest.fixture
def box(library):
    """A deck with every kind of picture. Three cards are nothing but a picture and a value."""
    one, two, three = photo_cards(library.photos, 3)
    cards = [
        one,
        two,
        Card(points=1, image=drawing(1)),
        replace(CAT, image=replace(three.image, strokes=drawing(2).strokes), made="2020-05-05"),
        replace(DOG, picture=picture(a=[0]), made="2024-01-01"),
    ]
    library.save("Box", deck_of(*cards).changes())
    return library.deck("Box").cards()


def pages(path):
    return PdfReader(path).pages


def words(path):
    return " ".join(" ".join(page.extract_text() for page in pages(path)).split())


def test_a_scan_adds_each_card_once_and_can_be_undone(folder, library, profile):
    (folder / "photos").mkdir()
    (folder / "photos" / "a.JPG").write_bytes(laid_out("red", "blue"))
    (folder / "photos" / "b.jpg").write_bytes(b"no photo")
    shutil.copy("photos/a.JPG", "again.jpg")
    assert run("deck", "scan", "photos", "--name", "Box", "--dry-run", "--json")["added"] == 2
    assert not library.has("Box") and not list(profile.photos_folder.iterdir())
    first = run("deck", "scan", "photos", "again.jpg", "--name", "Box", "--json")
    assert (first["added"], [w.split(":")[0] for w in first["warnings"]]) == (
        2,
        ["b.jpg", "again.jpg"],
    )
    assert "scanned already" in run("deck", "scan", "again.jpg", "--name", "Box")
    red, blue = run("deck", "show", "Box", "--json")["cards"]
    assert red["image"] == {"width": 1000, "height": pytest.approx(600, abs=20)}
    run("deck", "picture", "Box", blue["id"], "blue.png")
    assert PIL.Image.open("blue.png").getpixel((300, 200)) == pytest.approx((0, 0, 255), abs=30)
    run("deck", "undo", "Box")
    assert run("deck", "scan", "again.jpg", "--name", "Box", "--json")["cards"] == 2


def test_a_scan_that_finds_nothing_fails_and_makes_no_deck(library):
    with pytest.raises(Problem, match=r"pets\.csv: This is not a photo"):
        run("deck", "scan", "pets.csv", "--name", "Box")
    assert not library.has("Box")


@pytest.mark.parametrize("suffix", ["p2pdeck", "zip"])
def test_pictures_reach_another_laptop_by_file(box, other_library, tmp_path, suffix):
    run("deck", "export", "Box", f"box.{suffix}")
    there = "--home", str(tmp_path / "other home"), "--json"
    assert run("deck", "import", f"box.{suffix}", *there)["added"] == 5
    assert other_library.deck("Box").cards() == box
    hashes = other_library.deck("Box").photo_hashes()
    assert len(hashes) == 6 and all(map(other_library.photos.has, hashes))
    other_library.photos.remove(box[0].image.photo)
    assert run("deck", "import", f"box.{suffix}", *there)["added"] == 0
    assert other_library.photos.has(box[0].image.photo)


def test_the_zip_has_a_sheet_that_names_a_picture_file_for_each_card(box):
    run("deck", "export", "Box", "box.zip")
    with zipfile.ZipFile("box.zip") as archive:
        rows = csv.DictReader(io.StringIO(archive.read("cards.csv").decode("utf-8-sig")))
        widths = [PIL.Image.open(archive.open(row["image"])).width for row in rows]
    assert widths == [400, 400, 1000, 400, 1024]


@pytest.mark.parametrize(
    "listing, refusal",
    [(b'{"version": 3}', NewerFormat), (b"{", Problem), (b" " * (17 << 20), Problem)],
    ids=["newer", "damaged", "bomb"],
)
def test_a_bad_zip_is_refused(listing, refusal):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("cards.json", listing)
    with pytest.raises(refusal):
        deck_zip.unpack(file.getvalue())


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_a_round_trip_through_a_sheet_erases_no_picture(box, library, folder, suffix):
    assert "no room for the picture" in run("deck", "export", "Box", f"box.{suffix}")
    sheet = folder / f"box.{suffix}"
    sheet.write_bytes(sheet.read_bytes().replace(b"It purrs.", b"It purrs a lot."))
    run("deck", "import", sheet.name, "--name", "Box")
    assert library.deck("Box").cards() == [
        *box[:3],
        replace(box[3], text="It purrs a lot."),
        box[4],
    ]


def test_a_picture_is_written_at_full_size_or_its_lack_is_told(box, library, folder):
    run("deck", "picture", "Box", box[0].id, "one.jpg")
    assert (folder / "one.jpg").read_bytes() == library.photos.get(box[0].image.photo)
    run("deck", "picture", "Box", "Dog", "dog.JPG")
    assert PIL.Image.open("dog.JPG").format == "JPEG"
    for hash in box[0].image.hashes:
        library.photos.remove(hash)
    with pytest.raises(Problem, match="not on this laptop"):
        run("deck", "picture", "Box", box[0].id, "one.png")
    assert "lacks the full photo of 1 card" in run("deck", "export", "Box", "box.pdf")


def test_printing_takes_all_some_or_the_new_cards(box, library):
    run("deck", "export", "Box", "some.pdf", "--card", "Cat", "--card", box[0].id)
    assert "Cat" in words("some.pdf") and len(pages("some.pdf")[0].images) == 2
    run("deck", "export", "Box", "late.pdf", "--since", "2024-01-01")
    assert "Dog" in words("late.pdf") and "Cat" not in words("late.pdf")
    run("deck", "export", "Box", "new.pdf", "--new")
    assert words("new.pdf") == "+1 +1"
    with pytest.raises(Problem, match="last printed"):
        run("deck", "export", "Box", "new.pdf", "--new")
    library.save("Box", edited(library.deck("Box"), "Dog", points=7).changes())
    run("deck", "export", "Box", "new.pdf", "--new")
    assert words("new.pdf").startswith("Dog +7")


def test_an_upright_photo_is_printed_turned_and_as_it_is_stored(library):
    image = library.photos.add(bitmap(size=(700, 1000)))
    library.save("Tall", deck_of(Card(image=image)).changes())
    run("deck", "export", "Tall", "tall.pdf")
    [page] = pages("tall.pdf")
    assert page.images[0].indirect_reference.get_data() == library.photos.get(image.photo)
    turn, place = (values for values, name in page.get_contents().operations if name == b"cm")
    assert [round(value) for value in turn[:4]] == [0, 1, -1, 0]
    assert place[3] > 3 * 72


@pytest.mark.parametrize("flags, sheets", [((), 1), (("--cards",), 2)])
def test_questions_are_printed_with_their_answers(library, flags, sheets):
    image = library.photos.add(bitmap())
    for n in range(9):
        question = Question(question=f"Why {n}?", answer=f"So {n}", set="AB"[n % 2])
        library.questions.save(Kept(question=replace(question, image=None if n else image)))
    run("questions", "export", "quiz.pdf", *flags)
    assert len(pages("quiz.pdf")) == sheets and len(pages("quiz.pdf")[0].images) == 1
    places = [words("quiz.pdf").index(f"Why {n}? So {n}") for n in (0, 2, 8, 1, 7)]
    assert places == sorted(places)


def test_conflicts_are_decided_by_id_one_after_another_and_named(library):
    base = deck_of(CAT, DOG)
    sides = [edited(edited(base, "Cat", points=n), "Dog", image=drawing(*range(n))) for n in (7, 8)]
    library.save("Ours", merged(*sides).changes())
    cat, dog = run("deck", "conflicts", "Ours", "--json")["conflicts"]
    said = run("deck", "resolve", "Ours", cat["id"], "--keep", "2")
    assert f'"Cat" keeps its points as +{cat["sides"][1]["card"]["points"]}' in said
    with pytest.raises(Problem, match="not that one"):
        run("deck", "resolve", "Ours", cat["id"], "--keep", "1")
    assert '"Dog" is now 2 cards' in run("deck", "resolve", "Ours", dog["id"], "--keep", "all")
    assert len({card.image for card in library.deck("Ours").cards()}) == 3


@pytest.mark.parametrize("command", ["import pets.csv", "merge pets.csv --into X"])
def test_success_is_not_told_when_saving_fails(monkeypatch, command):
    def full(*_, **__):
        raise StorageFailed("The disk is full.")

    monkeypatch.setattr(Library, "save", full)
    result = CliRunner().invoke(cli, ["deck", *command.split()])
    assert result.exit_code and "+ Cat" in result.output
    assert "added" not in result.output and "Done" not in result.output
