import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from p2pblank.errors import Problem
from p2pblank.games.cards.card import Card
from p2pblank.games.cards.picture import (
    BLACK,
    PALETTE,
    fill,
    from_grid,
    grid,
    halved,
    line,
    pixels,
    stamp,
    undone,
)
from p2pblank.text import checked
from tests.support.pictures import pixel

RED, YELLOW = 4, 6
on_paper = st.tuples(st.integers(0, 31), st.integers(0, 15))
anywhere = st.tuples(st.integers(-40, 80), st.integers(-40, 80))


def inked(picture):
    return {point: colour for point, colour in pixels(picture).items() if colour}


def test_each_hex_digit_has_its_own_colour():
    assert len(set(PALETTE)) == 16


def test_a_picture_is_stored_row_by_row():
    picture = pixel("", (2, 1), 10)
    assert picture == "0" * 34 + "a" + "0" * 477
    assert from_grid(grid(picture)) == picture


def test_bare_paper_is_no_picture():
    assert pixel(pixel("", (3, 3), RED), (3, 3), 0) == ""


@given(on_paper, on_paper)
def test_a_line_joins_its_ends_without_gaps_or_spare_pixels(start, end):
    points = set(inked(line("", start, end, RED)))
    assert {start, end} <= points
    assert len(points) == max(abs(start[0] - end[0]), abs(start[1] - end[1])) + 1
    for x, y in points - {start, end}:
        assert sum(max(abs(x - a), abs(y - b)) == 1 for a, b in points) == 2


@given(anywhere, anywhere)
def test_tools_clip_at_the_edges(one, other):
    picture = stamp(fill(line("", one, other, RED), other, YELLOW), one, "Hi", BLACK)
    assert checked(Card(picture=picture), "It").picture == picture


def test_a_diagonal_line_holds_a_fill():
    filled = pixels(fill(line("", (0, 3), (3, 0), BLACK), (0, 0), RED))
    assert {point for point in filled if filled[point] == RED} == {
        (x, y) for x in range(3) for y in range(3 - x)
    }


def test_a_stamp_spells_its_words():
    rows = ["".join(".#"[ink] for ink in row[:9]) for row in grid(stamp("", (0, 0), "hí!", 1))]
    assert rows[:6] == ["#.#.###.#", "#.#..#..#", "###..#..#", "#.#..#...", "#.#.###.#", "." * 9]


def test_no_two_letters_of_the_stamp_look_alike():
    letters = string.ascii_uppercase + string.digits + " .,:'\"!?+-=*/%()<>#&$"
    assert len({stamp("", (0, 0), letter, BLACK) for letter in letters}) == len(letters)


def test_the_stamp_names_a_letter_that_it_lacks():
    with pytest.raises(Problem, match="no '猫'"):
        stamp("", (0, 0), "a猫", BLACK)


def test_undo_leaves_what_others_drew_since():
    mine = line("", (0, 0), (2, 0), RED)
    ours = line(mine, (1, 0), (1, 1), YELLOW)
    assert inked(undone(ours, "", mine)) == {(1, 0): YELLOW, (1, 1): YELLOW}


@pytest.mark.parametrize("row", [4, 5])
def test_a_thin_line_survives_halving(row):
    half = halved(line("", (0, row), (31, row), YELLOW))
    assert half == [[YELLOW * (y == 2)] * 16 for y in range(8)]
