import subprocess
import sys

import pytest

from p2pblank.errors import Problem
from p2pblank.games.cards.points import parse_points

WRITTEN = {
    2: ["2", "+2", "2 pts", " + 2 Points! ", "2pt", "２", "٢", "2.0", "2,00", "'+2", "(+2)", "2点"],
    -3: ["-3", "−3", "–3", "minus 3", "- 3 Punkte", "Points: -3"],
    -1000: [
        "-1,000",
        "-1.000",
        "-1 000",
        "-1\u202f000",
        "-1'000",
        "-1k",
        "1000-",
        "-1.00E+03",
        "-1,000.00",
    ],
    100_000: ["1,00,000"],
    0: ["0", "-0", "0 pts"],
    None: ["", "  ", "-", "—", "N/A"],
}


@pytest.mark.parametrize(("text", "value"), [(t, v) for v, ts in WRITTEN.items() for t in ts])
def test_points_as_people_write_them(text, value):
    assert parse_points(text) == value


@pytest.mark.parametrize(
    "text", ["2.5", "1,5", "0.500", "1-6", "lots", "2 cards", "(3)", "9" * 5000]
)
def test_anything_else_is_refused_and_not_guessed_at(text):
    with pytest.raises(Problem, match="not a whole number"):
        parse_points(text)


def test_the_limit_is_that_of_a_card():
    assert parse_points("-1,000,000,000") == -(10**9)
    with pytest.raises(Problem, match="at most"):
        parse_points("1,000,000,001")


def test_the_editor_does_not_load_the_readers():
    code = "import sys, p2pblank.games.cards.points; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"openpyxl", "fpdf", "yaml", "p2pblank.library.formats.dispatch"} & set(loaded)
