import pytest

from p2pblank.errors import Problem
from p2pblank.games.cards.picture import BLACK, line
from p2pblank.games.cards.sketch import Sketch
from tests.support.pictures import pixel

RED = 4


def test_a_line_shows_before_it_is_drawn_and_undo_leaves_a_friends_dot():
    drawn = []
    sketch = Sketch(drawn.append)
    sketch.take_up("line")
    sketch.move_to(-5, 0)
    sketch.mark()
    sketch.move_to(9, 0)
    assert (sketch.previewed(), drawn) == (line("", (0, 0), (9, 0), BLACK), [])
    sketch.mark()
    sketch.picture = pixel(drawn[0], (3, 0), RED)
    sketch.undo()
    assert drawn == [line("", (0, 0), (9, 0), BLACK), pixel("", (3, 0), RED)]


def test_words_that_cannot_be_stamped_leave_the_tool_in_hand():
    sketch = Sketch(print)
    with pytest.raises(Problem):
        sketch.take_up_stamp("猫")
    sketch.take_up_stamp("  ")
    assert (sketch.tool, sketch.words) == ("pen", "")
