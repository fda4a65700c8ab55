"""The names of decks."""

STARTER = "starter"
MAX_DECK_NAME = 60
