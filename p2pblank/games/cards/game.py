"""1,000 Blank Cards."""

from p2pblank.games.cards import bot
from p2pblank.games.cards.moves import Done, Play
from p2pblank.games.cards.page.lobby import CardsLobby
from p2pblank.games.cards.page.playing import CardsPlay
from p2pblank.games.cards.page.retelling import CardsRetelling
from p2pblank.games.cards.rules import CardsRules
from p2pblank.games.cards.settings import CardsSettings
from p2pblank.games.cards.supplies import CardsDeal, CardsSupplies
from p2pblank.games.contract.game import Game

CARDS = Game(
    settings=CardsSettings,
    rules=CardsRules,
    pages=CardsPlay,
    bot=bot.choose,
    deal=CardsDeal(),
    supplies=CardsSupplies,
    lobby=CardsLobby,
    retelling=CardsRetelling,
    reading_time={Play: 2, Done: 2},
)
