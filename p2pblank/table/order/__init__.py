"""The one order of moves, which is never revised."""
