import asyncio

import pytest
from msgspec.structs import replace
from textual.app import App

from p2pblank.games.contract.playing import Scene
from p2pblank.games.questions.page.tabletop import tabletop
from p2pblank.games.questions.spiral import SHAPES, SPIRALS
from tests.support.questions import Game
from tui.widgets.board import BoardView
from tui.widgets.board_drawing import HOLLOW, SOLID, Position, draw

SIZES = [(28, 15), (40, 16), (50, 22), (70, 32)]


def laid(game):
    table = tabletop(Scene(player=None, public=game.public, own=game.public), [])
    return table.board, table.players


def rows(board, spaces=None, size=(28, 15), die=None, homeward=False):
    board = replace(laid(Game(board=board))[0], is_homeward=homeward)
    return draw(Position(board, spaces or {}, die), *size).plain.split("\n")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("board", SPIRALS)
def test_six_pawns_on_any_one_space_all_show_and_the_board_fits(board, size):
    for space in range(SPIRALS[board].last + 1):
        drawn = rows(board, dict.fromkeys(SHAPES, space), size, die=6)
        assert all("".join(drawn).count(glyph) == 1 for glyph in SOLID.values())
        assert len(drawn) <= size[1]
        assert max(map(len, drawn)) <= size[0]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("board", SPIRALS)
def test_every_space_shows_its_shapes(board, size):
    drawn = "".join(rows(board, size=size))
    assert sum(map(drawn.count, HOLLOW.values())) == SPIRALS[board].last + 3


def test_q3_the_path_spirals_clockwise_from_start_to_the_centre():
    assert [row.strip() for row in rows("short", {"star": 0, "cross": 7}, (20, 11), die=4)] == [
        "START [★]     [ 4 ]",
        "↓",
        "○ → △ ─ □ ─ ☆ ─ ◇",
        "↓",
        "☆ → ◇ ─ ✛ ─ ○   ✛",
        "│           ↓   │",
        "□  (○△)(□☆) △  [✚]",
        "│   ↑       │   │",
        "△  (◇✛) ☆ ← □   △",
        "↑               │",
        "○ ─ ✛ ─ ◇ ─ ☆ ← □",
    ]


def test_the_arrows_turn_round_on_the_way_home():
    assert rows("standard", homeward=True)[2].strip().startswith("○ ← △")


@pytest.mark.parametrize("die", range(1, 7))
def test_with_room_the_die_has_its_pips(die):
    assert "".join(rows("standard", size=(50, 22), die=die)).count("•") == die


class FilmedBoard(BoardView):
    def __init__(self):
        super().__init__()
        self.film = []

    def refresh(self, *args, **kwargs):
        if self._board:
            scene = self._position(self._board)
            self.film.append((scene.die, scene.spaces["circle"]))
        return super().refresh(*args, **kwargs)


class Host(App):
    def __init__(self, level):
        super().__init__()
        self.animation_level = level
        self.board = FilmedBoard()
        self.settled = asyncio.Queue()

    def compose(self):
        yield self.board

    def on_board_view_settled(self, message):
        self.settled.put_nowait(message.serial)


@pytest.mark.parametrize(
    ("level", "faces", "spaces"),
    [("full", 6, [0, 1, 2, 3]), ("basic", 1, [0, 1, 2, 3]), ("none", 1, [3])],
)
async def test_a_roll_is_acted_out_as_far_as_the_app_allows(level, faces, spaces):
    game, app = Game(), Host(level)
    async with app.run_test(size=(28, 15)) as pilot:
        app.board.show(*laid(game))
        game.roll(3)
        app.board.film.clear()
        app.board.show(*laid(game))
        assert await asyncio.wait_for(app.settled.get(), 30) == 1
        assert len({die for die, _ in app.board.film}) == faces
        assert list(dict.fromkeys(space for _, space in app.board.film)) == spaces
        assert (app.board.film[-1], app.board.is_moving) == ((3, 3), False)
        await pilot.pause()
        assert "△ ─[●]─ ☆" in app.board.render_line(2).text.replace("──", "")


async def test_it_catches_up_when_rolls_come_fast_and_does_not_replay_an_old_one():
    game, app = Game(), Host("basic")
    game.roll(1)
    async with app.run_test():
        app.board.show(*laid(game))
        assert not app.board.is_moving
        for die in (6, 2):
            game.roll(die)
            app.board.show(*laid(game))
        game.judge(True)
        app.board.show(*laid(game))
        assert await asyncio.wait_for(app.settled.get(), 30) == 3
        assert app.board.film[-1] == (2, 9)
        assert not {space for _, space in app.board.film} & {2, 3, 4, 5, 6}


def test_a_pawn_on_the_first_space_leaves_its_shape_in_sight():
    assert "".join(rows("short", {"star": 1}, (40, 16))).count("○") == 5
