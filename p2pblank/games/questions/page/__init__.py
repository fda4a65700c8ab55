"""What a player of Questions sees and is asked."""
