"""What both games' rules have in common, and what they ask of a table."""
