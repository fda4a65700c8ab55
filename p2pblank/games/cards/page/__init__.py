"""What a player of Cards sees and is asked."""
