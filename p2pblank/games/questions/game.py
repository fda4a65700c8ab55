"""1,000 Blank White Questions."""

from p2pblank.games.contract.game import Game
from p2pblank.games.questions import bot
from p2pblank.games.questions.moves import Answer, Roll
from p2pblank.games.questions.page.lobby import QuestionsLobby
from p2pblank.games.questions.page.playing import QuestionsPlay
from p2pblank.games.questions.page.retelling import QuestionsRetelling
from p2pblank.games.questions.rules import QuestionsRules
from p2pblank.games.questions.settings import QuestionsSettings
from p2pblank.games.questions.supplies import QuestionsSupplies

QUESTIONS = Game(
    settings=QuestionsSettings,
    rules=QuestionsRules,
    pages=QuestionsPlay,
    bot=bot.choose,
    supplies=QuestionsSupplies,
    lobby=QuestionsLobby,
    retelling=QuestionsRetelling,
    reading_time={Roll: 2, Answer: 3},
)
