"""A game of Questions with loaded dice, for tests.

Pawns go in seat order: Ana is the circle (space 1), Ben the triangle (2), Cy the square (3) and Di
the star (4). The short board's centre is 23 (diamond, cross), 24 (circle, triangle) and 25 (square,
star).
"""

from p2pblank.games.contract.moves import Accept, Pass
from p2pblank.games.contract.rules import Absence, Moved, TimeUp
from p2pblank.games.questions.moves import Bring, Challenge, Judge, Roll, Vote
from p2pblank.games.questions.question import Question
from p2pblank.games.questions.rules import QuestionsRules
from p2pblank.games.questions.settings import QuestionsSettings
from tests.support.dealer import Dealer

NAMES = ("Ana", "Ben", "Cy", "Di", "Ed", "Flo")


def questions_of(player, count):
    return tuple(
        Question(question=f"{player}'s riddle {n}?", answer=f"{player}'s solution {n}")
        for n in range(count)
    )


class Game(Dealer):
    """Devices do their chores after each move, unless `chores` is false."""

    def __init__(self, seats=3, *, names=NAMES, stock=12, seed=0, **settings):
        self.log = []
        self.chores = True
        settings = QuestionsSettings(**{"first": "Ana", "board": "short"} | settings)
        super().__init__(QuestionsRules(settings), names[:seats], seed=seed)
        for player in names[:seats] if stock else ():
            self.move(player, Bring(questions_of(player, stock)))

    def happen(self, event):
        super().happen(event)
        self.log.append((event, self.state.throw))

    def move(self, player, move):
        super().move(player, move)
        self._catch_up()

    @property
    def public(self):
        return self.view(None)

    @property
    def points(self):
        return list(self.scores.values())

    @property
    def waiting(self):
        waiting = self.rules.waiting(self.state)
        return (*waiting.players, waiting.to)

    @property
    def answer(self):
        """As its author sees it."""
        return self.view(self.public.asker).asking.solution.answer

    def roll(self, die, *picks, start=None):
        """`picks` are the dice's next choices, each counted from 0."""
        if start is not None:
            self.state.spaces[self.state.turn] = start
        self.rolls = [die - 1, *picks]
        self.move(self.state.turn, Roll())

    def judge(self, *verdicts):
        for right in verdicts:
            self.move(self.public.asker, Judge(right))

    def stump(self):
        """Everybody who is left gives up on this question."""
        number = self.public.asking.number
        while self.public.guesser and self.public.asking.number == number:
            self.move(self.public.guesser, Pass())

    def let_stand(self):
        for player in self.public.pause.undecided:
            self.move(player, Accept())

    def challenge(self, guesser, by=None, **votes):
        self.move(by or guesser, Challenge(self.public.asking.number, guesser))
        for juror, overturn in votes.items():
            self.move(juror, Vote(overturn))

    def mark(self, *players, away=True):
        self.happen(Absence(players, away))
        self._catch_up()

    def run_out_the_clock(self):
        (timer,) = self.rules.timers(self.state)
        self.happen(TimeUp(timer))
        self._catch_up()

    def send(self, player, move):
        """As a patched copy would: with no `prepare`."""
        self.happen(Moved(player, move))

    def _catch_up(self):
        if self.chores:
            self.do_chores()
