import pytest

from p2pblank.games.questions.matching import matches
from p2pblank.games.questions.question import Solution

ALIKE = [
    ("paris", "PARIS"),
    ("sao paulo", "São Paulo"),
    ("lodz", "Łódź"),
    ("istanbul", "İstanbul"),
    ("strasse", "Straße"),
    (" sea  horse", "seahorse"),
    ("Eureka", "Eureka!"),
    ("beatles.", "The Beatles"),
    ("an apple", "the apple"),
    ("thebeatles", "The Beatles"),
    ("rock 'n' roll", "Rock ’n’ roll"),
    ("-5", "−5"),
    ("1 000 000", "1000000"),
    ("c++", "C++"),
    ("?", "?"),
    ("&.", "&"),
    ("❤", "❤\ufe0f"),
    ("a", "A."),
    ("ΑΘΗΝΑΣ", "Αθήνας"),
    ("москва", "Москва"),
    ("елка", "Ёлка"),
    ("東京。", "東京"),
    ("ｶﾞﾗｽ", "ガラス"),
    ("４２", "42"),
    ("दिल्ली।", "दिल्ली"),
    ("서 울", "서울"),
    ("и\u0306од", "йод"),
]
UNLIKE = [
    ("5", "-5"),
    ("314", "3.14"),
    ("5", ".5"),
    ("C", "C++"),
    ("C", "C#"),
    ("50", "50%"),
    ("11/2", "1 1/2"),
    ("22", "2²"),
    ("=", "≠"),
    ("?", "!"),
    (".", "..."),
    ("+b", "a + b"),
    ("the", "a"),
    ("ory", "theory"),
    ("Hard", "Die Hard"),
    ("мои", "мой"),
    ("かき", "かぎ"),
    ("कल", "काल"),
    ("कल", "कुल"),
    ("ขาว", "ข้าว"),
    ("👍", "👎"),
    ("", " "),
]


@pytest.mark.parametrize(("one", "other"), ALIKE)
def test_q20_case_accents_spacing_closing_punctuation_and_articles_do_not_count(one, other):
    assert matches(one, Solution(other))
    assert matches(other, Solution("something else", also=(one,)))


@pytest.mark.parametrize(("one", "other"), UNLIKE)
def test_q20_signs_symbols_and_marks_that_make_another_letter_count(one, other):
    assert not matches(one, Solution(other))
    assert not matches(other, Solution(one))


def test_q20_an_exact_answer_must_match_letter_for_letter():
    guesses = ["Co", " Co ", "CO", "Co.", "C o", "cafe\u0301", "cafe"]
    solution = Solution("Co", also=("café",), exact=True)
    assert [guess for guess in guesses if matches(guess, solution)] == ["Co", " Co ", "cafe\u0301"]
