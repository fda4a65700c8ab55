import msgspec
import pytest

from p2pblank.games.questions.settings import QuestionsSettings


def test_the_earlier_seat_wins_a_clash_and_strangers_hold_no_pawn():
    wishes = {"Zed": "triangle", "Cy": "circle", "Ben": "circle"}
    pawns = QuestionsSettings(pawns=wishes).pawns_for(["Ana", "Ben", "Cy"])
    assert list(pawns.items()) == [("Ana", "triangle"), ("Ben", "circle"), ("Cy", "square")]


@pytest.mark.parametrize(
    "fields",
    [{"board": "huge"}, {"pawns": {"Ana": "blob"}}, {"pawns": {str(n): "star" for n in range(65)}}],
)
def test_settings_past_their_limits_do_not_decode(fields):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert({"game": "questions"} | fields, QuestionsSettings)
