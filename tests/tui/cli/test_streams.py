import hashlib
import subprocess
import sys

from p2pblank.library.deck_file import DeckFile, pack
from sync.changes import DamagedChange
from sync.document import Document


def changes_that_make_automerge_panic(capfd):
    author = Document()
    first = author.write({"a": b"1"}, {"words": "hello"})
    second = author.write({"a": b"2"}, {"words": "help me"})
    for at in range(9, len(second)):
        body = second[8:at] + b"\5" + second[at + 1 :]
        changes = [first, second[:4] + hashlib.sha256(body).digest()[:4] + body]
        try:
            Document().apply(changes)
        except DamagedChange:
            if "panicked" in capfd.readouterr().err:
                return changes
    raise AssertionError("Automerge no longer prints panics, so streams.py need not hide them")


def test_a_damaged_change_gets_its_cause_and_no_panic(tmp_path, capfd):
    path = tmp_path / "damaged.p2pdeck"
    path.write_bytes(pack(DeckFile("Ours", changes_that_make_automerge_panic(capfd))))
    command = [sys.executable, "-m", "tui", "deck", "import", path]
    done = subprocess.run(command, capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "damaged" in line and "panic" not in line


def test_a_pipe_gets_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "tui", "deck", "show", "é猫"]
    assert "é猫".encode() in subprocess.run(command, capture_output=True).stderr
