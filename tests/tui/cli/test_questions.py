import json

import pytest
from click.testing import CliRunner

from p2pblank.errors import Problem
from p2pblank.games.questions.question import Question
from p2pblank.library.kept_question import Kept
from tui.cli import cli, play

QUIZ = "Round,Question,Answer,Notes\nBirds,Who hoots?,Owl,At night\nFarm,Who moos?,Cow,\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "quiz.csv").write_text(QUIZ)
    (tmp_path / "bare.csv").write_text("question,answer\nWho hoots?,Owl\n")
    return tmp_path


def run(*arguments):
    result = CliRunner().invoke(cli, ["questions", *arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else result.output


def filing(*arguments):
    return [(one["set"], one["notes"]) for one in run("list", "--json", *arguments)]


def test_sets_are_imported_listed_renamed_and_exported(folder):
    assert 'In 2 sets: "Birds" and "Farm"' in run("import", "quiz.csv")
    assert filing() == [("Birds", "At night"), ("Farm", None)]
    run("rename-set", "farm", "Barn")
    assert run("sets", "--json")[1] == {"name": "Barn", "questions": 1, "fresh": 1}
    assert filing("--set", "barn") == [("Barn", None)]
    run("export", "out.json", "--set", "Birds")
    exported = json.loads((folder / "out.json").read_text())["questions"]
    assert [one["answer"] for one in exported] == ["Owl"]
    with pytest.raises(Problem, match='no set called "Farm"'):
        run("export", "out.json", "--set", "Farm")


def test_a_named_set_takes_all_and_the_rounds_are_not_lost():
    run("import", "quiz.csv", "--set", "Friday")
    assert filing() == [("Friday", "From: Birds\nAt night"), ("Friday", "From: Farm")]


def test_importing_again_files_a_question_that_had_no_set():
    run("import", "bare.csv")
    assert filing() == [(None, None)]
    assert "Nothing was changed" not in run("import", "bare.csv", "--set", "Friday")
    assert filing() == [("Friday", None)]


def test_a_question_entered_twice_is_marked_and_counted_once(library):
    for words in ("Who hoots?", "who  hoots?"):
        library.questions.save(Kept(question=Question(question=words, answer="Owl", set="Birds")))
    assert run("list").count("(twice)") == 1
    assert "1 question, and 1 entered twice" in run("list")
    assert run("sets", "--json")[0]["questions"] == 1


@pytest.mark.parametrize("command", ["demo questions", "host questions", "join 1-a-b"])
def test_sets_are_brought_to_a_table(command, monkeypatch):
    opened = {}
    monkeypatch.setattr(play, "open_app", lambda **opening: opened.update(opening))
    CliRunner().invoke(cli, [*command.split(), "--set", "A", "--set", "B"], catch_exceptions=False)
    assert opened["party"].sets == ("A", "B")
