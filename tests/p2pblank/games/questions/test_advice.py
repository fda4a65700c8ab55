import pytest

from p2pblank.games.questions.advice import warning_for
from p2pblank.games.questions.question import Question


@pytest.mark.parametrize(
    ("question", "answer", "warning"),
    [
        ("Is Pluto a planet?", "", "yes/no"),
        ("Pluto is a planet.", "No!", "yes/no"),
        ("True or false: bats are blind", "They can see", "yes/no"),
        ("Which of these is a fish: cod, cow, cat?", "cod", "multiple choice"),
        ("Pick the fish. a) cod b) cow", "a", "multiple choice"),
        ("Is Mars or Venus hotter?", "Venus", "multiple choice"),
        ("Can you name the hottest planet?", "Venus", ""),
        ("Who wrote 'To be or not to be'?", "Shakespeare", ""),
        ("Island nation south of India?", "Sri Lanka", ""),
        ("", "", ""),
    ],
)
def test_q1_guessable_questions_get_a_warning(question, answer, warning):
    said = warning_for(Question(question=question, answer=answer))
    assert warning in said
    assert bool(said) == bool(warning)
