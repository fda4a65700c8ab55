"""From the lobby to a game with a table key."""
