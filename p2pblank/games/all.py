"""The games that come in the box. Only an entry point imports this."""

from p2pblank.games.cards.game import CARDS
from p2pblank.games.questions.game import QUESTIONS

GAMES = (CARDS, QUESTIONS)
