import json
import subprocess
import sys

import pytest
from click.shell_completion import BashComplete
from click.testing import CliRunner

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.questions.question import Question
from p2pblank.library.deck_file import unpack
from p2pblank.library.kept_question import Kept
from tests.support.decks import CAT, DOG, OWL, deck_of, edited, picture, titles
from tui.cli import cli


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pets.csv").write_text("title,points,text\nCat,+2,It purrs.\nOwl,,Look.\n")
    return tmp_path


def run(*arguments):
    result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.output


def test_import_show_and_list():
    assert run("deck", "import", "pets.csv", "--dry-run", "--json")["added"] == 2
    assert run("deck", "list", "--json") == []
    assert "2 cards added" in run("deck", "import", "pets.csv")
    assert run("deck", "import", "pets.csv", "--json")["added"] == 0
    shown = run("deck", "show", "PETS", "--json")
    assert shown["name"] == "pets"
    assert [(c["title"], c["points"], c["keep"]) for c in shown["cards"]] == [
        ("Cat", 2, False),
        ("Owl", None, False),
    ]
    assert run("deck", "list", "--json") == [{"name": "pets", "cards": 2, "conflicts": 0}]


def test_columns_can_be_named_by_flag(library):
    run("deck", "import", "pets.csv", "--name", "X", "--column", "title=text", "--column", "text=1")
    assert titles(library.deck("X")) == ["It purrs.", "Look."]


@pytest.mark.parametrize("suffix", ["p2pdeck", "csv", "json"])
def test_an_export_comes_back_unchanged_whatever_it_is_called(library, folder, suffix):
    drawn = Card(title="=Elk", picture=picture(a=[7]), keep=True, tags=("wild",), author="Ana")
    library.save("Ours", deck_of(CAT, CAT, OWL, drawn).changes())
    run("deck", "export", "Ours", f"out.{suffix}")
    (folder / f"out.{suffix}").rename(folder / "renamed.txt")
    run("deck", "import", "renamed.txt", "--name", "Again")
    assert library.deck("Again").cards() == library.deck("Ours").cards()


def test_merge_decide_and_undo(library):
    base = deck_of(CAT)
    library.save("Ours", edited(base, "Cat", points=5).changes())
    library.save("Theirs", edited(base, "Cat", points=6).changes())
    report = run("deck", "merge", "Theirs", "pets.csv", "--into", "Ours", "--json")
    assert (report["added"], len(report["conflicts"])) == (1, 1)
    assert "2 versions of its points" in run("deck", "conflicts", "Ours")
    run("deck", "undo", "Ours")
    assert [card.points for card in library.deck("Ours").cards()] == [5]
    run("deck", "merge", "Theirs", "--into", "Ours")
    for neither in ("0", "x"):
        misuse = CliRunner().invoke(cli, ["deck", "resolve", "Ours", neither, "--keep", "all"])
        assert misuse.exit_code == 2
    run("deck", "resolve", "Ours", "1", "--keep", "all")
    assert sorted(card.points for card in library.deck("Ours").cards()) == [5, 6]


def test_remove_restore_and_history(library):
    library.save("Ours", deck_of(CAT, DOG).changes())
    run("deck", "remove", "Ours", "cat")
    assert "Cat" in run("deck", "show", "Ours", "--box")
    run("deck", "restore", "Ours", "cat")
    with pytest.raises(Problem, match="not in the box"):
        run("deck", "restore", "Ours", "cat")
    moments = run("deck", "history", "Ours", "Cat", "--json")
    assert [moment["what"] for moment in moments] == ["written", "removed", "brought back"]


def test_one_bad_file_stops_the_whole_merge(library, folder):
    library.save("Ours", deck_of(DOG).changes())
    run("deck", "export", "Ours", "cut.p2pdeck")
    (folder / "cut.p2pdeck").write_bytes((folder / "cut.p2pdeck").read_bytes()[:-5])
    with pytest.raises(Problem, match="cut short"):
        run("deck", "merge", "pets.csv", "cut.p2pdeck", "--into", "Ours")
    assert titles(library.deck("Ours")) == ["Dog"]


def test_a_failed_export_leaves_nothing_behind(folder):
    (folder / "taken.csv").mkdir()
    before = set(folder.iterdir())
    with pytest.raises(Problem, match="Could not write"):
        run("deck", "export", "starter", "taken.csv")
    assert set(folder.iterdir()) - before <= {folder / "home"}


def test_no_secret_leaves_with_a_deck(library, folder):
    library.save("Ours", deck_of(CAT).changes())
    library.surprises.save(Card(title="SECRET card"))
    library.questions.save(Kept(question=Question(question="SECRET?", answer="SECRET")))
    run("deck", "export", "Ours", "out.p2pdeck")
    history = b"".join(unpack((folder / "out.p2pdeck").read_bytes()).changes)
    assert b"It purrs." in history
    assert b"SECRET" not in history


def test_a_card_cannot_steer_the_terminal(library):
    library.save("Ours", deck_of(Card(title="\x1b]0;Boo\x07")).changes())
    assert "\x1b" not in run("deck", "show", "Ours")


@pytest.mark.parametrize("before", [["deck", "show"], ["host", "cards", "--deck"]])
def test_a_shell_completes_the_names_of_decks(other_library, folder, before):
    for name in ("Friday", "Monday"):
        other_library.create(name)
    shell = BashComplete(cli, {}, "p2pblank", "_P2PBLANK_COMPLETE")
    offered = shell.get_completions(["--home", str(folder / "other home"), *before], "F")
    assert [item.value for item in offered] == ["Friday"]


def test_two_processes_sync(library, other_library, folder):
    library.save("Ours", deck_of(CAT).changes())
    other_library.save("Ours", deck_of(DOG).changes())
    command = [sys.executable, "-m", "tui", "deck", "sync", "Ours", "--home", folder / "other home"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as other:
        try:
            run("deck", "sync", "Ours", "--code", other.stdout.readline().split()[-1])
            assert other.wait(60) == 0
        finally:
            other.kill()
    assert titles(library.deck("Ours")) == titles(other_library.deck("Ours")) == ["Cat", "Dog"]


def test_questions_are_imported_listed_removed_and_exported(folder):
    (folder / "quiz.csv").write_text("question,answer\nWho purrs?,A cat\nWho hoots?,An owl\n")
    assert run("questions", "import", "quiz.csv", "--json")["added"] == 2
    first, second = run("questions", "list", "--json")
    assert (first["question"], first["answer"]) == ("Who purrs?", "A cat")
    run("questions", "remove", second["id"])
    assert run("questions", "import", "quiz.csv", "--json")["added"] == 0
    run("questions", "restore", second["id"])
    run("questions", "export", "out.json")
    assert run("questions", "import", "out.json", "--home", "elsewhere", "--json")["added"] == 2
    assert "Undid the import of quiz.csv" in run("questions", "undo")
    assert run("questions", "list", "--json") == []
